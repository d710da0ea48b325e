package inspector

import (
	"slices"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/ui"
)

// dragThreshold is how far the pointer must go for a press to be a drag, and not a click.
const dragThreshold = 4

// hands is what the user is in the middle of.
type hands struct {
	pointer, pressed pixel.Vec
	down, dragging   bool // the left button went down on the inspector; and has since moved
	taken            []input.Key
	typing           *ui.TextFieldSystem // that had the keyboard before the press
	tabbed           bool                // Tab has taken the keyboard from a text field to another control
	discarding       bool                // Escape is leaving a text field
	// finish, if set, is called when the left button comes up, and abandon in its place at Escape.
	finish, abandon func()
	carried         string  // the name of what is being dragged to somewhere
	adding          bool    // that is a prefab, which goes into a row and never before one
	scrubbed        float64 // the number that is being dragged, as it was at the press
}

// Event implements inspect.View. A release or a repeat is taken if its press was.
func (v *view) Event(e input.Event) (taken bool) {
	h := &v.hands
	e.Position = v.viewport.Matrix().Unproject(e.Position)
	h.pointer = e.Position
	was := slices.Contains(h.taken, e.Key)
	switch {
	case e.Kind == input.Move:
		h.dragging = h.dragging || h.down && h.pressed.To(e.Position).Len() >= dragThreshold
		v.dispatch(e)
		return h.down || !v.playing
	case e.Kind == input.Scroll:
		if taken = !v.inPlay(); taken {
			v.dispatch(e)
		}
	case e.Kind == input.Text:
		if taken = v.hasKeyboard(); taken {
			v.dispatch(e)
		}
	case e.Kind == input.Press && !e.Key.IsGamepad():
		if e.Key.IsMouse() {
			taken = v.press(e)
		} else {
			taken = v.key(e)
		}
		if taken {
			h.taken = append(h.taken, e.Key)
		}
	case e.Kind == input.Repeat && was:
		v.key(e)
		taken = true
	case e.Kind == input.Release && was:
		h.taken, taken = slices.DeleteFunc(h.taken, func(k input.Key) bool { return k == e.Key }), true
		if v.dispatch(e); e.Key == input.MouseButtonLeft {
			v.release()
		}
	}
	if taken {
		v.rebuild()
	}
	return taken
}

func (v *view) dispatch(e input.Event) {
	v.stage.Dispatch(e)
	v.world.Settle()
}

func (v *view) overGame() bool { return v.area.Contains(v.hands.pointer) }

// inPlay reports whether the mouse is the game's just now.
func (v *view) inPlay() bool { return v.playing && v.overGame() && v.menu == nil && v.picking == nil }

func (v *view) hasKeyboard() bool { return v.hands.tabbed || v.focusedField() != nil }

func (v *view) press(e input.Event) (taken bool) {
	h := &v.hands
	if v.picking == nil {
		v.notice = notice{}
	}
	if h.tabbed = false; v.inPlay() {
		v.leaveField()
		return false
	}
	if e.Key == input.MouseButtonRight && v.menu == nil && v.tree.hovered(v).Alive() {
		v.leaveField()
		v.selectEntity(v.tree.hovered(v))
		v.openMenu(pixel.Rect{Min: h.pointer, Max: h.pointer}, v.entityMenu())
	} else if e.Key == input.MouseButtonLeft {
		h.down, h.dragging, h.pressed, h.typing = true, false, e.Position, v.focusedField()
		v.dispatch(e)
	}
	return true
}

func (v *view) release() {
	h := &v.hands
	if f := v.focusedField(); f != nil && f != h.typing && !h.dragging {
		f.Focus() // The first click selects all, so that typing replaces it.
	}
	finish := h.finish
	v.letGo()
	if finish != nil {
		finish()
	}
}

func (v *view) letGo() {
	h := &v.hands
	h.down, h.dragging, h.finish, h.abandon, v.game.Held = false, false, nil, nil, false
	h.carried, h.adding = "", false
}

// leaveField takes the keyboard from the widgets, which enters what has been typed.
func (v *view) leaveField() {
	if v.hasKeyboard() {
		v.hands.tabbed = false
		v.dispatch(input.Event{Kind: input.Press, Key: input.KeyEscape})
		v.dispatch(input.Event{Kind: input.Release, Key: input.KeyEscape})
	}
}

// cancel ends whatever is under way without making its edit, and reports whether anything was.
func (v *view) cancel() bool {
	h := &v.hands
	busy := h.down || v.menu != nil || v.picking != nil || v.hasKeyboard()
	if h.abandon != nil {
		h.abandon()
	}
	v.letGo()
	v.editor.EndPreview()
	h.discarding = true
	v.leaveField()
	h.discarding, v.menu, v.picking, v.notice = false, nil, nil, notice{}
	return busy
}

// key reports whether the inspector has a use for a key. The rest play the game.
func (v *view) key(e input.Event) bool {
	command := e.Mods&(input.Control|input.Super) != 0 && e.Mods&input.Alt == 0
	switch act := v.shortcut(e, command); {
	case e.Key == input.KeyEscape:
		return v.cancel()
	case act != nil && v.hands.down:
	case act != nil:
		v.leaveField()
		v.menu = nil
		act()
	case v.menu != nil && v.menu.key(v, e.Key):
	case v.hasKeyboard():
		typing := v.focusedField() != nil
		v.dispatch(e)
		v.hands.tabbed = v.hands.tabbed || e.Key == input.KeyTab
		if typing && (e.Key == input.KeyEnter || e.Key == input.KeyKPEnter) {
			v.leaveField()
		}
	case v.menu != nil:
	case e.Key == input.KeyDelete && v.selection().Alive() && !v.playing && e.Kind == input.Press:
		v.deleteSelection()
	default:
		return v.tree.key(v, e.Key)
	}
	return true
}

func (v *view) shortcut(e input.Event, command bool) func() {
	switch k := e.Key; {
	case k == input.KeyF5:
		return v.togglePause
	case k == input.KeyF6:
		return v.stepBack
	case k == input.KeyF7:
		return v.step
	case k == input.KeyF8:
		return func() { v.playing = !v.playing }
	case k == input.KeyF2:
		return func() { v.details.naming = true }
	case !command:
	case k == input.KeyS:
		return v.save
	case k == input.KeyY, k == input.KeyZ && e.Mods&input.Shift != 0:
		return v.redo
	case k == input.KeyZ:
		return v.undo
	case k == input.KeyD:
		return v.duplicateSelection
	case k == input.KeyF:
		return func() { v.tree.searching = true }
	}
	return nil
}
