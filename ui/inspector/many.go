package inspector

import (
	"reflect"
	"slices"

	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/shape"
	"github.com/trellis/trellis/internal/tools/inspect"
)

const (
	// mixedText stands for a value in which the selected entities differ.
	mixedText = "mixed"
	// compareEvery is the number of a running game's ticks after which they are compared again.
	compareEvery = 30
)

// comparison is what the selected entities have in common. It is kept, since there may be thousands.
type comparison struct {
	revision int
	period   uint64
	// peers has, by the key of each component that all have, one system for each different copy of its data.
	peers map[string][]*engine.System
	mixed map[mixedKey]bool
}

type mixedKey struct {
	key  string
	axis int
}

// whole is the axis that stands for all of a value.
const whole = -1

func (v *view) selectsMany() bool { return len(v.chosen.list) > 1 }

func (v *view) compared() *comparison {
	revision, period := v.editor.Revision(), v.game.World.Tick()/compareEvery
	if c := v.details.comparison; c != nil && c.revision == revision && c.period == period {
		return c
	}
	c := &comparison{revision: revision, period: period, peers: map[string][]*engine.System{}, mixed: map[mixedKey]bool{}}
	all, counts, seen := v.selectedEntities(), map[string]int{}, map[any]bool{}
	for _, e := range all {
		for s := range e.Systems() {
			key := s.Key()
			counts[key]++
			if !seen[s.Data()] || len(c.peers[key]) == 0 {
				seen[s.Data()], c.peers[key] = true, append(c.peers[key], s)
			}
		}
	}
	for key, n := range counts {
		if n < len(all) {
			delete(c.peers, key)
		}
	}
	v.details.comparison = c
	return c
}

// isShared reports whether all the selected entities have a component like this one.
func (v *view) isShared(s *engine.System) bool {
	return !v.selectsMany() || len(v.compared().peers[s.Key()]) > 0
}

// isMixed reports whether the selected entities differ in a value, or in an axis of a vector.
func (v *view) isMixed(k inspect.Key, axis int) bool {
	if !v.selectsMany() {
		return false
	}
	c, name := v.compared(), mixedKey{k.String(), axis}
	mixed, known := c.mixed[name]
	if peers := c.peers[k.Component]; !known && len(peers) > 1 {
		read := func(s *engine.System) reflect.Value {
			value := reflect.Indirect(v.editor.Read(s, k))
			if value.IsValid() && axis != whole {
				return value.Field(axis)
			}
			return value
		}
		first := read(peers[0])
		mixed = slices.ContainsFunc(peers[1:], func(s *engine.System) bool {
			other := read(s)
			return first.IsValid() != other.IsValid() || first.IsValid() && !shape.Same(first, other)
		})
		c.mixed[name] = mixed
	}
	return mixed
}

// eachSelected calls do for a key of the selection's last entity, and for the same key of each of the others.
func (v *view) eachSelected(k inspect.Key, do func(inspect.Key, engine.Entity) error) error {
	entities := v.selectedEntities()
	if k.Entity != v.selected || v.editor.Draft() != nil && v.editor.Draft().Key.Component == k.Component {
		e, _ := v.game.World.ByID(k.Entity)
		return do(k, e)
	}
	for _, e := range entities {
		k.Entity = e.ID()
		if err := do(k, e); err != nil {
			return err
		}
	}
	return nil
}

// editAll makes one edit of what edit does to each selected entity. what begins its description.
func (v *view) editAll(what string, k inspect.Key, edit func(inspect.Key, inspect.Place) error) {
	each := func() error {
		return v.eachSelected(k, func(k inspect.Key, e engine.Entity) error { return edit(k, v.placeOf(e)) })
	}
	if !v.selectsMany() {
		v.afterEdit(each())
		return
	}
	v.afterEdit(v.editor.Together(what+" "+formatCount(len(v.chosen.list), "entity", "entities"), each))
}

// input is a text field for a value, or for an axis of it. Where the selected entities differ, it is empty and says so.
func (f form) input(row *element, name string, k inspect.Key, axis int, text string, enter func(string)) *element {
	if f.isMixed(k, axis) {
		return row.field(name, "", mixedText, enter)
	}
	return row.field(name, text, "", enter)
}
