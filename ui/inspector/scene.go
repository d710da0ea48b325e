package inspector

import (
	"slices"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/tools/inspect"
)

// sceneView is the middle panel, through which the game shows.
type sceneView struct {
	under            []engine.Entity // what the press was on
	wasSelected      bool            // one of them was selected already
	from, grabOffset pixel.Vec       // of a drag: the Position before it, and the way from the pointer to the entity in the world
}

func (v *view) scenePanel(in *element) *element {
	el := in.child("Game", "game").grow(1).paint(v.paintScene).drags(drag{press: v.pressScene, move: v.dragScene})
	if !v.mouseToGame {
		el.withHint("Click to select, and again for what lies beneath. Drag to move. The keys play the game.")
	}
	v.noticeBox(el)
	return el
}

// screen maps the game's screen to the inspector's.
func (v *view) screen() pixel.Matrix {
	// The game is fitted in the window's pixels, where a whole scale is whole.
	scale := v.viewport.Matrix()[0]
	area := v.areaInWindow()
	return v.game.Stage.Viewport(area.Size()).Matrix().Moved(area.Min).Scaled(pixel.ZV, 1/scale)
}

// worldToScreen maps the world, as an entity's layer shows it, to the inspector's screen.
func (v *view) worldToScreen(e engine.Entity) pixel.Matrix {
	return v.game.Stage.ViewMatrix(ect.Entity(e)).Chained(v.screen())
}

func (v *view) pressScene(p pixel.Vec) {
	if v.picking == nil && v.pressWire(p) {
		return
	}
	s := &v.scene
	s.under = v.entitiesAt(p)
	s.wasSelected = slices.Contains(s.under, v.selection()) && v.picking == nil
	if !s.wasSelected {
		picked := v.picking != nil
		v.choose(append(s.under, engine.Entity{})[0])
		if picked {
			return
		}
	}
	t, ok := engine.Lookup[*builtin.TransformSystem](v.selection())
	if ok {
		s.from, s.grabOffset = t.Position, v.worldToScreen(v.selection()).Unproject(p).To(t.WorldPosition())
	}
	// The game stands still meanwhile, or a camera that follows the entity would run from the pointer.
	v.game.Held = !v.game.SharesTime()
	v.gesture.onRelease = func() {
		if s.wasSelected {
			v.selectEntity(s.under[(slices.Index(s.under, v.selection())+1)%len(s.under)])
		}
	}
}

func (v *view) dragScene(p pixel.Vec) {
	s, g := &v.scene, &v.gesture
	t, ok := engine.Lookup[*builtin.TransformSystem](v.selection())
	if !ok || !g.dragging || g.onRelease == nil {
		return
	}
	if !v.report(v.editor.Refusal) {
		g.onRelease = nil
		return
	}
	t.Teleport(v.worldToScreen(v.selection()).Unproject(p).Add(s.grabOffset))
	t.Position = inspect.Rounded(t.Position)
	to := t.Position
	g.onRelease = func() { v.afterEdit(v.editor.Drag(v.selected, v.place, s.from, to)) }
	g.onCancel = func() { t.Position = s.from }
}

// dropPrefab puts an instance at a point of the screen, beside the camera that shows the game.
func (v *view) dropPrefab(name string, p pixel.Vec) {
	parent := v.game.World.Root()
	for camera := range ect.All[*builtin.CameraSystem]((*ect.World)(v.game.World)) {
		parent = engine.Entity(camera.Entity().Parent())
	}
	for hasTransform(parent) && isInstance(parent) { // The camera rides on something.
		parent = parent.Parent()
	}
	v.create(parent, name, new(v.worldToScreen(parent).Unproject(p)))
}

func (v *view) paintScene(c *render.Canvas, box pixel.Rect) {
	m := v.screen()
	game := pixel.Rect{Min: m.Project(pixel.ZV), Max: m.Project(v.game.Stage.Screen().Max)}
	for _, bar := range []pixel.Rect{
		pixel.R(box.Min.X, box.Min.Y, game.Min.X, box.Max.Y), pixel.R(game.Max.X, box.Min.Y, box.Max.X, box.Max.Y),
		pixel.R(box.Min.X, box.Min.Y, box.Max.X, game.Min.Y), pixel.R(box.Min.X, game.Max.Y, box.Max.X, box.Max.Y),
	} {
		c.FillRect(bar, backgroundColor)
	}
	c.Clip(game)
	if hovered := v.tree.hovered(v); hovered.Alive() && hovered != v.selection() {
		for _, f := range v.footprintsOf(hovered) {
			c.StrokePolygon(f.corners(), 1, render.White.Fade(0.7))
		}
	}
	if e := v.selection(); e.Alive() {
		v.paintSelection(c, e)
	}
	v.paintWires(c)
	if v.game.Paused {
		c.StrokeRect(game, 2, warnColor.Fade(0.7))
	}
}

// paintPath draws the way that an entity's navigator takes.
func (v *view) paintPath(c *render.Canvas, e engine.Entity) {
	navigator, ok := engine.Lookup[*builtin.NavigatorSystem](e)
	if !ok {
		return
	}
	points, _ := navigator.Path()
	toScreen := v.worldToScreen(e)
	for i := 1; i < len(points); i++ {
		from, to := toScreen.Project(points[i-1]), toScreen.Project(points[i])
		c.Line(from, to, 4, render.Black.Fade(0.35))
		c.Line(from, to, 2, goodColor)
		c.FillCircle(to, 3.5, goodColor)
	}
}

// paintSelection draws an entity's outline, colliders, path and origin.
func (v *view) paintSelection(c *render.Canvas, e engine.Entity) {
	for _, f := range v.footprintsOf(e) {
		if f.collider {
			c.StrokePolygon(f.corners(), 1, goodColor)
		} else {
			c.StrokePolygon(f.corners(), 3.5, render.Black.Fade(0.35))
			c.StrokePolygon(f.corners(), 1.5, warnColor)
		}
	}
	origin, ok := v.originOf(e)
	if !ok {
		return
	}
	v.paintPath(c, e)
	c.FillCircle(origin, 4, render.Black.Fade(0.6))
	c.FillCircle(origin, 2.5, warnColor)
}
