package inspector

import (
	"cmp"
	"math"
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

// footprintsOf fills an empty slice with an entity's own footprints, and if it shows nothing itself, those of its children.
func (v *view) footprintsOf(footprints []footprint, e engine.Entity, toScreen pixel.Matrix) []footprint {
	footprints = v.ownFootprints(footprints, e, toScreen)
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

// boundsOf returns the box on the screen around all that some subtrees show, or else around their origins.
func (v *view) boundsOf(tops ...engine.Entity) (pixel.Rect, bool) {
	var (
		shown, origins []pixel.Rect
		footprints     []footprint
	)
	add := func(boxes []pixel.Rect, box pixel.Rect) []pixel.Rect {
		if len(boxes) == 0 {
			return append(boxes, box)
		}
		boxes[0] = boxes[0].Union(box)
		return boxes
	}
	projector := v.projector()
	for _, top := range tops {
		for e := range top.Subtree() {
			toScreen := projector(e)
			footprints = v.ownFootprints(footprints[:0], e, toScreen)
			for _, f := range footprints {
				shown = add(shown, projectRect(f.matrix, f.box))
			}
			if t, ok := engine.Lookup[*builtin.TransformSystem](e); ok && len(footprints) == 0 && !hasChildren(e) {
				at := toScreen.Project(t.WorldPosition())
				origins = add(origins, pixel.Rect{Min: at, Max: at})
			}
		}
	}
	all := slices.Concat(shown, origins)
	if len(all) == 0 {
		return pixel.Rect{}, false
	}
	if len(tops) > 1 || tops[0] == v.game.World.Root() {
		return all[0].Union(all[len(all)-1]), true
	}
	return all[0], true
}

// eachPickable calls visit, in tree order, for the entities that the pointer can select, with their own footprints.
func (v *view) eachPickable(visit func(e engine.Entity, footprints []footprint, toScreen pixel.Matrix)) {
	var (
		footprints []footprint
		walk       func(e engine.Entity, toScreen pixel.Matrix, ofLockedMap bool)
	)
	walk = func(e engine.Entity, toScreen pixel.Matrix, ofLockedMap bool) {
		if len(v.marks.locked) > 0 && v.marks.locked[e.ID()] || v.lens.own && len(v.marks.hidden) > 0 && v.marks.hidden[e.ID()] {
			return
		}
		if _, isLayer := engine.Lookup[*builtin.LayerSystem](e); isLayer {
			toScreen = v.worldToScreen(e)
		}
		// In the editor, what a map spawns and what comes with it in its prefab is locked with it.
		locked := isMap(e) && v.hasLock(e) || ofLockedMap && !v.isListedInOpenFile(e)
		if !locked && !v.hasLock(e) {
			footprints = v.ownFootprints(footprints[:0], e, toScreen)
			visit(e, footprints, toScreen)
		}
		for child := range e.EachChild {
			if child.Active() {
				walk(child, toScreen, locked && v.game.Editing)
			}
		}
	}
	root := v.game.World.Root()
	walk(root, v.worldToScreen(root), false)
}

// entitiesAt returns what is at a point of the screen: the smallest first, and a prefab's root before its parts.
func (v *view) entitiesAt(p pixel.Vec) []engine.Entity {
	type hit struct {
		entity engine.Entity
		area   float64
	}
	var hits []hit
	v.eachPickable(func(e engine.Entity, footprints []footprint, toScreen pixel.Matrix) {
		for _, f := range footprints {
			if f.near(p, 0.5) || f.near(p, pickRadius) && f.area() < 16*pickRadius*pickRadius {
				hits = append(hits, hit{e, f.area()})
			}
		}
		if t, ok := engine.Lookup[*builtin.TransformSystem](e); ok && len(footprints) == 0 && toScreen.Project(t.WorldPosition()).To(p).Len() <= pickRadius {
			hits = append(hits, hit{e, 100 * 100}) // What draws in a way of its own comes after small things, and before scenery.
		}
	})
	slices.Reverse(hits) // Of equals, the later is drawn above.
	slices.SortStableFunc(hits, func(a, b hit) int { return cmp.Compare(a.area, b.area) })
	var found []engine.Entity
	top := v.editor.Top()
	for _, h := range hits[:min(len(hits), maxFootprints)] {
		part := v.editablePart(h.entity)
		for _, e := range []engine.Entity{v.wholeOf(part, top), part} {
			if e.Alive() && !slices.Contains(found, e) {
				found = append(found, e)
			}
		}
	}
	return found
}

func everywhere() pixel.Rect { return pixel.R(math.Inf(-1), math.Inf(-1), math.Inf(1), math.Inf(1)) }

// entitiesIn returns what lies wholly in a box of the screen, with an instance in place of its parts. What shows nothing lies at its
// origin, unless it only holds others or is a camera that follows something.
func (v *view) entitiesIn(box pixel.Rect) (found []engine.Entity) {
	top := v.editor.Top()
	v.eachPickable(func(e engine.Entity, footprints []footprint, toScreen pixel.Matrix) {
		inside := slices.ContainsFunc(footprints, func(f footprint) bool {
			own := projectRect(f.matrix, f.box)
			return box.Contains(own.Min) && box.Contains(own.Max)
		})
		t, placed := engine.Lookup[*builtin.TransformSystem](e)
		if len(footprints) == 0 && placed && !hasChildren(e) && !followsSomething(e) {
			inside = box.Contains(toScreen.Project(t.WorldPosition()))
		}
		if inside && placed {
			found = append(found, v.wholeOf(v.editablePart(e), top))
		}
	})
	return found
}

func followsSomething(e engine.Entity) bool {
	camera, ok := engine.Lookup[*builtin.CameraSystem](e)
	if ok {
		_, ok = camera.Target.Get()
	}
	return ok
}

// editablePart returns e, or in the editor the nearest entity at or above it that a file has made.
func (v *view) editablePart(e engine.Entity) engine.Entity {
	for v.game.Editing && e.Alive() && !v.editor.IsFromOpenFile(e) {
		e = e.Parent()
	}
	return e
}

// wholeOf returns the instance that e is a part of, if that has a place in the world and is not locked; and otherwise e.
// top is the open file's.
func (v *view) wholeOf(e, top engine.Entity) engine.Entity {
	whole := e
	for above := e; hasTransform(above) && above != top && !v.hasLock(above); above = above.Parent() {
		if isInstance(above) {
			whole = above
		}
		if v.game.Editing && v.isListedInOpenFile(above) || !v.game.Editing && isInstance(above) {
			break
		}
	}
	return whole
}
