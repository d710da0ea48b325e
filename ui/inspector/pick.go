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
	// reach is how near to something small a click must be, in pixels.
	reach = 5
	// maxFigures bounds the outlines that are drawn for one entity.
	maxFigures = 24
)

// figure is a box that something fills, and the matrix that puts it on the screen.
type figure struct {
	box      pixel.Rect
	matrix   pixel.Matrix
	collider bool
}

func (f figure) corners() []pixel.Vec {
	corners := f.box.Vertices()
	for i, corner := range corners {
		corners[i] = f.matrix.Project(corner)
	}
	return corners[:]
}

func (f figure) area() float64 {
	c := f.corners()
	return c[0].To(c[1]).Len() * c[1].To(c[2]).Len()
}

// holds reports whether a point is within a distance of the figure.
func (f figure) holds(p pixel.Vec, distance float64) bool {
	own := f.matrix.Unproject(p)
	nearest := pixel.V(min(max(own.X, f.box.Min.X), f.box.Max.X), min(max(own.Y, f.box.Min.Y), f.box.Max.Y))
	return f.matrix.Project(nearest).To(p).Len() <= distance
}

// ownFigures appends what an entity's running systems fill. A game's own system joins in with a Bounds method like a Sprite's.
func (v *view) ownFigures(figures []figure, e engine.Entity, lens pixel.Matrix) []figure {
	t, placed := engine.Lookup[*builtin.TransformSystem](e)
	widget := false
	for s := range e.Systems() {
		if !s.Running() {
			continue
		}
		switch system := s.Self().(type) {
		case *builtin.ColliderSystem:
			figures = append(figures, figure{system.WorldBounds(), lens, true})
		case *builtin.TilemapSystem:
			figures = append(figures, figure{box: system.WorldBounds(), matrix: lens})
		case interface{ Bounds() pixel.Rect }:
			if placed {
				s.Call(func() { figures = append(figures, figure{box: system.Bounds(), matrix: t.Matrix().Chained(lens)}) })
			}
		case ui.Widget:
			if box := system.Rect(); !widget && box.Area() > 0 && box != v.game.Stage.Screen() {
				figures, widget = append(figures, figure{box: box, matrix: v.screen()}), true
			}
		}
	}
	return figures
}

// figuresOf returns an entity's own figures, and if it shows nothing itself, those of its children.
func (v *view) figuresOf(e engine.Entity) []figure {
	lens := v.lens(e)
	figures := v.ownFigures(nil, e, lens)
	if slices.ContainsFunc(figures, func(f figure) bool { return !f.collider }) || !hasTransform(e) {
		return figures
	}
	seen := 0
	for child := range e.EachChild {
		if seen++; seen > maxFigures {
			break
		}
		figures = v.ownFigures(figures, child, lens)
	}
	return figures
}

func (v *view) originOf(e engine.Entity) (pixel.Vec, bool) {
	if t, ok := engine.Lookup[*builtin.TransformSystem](e); ok {
		return v.lens(e).Project(t.WorldPosition()), true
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
		hits    []hit
		figures []figure
		visit   func(e engine.Entity, lens pixel.Matrix)
	)
	visit = func(e engine.Entity, lens pixel.Matrix) {
		if _, isLayer := engine.Lookup[*builtin.LayerSystem](e); isLayer {
			lens = v.lens(e)
		}
		figures = v.ownFigures(figures[:0], e, lens)
		for _, f := range figures {
			if f.holds(p, 0.5) || f.holds(p, reach) && f.area() < 16*reach*reach {
				hits = append(hits, hit{e, f.area()})
			}
		}
		if t, ok := engine.Lookup[*builtin.TransformSystem](e); ok && len(figures) == 0 && lens.Project(t.WorldPosition()).To(p).Len() <= reach {
			hits = append(hits, hit{e, 100 * 100}) // What draws in a way of its own comes after small things, and before scenery.
		}
		for child := range e.EachChild {
			if child.Active() {
				visit(child, lens)
			}
		}
	}
	root := v.game.World.Root()
	visit(root, v.lens(root))
	slices.Reverse(hits) // Of equals, the later is drawn above.
	slices.SortStableFunc(hits, func(a, b hit) int { return cmp.Compare(a.area, b.area) })
	var found []engine.Entity
	for _, h := range hits[:min(len(hits), maxFigures)] {
		for _, e := range []engine.Entity{wholeOf(h.entity), h.entity} {
			if !slices.Contains(found, e) {
				found = append(found, e)
			}
		}
	}
	return found
}

// wholeOf returns the instance that e is a part of, if that has a place in the world; and otherwise e.
func wholeOf(e engine.Entity) engine.Entity {
	for above := e; hasTransform(above); above = above.Parent() {
		if isInstance(above) {
			return above
		}
	}
	return e
}
