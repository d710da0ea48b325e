package ui

import (
	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ui/internal/layout"
)

// ScrollView shows as much of its entity's children as fits its box, which is as large as they are until a [Size], an
// [Anchor] or the lack of room says otherwise. The wheel, its bars and the keys scroll it, and it follows the focus.
type ScrollView struct {
	Vertical   bool      `help:"scroll up and down"`
	Horizontal bool      `help:"scroll left and right"`
	Offset     pixel.Vec `help:"pixels of the content that are left of the box, and above it"`
}

// System returns the state in which a ScrollView starts.
func (v ScrollView) System() ScrollViewSystem { return ScrollViewSystem{ScrollView: v} }

// ScrollViewSystem runs a [ScrollView]. An Offset past the end of the content shows the end.
type ScrollViewSystem struct {
	widget[ScrollView]
	ScrollView

	bar barDrag
}

// barDrag is a scroll bar that is being dragged.
type barDrag struct {
	Held bool
	Axis layout.Axis
	At   float64 // from the start of the thumb to the pointer
}

// MaxOffset returns the Offset at which the end of the content shows.
func (s *ScrollViewSystem) MaxOffset() pixel.Vec {
	if n := s.box(); n != nil {
		return pixel.V(n.MaxOffset[layout.X], n.MaxOffset[layout.Y])
	}
	return pixel.Vec{}
}

// OnStop leaves the layout, and lets go of the pointer.
func (s *ScrollViewSystem) OnStop() {
	s.widget.OnStop()
	s.bar = barDrag{}
}

const (
	barGutter   = 12
	barWidth    = 6
	leastThumb  = 24
	barEndInset = 3
)

func (s *ScrollViewSystem) configure(n *node) {
	n.scroll, n.bar, n.solid = &s.ScrollView, &s.bar, true
	n.Scrolls, n.Offset = [2]bool{s.Horizontal, s.Vertical}, layout.Pair{s.Offset.X, s.Offset.Y}
	if s.Vertical {
		n.Gutter[layout.X] = barGutter
	}
	if s.Horizontal {
		n.Gutter[layout.Y] = barGutter
	}
}

// scrollBy returns how far the view moved, which is less than asked at an end.
func (n *node) scrollBy(by pixel.Vec) pixel.Vec {
	from := pixel.V(n.Offset[layout.X], n.Offset[layout.Y])
	to := pixel.V(clamp(from.X+by.X, 0, n.MaxOffset[layout.X]), clamp(from.Y+by.Y, 0, n.MaxOffset[layout.Y]))
	n.scroll.Offset = to
	return to.Sub(from)
}

// along returns how far a point is from the start of a bar: the left end, or the top.
func (n *node) along(a layout.Axis, p pixel.Vec) float64 {
	if a == layout.X {
		return p.X - n.rect.Min.X - barEndInset
	}
	return n.rect.Max.Y - p.Y - barEndInset
}

// thumb returns the start and length of a bar's thumb, and how far it can travel.
func (n *node) thumb(a layout.Axis) (start, length, travel float64) {
	bar := n.Len[a] - n.Gutter[a] - 2*barEndInset
	length = min(max(bar*n.Len[a]/(n.Len[a]+n.MaxOffset[a]), leastThumb), bar)
	return (bar - length) * n.Offset[a] / n.MaxOffset[a], length, bar - length
}

func (n *node) barAt(p pixel.Vec) (layout.Axis, bool) {
	if n.MaxOffset[layout.Y] > 0 && p.X >= n.rect.Max.X-barGutter {
		return layout.Y, true
	}
	return layout.X, n.MaxOffset[layout.X] > 0 && p.Y < n.rect.Min.Y+barGutter
}

// grabBar reports whether a bar is at a point. Beside the thumb, it brings the thumb's middle there.
func (n *node) grabBar(p pixel.Vec) bool {
	a, ok := n.barAt(p)
	if ok {
		start, length, _ := n.thumb(a)
		at := n.along(a, p) - start
		if at < 0 || at > length {
			at = length / 2
		}
		*n.bar = barDrag{Held: true, Axis: a, At: at}
		n.dragBar(p)
	}
	return ok
}

func (n *node) dragBar(p pixel.Vec) {
	a := n.bar.Axis
	var by layout.Pair
	if _, _, travel := n.thumb(a); travel > 0 {
		by[a] = (n.along(a, p)-n.bar.At)/travel*n.MaxOffset[a] - n.Offset[a]
	}
	n.scrollBy(pixel.V(by[layout.X], by[layout.Y]))
}

func (n *node) paintBars(c *render.Canvas) {
	const margin = (barGutter - barWidth) / 2
	for _, a := range [...]layout.Axis{layout.X, layout.Y} {
		if n.MaxOffset[a] <= 0 {
			continue
		}
		start, length, _ := n.thumb(a)
		r := pixel.R(0, 0, length, barWidth).Moved(n.rect.Min.Add(pixel.V(barEndInset+start, margin)))
		if a == layout.Y {
			r = pixel.R(-barWidth, -length, 0, 0).Moved(n.rect.Max.Sub(pixel.V(margin, barEndInset+start)))
		}
		color := n.theme.Muted
		if !n.bar.Held {
			color = color.Fade(0.5)
		}
		c.FillRoundRect(r, barWidth/2, color)
	}
}
