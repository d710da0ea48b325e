package ui

import (
	"slices"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ui/internal/layout"
)

// The size of a popup that has no Size.
const (
	popupMinWidth  = 280
	popupMinHeight = 96
	popupMaxWidth  = 560 // at which text wraps; what cannot shrink makes the popup wider
)

// frame sets the default layout of a window that is not persistent, where its own components set none. Such a window fills
// the screen, but for a popup, which is a panel around its view unless the view places itself with anchors.
func (s *WindowSystem) frame(n *node) {
	placed := len(n.widgets) == 0 && len(n.childNodes) > 0 && !slices.ContainsFunc(n.childNodes, func(child *node) bool { return !child.Anchor.Set })
	boxed := s.Layer == LayerPopup && !placed
	if !n.Anchor.Set {
		n.Anchor = layout.Anchor{Set: true, At: layout.Pair{0.5, 0.5}, Stretch: [2]bool{!boxed, !boxed}}
		if boxed {
			n.Anchor.Margin = n.theme.Padding
		}
	}
	if n.scroll == nil {
		n.ScrollsOnOverflow, n.Offset = true, layout.Pair{s.showing.Spill.Offset.X, s.showing.Spill.Offset.Y}
	}
	switch {
	case boxed:
		n.solid, n.hasFrame = true, !n.hasPanel && (len(n.childNodes) != 1 || !n.childNodes[0].hasPanel)
		if n.MaxWidth == 0 && n.Fixed[layout.X] == 0 && !n.Anchor.Stretch[layout.X] {
			n.MaxWidth, n.SoftMax = popupMaxWidth, true
			for _, child := range n.childNodes {
				n.MaxWidth = max(n.MaxWidth, max(child.Fixed[layout.X], child.MaxWidth)+3*n.theme.Padding)
			}
		}
		if n.hasFrame {
			n.Min = (layout.Pair{popupMinWidth, popupMinHeight})
			if !n.hasPadding {
				n.Padding = n.theme.Padding * 1.5
			}
		}
	case s.Layer == LayerPopup:
		for _, child := range n.childNodes {
			child.solid = true
		}
	case !n.hasFlow:
		n.Flow.Across, n.Flow.Along, n.Flow.Inset = layout.Block, layout.Center, n.theme.Padding
	}
}

// makeScrollable makes a scroll view of the window's box, whose content has turned out too large, so that no control is out of reach.
func (s *WindowSystem) makeScrollable(n *node) {
	n.scroll, n.bar, n.solid = &s.showing.Spill, &s.showing.Bar, true
	n.surface.scrolls = append(n.surface.scrolls, n)
}

// visibility is how far the window is in, from 0 to 1.
func (s *WindowSystem) visibility() float64 {
	progress := 1.0
	if s.Transition > 0 {
		progress = clamp(float64(s.showing.Elapsed)/float64(s.Transition), 0, 1)
	}
	switch {
	case s.State == StateHiding && s.Transition > 0:
		progress = 1 - progress
	case s.State != StateShowing:
		return 1
	}
	return 1 - (1-progress)*(1-progress)
}

// backdropOpacity is how much of the backdrop lies under this popup. It is all under the top one, and passes to the next as
// that one comes or goes.
func (s *WindowSystem) backdropOpacity() float64 {
	share := s.visibility()
	for _, other := range s.owner.windows() {
		if other.Layer == LayerPopup && other.State != StateHidden && compareWindows(other, s) > 0 {
			share *= 1 - other.visibility()
		}
	}
	return share
}

// beginDraw draws what lies behind a top node of the window, and leaves the canvas set for the animation.
func (s *WindowSystem) beginDraw(n *node, c *render.Canvas) {
	if s.Layer == LayerPopup {
		c.FillRect(c.Screen(), n.theme.Backdrop.Fade(s.backdropOpacity()))
	}
	if in := s.visibility(); in < 1 && !s.showing.Animated {
		c.Tint(render.White.Fade(in))
		if s.Layer == LayerPopup {
			const rise = 12
			c.Transform(pixel.IM.Moved(pixel.V(0, (in-1)*rise)))
		}
	}
	switch {
	case n.hasFrame:
		for spread := 2.0; spread <= 14; spread += 3 {
			c.FillRoundRect(shrunk(n.rect, -spread).Moved(pixel.V(0, -4)), n.theme.Radius*1.5+spread, render.Black.Fade(0.06))
		}
		Panel{Radius: -1, Border: true}.fill(c, n.rect, n.theme)
	case n.hasPanel:
	case s.Layer == LayerFullscreen:
		c.FillRect(n.rect, n.theme.Background)
	case s.Layer == LayerOverlay:
		c.FillRect(n.rect, n.theme.Background.Fade(0.9))
	}
}
