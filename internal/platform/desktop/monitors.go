//go:build cgo && !nowindow

package desktop

import (
	"image"
	"math"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/trellis/trellis/builtin/display"
)

func listMonitors() (list []display.Monitor) {
	for _, m := range glfw.GetMonitors() {
		described := display.Monitor{Name: m.GetName()}
		if mode := m.GetVideoMode(); mode != nil {
			scale, _ := m.GetContentScale()
			described.Size = vec(mode.Width, mode.Height).Scaled(1 / unitAt(scale)).Map(math.Round)
			described.RefreshRate = max(mode.RefreshRate, 0)
		}
		list = append(list, described)
	}
	return list
}

// monitorAt returns the monitor with an index, or else the primary one. It is nil on a machine that has none.
func monitorAt(index int) *glfw.Monitor {
	if monitors := glfw.GetMonitors(); index < len(monitors) {
		return monitors[index]
	}
	return glfw.GetPrimaryMonitor()
}

// same compares monitors, for which the binding makes a new pointer every time.
func same(a, b *glfw.Monitor) bool { return a == b || a != nil && b != nil && *a == *b }

// monitorUnder returns the index of the monitor that has the most of a rectangle of the desktop.
func monitorUnder(window image.Rectangle) (index int) {
	most := 0
	for i, m := range glfw.GetMonitors() {
		if shared := window.Intersect(workArea(m)); shared.Dx()*shared.Dy() > most {
			index, most = i, shared.Dx()*shared.Dy()
		}
	}
	return index
}

// workArea returns the part of a monitor that the desktop's bars leave free. It is empty for nil.
func workArea(m *glfw.Monitor) image.Rectangle {
	if m == nil {
		return image.Rectangle{}
	}
	x, y, width, height := m.GetWorkarea()
	return image.Rect(x, y, x+width, y+height)
}

// modeOf returns nil if there is no monitor, or it has just been unplugged.
func modeOf(m *glfw.Monitor) *glfw.VidMode {
	if m == nil {
		return nil
	}
	return m.GetVideoMode()
}
