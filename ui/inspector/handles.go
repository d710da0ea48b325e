package inspector

import (
	"errors"
	"math"
	"reflect"
	"slices"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/tools/inspect"
)

const (
	// handleReach is how near to a handle a press must be, in pixels.
	handleReach = 6
	// leastHandleRoom is the pixels that a shape needs from its middle to its handles. A smaller one has none, so that it can be moved.
	leastHandleRoom = 14

	lightColor render.Color = 0xffe08aff
)

// handle is a point of the selection that can be dragged to change some fields of one component.
type handle struct {
	system *engine.System
	at     pixel.Vec // in the entity's coordinates
	color  render.Color
	hint   string
	minor  bool
	// drag returns the fields' values for the handle at another point. remove, which may be nil, returns them for none.
	drag   func(to pixel.Vec) []fieldValue
	remove func() []fieldValue
}

type fieldValue struct {
	key   string
	value reflect.Value
}

func valueOf[V any](key string, value V) fieldValue { return fieldValue{key, reflect.ValueOf(value)} }

func (f fieldValue) change(v reflect.Value) error {
	v.Set(f.value)
	return nil
}

// handles returns those of the selection, if that is one entity, with the matrix from its coordinates to the screen's.
func (v *view) handles() (all []handle, toScreen pixel.Matrix) {
	e := v.selection()
	if !v.lens.own || v.scene.tool != selectTool || v.scene.stamp != "" || len(v.chosen.list) != 1 || v.whyFixed(e) != "" {
		return nil, pixel.IM
	}
	t, _ := engine.Lookup[*builtin.TransformSystem](e)
	toScreen = t.Matrix().Chained(v.worldToScreen(e))
	room := leastHandleRoom / min(math.Hypot(toScreen[0], toScreen[1]), math.Hypot(toScreen[2], toScreen[3]))
	for s := range e.Systems() {
		var own []handle
		switch system := s.Self().(type) {
		case *builtin.ColliderSystem:
			if c := system.Component(); c.Size != pixel.ZV || c.Radius > 0 || !hasSizedSprite(e) { // Or else it follows the sprite's.
				own = v.colliderHandles(system, room)
			}
		case *builtin.SpriteSystem:
			if box := system.Bounds(); isSized(system) {
				own = v.boxHandles(box.Center(), box.Size(), room, false, warnColor, "Drag to size the sprite")
			}
		case *builtin.LightSystem:
			own = radiusHandles(system.Offset, system.Radius, room, lightColor, "Drag to set the light's radius")
		case *builtin.ShapeSystem:
			own = v.shapeHandles(system, room)
		}
		for i := 0; i < len(own) && s.Running(); i++ {
			own[i].system = s
			all = append(all, own[i])
		}
	}
	// Where a shape and its collider coincide, the collider's handle is on top.
	slices.SortStableFunc(all, func(a, b handle) int { return rankOf(a) - rankOf(b) })
	return all, toScreen
}

// isSized reports whether a sprite fills a box, where another is as large as its picture.
func isSized(s *builtin.SpriteSystem) bool {
	return s.Size != pixel.ZV || s.Repeat || s.Border != [4]uint16{}
}

func hasSizedSprite(e engine.Entity) bool {
	s, ok := engine.Lookup[*builtin.SpriteSystem](e)
	return ok && isSized(s)
}

func rankOf(h handle) int {
	if h.color == goodColor {
		return 1
	}
	return 0
}

func (v *view) colliderHandles(s *builtin.ColliderSystem, room float64) []handle {
	if s.Radius > 0 {
		return radiusHandles(s.Offset, s.Radius, room, goodColor, "Drag to set the collider's radius")
	}
	return v.boxHandles(s.Offset, s.Size, room, true, goodColor, "Drag to size the collider. Alt keeps its centre.")
}

func (v *view) shapeHandles(s *builtin.ShapeSystem, room float64) []handle {
	switch {
	case len(s.Points) > 0 && s.Bounds().Size().Len() < 2*room:
		return nil
	case len(s.Points) > 0:
		return pointHandles(slices.Clone(s.Points))
	case s.Size == pixel.ZV && s.Radius > 0:
		return radiusHandles(pixel.ZV, s.Radius, room, warnColor, "Drag to set the shape's radius")
	}
	return v.boxHandles(pixel.ZV, s.Bounds().Size(), room, false, warnColor, "Drag to size the shape")
}

func radiusHandles(centre pixel.Vec, radius, room float64, color render.Color, hint string) (all []handle) {
	for _, way := range []pixel.Vec{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}} {
		if radius >= room {
			all = append(all, handle{at: centre.Add(way.Scaled(radius)), color: color, hint: hint, drag: func(to pixel.Vec) []fieldValue {
				return []fieldValue{valueOf("radius", max(math.Round(centre.To(to).Len()), 1))}
			}})
		}
	}
	return all
}

// boxHandles are on the corners and sides of a box. One that has an offset keeps its far side in place.
func (v *view) boxHandles(centre, size pixel.Vec, room float64, hasOffset bool, color render.Color, hint string) (all []handle) {
	// resize returns the middle and the length on one axis, for the end on a side at a new place.
	resize := func(middle, length, side, to float64) (float64, float64) {
		switch far := middle - side*length/2; {
		case side == 0:
			return middle, length
		case !hasOffset || v.gesture.mods&input.Alt != 0:
			return middle, inspect.Tidy(max(2*(to-middle)*side, 1))
		default:
			length = max((to-far)*side, 1)
			return inspect.Tidy(far + side*length/2), inspect.Tidy(length)
		}
	}
	for _, side := range []pixel.Vec{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}, {X: 1, Y: 1}, {X: -1, Y: 1}, {X: 1, Y: -1}, {X: -1, Y: -1}} {
		arm := size.ScaledXY(side).Scaled(0.5)
		if arm.Len() < room {
			continue
		}
		all = append(all, handle{at: centre.Add(arm), color: color, hint: hint, drag: func(to pixel.Vec) []fieldValue {
			var offset, next pixel.Vec
			offset.X, next.X = resize(centre.X, size.X, side.X, to.X)
			offset.Y, next.Y = resize(centre.Y, size.Y, side.Y, to.Y)
			if !hasOffset {
				return []fieldValue{valueOf("size", next)}
			}
			return []fieldValue{valueOf("size", next), valueOf("offset", offset)}
		}})
	}
	return all
}

// pointHandles are on a polygon's corners, and on the middles of its sides, where a drag makes a new corner.
func pointHandles(points []pixel.Vec) (all []handle) {
	with := func(from, to int, inserted ...pixel.Vec) []fieldValue {
		return []fieldValue{valueOf("points", slices.Concat(points[:from], inserted, points[to:]))}
	}
	for i, p := range points {
		all = append(all, handle{
			at: pixel.Lerp(p, points[(i+1)%len(points)], 0.5), color: warnColor, minor: true, hint: "Drag to add a point",
			drag: func(to pixel.Vec) []fieldValue { return with(i+1, i+1, to) },
		})
	}
	for i, p := range points {
		all = append(all, handle{
			at: p, color: warnColor, hint: "Drag to move the point. The right button removes it.",
			drag: func(to pixel.Vec) []fieldValue { return with(i, i+1, to) }, remove: func() []fieldValue { return with(i, i+1) },
		})
	}
	return all
}

// beginPolygon turns a box or a circle into a polygon of its outline, if k is the points of such a Shape, and reports whether it is.
// Points cannot be added one by one, since fewer than three make no shape.
func (v *view) beginPolygon(k inspect.Key) bool {
	system := v.editor.System(k)
	if system == nil {
		return false
	}
	s, ok := system.Self().(*builtin.ShapeSystem)
	if !ok || len(s.Points) > 0 {
		return false
	}
	box := s.Bounds()
	points := []pixel.Vec{box.Min, pixel.V(box.Max.X, box.Min.Y), box.Max, pixel.V(box.Min.X, box.Max.Y)}
	if s.Size == pixel.ZV && s.Radius > 0 {
		points = make([]pixel.Vec, 12)
		for i := range points {
			points[i] = inspect.Rounded(pixel.Unit(2 * math.Pi * float64(i) / float64(len(points))).Scaled(s.Radius))
		}
	}
	v.setFields(inspect.KeyOf(system), []fieldValue{valueOf("points", points)})
	return true
}

// handleAt returns the topmost handle at a point of the screen.
func (v *view) handleAt(p pixel.Vec) (handle, bool) {
	all, toScreen := v.handles()
	for _, h := range slices.Backward(all) {
		if toScreen.Project(h.at).To(p).Len() <= handleReach {
			return h, true
		}
	}
	return handle{}, false
}

// beginHandle starts a drag of a handle, and returns what follows the pointer.
func (v *view) beginHandle(h handle) func(pixel.Vec) {
	g, e, k := &v.gesture, h.system.Entity(), inspect.KeyOf(h.system)
	t, _ := engine.Lookup[*builtin.TransformSystem](e)
	toOwn, _ := inspect.Inverse(t.Matrix())
	grab := v.worldToScreen(e).Unproject(g.pressedAt).To(t.Matrix().Project(h.at))
	g.onCancel = func() {
		v.editor.EndPreview()
		inspect.MeasureColliders(e)
	}
	return func(p pixel.Vec) {
		world := v.worldToScreen(e).Unproject(p).Add(grab)
		to := inspect.Rounded(toOwn.Project(world))
		if v.snaps() {
			to = toOwn.Project(v.snapped(world)).Map(inspect.Tidy)
		}
		values := h.drag(to)
		for _, f := range values {
			v.report(v.editor.Preview(k.Field(f.key), f.change))
		}
		inspect.MeasureColliders(e)
		v.scene.readout = formatFloat(to.X) + ", " + formatFloat(to.Y)
		if values[0].key != "points" {
			v.scene.readout = v.editor.Spell(values[0].value)
		}
		g.onRelease = func() { v.setFields(k, values) }
	}
}

// setFields makes one edit of those of a component's fields that differ.
func (v *view) setFields(k inspect.Key, values []fieldValue) {
	v.editor.EndPreview()
	s := v.editor.System(k)
	if s == nil {
		v.report(errGone)
		return
	}
	values = slices.DeleteFunc(values, func(f fieldValue) bool {
		return reflect.DeepEqual(v.editor.Read(s, k.Field(f.key)).Interface(), f.value.Interface())
	})
	if len(values) == 0 {
		return
	}
	v.afterEdit(v.editor.Together("Size the "+k.Component+" of "+s.Entity().Name(), func() (err error) {
		for _, f := range values {
			err = errors.Join(err, v.editor.Set(k.Field(f.key), v.place, f.change))
		}
		return err
	}))
}

func (v *view) paintHandles(c *render.Canvas) {
	all, toScreen := v.handles()
	for _, h := range all {
		at, radius := toScreen.Project(h.at), 4.0
		if h.minor {
			radius = 2.5
		}
		if at.To(v.gesture.pointer).Len() <= handleReach {
			radius++
		}
		c.FillCircle(at, radius+1.5, render.Black.Fade(0.7))
		c.FillCircle(at, radius, h.color)
	}
}
