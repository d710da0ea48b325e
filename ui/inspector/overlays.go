package inspector

import (
	"math"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/engine"
)

const (
	// leastGridGap is the fewest pixels between two lines of the grid. A finer one shows every second line, or fourth.
	leastGridGap = 10

	cameraColor render.Color = 0xc58affff
)

// shows is what the own view draws over the scene. The selection shows its own colliders, lights and paths in any case.
type shows struct {
	grid, colliders, cameras, lights, paths bool
	lighting                                bool // the scene is as dark and as lit as in the game
}

// paintOverlays draws all that is switched on.
func (v *view) paintOverlays(c *render.Canvas) {
	if v.shows.grid {
		v.paintGrid(c)
	}
	if _, hasCamera := v.firstCamera(); v.shows.cameras && !hasCamera && v.editor.Top() == v.game.World.Root() {
		c.StrokePolygon(footprint{box: v.game.Stage.Screen(), matrix: v.screen()}.corners(), 1, cameraColor.Fade(0.8))
	}
	paintEach(v, c, v.shows.colliders, paintCollider)
	paintEach(v, c, v.shows.cameras, paintCamera)
	paintEach(v, c, v.shows.lights, paintLight)
	paintEach(v, c, v.shows.paths, v.paintRoute)
	paintEach(v, c, v.shows.paths, paintTween)
	paintEach(v, c, v.game.Editing, v.paintMarker)
}

// paintEach paints the running systems of a type that are not hidden, given the matrix from the world to the screen.
func paintEach[S ect.AnySystem](v *view, c *render.Canvas, on bool, paint func(*render.Canvas, S, pixel.Matrix)) {
	if !on {
		return
	}
	toScreen := v.projector()
	for s := range ect.All[S]((*ect.World)(v.game.World)) {
		if e := engine.Entity(s.Entity()); !v.isHidden(e) {
			paint(c, s, toScreen(e))
		}
	}
}

// paintGrid draws the grid with every eighth line stronger, and the world's axes.
func (v *view) paintGrid(c *render.Canvas) {
	m, step := v.lensMatrix(), v.snap.grid
	for step*v.lens.zoom < leastGridGap && v.lens.zoom > 0 {
		step *= 2
	}
	seen := unprojectRect(m, v.area)
	lines := func(low, high float64, axis render.Color, line func(at float64) pixel.Rect) {
		first := math.Ceil(low / step)
		for i := range int(min((high-low)/step+1, 4096)) {
			n, color := first+float64(i), render.White.Fade(0.06)
			if n == 0 {
				color = axis.Fade(0.55)
			} else if math.Mod(n, 8) == 0 {
				color = render.White.Fade(0.13)
			}
			c.FillRect(line(n*step), color)
		}
	}
	lines(seen.Min.X, seen.Max.X, yColor, func(x float64) pixel.Rect {
		x = math.Floor(m.Project(pixel.V(x, 0)).X)
		return pixel.R(x, v.area.Min.Y, x+1, v.area.Max.Y)
	})
	lines(seen.Min.Y, seen.Max.Y, xColor, func(y float64) pixel.Rect {
		y = math.Floor(m.Project(pixel.V(0, y)).Y)
		return pixel.R(v.area.Min.X, y, v.area.Max.X, y+1)
	})
}

func paintCollider(c *render.Canvas, s *builtin.ColliderSystem, toScreen pixel.Matrix) {
	color, world := goodColor, s.WorldBounds()
	if s.Trigger {
		color = prefabColor
	}
	switch box := projectRect(toScreen, world); {
	case !c.Visible(box):
	case s.Radius > 0:
		radius := world.W() / 2 * math.Hypot(toScreen[0], toScreen[1])
		c.FillCircle(box.Center(), radius, color.Fade(0.15))
		c.StrokeCircle(box.Center(), radius, 1, color)
	default:
		corners := footprint{box: world, matrix: toScreen}.corners()
		c.FillPolygon(corners, color.Fade(0.15))
		c.StrokePolygon(corners, 1, color)
	}
}

// paintCamera draws what a camera sees, and the bounds that it keeps within.
func paintCamera(c *render.Canvas, s *builtin.CameraSystem, toScreen pixel.Matrix) {
	corners := s.Area().Vertices()
	for i, corner := range corners {
		corners[i] = toScreen.Project(s.ScreenToWorld(corner))
	}
	c.StrokePolygon(corners[:], 1, cameraColor.Fade(0.8))
	if s.Bounds.Area() > 0 {
		c.StrokePolygon(footprint{box: s.Bounds, matrix: toScreen}.corners(), 2, lightColor.Fade(0.7))
	}
}

func paintLight(c *render.Canvas, s *builtin.LightSystem, toScreen pixel.Matrix) {
	t, _ := ect.Lookup[*builtin.TransformSystem](s.Entity()) // A running Light has one.
	m := t.Matrix().Chained(toScreen)
	at, radius := m.Project(s.Offset), s.Radius*max(math.Hypot(m[0], m[1]), math.Hypot(m[2], m[3]))
	if !c.Visible(pixel.R(-radius, -radius, radius, radius).Moved(at)) {
		return
	}
	c.StrokeCircle(at, radius, 1, lightColor.Fade(0.6))
	for _, side := range []float64{-0.5, 0.5} {
		if s.Cone > 0 && s.Cone < 360 {
			edge := m.Project(s.Offset.Add(pixel.Unit((s.Direction + side*s.Cone) * math.Pi / 180)))
			c.Line(at, at.Add(at.To(edge).Unit().Scaled(radius)), 1, lightColor.Fade(0.6))
		}
	}
}

// paintRoute draws the way that a navigator takes. Before it has found one, it draws a line to its target.
func (v *view) paintRoute(c *render.Canvas, s *builtin.NavigatorSystem, toScreen pixel.Matrix) {
	points, _ := s.Path()
	from, placed := ect.Lookup[*builtin.TransformSystem](s.Entity())
	if to, ok := s.Target.Get(); ok && placed && len(points) == 0 && v.game.Editing {
		points = []pixel.Vec{from.WorldPosition(), to.WorldPosition()}
	}
	paintWay(c, points, toScreen, goodColor)
}

// paintTween draws the positions that a tween takes its entity through.
func paintTween(c *render.Canvas, s *builtin.TweenSystem, toScreen pixel.Matrix) {
	tween, e := s.Component(), s.Entity()
	if len(tween.Position) == 0 {
		return
	}
	if tween.Target.String() != "" {
		e, _ = tween.Target.Resolve(e)
	}
	t, ok := ect.Lookup[*builtin.TransformSystem](e)
	if !ok {
		return
	}
	points, start, m := tween.Position, t.Component().Position, parentMatrix(engine.Entity(e)).Chained(toScreen)
	if tween.Relative {
		m, start = pixel.IM.Moved(start).Chained(m), pixel.ZV
	}
	if len(points) == 1 {
		points = []pixel.Vec{start, points[0]}
	}
	paintWay(c, points, m, prefabColor)
}

func paintWay(c *render.Canvas, points []pixel.Vec, toScreen pixel.Matrix, color render.Color) {
	for i := 1; i < len(points); i++ {
		from, to := toScreen.Project(points[i-1]), toScreen.Project(points[i])
		c.Line(from, to, 4, render.Black.Fade(0.35))
		c.Line(from, to, 2, color)
		c.FillCircle(to, 3.5, color)
	}
}

// paintMarker draws a cross for what has a place in the open file and shows nothing, such as a spawner.
func (v *view) paintMarker(c *render.Canvas, t *builtin.TransformSystem, toScreen pixel.Matrix) {
	const arm = 5
	e := engine.Entity(t.Entity())
	for s := range e.Systems() {
		switch s.Self().(type) {
		case interface{ Bounds() pixel.Rect }, *builtin.TilemapSystem:
			return
		}
	}
	if at := toScreen.Project(t.WorldPosition()); v.area.Contains(at) && !hasChildren(e) && v.isListedInOpenFile(e) {
		c.FillRect(pixel.R(-arm, -0.75, arm, 0.75).Moved(at), textColor.Fade(0.8))
		c.FillRect(pixel.R(-0.75, -arm, 0.75, arm).Moved(at), textColor.Fade(0.8))
	}
}

func hasChildren(e engine.Entity) bool {
	for range e.EachChild {
		return true
	}
	return false
}
