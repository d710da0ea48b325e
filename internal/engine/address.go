package engine

import (
	"errors"
	"path"
	"strings"

	"github.com/google/uuid"
)

// Address is the way to an entity from the one that holds a reference: a path, "@alias" or a UUID.
// The zero Address leads nowhere.
//
// Package shape knows the type by its tag, and hashes the second field and the third.
type Address struct {
	text   string `trellis:"address"` // as written
	target string // what is looked up: text cleaned, or what Redirect gave
	top    int    // one more than the levels from the holder up to the top of its file; 0 for the world's root
}

// AddressKind tells the forms of an [Address] apart.
type AddressKind int

// The forms of an address.
const (
	NoAddress AddressKind = iota
	PathAddress
	AliasAddress
	IDAddress
)

// ParseAddress reads a reference. A path that starts with "/" starts at the world's root, until [Address.Below]
// says otherwise. The empty text gives the zero Address.
func ParseAddress(text string) (Address, error) {
	switch {
	case text == "@":
		return Address{}, errors.New(`"@" names no alias; write the alias after it, as in "@player"`)
	case strings.Contains(text, ":") && text[0] != '@':
		return Address{}, errors.New(`a reference names an entity, and no name has a ":"; leave out the component`)
	}
	return Address{text: text}.Redirect(text), nil
}

// Below returns a as written in a file whose top lies that many levels above the holder: 0 on a prefab's root,
// 1 on its children and on a scene's top entities. That top is where a leading "/" starts, even after a move.
func (a Address) Below(levels int) Address {
	a.top = levels + 1
	return a
}

// Redirect returns an address that reads as a does and looks up target: a renamed path, or the path of a UUID within a prefab.
func (a Address) Redirect(target string) Address {
	a.target = validText(target)
	if a.Kind() == PathAddress {
		a.target = path.Clean(target)
	}
	return a
}

// Text returns the address as it was written.
func (a Address) Text() string { return a.text }

// Target returns what is looked up. A path is clean: any ".." comes first.
func (a Address) Target() string { return a.target }

// Levels returns what was given to [Address.Below], or -1.
func (a Address) Levels() int { return a.top - 1 }

// Kind returns the form of the address's target.
func (a Address) Kind() AddressKind {
	switch {
	case a.target == "":
		return NoAddress
	case a.target[0] == '@':
		return AliasAddress
	case isUUID(a.target):
		return IDAddress
	default:
		return PathAddress
	}
}

func isUUID(text string) bool { return len(text) == 36 && uuid.Validate(text) == nil }

// Resolve returns the entity that a leads to from holder now.
func (a Address) Resolve(holder Entity) (Entity, bool) {
	from := holder.readable()
	if from == nil {
		return Entity{}, false
	}
	n, _ := a.locate(from)
	return n.handle(), n != nil
}

// gap is where a path ends early: parent has no child of that name.
type gap struct {
	parent *node
	name   string
}

func (a Address) locate(holder *node) (*node, gap) {
	w := holder.world
	switch a.Kind() {
	case AliasAddress:
		return w.index.aliases[a.target[1:]].holder(), gap{}
	case IDAddress:
		return w.nodeByID(uuid.MustParse(a.target)), gap{}
	case PathAddress:
		if rest, absolute := strings.CutPrefix(a.target, "/"); absolute {
			return follow(holder.fileTop(a.Levels()), rest)
		}
		return follow(holder, a.target)
	default:
		return nil, gap{}
	}
}

func follow(n *node, rest string) (*node, gap) {
	for rest != "" && n != nil {
		var name string
		name, rest, _ = strings.Cut(rest, "/")
		switch name {
		case ".":
		case "..":
			n = n.parent
		default:
			child := n.child(name)
			if child == nil {
				return nil, gap{n, name}
			}
			n = child
		}
	}
	if n != nil && n.is(dying) {
		return nil, gap{}
	}
	return n, gap{}
}

// fileTop returns what was that many levels above n when n was built, or the root for a negative number.
func (n *node) fileTop(levels int) *node {
	if levels < 0 {
		return n.world.root
	}
	for ; levels > 0 && n != nil; levels-- {
		if n.extra != nil && levels <= len(n.extra.homes) {
			return n.extra.homes[levels-1].live()
		}
		n = n.parent
	}
	return n
}

// Find returns the entity at a path from e, an "@alias" or a UUID.
func (e Entity) Find(address string) (Entity, bool) { return Address{}.Redirect(address).Resolve(e) }
