package engine

import (
	"math/rand/v2"
	"reflect"
	"slices"

	"github.com/trellis/trellis/internal/shape"
)

// frame is the shared side's memory at the end of one tick.
type frame struct {
	tick   uint64
	logged int // the changes before it, since the history began
	ids    serial
	random rand.PCG

	chunks [][]savedChunk // by Kind.index, and then as in the store
	tape   shape.Tape     // what the systems' slices and maps hold

	pending, invalid []*System
	reasons          map[*System]error
	atTickEnd        []tickEndCall
	services         []func()
}

// savedChunk is a copy of a chunk up to its last shared system, since that is quicker than picking those out.
type savedChunk struct {
	slab    reflect.Value
	systems []System // none if it was not copied
}

// kindCopier is how the systems of one kind go back.
type kindCopier struct {
	memory, local *shape.Copier
	values        []observed
}

// observed is an action that has content: a Value or a List.
type observed struct{ action, state int }

func (c *Catalog) newCopiers() []kindCopier {
	all := make([]kindCopier, len(c.kinds))
	for i, k := range c.kinds {
		all[i].memory, all[i].local = shape.NewCopier(shape.Of(k.System)), shape.NewLocalCopier(shape.Of(k.System))
		for action, a := range k.Actions {
			holds := func(f shape.Field) bool { return slices.Equal(a.Index, f.Index[:len(f.Index)-1]) }
			if state := slices.IndexFunc(k.State, holds); state >= 0 {
				all[i].values = append(all[i].values, observed{action, state})
			}
		}
	}
	return all
}

// goesBack reports whether s is a living system that a frame holds.
func (s *System) goesBack() bool { return s.flags&(rewinds|dead) == rewinds }

func appendShared(to, from []*System) []*System {
	for _, s := range from {
		if s.is(rewinds) {
			to = append(to, s)
		}
	}
	return to
}

func (h *History) save() {
	w := h.world
	var f *frame
	if last := len(h.spare) - 1; last >= 0 {
		f, h.spare = h.spare[last], h.spare[:last]
	} else {
		f = &frame{chunks: make([][]savedChunk, len(h.kinds)), reasons: map[*System]error{}}
	}
	h.frames = append(h.frames, f)
	f.tick, f.logged, f.ids, f.random = w.tick, h.logged+len(h.log), w.ids.shared, w.random.shared.pcg
	f.tape.Reset()
	for i := range w.storage.stores {
		f.saveStore(&w.storage.stores[i], h.kinds[i].memory)
	}
	f.pending, f.invalid = appendShared(f.pending[:0], w.settler.pending), appendShared(f.invalid[:0], w.settler.invalid)
	clear(f.reasons)
	for s, reason := range w.failures.reasons {
		if s.is(rewinds) {
			f.reasons[s] = reason
		}
	}
	f.atTickEnd = slices.DeleteFunc(append(f.atTickEnd[:0], w.atTickEnd...), func(c tickEndCall) bool { return c.byLocal })
	f.services = f.services[:0]
	for _, service := range h.services {
		f.services = append(f.services, service.SaveTick())
	}
}

func (f *frame) saveStore(st *store, memory *shape.Copier) {
	for i, c := range st.chunks {
		if i == len(f.chunks[st.kind.index]) {
			f.chunks[st.kind.index] = append(f.chunks[st.kind.index], savedChunk{})
		}
		saved := &f.chunks[st.kind.index][i]
		if !c.rewinding {
			continue
		}
		if !saved.slab.IsValid() {
			saved.slab = reflect.New(reflect.TypeOf(c.slab)).Elem() // so that its length can be set
			saved.slab.Set(reflect.ValueOf(st.kind.ops.newSlab(len(c.systems))))
		}
		count := min(len(c.systems), st.used-c.first)
		for count > 0 && !c.systems[count-1].goesBack() {
			count--
		}
		saved.systems = append(saved.systems[:0], c.systems[:count]...)
		saved.slab.SetLen(count)
		reflect.Copy(saved.slab, reflect.ValueOf(c.slab))
		for j := 0; memory.Holds() && j < len(saved.systems); j++ {
			if s := &saved.systems[j]; s.goesBack() {
				memory.SaveHeld(s.at().p, &f.tape)
			}
		}
	}
}

// FrameSize returns how many bytes were copied for the latest tick.
func (h *History) FrameSize() int {
	f := h.frames[len(h.frames)-1]
	size := f.tape.Size()
	for _, saved := range slices.Concat(f.chunks...) {
		if len(saved.systems) > 0 {
			size += saved.slab.Len()*int(saved.slab.Type().Elem().Size()) + len(saved.systems)*int(reflect.TypeFor[System]().Size())
		}
	}
	return size
}

// lifeFlags are those that the hooks so far have left. The others follow from the tree.
const lifeFlags = systemDisabled | initialized | running | started | failed | invalid | pending

// load follows the undoing, which has left the tree and the links as they were, and has queued hooks that must not be called.
func (h *History) load(f *frame) {
	w := h.world
	h.holdStarts()
	for _, s := range w.settler.pending {
		s.flags &^= pending
	}
	w.settler.pendingBefore += uint64(len(w.settler.pending))
	w.settler.stops, w.settler.disposals, w.settler.pending = w.settler.stops[:0], w.settler.disposals[:0], w.settler.pending[:0]
	for _, s := range f.pending {
		s.queue()
	}
	w.settler.invalid = append(slices.DeleteFunc(w.settler.invalid, func(s *System) bool { return s.is(rewinds) }), f.invalid...)
	for s := range w.failures.reasons {
		if s.is(rewinds) {
			delete(w.failures.reasons, s)
		}
	}
	for s, reason := range f.reasons {
		w.failures.reasons[s] = reason
	}

	tape := f.tape
	for kind, chunks := range f.chunks {
		for i := range chunks {
			chunks[i].load(h.kinds[kind].memory, &tape)
		}
	}
	w.settler.resumed = joinRunning(w.settler.resumed)
	w.compactLists()
	w.tick, w.ids.shared, w.random.shared.pcg = f.tick, f.ids, f.random
	w.atTickEnd = append(w.atTickEnd[:0], f.atTickEnd...)
	for _, restore := range f.services {
		if restore != nil {
			restore()
		}
	}
}

func (saved *savedChunk) load(memory *shape.Copier, tape *shape.Tape) {
	for i := range saved.systems {
		old := &saved.systems[i]
		if !old.goesBack() {
			continue
		}
		s := &old.chunk.systems[i]
		memory.Copy(s.at().p, place{saved.slab.UnsafePointer()}.plus(uintptr(i)*old.chunk.systemSize).p)
		memory.LoadHeld(s.at().p, tape)
		if (s.flags^old.flags)&lifeFlags != 0 || s.startSeq() != old.startSeq() {
			s.resumeFrom(old)
		}
	}
}

// resumeFrom gives s its old flags. It joins its lists with the resumed.
func (s *System) resumeFrom(old *System) {
	s.leave(everywhere)
	s.flags = s.flags&^lifeFlags | old.flags&lifeFlags
	s.startLow, s.startHigh = old.startLow, old.startHigh
	switch {
	case !s.has(hookStop):
	case s.is(started):
		s.eachLink((*Link).remember)
	default:
		s.eachLink((*Link).forget)
	}
	w := s.chunk.world
	w.settler.resumed = append(w.settler.resumed, s)
}
