package ui

import (
	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/ect"
)

// ControlHandler is a system that gets the input of the control on its entity, before that control does. Beside a
// [CustomControl] it makes a control of your own, and beside a [Button] or any other it changes what that one does.
// OnControlEvent is not called while the control is locked.
type ControlHandler interface {
	ect.AnySystem
	OnControlEvent(e *ControlEvent)
}

// ControlEvent is input for one control. Its Kind is one of these:
//
//	Press, Move, Release  of the left button, if it went down on the control, wherever the pointer is by then
//	Scroll                the wheel, while the pointer is over the control
//	Press, Repeat, Text   of the keyboard and gamepads, while the control has the focus
//	Paste, Copy, Cut      of the clipboard, likewise
//	Focus                 keys or a call of Focus have moved the focus to it; a click sends the Press instead
//	Blur                  the player or a call of Focus has moved the focus away
//
// Setting Handled keeps the event from the control. A key or the wheel then neither moves the focus, scrolls, nor reaches
// the game.
type ControlEvent struct {
	input.Event
	// Intent is what the key means in a menu, on any device. A held key repeats every intent but activate and cancel.
	Intent Intent
}

// Intent is what a key of the keyboard or a gamepad asks of the UI.
type Intent uint8

// The intents. A key that is pressed with Control, Alt or Super has none.
const (
	IntentNone     Intent = iota
	IntentActivate        // Enter, Space, or a gamepad's A
	IntentCancel          // Escape, or B
	IntentNext            // Tab
	IntentLeft            // this and the next three: an arrow, the d-pad or the left stick
	IntentRight
	IntentUp
	IntentDown
	IntentPageUp // this and the next: the key, or the right stick
	IntentPageDown
)

func intentOf(k input.Key) Intent {
	switch k {
	case input.KeyEnter, input.KeyKPEnter, input.KeySpace, input.ButtonA:
		return IntentActivate
	case input.KeyEscape, input.ButtonB:
		return IntentCancel
	case input.KeyTab:
		return IntentNext
	case input.KeyLeft, input.ButtonDpadLeft, input.AxisLeftXMinus:
		return IntentLeft
	case input.KeyRight, input.ButtonDpadRight, input.AxisLeftXPlus:
		return IntentRight
	case input.KeyUp, input.ButtonDpadUp, input.AxisLeftYPlus:
		return IntentUp
	case input.KeyDown, input.ButtonDpadDown, input.AxisLeftYMinus:
		return IntentDown
	case input.KeyPageUp, input.AxisRightYPlus:
		return IntentPageUp
	case input.KeyPageDown, input.AxisRightYMinus:
		return IntentPageDown
	default:
		return IntentNone
	}
}

// send gives an event to the handlers beside a control and then to the control, and reports whether one of them used it.
// It runs the game's code, so no node from before the call is good after it.
func send(to control, event input.Event, intent Intent) (handled bool) {
	e := &ControlEvent{Event: event, Intent: intent}
	for _, handler := range handlersOf(to) {
		if !ect.IsRunning(handler) {
			continue
		}
		ect.Call(handler, func() { handler.OnControlEvent(e) })
		if e.Handled {
			return true
		}
		*e = ControlEvent{Event: event, Intent: intent}
		to.layoutInfo().cache.layOut() // The handler may have changed any of the UI.
	}
	n := to.layoutInfo().node
	return ect.IsRunning(to) && n != nil && to.handle(n, e)
}

func handlersOf(c control) (handlers []ControlHandler) {
	for system := range c.Entity().Systems() {
		if handler, ok := system.(ControlHandler); ok {
			handlers = append(handlers, handler)
		}
	}
	return handlers
}

// isDrag reports whether e is the left button's press or release, or a move between them.
func (e *ControlEvent) isDrag() bool { return e.Kind == input.Move || e.Key == input.MouseButtonLeft }

// activates reports whether e is a key that works a control, or the end of a click on n.
func (e *ControlEvent) activates(n *node) bool {
	return e.Intent == IntentActivate || e.Released(input.MouseButtonLeft) && n.contains(e.Position)
}

// isShortcut reports whether Control or Super is down. Control with Alt is AltGr, which types.
func (e *ControlEvent) isShortcut() bool {
	return e.Mods&(input.Control|input.Super) != 0 && e.Mods&input.Alt == 0
}

// isTyping reports whether e is text, or a key that is pressed in order to type.
func (e *ControlEvent) isTyping() bool {
	return e.Kind == input.Text || !e.isShortcut() && (isPrintable(e.Key) || e.Key == input.KeyLeftShift || e.Key == input.KeyRightShift)
}

func isPrintable(k input.Key) bool {
	return input.KeySpace <= k && k <= input.KeyWorld2 || input.KeyKP0 <= k && k <= input.KeyKPEqual && k != input.KeyKPEnter
}
