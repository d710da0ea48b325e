package builtin

import (
	"slices"
	"sort"

	"github.com/trellis/trellis/ect"
)

// layered sorts the running systems of a kind by layer. It keeps its slices, so that sorting again allocates nothing.
type layered[T ect.AnySystem] struct {
	parts  []layerPart[T]
	all    []T   // in tree order
	owners []int // for each of all, the part of its layer
}

// layerPart is the systems of one layer or of its foreground, in tree order.
type layerPart[T ect.AnySystem] struct {
	layer      *LayerSystem // nil for what is in no layer
	foreground bool
	systems    []T
}

// entity returns the layer's entity, and the zero one for what is in no layer.
func (p layerPart[T]) entity() ect.Entity {
	if p.layer == nil {
		return ect.Entity{}
	}
	return p.layer.Entity()
}

// collect returns the parts bottom to top: what is in no layer, each layer and its foreground, and the foreground that
// is in no layer. They are good until the next call.
func (l *layered[T]) collect(world *ect.World) []layerPart[T] {
	l.parts, l.all = l.parts[:0], l.all[:0]
	for system := range ect.All[T](world) {
		l.all = append(l.all, system)
	}
	l.owners = slices.Grow(l.owners[:0], len(l.all))[:len(l.all)]
	clear(l.owners)

	l.addPart(nil, false)
	start := 0
	for layer := range ect.All[*LayerSystem](world) {
		start = l.assignSubtree(layer.Entity(), start)
		l.addPart(layer, false)
		l.addPart(layer, true)
	}
	l.addPart(nil, true)

	for i, system := range l.all {
		part := l.owners[i]
		if _, inFront := any(system).(Foreground); inFront && part == 0 {
			part = len(l.parts) - 1
		} else if inFront {
			part++
		}
		l.parts[part].systems = append(l.parts[part].systems, system)
	}
	return l.parts
}

// assignSubtree gives the next part the systems of a subtree, and returns where they begin, which is not before start.
// They are one stretch of all, so finding its ends spares a visit to each system's entity.
func (l *layered[T]) assignSubtree(top ect.Entity, start int) int {
	for first := range ect.Under[T](top) {
		start += slices.IndexFunc(l.all[start:], func(system T) bool { return any(system) == any(first) })
		rest := l.all[start:]
		for i := range sort.Search(len(rest), func(i int) bool { return !encloses(top, rest[i].Entity()) }) {
			l.owners[start+i] = len(l.parts)
		}
		break
	}
	return start
}

func (l *layered[T]) addPart(layer *LayerSystem, foreground bool) {
	n := len(l.parts)
	if n == cap(l.parts) {
		l.parts = append(l.parts, layerPart[T]{})
	}
	l.parts = l.parts[:n+1]
	l.parts[n] = layerPart[T]{layer: layer, foreground: foreground, systems: l.parts[n].systems[:0]}
}

func encloses(top, e ect.Entity) bool {
	for e != top && e.Alive() {
		e = e.Parent()
	}
	return e == top
}

// layerOf returns the nearest running layer on or above e, or nil.
func layerOf(e ect.Entity) *LayerSystem {
	for ; e.Alive(); e = e.Parent() {
		if layer, ok := ect.Lookup[*LayerSystem](e); ok && ect.IsRunning(layer) {
			return layer
		}
	}
	return nil
}
