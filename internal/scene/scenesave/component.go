package scenesave

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/scene"
	"github.com/trellis/trellis/internal/scene/syntax"
	"github.com/trellis/trellis/internal/shape"
	"github.com/trellis/trellis/internal/toml/tomldoc"
	"github.com/trellis/trellis/internal/toml/tomledit"
)

// newPart stands for the index of a part that the base does not have.
const newPart = -2

// components writes those of one entity.
type components struct {
	*saver
	holder  engine.Entity
	base    *base
	removed []string
}

// writeSystems adds to t the systems nested in enclosing, which is the base's part of that index. As with children, they are taken
// for the base's for as long as they come in its order; the rest are written in full.
func (c *components) writeSystems(t *tomldoc.Node, enclosing *engine.System, index int) error {
	parts := c.base.Parts
	var fromPrefab []int
	for i := range parts {
		if parts[i].Parent == index {
			fromPrefab = append(fromPrefab, i)
		}
	}
	for s := range c.holder.Systems() {
		if s.Enclosing() != enclosing {
			continue
		}
		var own *tomldoc.Node
		at, part := slices.IndexFunc(fromPrefab, func(i int) bool { return parts[i].Kind == s.Kind() && parts[i].Label == s.Part().Label }), newPart
		if at >= 0 {
			own, _ = c.difference(s, &parts[fromPrefab[at]], c.base)
		}
		if own != nil {
			c.remove(fromPrefab[:at])
			part, fromPrefab = fromPrefab[at], fromPrefab[at+1:]
		} else {
			c.remove(fromPrefab)
			fromPrefab = nil
			var lost string
			own, lost = c.difference(s, &engine.Part{Kind: s.Kind(), Data: s.Kind().NewData()}, &base{})
			if own == nil {
				return fmt.Errorf("%s lacks %s, which its defaults have and a file cannot take away; leave it out of the defaults", s.Key(), lost)
			}
		}
		if err := c.writeSystems(own, s, part); err != nil {
			return err
		}
		if own.Len > 0 || part == newPart {
			t.Put(s.Name(), own)
		}
	}
	c.remove(fromPrefab)
	return nil
}

func (c *components) remove(parts []int) {
	for _, i := range parts {
		c.removed = append(c.removed, syntax.PartKey(c.base.Parts, i))
	}
}

// difference returns the table that turns part into s. If none can, it returns the key that would have to be taken away.
func (c *components) difference(s *engine.System, part *engine.Part, b *base) (table *tomldoc.Node, lost string) {
	var written []*tomldoc.Node
	for layer := scene.ComponentOf(s.Part()); layer != nil && !b.includes(layer.File); layer = scene.ComponentOf(layer.Base) {
		written = append(written, layer.Table)
		if layer.Base == nil {
			break
		}
	}
	at := holder{c.saver, c.holder}
	live, old := c.data(s.Data(), at.live), c.data(part.Data, at.planned)
	links := s.Links()
	for i := range links {
		field := links[i].Field()
		if !field.Kind.IsReference() {
			continue
		}
		var now, then []string
		for _, target := range links[i].Targets() {
			now = append(now, at.target(target))
		}
		for j := 0; i < len(part.Refs) && j < len(part.Refs[i]); j++ {
			then = append(then, at.planned(part.Refs[i][j]))
		}
		live.Put(field.Key, addresses(now, field.Kind))
		old.Put(field.Key, addresses(then, field.Kind))
	}
	live.Put(syntax.KeyEnabled.Key(), tomldoc.NewBool(s.Enabled()))
	old.Put(syntax.KeyEnabled.Key(), tomldoc.NewBool(!part.Disabled))
	return changes(live, old, written)
}

func (c *components) data(data any, spell func(engine.Address) string) *tomldoc.Node {
	v := reflect.ValueOf(data).Elem()
	table := &tomldoc.Node{}
	for _, f := range shape.Of(v.Type()).Keys.List { // by field, since a component of X and Y alone is no vector
		if n := c.encode(v.FieldByIndex(f.Index), spell); n.Kind != tomldoc.Null {
			table.Put(f.Key, n)
		}
	}
	return table
}

func addresses(texts []string, kind engine.LinkKind) *tomldoc.Node {
	if kind == engine.ListRef {
		return tomldoc.NewStrings(slices.DeleteFunc(texts, func(text string) bool { return text == "" }))
	}
	return tomldoc.NewString(append(texts, "")[0])
}

// changes returns the members of live that differ from old's, or that one of the written tables has.
// Tables merge key by key, so it fails for a key that only old has.
func changes(live, old *tomldoc.Node, written []*tomldoc.Node) (table *tomldoc.Node, lost string) {
	for m := range old.All() {
		if live.Get(m.Key) == nil {
			return nil, m.Key
		}
	}
	table = &tomldoc.Node{}
	for m := range live.All() {
		switch before := old.Get(m.Key); {
		case before != nil && before.Kind == tomldoc.Table && m.Kind == tomldoc.Table:
			inner, lost := changes(m, before, members(written, m.Key))
			if inner == nil {
				return nil, m.Key + "." + lost
			}
			if inner.Len > 0 {
				table.Put(m.Key, inner)
			}
		case before == nil || !tomledit.Equal(m, before) || len(members(written, m.Key)) > 0:
			table.Put(m.Key, m)
		}
	}
	return table, ""
}
