package ui

import "github.com/trellis/trellis/builtin/render"

// CustomControl makes its entity's box take the focus and input, for a [ControlHandler] beside it. A [Painter] draws it, and
// a [Size], a widget or children give it its size. It adds the focus ring, and dims the painters while it is locked.
type CustomControl struct {
	Locked bool `help:"dimmed, and takes no input"`
	Typing bool `help:"it takes text: while it has the focus, the keys that type never reach the game"`
}

// System returns the state in which a CustomControl starts.
func (c CustomControl) System() CustomControlSystem { return CustomControlSystem{CustomControl: c} }

// CustomControlSystem runs a [CustomControl].
type CustomControlSystem struct {
	controlBase[CustomControl]
	CustomControl
}

// SetLocked is there for connections and [Bind].
func (s *CustomControlSystem) SetLocked(locked bool) { s.Locked = locked }

// Theme returns the theme that holds for the entity.
func (s *CustomControlSystem) Theme() Theme {
	if n := s.box(); n != nil {
		return *n.theme
	}
	return defaultTheme()
}

// IsHovered reports whether the frame that is being drawn has the pointer over the control. It is for OnPaint alone.
func (s *CustomControlSystem) IsHovered() bool {
	n := s.box()
	return n != nil && n.control != nil && n.isHovered()
}

func (s *CustomControlSystem) isUsable() bool  { return !s.Locked }
func (s *CustomControlSystem) takesText() bool { return s.Typing }

func (s *CustomControlSystem) handle(_ *node, e *ControlEvent) bool { return s.Typing && e.isTyping() }

// paintCustom draws the painters of a node that has a CustomControl.
func (n *node) paintCustom(c *render.Canvas) {
	n.fadeIfLocked(c)
	n.callPainters(c)
	n.paintRing(c, n.rect, n.theme.Radius)
	c.Restore()
}
