package inspect

import (
	"fmt"
	"path"
	"slices"

	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/scene/syntax"
)

// AddressOf returns how the entity of a key names a target in one of its places: by a path within the file, or else by its alias.
func (ed *Editor) AddressOf(k Key, at Place, target engine.Entity) (string, error) {
	e, _ := ed.World.ByID(k.Entity)
	if !e.Alive() || !target.Alive() {
		return "", errGone
	}
	if s := ed.System(k); s != nil {
		at = ed.placeOfSystem(s, at)
	}
	if at.Live() {
		return syntax.Relative(syntax.Clean(e.Path()), syntax.Clean(target.Path())), nil
	}
	if p, ok := ed.pathInInstance(e, at, target); ok {
		return syntax.Relative(at.Path, p), nil
	}
	if target.Alias() != "" {
		return "@" + target.Alias(), nil
	}
	return "", fmt.Errorf("%s cannot name %s, which is not in it; give that entity an alias", at.File, target.Path())
}

// LinkOf returns the reference of a system that a key names, or nil.
func LinkOf(s *engine.System, k Key) *engine.Link {
	for i, links := 0, s.Links(); i < len(links); i++ {
		if f := links[i].Field(); f.Kind.IsReference() && f.Key == k.Way[0].Key {
			return &links[i]
		}
	}
	return nil
}

// Fits reports whether an entity has what a reference wants.
func Fits(f *engine.LinkField, e engine.Entity) bool {
	for s := range e.Systems() {
		if f.Kind != engine.EntityRef && f.Accepts(s.Kind()) {
			return true
		}
	}
	return f.Kind == engine.EntityRef
}

// Aim points a reference at an entity, and for the zero Entity at none. In a list it replaces or removes the member at an
// index, or with one past the end adds one.
func (ed *Editor) Aim(k Key, at Place, index int, target engine.Entity) error {
	s, err := ed.beginComponentEdit(k)
	if err != nil {
		return err
	}
	link, at := LinkOf(s, k), ed.placeOfSystem(s, at)
	texts := ed.planned(s, link, at)
	index = min(index, len(texts))
	texts = slices.Delete(texts, index, min(index+1, len(texts)))
	if target.Alive() {
		if f := link.Field(); !Fits(f, target) {
			return fmt.Errorf("cannot point %s at %s: it has no %s", k, target.Path(), f.Wants)
		}
		text, err := ed.AddressOf(k, at, target)
		if err != nil {
			return err
		}
		texts = slices.Insert(texts, index, text)
	}
	return ed.setAddresses(s, k, at, texts)
}

func (ed *Editor) setAddresses(s *engine.System, k Key, at Place, texts []string) (err error) {
	link, at := LinkOf(s, k), ed.placeOfSystem(s, at)
	before, after := addressesOf(link), make([]engine.Address, len(texts))
	for i, text := range texts {
		address, err := engine.ParseAddress(text)
		if err != nil {
			return err
		}
		after[i] = address
		if !at.Live() {
			after[i] = address.Below(syntax.Depth(at.Path))
		}
	}
	edit := &step{label: "Set " + k.String() + at.suffix(), redo: ed.setLink(k, after), undo: ed.setLink(k, before)}
	switch {
	case at.Live():
	case link.Field().Kind == engine.ListRef:
		err = writeKey(ed, edit, s.Entity(), at, k.spelled(), texts)
	default:
		err = writeKey(ed, edit, s.Entity(), at, k.spelled(), append(texts, "")[0])
	}
	if err != nil {
		return err
	}
	return ed.commit(edit)
}

// planned returns the addresses that an edit starts from. For a file they are the files', and never those that gameplay has set.
func (ed *Editor) planned(s *engine.System, link *engine.Link, at Place) []string {
	addresses := addressesOf(link)
	if !at.Live() {
		addresses = nil
		for i, refs := range s.Part().Refs {
			if s.Kind().Links[i].Key == link.Field().Key {
				addresses = refs
			}
		}
	}
	var texts []string
	for _, a := range addresses {
		text := a.Text()
		if a.Kind() == engine.PathAddress && text[0] == '/' && !at.Live() && a.Levels() != syntax.Depth(at.Path) {
			// Another file wrote it, whose top is not this one's.
			text = syntax.Relative(lastSegments(s.Entity().Path(), a.Levels()), syntax.Clean(text))
		}
		texts = append(texts, text)
	}
	return texts
}

func lastSegments(p string, n int) string {
	names := syntax.Names(p[1:])
	return path.Join(names[max(len(names)-max(n, 0), 0):]...)
}

func addressesOf(link *engine.Link) []engine.Address {
	var addresses []engine.Address
	for _, t := range link.Targets() {
		if t.Address.Kind() == engine.NoAddress && t.Entity.Alive() {
			t.Address, _ = engine.ParseAddress(t.Entity.Path()) // An entity's path is an address.
		}
		if t.Address.Kind() != engine.NoAddress {
			addresses = append(addresses, t.Address)
		}
	}
	return addresses
}

func (ed *Editor) setLink(k Key, addresses []engine.Address) func() error {
	return ed.onSystem(k, func(s *engine.System) error {
		LinkOf(s, k).SetAddresses(addresses...)
		return nil
	})
}
