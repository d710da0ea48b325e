package inspector

import (
	"reflect"
	"slices"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/internal/codec"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/shape"
)

const (
	// maxArrows is how many are drawn, and maxCaptions how many may be drawn for each to have its name beside it.
	maxArrows, maxCaptions = 300, 12
	// arrowsEvery is the number of frames between two looks for what gameplay has joined.
	arrowsEvery = 30
	// knobRadius is that of the dot on a connection's arrow, which opens its menu.
	knobRadius = 5

	connectionColor render.Color = 0xf08ad8ff
)

// arrow is a connection or a reference between two entities.
type arrow struct {
	from, to   engine.Entity
	caption    string
	connection *engine.Connection // nil for a reference
	bend       int                // how many earlier arrows join the same two
}

// arrows holds those that start or end in the selection, or all.
type arrows struct {
	all  bool
	list []arrow
	of   arrowsKey
}

// arrowsKey is what a list of arrows is good for.
type arrowsKey struct {
	all      bool
	selected engine.Entity
	count    int
	revision int
	period   uint64
}

func (v *view) toggleArrows() {
	a := &v.dock.arrows
	a.all = !a.all
	if a.all {
		v.notify("All connections and references show")
	} else {
		v.notify("The selection's connections and references show")
	}
}

func (v *view) currentArrows() []arrow {
	a := &v.dock.arrows
	key := arrowsKey{a.all, v.selection(), len(v.chosen.list), v.editor.Revision(), v.world.Tick() / arrowsEvery}
	if key == a.of || v.gesture.dragging && key.selected == a.of.selected {
		return a.list
	}
	a.of, a.list = key, a.list[:0]
	if !a.all && !key.selected.Alive() {
		return nil
	}
	bends, inward := map[[2]engine.Entity]int{}, 0
	add := func(x arrow) {
		own := a.all || v.isSelected(x.from)
		if x.from == x.to || !x.to.Alive() || len(a.list) >= maxArrows || !own && (!v.isSelected(x.to) || inward >= maxArrows/10) {
			return
		}
		if !own { // A crowd may all be after one target.
			inward++
		}
		ends := [2]engine.Entity{x.from, x.to}
		x.bend, bends[ends] = bends[ends], bends[ends]+1
		a.list = append(a.list, x)
	}
	for e := range v.game.World.Root().Subtree() {
		for s := range e.Systems() {
			eachArrow(s, e == key.selected, add)
		}
	}
	return a.list
}

// eachArrow visits a system's connections and references. Those within its data take reflection to find.
func eachArrow(s *engine.System, inData bool, visit func(arrow)) {
	e := s.Entity()
	for i, action := range s.Kind().Actions {
		for _, sub := range s.Subscribers(i) {
			if c := sub.Connection; c != nil {
				visit(arrow{from: e, to: c.To.Entity(), caption: action.Name, connection: c})
			}
		}
	}
	for i, links := 0, s.Links(); i < len(links); i++ {
		if f := links[i].Field(); f.Kind.IsReference() {
			for _, target := range links[i].Targets() {
				visit(arrow{from: e, to: target.Entity, caption: f.Key})
			}
		}
	}
	if inData {
		codec.Walk(reflect.ValueOf(s.Data()).Elem(), func(way []codec.Step, _ *shape.Field, class shape.Class, value reflect.Value) {
			if class == shape.Address {
				to, _ := codec.AddressOf(value).Resolve(e)
				visit(arrow{from: e, to: to, caption: codec.Label(way)})
			}
		})
	}
}

// anchorOf returns where an entity's arrows start and end on the screen.
func (v *view) anchorOf(e engine.Entity) (pixel.Vec, bool) {
	if !e.Alive() || v.isHidden(e) {
		return pixel.ZV, false
	}
	if at, ok := v.originOf(e); ok {
		return at, true
	}
	if footprints := v.footprintsOf(nil, e, v.worldToScreen(e)); len(footprints) > 0 {
		return footprints[0].matrix.Project(footprints[0].box.Center()), true
	}
	return pixel.ZV, false
}

// curve returns the points of an arrow, or none if it has no room. It bends to its right, so the way back is another line.
func (v *view) curve(a arrow) []pixel.Vec {
	const segments, margin = 16, 7
	from, hasFrom := v.anchorOf(a.from)
	to, hasTo := v.anchorOf(a.to)
	way := from.To(to)
	if !hasFrom || !hasTo || way.Len() < 3*margin {
		return nil
	}
	control := pixel.Lerp(from, to, 0.5).Sub(way.Unit().Normal().Scaled(min(way.Len()/5, 24) + 36*float64(a.bend)))
	from, to = from.Add(from.To(control).Unit().Scaled(margin)), to.Add(to.To(control).Unit().Scaled(margin))
	points := make([]pixel.Vec, segments+1)
	for i := range points {
		t := float64(i) / segments
		points[i] = pixel.Lerp(pixel.Lerp(from, control, t), pixel.Lerp(control, to, t), t)
	}
	return points
}

// paintWires draws connections and references as arrows.
func (v *view) paintWires(c *render.Canvas) {
	list := v.currentArrows()
	for _, a := range list {
		points := v.curve(a)
		if points == nil {
			continue
		}
		color, caption := prefabColor, a.caption
		if a.connection != nil {
			color, caption = connectionColor, caption+" → "+a.connection.Wiring.Method.Name
		}
		tip, middle := points[len(points)-1], points[len(points)/2]
		back := tip.To(points[len(points)-2]).Unit()
		c.Polyline(points, 3.5, render.Black.Fade(0.35))
		c.Polyline(points, 1.5, color)
		c.FillPolygon([]pixel.Vec{tip, tip.Add(back.Rotated(0.4).Scaled(11)), tip.Add(back.Rotated(-0.4).Scaled(11))}, color)
		if a.connection != nil {
			c.FillCircle(middle, knobRadius-1, color)
		}
		if len(list) <= maxCaptions || middle.To(v.gesture.pointer).Len() < 3*knobRadius {
			width := c.Layout(caption, render.TextStyle{Size: smallSize}).Size().X
			box := pixel.R(7, -8, width+16, 8).Moved(middle.Floor())
			c.FillRoundRect(box, 4, barColor.Fade(0.85))
			drawText(c, caption, inset(box, 4, 0), smallSize, color)
		}
	}
}

// pressWire reports whether a press at a point of the scene's panel was on the dot of a connection, and then opens its menu.
func (v *view) pressWire(p pixel.Vec) bool {
	list := v.currentArrows()
	i := slices.IndexFunc(list, func(a arrow) bool {
		points := v.curve(a)
		return a.connection != nil && points != nil && points[len(points)/2].To(p).Len() <= knobRadius
	})
	if i < 0 || v.picking != nil {
		return false
	}
	a := list[i]
	v.gesture.onRelease = func() {
		v.openAtPointer(listMenu([]item{
			{text: "Select the sender", note: a.from.Name(), act: func() { v.selectEntity(a.from) }},
			{text: "Select the receiver", note: a.to.Name(), act: func() { v.selectEntity(a.to) }},
			{text: "Disconnect", act: func() { v.afterEdit(v.editor.Disconnect(a.connection)) }},
		}))
	}
	return true
}
