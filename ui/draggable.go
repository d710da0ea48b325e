package ui

import (
	"errors"
	"reflect"
	"slices"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/validation"
)

// Draggable lets the player carry something from the control beside it, such as a [Button], to a [DropTarget] in the same layer: by
// dragging, or by one of Keys and then moving the focus. A system on its entity says what is carried, or false for nothing:
//
//	OnDrag() (payload T, ok bool)
//
// That is asked again for each target and in each frame, so it must change nothing.
type Draggable struct {
	Keys []input.Key `help:"pick it up while it has the focus, and put it down again"`
}

// System returns the state in which a Draggable starts.
func (Draggable) System() DraggableSystem { return DraggableSystem{} }

// DraggableSystem runs a [Draggable].
type DraggableSystem struct {
	ect.System[Draggable]
	// Started tells that it has been picked up. Ended tells whether a target has then taken it.
	Started actions.Action[struct{}]
	Ended   actions.Action[bool]

	control         validation.Sibling[control]
	carried, byKeys bool
	pressedAt, at   pixel.Vec // of the pointer
}

// dragDistance is how many pixels the pointer may move in a click.
const dragDistance = 6

// IsCarried reports whether it has been picked up.
func (s *DraggableSystem) IsCarried() bool { return s.carried }

// OnCheck reports an entity that has nothing to carry.
func (s *DraggableSystem) OnCheck() error {
	if _, hook := s.payloadHook(); !hook.IsValid() {
		return errors.New("no system beside it has the hook OnDrag() (payload T, ok bool)")
	}
	return nil
}

func (s *DraggableSystem) payloadHook() (ect.AnySystem, reflect.Value) {
	for system := range s.Entity().Systems() {
		if hook := reflect.ValueOf(system).MethodByName("OnDrag"); hook.IsValid() {
			if t := hook.Type(); t.NumIn() == 0 && t.NumOut() == 2 && t.Out(1).Kind() == reflect.Bool {
				return system, hook
			}
		}
	}
	return nil, reflect.Value{}
}

// payload returns what would be carried, which is invalid for nothing.
func (s *DraggableSystem) payload() (payload reflect.Value) {
	if system, hook := s.payloadHook(); hook.IsValid() && ect.IsRunning(system) {
		ect.Call(system, func() {
			if results := hook.Call(nil); results[1].Bool() {
				payload = results[0]
			}
		})
	}
	return payload
}

// OnControlEvent picks it up, and follows the pointer. A click that hardly moves is left to the control.
func (s *DraggableSystem) OnControlEvent(e *ControlEvent) {
	switch {
	case e.Pressed(input.MouseButtonLeft):
		s.pressedAt = e.Position
		s.end(false)
	case e.Kind == input.Move:
		s.at = e.Position
		if moved := s.pressedAt.To(s.at); !s.carried && moved.Dot(moved) > dragDistance*dragDistance {
			s.begin(false)
		}
		e.Handled = s.carried
	case e.Released(input.MouseButtonLeft) && s.carried:
		e.Handled = true
		surface := s.control.Get().layoutInfo().surface
		s.dropOn(surface.pointedAt(e.Position, func(n *node) bool { return dropTargetOn(n) != nil }))
	case e.Kind == input.Press && slices.Contains(s.Component().Keys, e.Key):
		s.begin(true)
		e.Handled = s.carried
	}
}

// handleKey puts down what the keys carry, on the focused node, or takes it back. It reports whether the key was for that.
func (s *DraggableSystem) handleKey(focused *node, e *input.Event, intent Intent) bool {
	switch {
	case intent == IntentCancel:
		s.control.Get().state().Held = false
		s.end(false)
	case s.byKeys && (intent == IntentActivate || e.Kind == input.Press && slices.Contains(s.Component().Keys, e.Key)):
		for focused != nil && dropTargetOn(focused) == nil {
			focused = focused.parent
		}
		s.dropOn(focused)
	default:
		return false
	}
	return true
}

func (s *DraggableSystem) begin(byKeys bool) {
	if !s.payload().IsValid() {
		return
	}
	for other := range ect.All[*DraggableSystem](s.World()) {
		if other.Entity().Local() == s.Entity().Local() {
			other.end(false)
		}
	}
	s.carried, s.byKeys = true, byKeys
	s.Started.Execute(struct{}{})
}

// dropOn gives the payload to the target on a node, which may be nil.
func (s *DraggableSystem) dropOn(n *node) {
	payload := s.payload()
	system, hook := dropTargetOn(n).hookFor(s, payload)
	s.carried = false // The hook may well destroy it.
	if hook.IsValid() {
		ect.Call(system, func() { hook.Call([]reflect.Value{payload}) })
	}
	s.Ended.Execute(hook.IsValid())
}

func (s *DraggableSystem) end(taken bool) {
	if s.carried {
		s.carried = false
		s.Ended.Execute(taken)
	}
}

// OnStop takes back what is carried.
func (s *DraggableSystem) OnStop() { s.end(false) }

// carried returns what is being carried in the part of the surface that has the input, or nil.
func (s *surface) carried() *DraggableSystem {
	for d := range ect.All[*DraggableSystem](s.cache.world) {
		if p := d.control.Get().layoutInfo(); d.carried && p.surface == s && p.node != nil && s.takesInput(p.node) {
			return d
		}
	}
	return nil
}

// paintCarried rings the targets that would take it, and draws a copy of its box at the pointer or the focus.
func (s *DraggableSystem) paintCarried(on *surface, c *render.Canvas) {
	own, payload := s.control.Get().layoutInfo().node, s.payload()
	for target := range ect.All[*DropTargetSystem](s.World()) {
		n := target.place.node
		if _, hook := target.hookFor(s, payload); hook.IsValid() && n != nil && n.surface == on && on.takesInput(n) {
			c.StrokeRoundRect(n.visible(), n.theme.Radius, 2, n.theme.Accent)
		}
	}
	shift := s.pressedAt.To(s.at)
	if focused := on.focused(); s.byKeys && focused != nil {
		shift = own.rect.Center().To(focused.rect.Center()).Add(pixel.V(1, 1).Scaled(own.theme.inset()))
	}
	c.Save()
	c.Transform(pixel.IM.Moved(shift))
	c.Tint(render.White.Fade(0.8))
	own.draw(c)
	c.Restore()
}
