package ui

import (
	"math"
	"time"

	"github.com/trellis/trellis/builtin/lang"
	"github.com/trellis/trellis/internal/messages"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
)

// Tooltip shows a note beside its entity's box, while the pointer rests on that or the keys have put the focus in it.
type Tooltip struct {
	Text    string `help:"what it says"`
	Message string `help:"in place of text: the name of a message in the lang files"`
	// Args is a pointer so that the component stays comparable.
	Args  *lang.Args    `help:"the message's arguments; Count picks the plural form"`
	Delay time.Duration `min:"0" help:"time before it shows"`
}

// System returns the state in which a Tooltip starts.
func (t Tooltip) System() TooltipSystem {
	return TooltipSystem{Tooltip: t, phrased: phrased{messages.Of(t.Args)}}
}

// TooltipSystem holds a [Tooltip]'s live values. Whether it shows is a matter of drawing alone.
type TooltipSystem struct {
	widget[Tooltip]
	Tooltip
	phrased

	shaped render.Text `ect:"-"`
}

// tooltipWait is the tooltip that is about to show, or shows.
type tooltipWait struct {
	of    ect.Entity
	since uint64 // a tick
}

// SetText shows a text in place of any message. It is there for connections and [Bind].
func (s *TooltipSystem) SetText(text string) { s.Text, s.Message = text, "" }

func (s *TooltipSystem) configure(n *node) { n.tooltip, n.surface.hasTooltips = s, true }

// attended returns the nearest node that is wanted at the pointer or around the focus, whichever the player has used last.
func (s *surface) attended(wanted func(*node) bool) *node {
	if lc := s.cache; !lc.keysLast && lc.hasPointer {
		return s.pointedAt(lc.pointer, wanted)
	}
	n := s.focused()
	if n == nil || n.control.state().Quiet {
		return nil
	}
	for n != nil && !wanted(n) {
		n = n.parent
	}
	return n
}

func (s *surface) drawTooltip(c *render.Canvas) {
	n, wait, world := s.attended(func(n *node) bool { return n.tooltip != nil }), &s.cache.tooltip, s.cache.world
	if n == nil || n.tooltip.text() == "" {
		if w, ok := ect.Lookup[*TooltipSystem](wait.of); !ok || w.place.surface == s {
			*wait = tooltipWait{}
		}
		return
	}
	if wait.of != n.tooltip.Entity() {
		*wait = tooltipWait{of: n.tooltip.Entity(), since: s.cache.attentionMoved}
	}
	if float64(world.Tick()-wait.since)*world.TickLength() >= n.tooltip.Delay.Seconds() {
		n.tooltip.paintNote(n, c)
	}
}

// paintNote draws below the box, or above it if there is no room, and always on the screen.
func (s *TooltipSystem) paintNote(n *node, c *render.Canvas) {
	const widestInEms, distance = 20, 6
	theme, screen := n.theme, n.surface.screen.rect
	style, inset := theme.textStyle(), theme.inset()*0.75
	style.Size *= 0.875
	style.Width = min(widestInEms*style.Size, screen.W()-2*inset)
	s.shaped.Set(s.text(), style)
	size := s.shaped.Size().Add(pixel.V(2*inset, inset)).Map(math.Ceil)
	corner := pixel.V(n.visible().Center().X-size.X/2, n.visible().Min.Y-distance-size.Y)
	if corner.Y < 0 {
		corner.Y = n.visible().Max.Y + distance
	}
	corner = pixel.V(clamp(corner.X, 0, screen.W()-size.X), clamp(corner.Y, 0, screen.H()-size.Y)).Map(math.Round)
	paintFloating(c, pixel.Rect{Max: size}.Moved(corner), theme)
	c.Text(&s.shaped, corner.Add(pixel.V(inset, inset/2)), theme.Text)
}

func (s *TooltipSystem) text() string { return s.phrase.Say(s.World(), s.Message, s.Text) }
