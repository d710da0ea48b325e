package inspector

import (
	"slices"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/tools/inspect"
)

// sceneView is the middle panel, through which the game shows.
type sceneView struct {
	tool  tool
	stamp string // the prefab that each click places, or empty

	// These hold from a press to its release.
	begin   func() func(pixel.Vec) // starts the drag, if it comes to one, and returns follow
	follow  func(pixel.Vec)
	boxing  bool
	readout string // shows beside the pointer

	nudgedAt int // the editor's count of edits after the latest nudge
}

func (v *view) scenePanel(in *element) *element {
	el := in.child("Game", "game").grow(1).paint(v.paintScene).drags(drag{press: v.pressScene, move: v.dragScene}).withHint(v.sceneHint())
	if v.lens.own {
		v.viewBar(el)
	}
	v.noticeBox(el)
	return el
}

func (v *view) sceneHint() string {
	if v.mouseToGame || !v.overGame() {
		return ""
	}
	switch h, onHandle := v.handleAt(v.gesture.pointer); {
	case onHandle:
		return h.hint
	case v.scene.stamp != "":
		return "Each click places " + v.scene.stamp + ". Escape ends that."
	case v.scene.tool != selectTool:
		return "Drag anywhere, or a handle. Shift keeps to an axis or a shape, and Ctrl turns snapping round."
	case v.game.Editing:
		return "Click to select, and again for what lies beneath. Drag to move, or for a box. The wheel zooms, and its button pans."
	}
	return "Click to select, and again for what lies beneath. Drag to move. The wheel zooms. The keys play the game."
}

// pressScene decides what a click and a drag from a point will do.
func (v *view) pressScene(p pixel.Vec) {
	s, g := &v.scene, &v.gesture
	switch h, onHandle := v.handleAt(p); {
	case v.picking != nil:
		v.choose(append(v.entitiesAt(p), engine.Entity{})[0])
		return
	case s.stamp != "":
		g.onRelease = func() { v.dropPrefab(s.stamp, g.pointer) }
	case onHandle && v.editor.Refusal == nil:
		s.begin = func() func(pixel.Vec) { return v.beginHandle(h) }
	case v.pressWire(p):
	default:
		v.pressEntities(v.entitiesAt(p))
	}
	// The game stands still meanwhile, or a camera that follows the entity would run from the pointer.
	v.game.Held = !v.game.SharesTime()
}

// pressEntities is a press on what lies under the pointer, topmost first.
func (v *view) pressEntities(under []engine.Entity) {
	s, g := &v.scene, &v.gesture
	adds := g.mods&(input.Shift|input.Control|input.Super) != 0
	top := append(under, engine.Entity{})[0]
	held := slices.IndexFunc(under, v.isSelected)
	if held >= 0 {
		top = under[held]
	}
	g.onRelease = func() {
		switch {
		case adds && top.Alive():
			v.toggleSelected(top)
		case adds:
		case held >= 0 && len(v.chosen.list) == 1:
			v.selectEntity(under[(held+1)%len(under)])
		default:
			v.selectEntity(top)
		}
	}
	switch with := s.tool; {
	case with != selectTool && v.lens.own && len(v.movable()) > 0:
		s.begin = func() func(pixel.Vec) { return v.beginTool(with, top) }
	case !hasTransform(top) || adds && held < 0:
		s.begin = func() func(pixel.Vec) { return v.beginBox(adds) }
	default:
		if held < 0 {
			v.selectEntity(top)
		}
		s.begin = func() func(pixel.Vec) { return v.beginTool(moveTool, top) }
	}
}

func (v *view) dragScene(p pixel.Vec) {
	s, g := &v.scene, &v.gesture
	if begin := s.begin; begin != nil && g.dragging {
		s.begin, g.onRelease = nil, nil
		s.follow = begin()
	}
	if s.follow != nil {
		s.follow(p)
	}
}

// beginBox starts to select by a box, which adds to the selection or replaces it.
func (v *view) beginBox(adds bool) func(pixel.Vec) {
	g := &v.gesture
	v.scene.boxing = true
	g.onRelease = func() {
		found := v.entitiesIn(v.selectionBox())
		if adds {
			found = append(v.selectedEntities(), found...)
		}
		v.selectAll(found)
	}
	return func(pixel.Vec) {}
}

func (v *view) selectionBox() pixel.Rect {
	return pixel.Rect{Min: v.gesture.pressedAt, Max: v.gesture.pointer}.Norm()
}

// rightClickScene ends stamping, removes a polygon's point, or opens the menu for what is at the pointer.
func (v *view) rightClickScene() {
	p := v.gesture.pointer
	if h, ok := v.handleAt(p); ok && h.remove != nil {
		v.setFields(inspect.KeyOf(h.system), h.remove())
		return
	}
	if v.scene.stamp != "" {
		v.scene.stamp = ""
		return
	}
	if under := v.entitiesAt(p); len(under) > 0 && !slices.ContainsFunc(under, v.isSelected) {
		v.selectEntity(under[0])
	}
	v.openMenu(pixel.Rect{Min: p, Max: p}, v.entityMenu())
}

func (v *view) paintScene(c *render.Canvas, box pixel.Rect) {
	shown := box
	if !v.lens.own {
		shown = projectRect(v.screen(), v.game.Stage.Screen())
		for _, bar := range []pixel.Rect{
			pixel.R(box.Min.X, box.Min.Y, shown.Min.X, box.Max.Y), pixel.R(shown.Max.X, box.Min.Y, box.Max.X, box.Max.Y),
			pixel.R(box.Min.X, box.Min.Y, box.Max.X, shown.Min.Y), pixel.R(box.Min.X, shown.Max.Y, box.Max.X, box.Max.Y),
		} {
			c.FillRect(bar, backgroundColor)
		}
	}
	c.Clip(shown)
	if v.lens.own {
		v.paintOverlays(c)
	}
	if hovered := v.tree.hovered(v); hovered.Alive() && !v.isSelected(hovered) {
		for _, f := range v.footprintsOf(nil, hovered, v.worldToScreen(hovered)) {
			c.StrokePolygon(f.corners(), 1, render.White.Fade(0.7))
		}
	}
	v.paintSelection(c)
	v.paintWires(c)
	if v.lens.own {
		v.paintHandles(c)
		v.paintGizmo(c)
	}
	v.paintPointer(c)
	if v.game.Paused {
		c.StrokeRect(shown, 2, warnColor.Fade(0.7))
	}
}

// paintPointer draws what goes with the pointer: a box, the stamp, or the value that is being dragged.
func (v *view) paintPointer(c *render.Canvas) {
	s, text := &v.scene, v.scene.readout
	if s.boxing {
		c.FillRect(v.selectionBox(), accentColor.Fade(0.18))
		c.StrokeRect(v.selectionBox(), 1, prefabColor)
	}
	if s.stamp != "" && v.overGame() && v.menu == nil {
		parent := v.dropParent()
		world, _ := v.pointerInWorld(parent)
		at := v.worldToScreen(parent).Project(world)
		v.paintStamp(c, parent, world)
		c.StrokeCircle(at, 7, 1.5, prefabColor)
		c.FillCircle(at, 2, prefabColor)
		text = stemOf(s.stamp)
	}
	if text != "" {
		size := c.Layout(text, render.TextStyle{Size: smallSize}).Size()
		label := pixel.R(0, 0, size.X+12, 18).Moved(v.gesture.pointer.Add(pixel.V(14, -28)).Floor())
		label = label.Moved(pixel.V(min(v.area.Max.X-label.Max.X, 0), max(v.area.Min.Y-label.Min.Y, 0)))
		c.FillRoundRect(label, 4, barColor.Fade(0.9))
		drawText(c, text, inset(label, 6, 0), smallSize, textColor)
	}
}

// paintSelection outlines what is selected. A few also show their colliders, lights, paths and origins.
func (v *view) paintSelection(c *render.Canvas) {
	const few = 50
	all, projector := v.selectedEntities(), v.projector()
	var footprints []footprint
	for _, e := range all {
		toScreen := projector(e)
		footprints = v.footprintsOf(footprints[:0], e, toScreen)
		for _, f := range footprints {
			switch box := projectRect(f.matrix, f.box); {
			case !c.Visible(box):
			case len(all) > few:
				c.StrokeRect(box, 1, warnColor)
			case !f.collider:
				c.StrokePolygon(f.corners(), 3.5, render.Black.Fade(0.35))
				c.StrokePolygon(f.corners(), 1.5, warnColor)
			}
		}
		t, placed := engine.Lookup[*builtin.TransformSystem](e)
		if placed && len(all) <= few {
			v.paintParts(c, e, toScreen)
			c.FillCircle(toScreen.Project(t.WorldPosition()), 4, render.Black.Fade(0.6))
		}
		if placed && (len(all) <= few || len(footprints) == 0) {
			c.FillCircle(toScreen.Project(t.WorldPosition()), 2.5, warnColor)
		}
	}
}

func (v *view) paintParts(c *render.Canvas, e engine.Entity, toScreen pixel.Matrix) {
	for s := range e.Systems() {
		if !s.Running() {
			continue
		}
		switch system := s.Self().(type) {
		case *builtin.ColliderSystem:
			paintCollider(c, system, toScreen)
		case *builtin.LightSystem:
			paintLight(c, system, toScreen)
		case *builtin.NavigatorSystem:
			v.paintRoute(c, system, toScreen)
		case *builtin.TweenSystem:
			paintTween(c, system, toScreen)
		case *builtin.CameraSystem:
			paintCamera(c, system, toScreen)
		}
	}
}
