package inspector

import (
	"math"
	"strconv"
	"strings"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/ui"
)

const (
	textSize, smallSize = 12.5, 11
	rowHeight           = 22
	indent              = 12
)

const (
	textColor   render.Color = 0xe4e8f2ff
	mutedColor  render.Color = 0x939db5ff
	faintColor  render.Color = 0x66708aff
	accentColor render.Color = 0x4a6cf0ff
	prefabColor render.Color = 0x8fb8ffff
	goodColor   render.Color = 0x5fd39aff
	warnColor   render.Color = 0xf2b84bff
	badColor    render.Color = 0xff6b7aff

	backgroundColor render.Color = 0x0b0d13ff
	barColor        render.Color = 0x12151eff
	panelColor      render.Color = 0x181c28ff
	cardColor       render.Color = 0x212635ff
	fieldColor      render.Color = 0x12151eff
	edgeColor       render.Color = 0x31384cff
)

func theme() ui.Theme {
	return ui.Theme{
		TextSize: textSize, ControlHeight: rowHeight, Radius: 4, Gap: 4,
		Text: textColor, Muted: mutedColor, Accent: accentColor, AccentText: render.White, Danger: badColor, Focus: 0xb7c8ffff,
		Control: 0x303750ff, Field: fieldColor, Panel: panelColor, Border: edgeColor,
	}
}

func statusColor(status engine.Status) render.Color {
	switch status {
	case engine.Running:
		return goodColor
	case engine.Waiting:
		return warnColor
	case engine.Failed:
		return badColor
	default:
		return faintColor
	}
}

// drawText draws one line halfway up a box, cut to fit, and returns where it ends.
func drawText(c *render.Canvas, text string, box pixel.Rect, size float64, color render.Color) float64 {
	style := render.TextStyle{Size: size}
	t := c.Layout(text, style)
	if t.Size().X > box.W() {
		if box.W() < 2*size {
			return box.Min.X
		}
		end := t.OffsetAt(pixel.V(box.W()-1.3*size, t.Size().Y/2))
		t = c.Layout(strings.TrimSpace(text[:end])+"…", style)
	}
	c.Text(t, pixel.V(box.Min.X, math.Round(box.Center().Y-t.Size().Y/2)), color)
	return box.Min.X + t.Size().X
}

// drawTextRight draws a line that ends at the right side of a box if it fits, and returns where it starts.
func drawTextRight(c *render.Canvas, text string, box pixel.Rect, size float64, color render.Color) float64 {
	box.Min.X = max(box.Min.X, math.Floor(box.Max.X-c.Layout(text, render.TextStyle{Size: size}).Size().X))
	drawText(c, text, box, size, color)
	return box.Min.X
}

// inset moves the left and right sides of a box inwards.
func inset(box pixel.Rect, left, right float64) pixel.Rect {
	box.Min.X, box.Max.X = box.Min.X+left, box.Max.X-right
	return box
}

// formatFloat spells a number with no more digits than the eye can use.
func formatFloat(x float64) string {
	if math.Abs(x) >= 0.1 && math.Abs(x) < 1e15 {
		return strconv.FormatFloat(math.Round(x*100)/100, 'f', -1, 64)
	}
	return strconv.FormatFloat(x+0, 'g', 2, 64)
}

// formatCount returns "1 entity" or "10,000 entities".
func formatCount(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return strings.TrimSpace(formatInt(n) + " " + many)
}

func formatInt(n int) string {
	digits := strconv.Itoa(n)
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// containsFold is strings.Contains whatever the case. It allocates nothing.
func containsFold(s, part string) bool {
	for i := 0; i+len(part) <= len(s); i++ {
		if len(part) == 0 || (s[i]|0x20 == part[0]|0x20 || s[i] >= 0x80) && strings.EqualFold(s[i:i+len(part)], part) {
			return true
		}
	}
	return false
}
