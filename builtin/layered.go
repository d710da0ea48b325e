package builtin

import "github.com/trellis/trellis/ect"

// layered sorts the running systems of a kind by layer. It keeps its slices, so that sorting again allocates nothing.
type layered[T ect.AnySystem] struct{ parts []layerPart[T] }

// layerPart is the systems of one layer or of its foreground, in tree order.
type layerPart[T ect.AnySystem] struct {
	layer      *LayerSystem // nil for what is in no layer
	entity     ect.Entity   // the layer's
	foreground bool
	systems    []T
}

// collect returns the parts bottom to top: what is in no layer, each layer and its foreground, and the foreground that
// is in no layer. They are good until the next call.
func (l *layered[T]) collect(world *ect.World) []layerPart[T] {
	l.parts = l.parts[:0]
	l.open(nil, false)
	for layer := range ect.All[*LayerSystem](world) {
		l.open(layer, false)
		l.open(layer, true)
	}
	l.open(nil, true)

	var parent ect.Entity // Most systems follow a sibling's, and so share its way up the tree.
	var above int
	for system := range ect.All[T](world) {
		part := 0
		if len(l.parts) > 2 {
			e := system.Entity()
			if part = l.index(e); part == 0 {
				if e.Parent() != parent {
					parent = e.Parent()
					above = l.enclosing(parent)
				}
				part = above
			}
		}
		if _, inFront := any(system).(Foreground); inFront && part == 0 {
			part = len(l.parts) - 1
		} else if inFront {
			part++
		}
		l.parts[part].systems = append(l.parts[part].systems, system)
	}
	return l.parts
}

func (l *layered[T]) open(layer *LayerSystem, foreground bool) {
	n := len(l.parts)
	if n == cap(l.parts) {
		l.parts = append(l.parts, layerPart[T]{})
	}
	l.parts = l.parts[:n+1]
	l.parts[n] = layerPart[T]{layer: layer, foreground: foreground, systems: l.parts[n].systems[:0]}
	if layer != nil {
		l.parts[n].entity = layer.Entity()
	}
}

// index returns the part whose layer is on e, or 0.
func (l *layered[T]) index(e ect.Entity) int {
	for i := 1; i < len(l.parts)-1; i += 2 {
		if l.parts[i].entity == e {
			return i
		}
	}
	return 0
}

func (l *layered[T]) enclosing(e ect.Entity) int {
	for ; e.Alive(); e = e.Parent() {
		if part := l.index(e); part > 0 {
			return part
		}
	}
	return 0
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
