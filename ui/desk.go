package ui

import (
	"slices"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/ect"
)

// desk holds the layout of all the UI in a world. The running widgets share it. It is a cache: whatever decides the
// outcome of a game is state of a system.
type desk struct {
	world *ect.World
	stage *builtin.Stage
	theme Theme // for widgets with none above them

	valid      bool
	tick       uint64
	generation uint64
	surfaces   []*surface // bottom first
	pool       []*node
	used       int // of pool

	pointer    pixel.Vec
	hasPointer bool
	taken      map[surfaceKey]*[]input.Key // for the surfaces that have no stack to keep them
	mutedTick  uint64                      // if it is this tick, the next text comes from a key that the UI has used
}

// deskOf returns the desk of the running widgets, or a new one for the first.
func deskOf(e ect.Entity) *desk {
	for above := e; above.Alive(); above = above.Parent() {
		if w, ok := ect.Lookup[Widget](above); ok && ect.IsRunning(w) && w.placement().desk != nil {
			return w.placement().desk
		}
	}
	for w := range ect.All[Widget](e.World()) {
		if d := w.placement().desk; d != nil {
			return d
		}
	}
	stage, ok := ect.Service[*builtin.Stage](e.World())
	if !ok {
		panic("ui: the world has no *builtin.Stage among its services")
	}
	return &desk{world: e.World(), stage: stage, theme: defaultTheme(), taken: map[surfaceKey]*[]input.Key{}}
}

// invalidate works on a nil desk too, which is that of a widget that has never run.
func (d *desk) invalidate() {
	if d != nil {
		d.valid = false
	}
}

// refresh lays the UI out unless that has been done in this tick, and reports whether it did.
func (d *desk) refresh() bool {
	stale := !d.valid || d.tick != d.world.Tick()
	if stale {
		d.layOut()
	}
	return stale
}

func (d *desk) layOut() {
	d.valid, d.tick, d.used, d.surfaces = true, d.world.Tick(), 0, d.surfaces[:0]
	d.generation++
	for w := range ect.All[Widget](d.world) {
		if w.placement().generation != d.generation {
			d.surfaceOf(w).addTop(w)
		}
	}
	slices.SortStableFunc(d.surfaces, func(a, b *surface) int { return a.id.height() - b.id.height() })
	for _, s := range d.surfaces {
		s.solve()
	}
}

// surfaceOf returns the surface for a widget with no other above it. The first widget of a surface leads it, or, as a
// paused one hears no events, the first that is not paused.
func (d *desk) surfaceOf(w Widget) *surface {
	key := surfaceKey{local: w.Entity().Local()}
	if window, ok := ect.Lookup[*WindowSystem](w.Entity()); ok && ect.IsRunning(window) && window.owner != nil && !d.world.Online() {
		key.local = window.owner.Entity().Local() // Online, a shared stack hears no events to pass on.
	}
	if layer, ok := d.stage.LayerOf(w.Entity()); ok {
		key.layer = layer.Entity()
	}
	for _, s := range d.surfaces {
		if s.id == key {
			if s.deaf && !w.Entity().Paused() {
				s.leader, s.deaf = w.placement(), false
			}
			return s
		}
	}
	s := extend(&d.surfaces, len(d.surfaces))
	s.reset(d, key, w.placement())
	s.deaf = w.Entity().Paused()
	return s
}

func (d *desk) newNode() *node {
	n := extend(&d.pool, d.used)
	d.used++
	n.reset()
	return n
}

// extend returns the element at index used, which it reuses from an earlier layout if the slice still has it.
func extend[T any](list *[]*T, used int) *T {
	if used == cap(*list) {
		*list = append((*list)[:used], nil)
	}
	if *list = (*list)[:used+1]; (*list)[used] == nil {
		(*list)[used] = new(T)
	}
	return (*list)[used]
}

func (d *desk) themeAbove(e ect.Entity) *Theme {
	for e = e.Parent(); e.Alive(); e = e.Parent() {
		if theme, ok := ect.Lookup[*ThemeSystem](e); ok && ect.IsRunning(theme) {
			return &theme.Theme
		}
	}
	return &d.theme
}
