package host

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/shape"
)

// WriteGuard finds gameplay's writes to a component's own slices, maps and pointers, which Go cannot freeze.
type WriteGuard struct {
	world   *engine.World
	watched []*original
	byData  map[any]*original
}

// original is a copy of one component's data, from before any system ran on it.
type original struct {
	kind    *engine.Kind
	data    any
	fields  []guardedField // those that can be written through, and have not been
	holders []engine.Entity
}

type guardedField struct {
	name   string
	live   reflect.Value
	intact func(live reflect.Value) bool
}

// GuardWrites starts to keep copies of the components' data. Call it while the world is empty.
func (s *Session) GuardWrites() *WriteGuard {
	g := &WriteGuard{world: s.World, byData: map[any]*original{}}
	s.World.ObserveData(g.watch)
	return g
}

func (g *WriteGuard) watch(system *engine.System) {
	data := system.Data()
	o := g.byData[data]
	if o == nil {
		o = &original{kind: system.Kind(), data: data}
		for _, f := range o.kind.Fields {
			if !f.Shape.Owns {
				continue
			}
			// A field that is unequal to its fresh copy cannot be compared.
			live := reflect.ValueOf(data).Elem().FieldByIndex(f.Index)
			if intact := shape.Unchanged(live); intact(live) {
				o.fields = append(o.fields, guardedField{f.Name, live, intact})
			}
		}
		if len(o.fields) == 0 {
			return
		}
		g.byData[data], g.watched = o, append(g.watched, o)
	}
	o.holders = append(o.holders, system.Entity())
}

// Check returns an error for each field that has been written to. It tells of each once, and otherwise allocates nothing.
func (g *WriteGuard) Check() (errs []error) {
	g.watched = slices.DeleteFunc(g.watched, func(o *original) bool {
		o.fields = slices.DeleteFunc(o.fields, func(f guardedField) bool {
			if f.intact(f.live) {
				return false
			}
			errs = append(errs, fmt.Errorf("%s: by tick %d, gameplay wrote to %s.%s, which every instance shares; "+
				"copy it into the system's state in System(), and change that", cmp.Or(o.holders[0].Path(), "a destroyed entity"), g.world.Tick(), o.kind.Name, f.name))
			return true
		})
		for len(o.holders) > 0 && !o.holders[0].Alive() {
			o.holders = o.holders[1:]
		}
		if len(o.holders) == 0 {
			delete(g.byData, o.data)
		}
		return len(o.holders) == 0
	})
	return errs
}
