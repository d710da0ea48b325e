package inspector

import (
	"math"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/tools/inspect"
	"github.com/trellis/trellis/internal/viewpoint"
)

const (
	minZoom, maxZoom = 1.0 / 128, 128
	// zoomStep is what a notch of the wheel multiplies the zoom by.
	zoomStep = 1.2
	// maxFramingZoom keeps something tiny from filling the view when it is framed.
	maxFramingZoom = 6
)

// lens is the inspector's own view. It looks at the world of the game's first camera. All else that is on the game's screen, such as
// the widgets, lies over the part of that world which the camera shows.
type lens struct {
	own    bool      // otherwise the panel shows the game's screen
	centre pixel.Vec // in the world
	zoom   float64   // the inspector's pixels for a unit of the world; 0 until the view has been fitted to the scene
}

// layerEntity returns the entity of e's layer, or else the root.
func (v *view) layerEntity(e engine.Entity) ect.Entity {
	if layer, ok := v.game.Stage.LayerOf(ect.Entity(e)); ok {
		return layer.Entity()
	}
	return ect.Entity(v.game.World.Root())
}

// firstCamera returns the first camera that shows on the screen.
func (v *view) firstCamera() (engine.Entity, bool) {
	for camera := range ect.All[*builtin.CameraSystem]((*ect.World)(v.game.World)) {
		if camera.Image.Get() == nil {
			return engine.Entity(camera.Entity()), true
		}
	}
	return engine.Entity{}, false
}

// screenToWorld maps the game's screen to the world that the lens looks at.
func (v *view) screenToWorld() pixel.Matrix {
	camera, ok := v.firstCamera()
	if !ok {
		return pixel.IM
	}
	m, _ := inspect.Inverse(v.game.Stage.ViewMatrix(v.layerEntity(camera)))
	return m
}

// lensMatrix maps the world that the lens looks at to the inspector's screen.
func (v *view) lensMatrix() pixel.Matrix {
	if !v.lens.own || v.lens.zoom == 0 {
		m, _ := inspect.Inverse(v.screenToWorld())
		return m.Chained(v.fittedScreen())
	}
	zoom := v.lens.zoom
	origin := v.area.Center().Sub(v.lens.centre.Scaled(zoom))
	return pixel.Matrix{zoom, 0, 0, zoom, origin.X, origin.Y}
}

// fittedScreen maps the game's screen to the inspector's while the panel shows just that.
func (v *view) fittedScreen() pixel.Matrix {
	// The game is fitted in the window's pixels, where a whole scale is whole.
	scale := v.viewport.Matrix()[0]
	area := v.areaInWindow()
	return v.game.Stage.Viewport(area.Size()).Matrix().Moved(area.Min).Scaled(pixel.ZV, 1/scale)
}

// screen maps the game's screen to the inspector's.
func (v *view) screen() pixel.Matrix {
	if !v.lens.own {
		return v.fittedScreen()
	}
	return v.screenToWorld().Chained(v.lensMatrix())
}

// worldToScreen maps the world, as an entity's layer shows it, to the inspector's screen.
func (v *view) worldToScreen(e engine.Entity) pixel.Matrix {
	seen := ect.Entity(e)
	if v.lens.own {
		seen = v.layerEntity(e) // A split screen's further cameras do not count.
	}
	return v.game.Stage.ViewMatrix(seen).Chained(v.screen())
}

// projector returns a worldToScreen that is quick for many siblings. It is good until anything changes.
func (v *view) projector() func(engine.Entity) pixel.Matrix {
	var (
		parent engine.Entity
		matrix pixel.Matrix
	)
	return func(e engine.Entity) pixel.Matrix {
		if _, isLayer := engine.Lookup[*builtin.LayerSystem](e); isLayer || !v.lens.own || !e.Parent().Alive() {
			return v.worldToScreen(e)
		}
		if e.Parent() != parent {
			parent, matrix = e.Parent(), v.worldToScreen(e)
		}
		return matrix
	}
}

// aimStage tells the game's stage how to draw this frame.
func (v *view) aimStage() {
	if v.lens.own && v.lens.zoom == 0 && v.area.Area() > 0 {
		v.frameScene()
	}
	*v.viewpoint = viewpoint.View{}
	if v.lens.own {
		v.viewpoint.Lens = v.screen().Chained(v.viewport.Matrix()).Moved(v.areaInWindow().Min.Scaled(-1))
		v.viewpoint.Unlit, v.viewpoint.Hides = !v.shows.lighting, v.hider()
	}
}

// leaveCamera gives the inspector a view of its own, which starts where the game's camera is.
func (v *view) leaveCamera() {
	if m := v.lensMatrix(); !v.lens.own || v.lens.zoom == 0 {
		v.lens = lens{true, m.Unproject(v.area.Center()), pixel.Clamp(math.Hypot(m[0], m[1]), minZoom, maxZoom)}
	}
}

// pan moves the picture by some of the inspector's pixels.
func (v *view) pan(by pixel.Vec) {
	v.leaveCamera()
	v.lens.centre = v.lens.centre.Sub(by.Scaled(1 / v.lens.zoom))
}

// zoomAt multiplies the zoom, and keeps what is at a point of the screen there.
func (v *view) zoomAt(p pixel.Vec, factor float64) {
	v.leaveCamera()
	still := v.lensMatrix().Unproject(p)
	v.lens.zoom = pixel.Clamp(v.lens.zoom*factor, minZoom, maxZoom)
	v.lens.centre = still.Sub(v.area.Center().To(p).Scaled(1 / v.lens.zoom))
}

// zoomTo sets the zoom, about the middle of the view.
func (v *view) zoomTo(zoom float64) {
	v.leaveCamera()
	v.lens.zoom = pixel.Clamp(zoom, minZoom, maxZoom)
}

// frame fills a share of the view with what is now in a box of the inspector's screen.
func (v *view) frame(box pixel.Rect, share float64) {
	box = unprojectRect(v.lensMatrix(), box)
	room := pixel.V(v.area.W(), max(v.area.H()-2*viewBarHeight, 1)).Scaled(share)
	if zoom := min(room.X/box.W(), room.Y/box.H(), maxFramingZoom); !math.IsNaN(zoom + box.Center().Len()*0) {
		v.lens = lens{true, box.Center(), max(zoom, minZoom)}
	}
}

// frameSelection brings the selection into view, or with none the whole scene.
func (v *view) frameSelection() {
	v.leaveCamera()
	tops := v.selectedTops()
	if len(tops) == 0 {
		tops = []engine.Entity{v.game.World.Root()}
	}
	if box, ok := v.boundsOf(tops...); ok {
		v.frame(box, 0.8)
	}
}

// frameScene is the view that a file opens with: what its camera shows, or else all that it holds.
func (v *view) frameScene() {
	v.leaveCamera()
	screen := projectRect(v.screen(), v.game.Stage.Screen())
	all, filled := v.boundsOf(v.game.World.Root())
	_, hasCamera := v.firstCamera()
	switch isPrefab := v.editor.Top() != v.game.World.Root(); {
	case hasCamera || !filled:
		v.frame(screen, 0.96)
	case isPrefab:
		v.frame(all, 0.8)
	default:
		v.frame(screen.Union(all), 0.96)
	}
}

func projectRect(m pixel.Matrix, r pixel.Rect) pixel.Rect {
	a, b, c, d := m.Project(r.Min), m.Project(r.Max), m.Project(pixel.V(r.Min.X, r.Max.Y)), m.Project(pixel.V(r.Max.X, r.Min.Y))
	return pixel.R(min(a.X, b.X, c.X, d.X), min(a.Y, b.Y, c.Y, d.Y), max(a.X, b.X, c.X, d.X), max(a.Y, b.Y, c.Y, d.Y))
}

func unprojectRect(m pixel.Matrix, r pixel.Rect) pixel.Rect {
	inverse, _ := inspect.Inverse(m)
	return projectRect(inverse, r)
}
