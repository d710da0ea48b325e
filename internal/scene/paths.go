package scene

import (
	"fmt"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/names"
	"github.com/trellis/trellis/internal/scene/syntax"
	"github.com/trellis/trellis/internal/toml/tomldoc"
)

// Resolve returns the present path of the entity that is, or by `was` used to be, at a path below e.
func (e *Entity) Resolve(p string) (present string, ok bool) {
	if e.Find(p) != nil {
		return p, true
	}
	return e.resolve(p, maxNesting)
}

// resolve follows at most the given number of former paths in a row, since they may form a cycle.
func (e *Entity) resolve(p string, moves int) (string, bool) {
	if p == "" {
		return "", true
	}
	name, rest, _ := strings.Cut(p, "/")
	child := e.Child(name)
	if child == nil {
		if i := slices.IndexFunc(e.Children, func(c *Entity) bool { return c != nil && slices.Contains(c.Was, name) }); i >= 0 {
			child = e.Children[i]
		}
	}
	if child != nil {
		if below, ok := child.resolve(rest, moves); ok {
			return syntax.Join(child.Name, below), true
		}
	}
	for _, m := range e.moves {
		if rest, ok := strings.CutPrefix(p+"/", m.From+"/"); ok && moves > 0 {
			if target := e.Find(m.To); target != nil && target != e {
				if below, ok := target.resolve(strings.TrimSuffix(rest, "/"), moves-1); ok {
					return syntax.Join(m.To, below), true
				}
			}
		}
	}
	return "", false
}

// resolvePath is Resolve from the top of the file, with a warning about a former name.
func (c *compiler) resolvePath(p string, at *tomldoc.Node) (string, bool) {
	if c.top.Find(p) != nil {
		return p, true
	}
	if !c.scene.renames {
		return "", false
	}
	present, ok := c.top.Resolve(p)
	if ok {
		c.Warnf(at.Start, "%q is now %q; write the new name", p, present)
	}
	return present, ok
}

// explainMissing says which part of a path is not there. It returns nothing if a fault that was reported already explains that.
func (c *compiler) explainMissing(p string) string {
	e, reached := c.top, ""
	for name := range strings.SplitSeq(p, "/") {
		next := e.Child(name)
		switch {
		case next != nil:
			e, reached = next, syntax.Join(reached, name)
			continue
		case e.incomplete || c.unplaced[syntax.Join(reached, name)] || c.Full():
			return ""
		case c.deleted[syntax.Join(reached, name)]:
			return fmt.Sprintf("%q is deleted by an [[override]]", syntax.Join(reached, name))
		}
		hint := c.nearChild(e, name)
		if reached == "" {
			return fmt.Sprintf("there is no entity %q at the top of the file%s", name, hint)
		}
		return fmt.Sprintf("%q has no child %q%s", reached, name, hint)
	}
	return ""
}

// maxHints bounds the names that are compared for one "did you mean".
const maxHints = 500

func (*compiler) nearChild(e *Entity, name string) string {
	var known []string
	for _, child := range e.Children[:min(len(e.Children), maxHints)] {
		if child != nil {
			known = append(known, child.Name)
		}
	}
	return names.DidYouMean(name, known)
}

// address reads a reference of the entity at c.holder.
func (c *compiler) address(n *tomldoc.Node) (engine.Address, error) {
	a, err := engine.ParseAddress(n.Text)
	if err != nil || a.Kind() == engine.NoAddress {
		return a, err
	}
	a = a.Below(syntax.Depth(c.holder))
	switch a.Kind() {
	case engine.IDAddress:
		id := uuid.MustParse(a.Target())
		if p, ok := c.pathOfID(id); ok && c.remap {
			return a.Redirect("/" + p), nil
		} else if ok {
			c.scene.referredIDs = append(c.scene.referredIDs, id)
		}
	case engine.PathAddress:
		if !c.scene.renames {
			break
		}
		if p := syntax.Follow(c.holder, a.Target()); !syntax.Leaves(p) {
			if present, ok := c.resolvePath(p, n); ok && present != p {
				return a.Redirect("/" + present), nil
			}
		}
	default:
	}
	return a, nil
}

// pathOfID finds an id that this file wrote, or in a prefab one that came with its own prefabs.
func (c *compiler) pathOfID(id uuid.UUID) (string, bool) {
	if c.ids == nil {
		c.ids = map[uuid.UUID]string{}
		c.top.walk("", func(p string, e *Entity) {
			if _, taken := c.ids[e.ID]; e.ID != (uuid.UUID{}) && (e.idOwner == c.scene || c.remap && !taken) {
				c.ids[e.ID] = p
			}
		})
	}
	p, ok := c.ids[id]
	return p, ok
}

func (c *compiler) pathOfAlias(alias string) (string, bool) {
	if c.aliases == nil {
		c.aliases = map[string]string{}
		c.top.walk("", func(p string, e *Entity) {
			if e.Alias != "" {
				c.aliases[e.Alias] = p
			}
		})
	}
	p, ok := c.aliases[alias]
	return p, ok
}
