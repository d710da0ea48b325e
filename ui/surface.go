package ui

import (
	"cmp"
	"slices"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/viewpoint"
	"github.com/trellis/trellis/ui/internal/layout"
)

// surfaceKey keeps local UI apart from shared, so that the one never moves the other. A window counts as its stack does.
type surfaceKey struct {
	layer ect.Entity // zero outside any layer
	local bool
}

// height puts the UI that is in no layer above the rest, which the tree has in order.
func (k surfaceKey) height() int {
	if k.layer == (ect.Entity{}) {
		return 1
	}
	return 0
}

// surface is the UI of one layer, which is laid out, drawn and given input as a whole.
type surface struct {
	cache        *layoutCache
	id           surfaceKey
	leader       *placement // the widget whose OnEvent and OnDraw act for the whole surface
	leaderPaused bool       // the leader is paused

	screen      *node // its children are in the order of drawing
	stacks      []*WindowStackSystem
	windows     []*WindowSystem // the hidden ones too, bottom first
	controls    []*node         // in tree order
	scrolls     []*node
	hovers      []*node
	hasTooltips bool

	// These hold while it is drawn.
	highlight highlight
	hides     func(ect.Entity) bool // nil but in the editor
}

func (s *surface) reset(lc *layoutCache, key surfaceKey, leader *placement) {
	*s = surface{
		cache: lc, id: key, leader: leader, screen: lc.newNode(),
		stacks: s.stacks[:0], windows: s.windows[:0], controls: s.controls[:0], scrolls: s.scrolls[:0], hovers: s.hovers[:0],
	}
}

// addTop adds a widget that has no box above it, with all that is below it.
func (s *surface) addTop(w Widget) {
	if stack, ok := w.(*WindowStackSystem); ok {
		s.assign(stack, s.screen) // Its subtree may be the whole game, so it is not walked: the widgets in it are added as tops.
		return
	}
	s.add(w.Entity(), s.screen, nil, s.cache.themeAbove(w.Entity()))
}

func (s *surface) assign(w Widget, n *node) {
	p := w.layoutInfo()
	p.generation, p.surface, p.node = s.cache.generation, s, n
	if stack, ok := w.(*WindowStackSystem); ok && !slices.Contains(s.stacks, stack) {
		s.stacks = append(s.stacks, stack)
	}
}

func (s *surface) add(e ect.Entity, parent *node, window *WindowSystem, theme *Theme) {
	n := s.cache.newNode()
	n.surface, n.window, n.theme, n.paused = s, window, theme, e.Paused()
	own := s.collectSystems(e, n)
	switch {
	case own != nil && own.State == StateHidden:
		for _, w := range n.widgets {
			s.assign(w, nil)
		}
		s.assign(own, nil)
		return
	case own != nil:
		parent = s.screen
	}
	box := parent
	if len(n.widgets) > 0 || own != nil && own.Layer != LayerPersistent {
		box = n
		s.addBox(n, parent)
	}
	for child := range e.Children() {
		if child.Active() {
			s.add(child, box, n.window, n.theme)
		}
	}
	if hasExtras && n.list != nil {
		n.list.sizeRows(n)
	}
	if own != nil {
		s.assign(own, box)
		if own.Layer != LayerPersistent {
			own.frame(n)
		}
	}
}

// collectSystems notes e's running widgets, painters and theme in n, and returns e's window or nil.
func (s *surface) collectSystems(e ect.Entity, n *node) (window *WindowSystem) {
	for system := range e.Systems() {
		if !ect.IsRunning(system) {
			continue
		}
		switch system := system.(type) {
		case *WindowStackSystem:
			s.assign(system, s.screen)
		case *WindowSystem:
			window, n.window = system, system
			s.assign(system, nil)
			s.windows = append(s.windows, system)
		case *ThemeSystem:
			n.theme = system.live()
		case Widget:
			n.widgets = append(n.widgets, system)
		case Painter:
			n.painters = append(n.painters, system)
		}
	}
	return window
}

func (s *surface) addBox(n, parent *node) {
	parent.addChild(n)
	n.Content, n.Flow = n, layout.Flow{Gap: n.theme.Gap, Along: layout.Start}
	for _, w := range n.widgets {
		s.assign(w, n)
		w.configure(n)
		if c, ok := w.(control); ok && n.control == nil {
			n.control, n.solid = c, true
			s.controls = append(s.controls, n)
		}
	}
	if n.hasPanel && !n.hasPadding && n.control == nil {
		n.Padding = n.theme.Padding
	}
	if n.scroll != nil {
		s.scrolls = append(s.scrolls, n)
	}
}

func (s *surface) solve() {
	slices.SortStableFunc(s.windows, s.compare)
	screen, theme := s.screen, &s.cache.theme
	slices.SortStableFunc(screen.childNodes, func(a, b *node) int { return s.compare(a.window, b.window) })
	if len(screen.childNodes) > 0 {
		theme = screen.childNodes[0].theme
	}
	screen.Flow = layout.Flow{Gap: theme.Gap, Inset: theme.Padding, Across: layout.Start, Along: layout.Start}
	size := s.cache.stage.Screen()
	screen.Solve(layout.Pair{size.W(), size.H()})
	screen.WrapColumn()
	screen.roundToPixels(pixel.V(0, size.H()), size)
}

// compare orders windows bottom to top, after nil. Of several stacks, the later is above, but for its persistent windows.
func (s *surface) compare(a, b *WindowSystem) int {
	height := func(w *WindowSystem) int {
		switch {
		case w == nil:
			return -3
		case w.Layer == LayerPersistent:
			return -2
		}
		return slices.Index(s.stacks, w.owner)
	}
	if c := cmp.Compare(height(a), height(b)); c != 0 || a == nil {
		return c
	}
	return compareWindows(a, b)
}

func (s *surface) draw(c *render.Canvas) {
	var hovered *node
	if s.cache.hasPointer {
		hovered, _ = s.hitTest(s.cache.pointer)
	}
	s.highlight = highlight{hovered: hovered, focused: s.focused()}
	if view := viewpoint.Of(s.cache.world); viewpoint.Built && view != nil {
		s.hides = view.Hides
	}
	for _, n := range s.screen.childNodes {
		if viewpoint.Built && isHiddenInEditor(n) {
			continue
		}
		c.Save()
		if n.window != nil {
			n.window.beginDraw(n, c)
		}
		n.draw(c)
		c.Restore()
	}
	s.drawAbove(c)
}

// drawAbove draws what floats over all the surface's boxes.
func (s *surface) drawAbove(c *render.Canvas) {
	switch dropdown, carried := s.openDropdown(), s.carried(); {
	case !hasExtras:
	case dropdown != nil:
		dropdown.paintOptions(dropdown.place.node, c)
	case carried != nil:
		carried.paintCarried(s, c)
	case s.hasTooltips:
		s.drawTooltip(c)
	}
}

func isHiddenInEditor(n *node) bool {
	switch hides := n.surface.hides; {
	case hides == nil:
		return false
	case len(n.widgets) > 0:
		return hides(n.widgets[0].Entity())
	default:
		return n.window != nil && hides(n.window.Entity())
	}
}

func (n *node) draw(c *render.Canvas) {
	if hasExtras && n.follow != nil {
		c.Save()
		defer c.Restore()
		c.Transform(pixel.IM.Moved(n.follow.lagAt(c.Fraction())))
	}
	if c.Visible(n.rect) {
		for _, w := range n.widgets {
			w.paint(n, c)
		}
		if _, custom := n.control.(*CustomControlSystem); custom {
			n.paintCustom(c)
		} else {
			n.callPainters(c)
		}
	}
	if n.scroll != nil {
		c.Save()
		c.Clip(n.rect)
	}
	for _, child := range n.childNodes {
		if !viewpoint.Built || !isHiddenInEditor(child) {
			child.draw(c)
		}
	}
	if n.scroll != nil {
		c.Restore()
		n.paintBars(c)
	}
}

func (n *node) callPainters(c *render.Canvas) {
	for _, p := range n.painters {
		c.Save()
		c.Clip(n.rect)
		ect.Call(p, func() { p.OnPaint(c, n.rect) })
		c.Restore()
	}
}
