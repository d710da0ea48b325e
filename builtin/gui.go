package builtin

import (
	"fmt"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
)

// The measures and colours of debug panels.
const (
	guiWidth    = 200
	guiRow      = 20
	guiGap      = 4
	guiMargin   = 8
	guiRadius   = 4
	guiTextSize = 12

	guiPanel   render.Color = 0x14171fe6
	guiControl render.Color = 0x2f3646ff
	guiHover   render.Color = 0x414b61ff
	guiAccent  render.Color = 0x3f74d9ff
	guiTitle   render.Color = 0x9dbdfbff
	guiText    render.Color = 0xe8ebf2ff
)

// GUI lays out immediate-mode debug widgets, one below the other, in panels down the left of the screen.
// Each system's widgets start a panel named after its entity. A click on a panel reaches no layer.
// A game's own menus belong in package ui.
type GUI struct {
	world    *ect.World
	canvas   *render.Canvas // set while drawing
	event    *input.Event   // set while handling an event
	handling input.Event    // what event points at, so that it does not allocate

	owner         ect.AnySystem
	count         int       // of the owner's widgets so far
	ignoresClicks bool      // the owner's widgets take no clicks
	open          bool      // a panel is being filled
	corner        pixel.Vec // its top left
	y             float64   // the top of its next row
	screen        pixel.Rect
	pointer       pixel.Vec
	over          bool // the pointer is on a panel

	texts []render.Text // kept from run to run, since an event must measure them too
	shown int           // of texts, in this run

	active widgetID               // the widget that the left button went down on
	taken  map[input.Key]struct{} // the buttons whose press a panel took; it takes their release too
}

type widgetID struct {
	owner ect.AnySystem
	index int
}

// Panel ends the current panel and starts one with a title.
func (g *GUI) Panel(title string) {
	g.closePanel()
	if g.corner.Y < g.screen.H()/3 {
		g.corner = pixel.V(g.corner.X+guiWidth+guiMargin, g.screen.Max.Y-guiMargin)
	}
	g.open, g.y = true, g.corner.Y-guiGap
	g.label(g.row(), title, render.AlignLeft, guiTitle)
}

// Text shows text, formatted as by fmt.Sprintf and wrapped to fit the panel.
func (g *GUI) Text(format string, args ...any) {
	box := g.row()
	if g.shown == len(g.texts) {
		g.texts = append(g.texts, render.Text{})
	}
	text := &g.texts[g.shown]
	g.shown++
	text.Set(fmt.Sprintf(format, args...), render.TextStyle{Size: guiTextSize, Width: box.W()})
	line := text.Size().Y / float64(text.Lines())
	g.y -= text.Size().Y - line
	if g.canvas != nil {
		g.canvas.Text(text, pixel.V(box.Min.X, g.y+guiGap+(guiRow-line)/2), guiText)
	}
}

// Button shows a button, and reports whether it has just been clicked.
func (g *GUI) Button(label string) bool {
	box, held := g.widget()
	g.fill(box, g.shade(box, held))
	g.label(box, label, render.AlignCenter, guiText)
	return held && g.clicked(box)
}

// Checkbox shows a value that a click turns over, and reports whether it has just changed.
func (g *GUI) Checkbox(label string, value *bool) bool {
	box, held := g.widget()
	changed := held && g.clicked(box)
	*value = *value != changed
	mark := pixel.R(0, 2, guiRow-4, guiRow-2).Moved(box.Min)
	g.fill(mark, g.shade(box, *value))
	if *value && g.canvas != nil {
		at := mark.Center()
		g.canvas.Polyline([]pixel.Vec{at.Add(pixel.V(-4, 0)), at.Add(pixel.V(-1, -3)), at.Add(pixel.V(4, 4))}, 2, guiText)
	}
	box.Min.X += guiRow + 2
	g.label(box, label, render.AlignLeft, guiText)
	return changed
}

// Slider shows a value that a drag sets between low and high, and reports whether it has just changed.
func (g *GUI) Slider(label string, value *float64, low, high float64) bool {
	box, held := g.widget()
	before := *value
	if held && g.event != nil {
		*value = low + (high-low)*within((g.pointer.X-box.Min.X)/box.W(), 0, 1)
	}
	if g.canvas != nil {
		g.fill(box, g.shade(box, false))
		g.canvas.Save()
		g.canvas.Clip(box.ResizedMin(pixel.V(box.W()*within((*value-low)/(high-low), 0, 1), box.H())))
		g.fill(box, guiAccent)
		g.canvas.Restore()
		box.Min.X, box.Max.X = box.Min.X+guiMargin, box.Max.X-guiMargin
		g.label(box, label, render.AlignLeft, guiText)
		g.label(box, fmt.Sprintf("%.4g", *value), render.AlignRight, guiText)
	}
	return held && *value != before
}

// handle gives an event to the panels, and reports whether they took it.
func (g *GUI) handle(e input.Event, screen pixel.Rect, online bool) bool {
	g.pointer = e.Position
	_, taken := g.taken[e.Key]
	switch {
	case e.Kind == input.Release && taken, e.Kind == input.Move && g.active != widgetID{}:
	case e.Kind == input.Press && e.Key.IsMouse(), e.Kind == input.Scroll:
	default:
		return false
	}
	g.handling = e
	g.event = &g.handling
	g.run(screen, online)
	g.event = nil
	switch {
	case e.Kind == input.Release:
		delete(g.taken, e.Key)
		if e.Key == input.MouseButtonLeft {
			g.active = widgetID{}
		}
		return true
	case e.Kind == input.Press && g.over:
		g.taken[e.Key] = struct{}{}
	}
	return g.over || e.Kind == input.Move
}

func (g *GUI) draw(c *render.Canvas, online bool) {
	g.canvas = c
	g.run(c.Screen(), online)
	g.canvas = nil
}

// run calls every OnGUI, to draw or to handle an event.
func (g *GUI) run(screen pixel.Rect, online bool) {
	g.screen, g.over, g.shown = screen, false, 0
	g.corner = pixel.V(guiMargin, g.screen.Max.Y-guiMargin)
	for system := range ect.All[GUIDrawer](g.world) {
		g.owner, g.count, g.ignoresClicks = system, 0, !receivesEvents(system, online)
		ect.Call(system, func() { system.OnGUI(g) })
		g.closePanel()
	}
	g.owner = nil
}

func (g *GUI) closePanel() {
	if !g.open {
		return
	}
	box := pixel.R(g.corner.X, g.y-guiGap, g.corner.X+guiWidth, g.corner.Y)
	g.open, g.over, g.corner.Y = false, g.over || box.Contains(g.pointer), box.Min.Y-guiMargin
	if g.canvas != nil {
		g.canvas.SetZ(-1)
		g.fill(box, guiPanel)
		g.canvas.SetZ(0)
	}
}

func (g *GUI) row() pixel.Rect {
	if !g.open {
		g.Panel(g.owner.Entity().Name())
	}
	top := g.y
	g.y -= guiRow + guiGap
	return pixel.R(g.corner.X+guiMargin, top-guiRow, g.corner.X+guiWidth-guiMargin, top)
}

// widget returns the next row, and whether the left button went down on it and is not yet up.
func (g *GUI) widget() (box pixel.Rect, held bool) {
	box = g.row()
	g.count++
	id := widgetID{g.owner, g.count}
	if g.event != nil && !g.ignoresClicks && g.event.Pressed(input.MouseButtonLeft) && box.Contains(g.pointer) {
		g.active = id
	}
	return box, g.active == id
}

func (g *GUI) clicked(box pixel.Rect) bool {
	return g.event != nil && g.event.Released(input.MouseButtonLeft) && box.Contains(g.pointer)
}

func (g *GUI) shade(box pixel.Rect, lit bool) render.Color {
	switch {
	case lit:
		return guiAccent
	case box.Contains(g.pointer):
		return guiHover
	}
	return guiControl
}

func (g *GUI) fill(box pixel.Rect, col render.Color) {
	if g.canvas != nil {
		g.canvas.FillRoundRect(box, guiRadius, col)
	}
}

func (g *GUI) label(box pixel.Rect, s string, align render.Align, col render.Color) {
	if g.canvas == nil {
		return
	}
	text := g.canvas.Layout(s, render.TextStyle{Size: guiTextSize})
	room := box.Size().Sub(text.Size())
	g.canvas.Save()
	g.canvas.Clip(box)
	g.canvas.Text(text, box.Min.Add(pixel.V(room.X*float64(align)/2, room.Y/2)), col)
	g.canvas.Restore()
}
