package scenesave

import (
	"fmt"
	"maps"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/codec"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/scene"
	"github.com/trellis/trellis/internal/scene/syntax"
	"github.com/trellis/trellis/internal/toml/tomldoc"
)

// holder spells the references of one entity. Paths are relative to it, so two that lead to one place read the same.
type holder struct {
	*saver
	entity engine.Entity
}

// target spells a reference, which follows its entity through moves and renames.
func (h holder) target(t engine.Target) string {
	if kind := t.Address.Kind(); t.Entity.Alive() && (kind == engine.NoAddress || kind == engine.PathAddress) {
		return h.to(t.Entity.Path())
	}
	return h.live(t.Address)
}

// live spells an address that the entity has.
func (h holder) live(a engine.Address) string {
	switch rest, absolute := strings.CutPrefix(a.Target(), "/"); {
	case a.Kind() == engine.IDAddress:
		if e, ok := a.Resolve(h.entity); ok && h.holds(e) {
			return h.to(e.Path())
		}
	case absolute:
		if top, ok := a.Redirect("/").Resolve(h.entity); ok {
			return h.to(path.Join(top.Path(), rest))
		}
		return ""
	}
	return h.planned(a)
}

// planned spells an address that the entity would get from its prefab.
func (h holder) planned(a engine.Address) string {
	if a.Kind() != engine.PathAddress {
		return a.Target()
	}
	way := a.Target()
	if rest, absolute := strings.CutPrefix(way, "/"); absolute && a.Levels() < 0 {
		return h.to(way)
	} else if absolute {
		way = path.Clean(strings.Repeat("../", a.Levels()) + rest)
	}
	if whole := syntax.Follow(syntax.Clean(h.entity.Path()), way); !syntax.Leaves(whole) {
		return h.to(whole)
	}
	return way
}

func (h holder) to(target string) string {
	return syntax.Relative(syntax.Clean(h.entity.Path()), syntax.Clean(target))
}

// holds reports whether e is written to the file.
func (s *saver) holds(e engine.Entity) bool {
	for e.Alive() && e != s.top && !e.Generated() {
		e = e.Parent()
	}
	return e == s.top
}

// inherited is a connection that a prefab makes.
type inherited struct {
	from engine.Entity
	file string
}

// connections writes those within the subtree that the rest of the file, which has been loaded, does not bring.
// surplus is those that it brings and the subtree does not have.
func (s *saver) connections(loaded *scene.Scene) (text string, surplus []inherited, err error) {
	var entities []engine.Entity // by the index of the plan's
	for e := range s.top.Subtree() {
		if s.holds(e) && (e != s.top || loaded.IsPrefab) {
			entities = append(entities, e)
		}
	}
	planned := map[string][]inherited{}
	for _, c := range loaded.Plan.Connections {
		key := func(at engine.PartIndex) string {
			return syntax.PartKey(loaded.Plan.Entities[at.Entity].Parts, at.Part)
		}
		to := holder{s, entities[c.To.Entity]}
		if written, ok := c.Source.(*scene.Connection); ok {
			t := s.connection(c.Wiring, entities[c.From.Entity], key(c.From), to, key(c.To), to.planned).String()
			planned[t] = append(planned[t], inherited{entities[c.From.Entity], written.File})
		}
	}
	var b strings.Builder
	for _, e := range entities {
		for system := range e.Systems() {
			for _, c := range s.connectionsFrom(system) {
				to := holder{s, c.To.Entity()}
				t := s.connection(c.Wiring, e, system.Key(), to, c.To.Key(), to.live)
				if same := planned[t.String()]; len(same) > 0 {
					planned[t.String()] = same[1:]
				} else if err := writeTable(&b, syntax.Connect, t); err != nil {
					return "", nil, fmt.Errorf("the connection from %s to %s: %w", c.From, c.To, err)
				}
			}
		}
	}
	return b.String(), slices.Concat(slices.Collect(maps.Values(planned))...), nil
}

// connectionsFrom lists the connections of a system's actions that a file can make.
func (s *saver) connectionsFrom(system *engine.System) (found []*engine.Connection) {
	kind := system.Kind()
	for i, action := range kind.Actions {
		for _, sub := range system.Subscribers(i) {
			if c := sub.Connection; c != nil && s.holds(c.To.Entity()) && kind.System.FieldByIndex(action.Index).IsExported() {
				found = append(found, c)
			}
		}
	}
	return found
}

func (s *saver) connection(w *engine.Wiring, from engine.Entity, fromKey string, to holder, toKey string, spell func(engine.Address) string) *tomldoc.Node {
	t, top := &tomldoc.Node{}, holder{s, s.top}
	t.Put(syntax.From, tomldoc.NewString(syntax.End{Entity: top.to(from.Path()), Component: fromKey, Member: w.From.Actions[w.Action].Name}.String()))
	t.Put(syntax.To, tomldoc.NewString(syntax.End{Entity: top.to(to.entity.Path()), Component: toKey, Member: w.Method.Name}.String()))
	if w.Confirmed {
		t.Put(syntax.Confirmed, s.encode(reflect.ValueOf(&w.Confirmed).Elem(), spell))
	}
	if w.Arg.IsValid() {
		t.Put(syntax.Arg, s.encode(w.Arg, spell))
	}
	return t
}

func (s *saver) encode(v reflect.Value, spell func(engine.Address) string) *tomldoc.Node {
	encoder := codec.Encoder{Dir: s.dir(), Address: func(a engine.Address) *tomldoc.Node { return tomldoc.NewString(spell(a)) }}
	return encoder.Node(v)
}
