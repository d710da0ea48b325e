//go:build cgo && !nowindow

package desktop

import (
	"image"
	"math"
	"runtime"

	"github.com/faiface/pixel"
	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/trellis/trellis/builtin/display"
)

// titleBar is how many points a window leaves free above itself.
const titleBar = 40

// placement keeps a window's size, monitor and fullscreen.
//
// Three units meet here. The options are in points, the picture is in pixels, and GLFW speaks of coordinates, which are
// points on macOS and pixels on X11 and Windows.
type placement struct {
	handle   *glfw.Window
	unscaled bool
	stale    bool // something has happened since measure

	status  display.Status
	size    pixel.Vec   // in coordinates
	pixels  pixel.Vec   // the same size
	unit    float64     // coordinates along a point
	restore image.Point // where the window was before it went fullscreen
	left    int         // the monitor that it was on then
}

func (p *placement) watch(handle *glfw.Window, unscaled bool) {
	p.handle, p.unscaled = handle, unscaled
	changed := func(*glfw.Window, int, int) { p.stale = true }
	handle.SetPosCallback(changed)
	handle.SetSizeCallback(changed)
	handle.SetFramebufferSizeCallback(changed)
	handle.SetContentScaleCallback(func(*glfw.Window, float32, float32) { p.stale = true })
	handle.SetIconifyCallback(func(*glfw.Window, bool) { p.stale = true })
	glfw.SetMonitorCallback(func(*glfw.Monitor, glfw.PeripheralEvent) { p.stale = true })
	p.measure()
}

// measure asks GLFW, which allocates and on X11 waits for the server. So it is not for every frame.
func (p *placement) measure() {
	p.stale = false
	p.status.Fullscreen = p.handle.GetMonitor() != nil
	width, height := p.handle.GetSize()
	pixels := vec(p.handle.GetFramebufferSize())
	p.status.Hidden = p.handle.GetAttrib(glfw.Iconified) == glfw.True || min(width, height) < 1 || min(pixels.X, pixels.Y) < 1
	if p.status.Hidden { // Windows gives a minimised window no size.
		return
	}
	p.size, p.pixels = vec(width, height), pixels
	scale, _ := p.handle.GetContentScale()
	p.unit = p.unitAt(scale)
	p.status.PixelRatio = p.unit * pixels.X / p.size.X
	p.status.Size = p.size.Scaled(1 / p.unit).Map(math.Round)
	corner := image.Pt(p.handle.GetPos())
	p.status.Monitor = monitorUnder(image.Rectangle{Min: corner, Max: corner.Add(image.Pt(width, height))})
}

func (p *placement) unitAt(contentScale float32) float64 {
	if p.unscaled {
		return 1
	}
	return unitAt(contentScale)
}

// unitAt returns the coordinates along a point.
func unitAt(contentScale float32) float64 {
	if runtime.GOOS == "darwin" {
		return 1
	}
	return max(1, float64(contentScale))
}

func (p *placement) change(from, to display.Options) {
	monitor, moves := monitorAt(to.Monitor), to.Monitor != from.Monitor
	switch {
	case to.Fullscreen && (!from.Fullscreen || moves):
		p.cover(monitor, to.Size)
	case to.Fullscreen:
		return
	case from.Fullscreen:
		size := p.fit(monitor, to.Size)
		if !same(monitor, monitorAt(p.left)) {
			p.restore = centred(monitor, size)
		}
		p.handle.SetMonitor(nil, p.restore.X, p.restore.Y, size.X, size.Y, glfw.DontCare)
	case moves || to.Size != from.Size:
		p.centre(monitor, to.Size)
	default:
		return
	}
	p.stale = true
}

// cover makes the window fullscreen in the mode that the monitor has, so that nothing else on the desktop moves.
func (p *placement) cover(monitor *glfw.Monitor, points pixel.Vec) {
	mode := modeOf(monitor)
	if mode == nil {
		return
	}
	if p.handle.GetMonitor() == nil {
		p.restore, p.left = image.Pt(p.handle.GetPos()), p.status.Monitor
	}
	if !same(monitor, monitorAt(p.status.Monitor)) { // Some window managers cover the monitor that the window is on, whatever it asks.
		size := p.fit(monitor, points)
		at := centred(monitor, size)
		p.handle.SetMonitor(nil, at.X, at.Y, size.X, size.Y, glfw.DontCare)
	}
	p.handle.SetMonitor(monitor, 0, 0, mode.Width, mode.Height, mode.RefreshRate)
}

// centre puts the window in the middle of a monitor, at a size in points.
func (p *placement) centre(monitor *glfw.Monitor, points pixel.Vec) {
	if p.handle.GetAttrib(glfw.Maximized) == glfw.True {
		p.handle.Restore()
	}
	size := p.fit(monitor, points)
	at := centred(monitor, size)
	p.handle.SetPos(at.X, at.Y) // First, since Windows rescales a window that comes to a monitor of another scale.
	p.handle.SetSize(size.X, size.Y)
	p.measure()
}

// fit returns a size in points as coordinates on a monitor, shrunk in proportion to the room there.
func (p *placement) fit(monitor *glfw.Monitor, points pixel.Vec) image.Point {
	scale := 1.0
	if room := workArea(monitor); !room.Empty() && !p.unscaled {
		contentScale, _ := monitor.GetContentScale()
		unit := unitAt(contentScale)
		scale = min(unit, float64(room.Dx())/points.X, (float64(room.Dy())-titleBar*unit)/points.Y)
	}
	return image.Pt(max(1, int(math.Round(points.X*scale))), max(1, int(math.Round(points.Y*scale))))
}

// centred returns the top left corner of a window in the middle of a monitor. What room there is goes first to its title bar.
func centred(monitor *glfw.Monitor, size image.Point) image.Point {
	room := workArea(monitor)
	spare := room.Size().Sub(size)
	return room.Min.Add(image.Pt(max(spare.X/2, 0), max(spare.Y/2, min(spare.Y, 2*titleBar), 0)))
}

func vec(x, y int) pixel.Vec { return pixel.V(float64(x), float64(y)) }
