package builtin

import (
	"math"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/ect"
)

// YSort draws its entity and all below it, at equal z, from the top of the screen down. Each Transform below it stands at its y and
// takes its children along, so a prefab sorts as one thing. The children of a [Tilemap], or of another YSort, each sort alone.
type YSort struct{}

// System returns the state in which a YSort starts.
func (YSort) System() YSortSystem { return YSortSystem{} }

// YSortSystem marks the subtree of a [YSort] while it runs.
type YSortSystem struct{ ect.System[YSort] }

// feetFinder finds where the drawers of one [stretch] stand. Neighbours mostly have the same Transform above them, so it keeps its
// answer for the latest.
type feetFinder struct {
	top    ect.Entity // of the outermost YSort
	known  bool
	parent *TransformSystem
	matrix pixel.Matrix // of the parent, if its children each sort alone
	alone  bool
	shared pixel.Vec // otherwise where they all stand
}

// ofDrawer returns where a system stands. One with no Transform is behind everything.
func (f *feetFinder) ofDrawer(system Drawer) pixel.Vec {
	for e := system.Entity(); ; e = e.Parent() {
		if t, ok := ect.Lookup[*TransformSystem](e); ok {
			return f.of(t)
		}
		if e == f.top || !e.Alive() {
			return pixel.V(0, math.Inf(1))
		}
	}
}

func (f *feetFinder) of(t *TransformSystem) pixel.Vec {
	if parent, _ := t.parent.Get(); parent != f.parent || !f.known {
		f.enter(t)
	}
	if f.alone {
		return f.project(t.Position)
	}
	return f.shared
}

func (f *feetFinder) project(p pixel.Vec) pixel.Vec {
	m := &f.matrix
	return pixel.V(m[0]*p.X+m[2]*p.Y+m[4], m[1]*p.X+m[3]*p.Y+m[5])
}

func (f *feetFinder) enter(t *TransformSystem) {
	whole := t
	for above, ok := t.parent.Get(); ok && f.takesAlong(above.Entity(), whole.Entity()); above, ok = above.parent.Get() {
		whole = above
	}
	f.parent, _ = t.parent.Get()
	f.known, f.alone, f.matrix = true, whole == t, parentMatrix(whole)
	f.shared = f.project(whole.Position)
}

// takesAlong reports whether an entity sorts as one thing with an ancestor, whose Transform is the nearest above it.
func (f *feetFinder) takesAlong(ancestor, e ect.Entity) bool {
	for e != ancestor && e.Alive() {
		e = e.Parent()
		if sorts, ok := ect.Lookup[*YSortSystem](e); ok && ect.IsRunning(sorts) {
			return false
		}
	}
	_, isMap := ect.Lookup[*TilemapSystem](ancestor)
	return !isMap && encloses(f.top, ancestor)
}
