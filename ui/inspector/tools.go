package inspector

import (
	"math"
	"slices"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/tools/inspect"
)

// tool is what a drag in the scene does.
type tool uint8

const (
	selectTool tool = iota // it moves what it starts on, and elsewhere draws a box
	moveTool
	turnTool
	scaleTool
)

const (
	armLength = 64 // of a tool's axes and the radius of its ring, in pixels

	xColor render.Color = 0xf2606eff
	yColor render.Color = 0x7bd94fff
)

// gizmo is where a tool's handles are on the screen.
type gizmo struct {
	pivot    pixel.Vec
	axes     [2]pixel.Vec // one pixel long
	toScreen pixel.Matrix // from the world
}

// gizmoOf centres on the origins of some entities, of which there is at least one. Scaling goes along the axes of the last.
func (v *view) gizmoOf(entities []engine.Entity) gizmo {
	var (
		box pixel.Rect
		t   *builtin.TransformSystem
	)
	for i, e := range entities {
		t, _ = engine.Lookup[*builtin.TransformSystem](e)
		at := pixel.Rect{Min: t.WorldPosition(), Max: t.WorldPosition()}
		if i == 0 {
			box = at
		}
		box = box.Union(at)
	}
	g := gizmo{toScreen: v.worldToScreen(entities[len(entities)-1])}
	m := g.toScreen
	if v.scene.tool == scaleTool {
		m = t.Matrix().Chained(m)
	}
	g.pivot, g.axes = g.toScreen.Project(box.Center()), [2]pixel.Vec{pixel.V(m[0], m[1]).Unit(), pixel.V(m[2], m[3]).Unit()}
	return g
}

// axesAt returns 1 for each axis that a press at a point drags along: that of the arm there, or else both.
func (g gizmo) axesAt(p pixel.Vec) pixel.Vec {
	for i, only := range []pixel.Vec{{X: 1}, {Y: 1}} {
		way := g.pivot.To(p)
		if along := way.Dot(g.axes[i]); along > 12 && along < armLength+12 && math.Abs(way.Cross(g.axes[i])) <= handleReach {
			return only
		}
	}
	return pixel.V(1, 1)
}

// beginTool starts a drag of the selection with a tool, and returns what follows the pointer. It returns nil if nothing can move.
// grabbed is the entity that snaps, if it is among those that move.
func (v *view) beginTool(with tool, grabbed engine.Entity) func(pixel.Vec) {
	g := &v.gesture
	movers, err := v.movers()
	if !v.report(err) {
		return nil
	}
	gizmo, axes := v.gizmoOf(v.movable()), pixel.V(1, 1)
	if v.scene.tool != selectTool {
		axes = gizmo.axesAt(g.pressedAt)
	}
	pivot, start := gizmo.toScreen.Unproject(gizmo.pivot), gizmo.toScreen.Unproject(g.pressedAt)
	lead := &movers[len(movers)-1]
	if i := slices.IndexFunc(movers, func(m mover) bool { return m.entity == grabbed }); i >= 0 {
		lead = &movers[i]
	}
	verb, follow := "Move", func(to pixel.Vec) { v.moveAll(movers, lead, start.To(to).ScaledXY(axes)) }
	switch with {
	case turnTool:
		verb, follow = "Turn", v.turner(movers, lead, pivot, start)
	case scaleTool:
		verb, follow = "Scale", v.scaler(movers, lead, pivot, start, axes)
	default:
	}
	g.onRelease = func() { v.commitMovers(movers, verb, v.editor.Drag) }
	g.onCancel = func() { putBack(movers) }
	// A camera that is dragged would take the game's screen along, so that is fixed. The own view may be zoomed meanwhile.
	return func(p pixel.Vec) {
		toScreen := gizmo.toScreen
		if v.lens.own {
			toScreen = v.worldToScreen(lead.entity)
		}
		follow(toScreen.Unproject(p))
	}
}

// moveAll moves by about a way in the world, so that lead lands on the grid or on whole units. Shift keeps to one axis.
func (v *view) moveAll(movers []mover, lead *mover, way pixel.Vec) {
	if v.gesture.mods&input.Shift != 0 && math.Abs(way.X) > math.Abs(way.Y) {
		way.Y = 0
	} else if v.gesture.mods&input.Shift != 0 {
		way.X = 0
	}
	to := v.snapped(lead.at.Add(way))
	if !v.snaps() {
		to = lead.toParent.Unproject(inspect.Rounded(lead.toParent.Project(lead.at.Add(way))))
	}
	if upright := lead.toParent[1] == 0 && lead.toParent[2] == 0; way.X == 0 && upright {
		to.X = lead.at.X
	} else if way.Y == 0 && upright {
		to.Y = lead.at.Y
	}
	for i := range movers {
		movers[i].moveBy(lead.at.To(to))
	}
	v.scene.readout = formatFloat(lead.transform.Position.X) + ", " + formatFloat(lead.transform.Position.Y)
}

// turner returns what turns the movers about a pivot, as the pointer goes round it.
func (v *view) turner(movers []mover, lead *mover, pivot, start pixel.Vec) func(pixel.Vec) {
	const degrees = 180 / math.Pi
	last, total := pivot.To(start).Angle()*degrees, 0.0
	sense := func(m *mover) float64 {
		return math.Copysign(1, m.toParent[0]*m.toParent[3]-m.toParent[1]*m.toParent[2])
	}
	return func(to pixel.Vec) {
		now, step := pivot.To(to).Angle()*degrees, 1.0
		last, total = now, total+math.Remainder(now-last, 360)
		if v.snaps() {
			step = v.snap.angle
		}
		by := (roundTo(lead.from.Rotation+total*sense(lead), step) - lead.from.Rotation) * sense(lead)
		for i := range movers {
			m := &movers[i]
			m.moveBy(m.at.To(pivot.Add(pivot.To(m.at).Rotated(by / degrees))))
			m.transform.Rotation = m.from.Rotation + by*sense(m)
		}
		v.scene.readout = formatFloat(lead.transform.Rotation) + "°"
	}
}

// scaler returns what scales the movers about a pivot, along some of their axes, as the pointer goes from it. Shift scales both.
func (v *view) scaler(movers []mover, lead *mover, pivot, start, axes pixel.Vec) func(pixel.Vec) {
	own := lead.transform.Matrix()
	x := pixel.V(own[0], own[1]).Unit()
	arm := pivot.To(start)
	return func(to pixel.Vec) {
		step, ratio := 0.01, 1.0
		if v.snaps() {
			step = 0.1
		}
		if arm != pixel.ZV {
			ratio = pivot.To(to).Dot(arm) / arm.Dot(arm)
		}
		ratio = math.Copysign(max(math.Abs(roundTo(ratio, step)), step), ratio)
		by := pixel.V(1, 1).Add(axes.Scaled(ratio - 1))
		if v.gesture.mods&input.Shift != 0 {
			by = pixel.V(ratio, ratio)
		}
		for i := range movers {
			m := &movers[i]
			way := pivot.To(m.at)
			m.moveBy(x.Scaled(way.Dot(x) * (by.X - 1)).Add(x.Normal().Scaled(way.Dot(x.Normal()) * (by.Y - 1))))
			m.transform.Scale = m.from.Scale.ScaledXY(by)
		}
		v.scene.readout = formatFloat(lead.transform.Scale.X) + " × " + formatFloat(lead.transform.Scale.Y)
	}
}

// paintGizmo draws the handles of the tool in use.
func (v *view) paintGizmo(c *render.Canvas) {
	if v.scene.tool == selectTool {
		return
	}
	entities := v.movable()
	if len(entities) == 0 {
		return
	}
	g := v.gizmoOf(entities)
	if v.scene.tool == turnTool {
		c.StrokeCircle(g.pivot, armLength, 4, render.Black.Fade(0.35))
		c.StrokeCircle(g.pivot, armLength, 2, prefabColor)
		if v.scene.readout != "" {
			c.Line(g.pivot, v.gesture.pointer, 1, prefabColor)
		}
	}
	for i, color := range []render.Color{xColor, yColor} {
		tip, side := g.pivot.Add(g.axes[i].Scaled(armLength)), g.axes[i].Normal().Scaled(5.5)
		if v.scene.tool == turnTool {
			continue
		}
		c.Line(g.pivot, tip, 4, render.Black.Fade(0.35))
		c.Line(g.pivot, tip, 2, color)
		end := tip.Add(g.axes[i].Scaled(11))
		if v.scene.tool == moveTool {
			c.FillPolygon([]pixel.Vec{tip.Add(side), tip.Sub(side), end}, color)
		} else {
			c.FillPolygon([]pixel.Vec{tip.Add(side), tip.Sub(side), end.Sub(side), end.Add(side)}, color)
		}
	}
	c.FillCircle(g.pivot, 3, render.White)
}
