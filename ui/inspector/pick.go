package inspector

import (
	"cmp"
	"slices"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/ui"
)

const (
	// pickRadius is how near to something small a click must be, in pixels.
	pickRadius = 5
	// maxFootprints bounds the outlines that are drawn for one entity.
	maxFootprints = 24
)

// footprint is a box that something fills, and the matrix that puts it on the screen.
type footprint struct {
	box      pixel.Rect
	matrix   pixel.Matrix
	collider bool
}

func (f footprint) corners() []pixel.Vec {
	corners := f.box.Vertices()
	for i, corner := range corners {
		corners[i] = f.matrix.Project(corner)
	}
	return corners[:]
}

func (f footprint) area() float64 {
	c := f.corners()
	return c[0].To(c[1]).Len() * c[1].To(c[2]).Len()
}

// near reports whether a point is within a distance of the footprint.
func (f footprint) near(p pixel.Vec, distance float64) bool {
	own := f.matrix.Unproject(p)
	nearest := pixel.V(min(max(own.X, f.box.Min.X), f.box.Max.X), min(max(own.Y, f.box.Min.Y), f.box.Max.Y))
	return f.matrix.Project(nearest).To(p).Len() <= distance
}

// ownFootprints appends what an entity's running systems fill. A game's own system joins in with a Bounds method like a Sprite's.
func (v *view) ownFootprints(footprints []footprint, e engine.Entity, toScreen pixel.Matrix) []footprint {
	t, placed := engine.Lookup[*builtin.TransformSystem](e)
	widget := false
	for s := range e.Systems() {
		if !s.Running() {
			continue
		}
		switch system := s.Self().(type) {
		case *builtin.ColliderSystem:
			footprints = append(footprints, footprint{system.WorldBounds(), toScreen, true})
		case *builtin.TilemapSystem:
			footprints = append(footprints, footprint{box: system.WorldBounds(), matrix: toScreen})
		case interface{ Bounds() pixel.Rect }:
			if placed {
				s.Call(func() {
					footprints = append(footprints, footprint{box: system.Bounds(), matrix: t.Matrix().Chained(toScreen)})
				})
			}
		case ui.Widget:
			if box := system.Rect(); !widget && box.Area() > 0 && box != v.game.Stage.Screen() {
				footprints, widget = append(footprints, footprint{box: box, matrix: v.screen()}), true
			}
		}
	}
	return footprints
}

// footprintsOf returns an entity's own footprints, and if it shows nothing itself, those of its children.
func (v *view) footprintsOf(e engine.Entity) []footprint {
	toScreen := v.worldToScreen(e)
	footprints := v.ownFootprints(nil, e, toScreen)
	if slices.ContainsFunc(footprints, func(f footprint) bool { return !f.collider }) || !hasTransform(e) {
		return footprints
	}
	seen := 0
	for child := range e.EachChild {
		seen++
		if seen > maxFootprints {
			break
		}
		footprints = v.ownFootprints(footprints, child, toScreen)
	}
	return footprints
}

func (v *view) originOf(e engine.Entity) (pixel.Vec, bool) {
	if t, ok := engine.Lookup[*builtin.TransformSystem](e); ok {
		return v.worldToScreen(e).Project(t.WorldPosition()), true
	}
	return pixel.ZV, false
}

// entitiesAt returns what is at a point of the screen: the smallest first, and a prefab's root before its parts.
func (v *view) entitiesAt(p pixel.Vec) []engine.Entity {
	type hit struct {
		entity engine.Entity
		area   float64
	}
	var (
		hits       []hit
		footprints []footprint
		visit      func(e engine.Entity, toScreen pixel.Matrix)
	)
	visit = func(e engine.Entity, toScreen pixel.Matrix) {
		if _, isLayer := engine.Lookup[*builtin.LayerSystem](e); isLayer {
			toScreen = v.worldToScreen(e)
		}
		footprints = v.ownFootprints(footprints[:0], e, toScreen)
		for _, f := range footprints {
			if f.near(p, 0.5) || f.near(p, pickRadius) && f.area() < 16*pickRadius*pickRadius {
				hits = append(hits, hit{e, f.area()})
			}
		}
		if t, ok := engine.Lookup[*builtin.TransformSystem](e); ok && len(footprints) == 0 && toScreen.Project(t.WorldPosition()).To(p).Len() <= pickRadius {
			hits = append(hits, hit{e, 100 * 100}) // What draws in a way of its own comes after small things, and before scenery.
		}
		for child := range e.EachChild {
			if child.Active() {
				visit(child, toScreen)
			}
		}
	}
	root := v.game.World.Root()
	visit(root, v.worldToScreen(root))
	slices.Reverse(hits) // Of equals, the later is drawn above.
	slices.SortStableFunc(hits, func(a, b hit) int { return cmp.Compare(a.area, b.area) })
	var found []engine.Entity
	for _, h := range hits[:min(len(hits), maxFootprints)] {
		for _, e := range []engine.Entity{instanceRootOf(h.entity), h.entity} {
			if !slices.Contains(found, e) {
				found = append(found, e)
			}
		}
	}
	return found
}

// instanceRootOf returns the instance that e is a part of, if that has a place in the world; and otherwise e.
func instanceRootOf(e engine.Entity) engine.Entity {
	for above := e; hasTransform(above); above = above.Parent() {
		if isInstance(above) {
			return above
		}
	}
	return e
}
