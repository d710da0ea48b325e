package ui

import (
	"slices"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/ect"
)

// layoutCache holds the layout of all the UI in a world. The running widgets share it. Whatever decides the outcome of a game
// is state of a system and not kept here, so a game runs the same however often it is laid out.
type layoutCache struct {
	world *ect.World
	stage *builtin.Stage
	theme Theme // for widgets with none above them

	valid      bool
	tick       uint64
	rollbacks  uint64
	generation uint64
	surfaces   []*surface // bottom first
	pool       []*node
	used       int // of pool

	pointer        pixel.Vec
	hasPointer     bool
	keysLast       bool   // a key has been pressed since the pointer last moved
	attentionMoved uint64 // the last tick with a move of the pointer or a press
	tooltip        tooltipWait
	taken          map[surfaceKey]*[]input.Key // for the surfaces that have no stack to keep them
	skipTextTick   uint64                      // in this tick, the next Text event is dropped, since the UI has used its key
}

// cacheFor returns the cache of the running widgets, or a new one for the first.
func cacheFor(e ect.Entity) *layoutCache {
	for above := e; above.Alive(); above = above.Parent() {
		if w, ok := ect.Lookup[Widget](above); ok && ect.IsRunning(w) && w.layoutInfo().cache != nil {
			return w.layoutInfo().cache
		}
	}
	for w := range ect.All[Widget](e.World()) {
		if lc := w.layoutInfo().cache; lc != nil {
			return lc
		}
	}
	if e.World().Rollbacks() > 0 { // While ticks run again, the local widgets count as not running.
		if lc := heldCache(e.World().Root()); lc != nil {
			return lc
		}
	}
	stage, ok := ect.Service[*builtin.Stage](e.World())
	if !ok {
		panic("ui: the world has no *builtin.Stage among its services")
	}
	return &layoutCache{world: e.World(), stage: stage, theme: defaultTheme(), taken: map[surfaceKey]*[]input.Key{}}
}

// heldCache returns the cache of a local widget at or below e that has started and not stopped, or nil.
func heldCache(e ect.Entity) *layoutCache {
	if w, ok := ect.Lookup[Widget](e); ok && e.Local() && w.layoutInfo().joined {
		return w.layoutInfo().cache
	}
	for child := range e.Children() {
		if lc := heldCache(child); lc != nil {
			return lc
		}
	}
	return nil
}

// invalidate has the next use lay the UI out again. A widget that has never run has a nil cache, for which it does nothing.
func (lc *layoutCache) invalidate() {
	if lc != nil {
		lc.valid = false
	}
}

// refresh lays the UI out unless that has been done in this tick, and reports whether it did.
func (lc *layoutCache) refresh() bool {
	stale := !lc.valid || lc.tick != lc.world.Tick() || lc.rollbacks != lc.world.Rollbacks()
	if stale {
		lc.layOut()
	}
	return stale
}

func (lc *layoutCache) layOut() {
	lc.valid, lc.tick, lc.used, lc.surfaces = true, lc.world.Tick(), 0, lc.surfaces[:0]
	lc.rollbacks = lc.world.Rollbacks()
	lc.generation++
	for w := range ect.All[Widget](lc.world) {
		if w.layoutInfo().generation != lc.generation {
			lc.surfaceOf(w).addTop(w)
		}
	}
	slices.SortStableFunc(lc.surfaces, func(a, b *surface) int { return a.id.height() - b.id.height() })
	for _, s := range lc.surfaces {
		s.solve()
	}
}

// surfaceOf returns the surface for a widget with no other above it. The surface's leader is its first widget that is
// not paused, since a paused one gets no events, or its first if all are.
func (lc *layoutCache) surfaceOf(w Widget) *surface {
	key := surfaceKey{local: w.Entity().Local()}
	if window, ok := ect.Lookup[*WindowSystem](w.Entity()); ok && ect.IsRunning(window) && window.owner != nil && !lc.world.Online() {
		key.local = window.owner.Entity().Local() // Online, a shared stack hears no events to pass on.
	}
	if layer, ok := lc.stage.LayerOf(w.Entity()); ok {
		key.layer = layer.Entity()
	}
	for _, s := range lc.surfaces {
		if s.id == key {
			if s.leaderPaused && !w.Entity().Paused() {
				s.leader, s.leaderPaused = w.layoutInfo(), false
			}
			return s
		}
	}
	s := reuseAt(&lc.surfaces, len(lc.surfaces))
	s.reset(lc, key, w.layoutInfo())
	s.leaderPaused = w.Entity().Paused()
	return s
}

func (lc *layoutCache) newNode() *node {
	n := reuseAt(&lc.pool, lc.used)
	lc.used++
	n.reset()
	return n
}

// reuseAt returns the element at index used, which it reuses from an earlier layout if the slice still has it.
func reuseAt[T any](list *[]*T, used int) *T {
	if used == cap(*list) {
		*list = append((*list)[:used], nil)
	}
	*list = (*list)[:used+1]
	if (*list)[used] == nil {
		(*list)[used] = new(T)
	}
	return (*list)[used]
}

func (lc *layoutCache) themeAbove(e ect.Entity) *Theme {
	for e = e.Parent(); e.Alive(); e = e.Parent() {
		if theme, ok := ect.Lookup[*ThemeSystem](e); ok && ect.IsRunning(theme) {
			return theme.live()
		}
	}
	return &lc.theme
}
