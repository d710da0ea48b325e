package builtin

import (
	"errors"
	"math"
	"time"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
	"github.com/trellis/trellis/scenerefs"
	"github.com/trellis/trellis/validation"
)

// Camera shows its layer with its Transform at the centre of the screen, and turns with it. It follows the entity
// in `target` while there is one, and otherwise stays where it is put. Of several running cameras in a layer,
// the last in tree order has the screen. Each that has a `viewport` or an `image` shows the layer once more.
type Camera struct {
	Zoom       float64                    `min:"0.001" help:"screen pixels for each pixel of the world"`
	Offset     pixel.Vec                  `help:"from the target to the centre of the view"`
	DeadZone   pixel.Vec                  `min:"0" help:"width and height of a box in which the target moves without the camera"`
	Lag        time.Duration              `min:"0" help:"time to close about two thirds of the gap to the target; 0 keeps up exactly"`
	Bounds     pixel.Rect                 `help:"the part of the world that the view stays in; none if empty"`
	Background render.Color               `help:"fills the screen below the layer"`
	Ambient    render.Color               `help:"the light in its layer where no Light shines"`
	PixelSnap  bool                       `help:"move the view by whole pixels, so that pixel art does not shimmer"`
	Viewport   pixel.Rect                 `min:"0" max:"1" help:"the part of the screen that it fills, from [0, 0] at the bottom left to [1, 1]; all if empty" hint:"these are shares of the screen: { min = [0, 0], max = [0.5, 1] } is its left half"`
	Image      prefab.Asset[render.Image] `help:"a picture to draw into in place of the screen: whatever shows that picture shows the view" hint:"make a placeholder picture of the size that you want; the camera draws in its place"`
}

// Validate refuses a box that is inside out.
func (c Camera) Validate() error {
	if c.Bounds != c.Bounds.Norm() {
		return errors.New("bounds.min must be below and to the left of bounds.max")
	}
	if c.Viewport != c.Viewport.Norm() {
		return errors.New("viewport.min must be below and to the left of viewport.max")
	}
	return nil
}

// System returns the state in which a Camera starts.
func (c Camera) System() CameraSystem {
	return CameraSystem{
		Zoom: c.Zoom, Offset: c.Offset, DeadZone: c.DeadZone, Lag: c.Lag, Bounds: c.Bounds, Background: c.Background,
		Ambient: c.Ambient, PixelSnap: c.PixelSnap, Viewport: c.Viewport, Image: c.Image,
	}
}

// CameraSystem runs a [Camera]. It moves in the late update, after its target has.
type CameraSystem struct {
	ect.System[Camera]
	Zoom       float64
	Offset     pixel.Vec
	DeadZone   pixel.Vec
	Lag        time.Duration
	Bounds     pixel.Rect
	Background render.Color
	Ambient    render.Color
	PixelSnap  bool
	Viewport   pixel.Rect
	Image      prefab.Asset[render.Image]
	Target     scenerefs.Optional[*TransformSystem]

	transform validation.Sibling[*TransformSystem]
	stage     validation.Service[*Stage]
	placed    bool
	// While the bounds push the camera aside, free is the Position that it would have and pushed the one it was given.
	free, pushed pixel.Vec
	motion       Motion `ect:"-"`
}

// OnStart puts a new camera on its target. One that has run before glides to a new target instead.
func (s *CameraSystem) OnStart() {
	if !s.placed {
		s.Snap()
	}
}

// OnLateUpdate follows the target and keeps to the bounds.
func (s *CameraSystem) OnLateUpdate(dt float64) {
	target, ok := s.Target.Get()
	if !ok {
		s.stay()
		return
	}
	centre := s.transform.Get().WorldPosition()
	gap, zone := centre.To(target.WorldPosition().Add(s.Offset)), centred(s.DeadZone)
	gap = gap.Sub(pixel.V(within(gap.X, zone.Min.X, zone.Max.X), within(gap.Y, zone.Min.Y, zone.Max.Y)))
	if s.Lag > 0 {
		gap = gap.Scaled(-math.Expm1(-dt / s.Lag.Seconds()))
	} else if clock := &s.stage.Get().clock; clock.teleported(target.Entity()) {
		clock.noteTeleport(s.Entity())
	}
	s.transform.Get().SetWorldPosition(s.confine(centre.Add(gap)))
	s.free, s.pushed = pixel.ZV, pixel.ZV
}

// stay keeps a camera with no target within its bounds, and no further from where it was put than they demand. So one
// that rides on a hero is centred again once the hero leaves the edge.
func (s *CameraSystem) stay() {
	body := s.transform.Get()
	if body.Position == s.pushed {
		body.Position = s.free
	}
	s.free = body.Position
	if centre := body.WorldPosition(); s.confine(centre) != centre {
		body.SetWorldPosition(s.confine(centre))
	}
	s.pushed = body.Position
}

// Snap jumps to the target, within the bounds, with no lag and no interpolation.
func (s *CameraSystem) Snap() {
	if target, ok := s.Target.Get(); ok {
		s.transform.Get().SetWorldPosition(s.confine(target.WorldPosition().Add(s.Offset)))
		s.placed, s.free, s.pushed = true, pixel.ZV, pixel.ZV
	} else {
		s.stay()
	}
	s.stage.Get().clock.noteTeleport(s.Entity())
}

// ScreenToWorld returns the point of the world that shows at a point of the screen, such as the mouse's.
func (s *CameraSystem) ScreenToWorld(p pixel.Vec) pixel.Vec { return s.matrix().Unproject(p) }

// WorldToScreen returns where a point of the world shows on the screen.
func (s *CameraSystem) WorldToScreen(p pixel.Vec) pixel.Vec { return s.matrix().Project(p) }

// View returns the upright box around the part of the world that shows.
func (s *CameraSystem) View() pixel.Rect {
	m, area := s.matrix(), s.Area()
	box := pixel.Rect{Min: m.Unproject(area.Min), Max: m.Unproject(area.Max)}.Norm()
	return box.Union(pixel.Rect{Min: m.Unproject(pixel.V(area.Max.X, area.Min.Y)), Max: m.Unproject(pixel.V(area.Min.X, area.Max.Y))}.Norm())
}

// Area returns the part of the screen that the camera fills, in pixels. For one with an Image, that stands for the screen,
// here and in ScreenToWorld and WorldToScreen.
func (s *CameraSystem) Area() pixel.Rect {
	whole := s.stage.Get().Screen()
	if image := s.Image.Get(); image != nil {
		whole = image.Bounds()
	}
	if s.Viewport.Area() == 0 {
		return whole
	}
	return pixel.Rect{Min: s.Viewport.Min.ScaledXY(whole.Max), Max: s.Viewport.Max.ScaledXY(whole.Max)}.Norm()
}

func (s *CameraSystem) matrix() pixel.Matrix { return s.look(s.pose(), pixel.V(1, 1)) }

// pose is the camera's place in the world, scaled by the zoom. The scale of its Transform does not count,
// so a camera on a hero who flips or squashes stays steady.
func (s *CameraSystem) pose() pixel.Matrix {
	var rotation float64
	for t, ok := s.transform.Get(), true; ok; t, ok = t.parent.Get() {
		rotation += t.Rotation
	}
	sin, cos := sincos(rotation)
	at := s.transform.Get().WorldPosition()
	return pixel.Matrix{cos * s.Zoom, sin * s.Zoom, -sin * s.Zoom, cos * s.Zoom, at.X, at.Y}
}

// look returns the matrix from the world to the screen for a pose, whose position parallax multiplies.
func (s *CameraSystem) look(pose pixel.Matrix, parallax pixel.Vec) pixel.Matrix {
	m := pixel.Matrix{pose[0], pose[2], pose[1], pose[3]}
	return m.Moved(m.Project(pixel.V(pose[4], pose[5]).ScaledXY(parallax)).To(s.Area().Center()))
}

// confine returns the nearest centre from which the view stays in the bounds.
func (s *CameraSystem) confine(centre pixel.Vec) pixel.Vec {
	if s.Bounds.Area() == 0 || s.Zoom == 0 {
		return centre
	}
	half := s.View().Size().Scaled(0.5)
	low, high := s.Bounds.Min.Add(half), s.Bounds.Max.Sub(half)
	return pixel.V(within(centre.X, low.X, high.X), within(centre.Y, low.Y, high.Y))
}

// within clamps x, or returns the middle of a range that is inside out.
func within(x, low, high float64) float64 {
	if low > high {
		return (low + high) / 2
	}
	return max(low, min(x, high))
}
