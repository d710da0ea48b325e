package inspector

import (
	"slices"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/ui"
)

// dragThreshold is how far the pointer must go for a press to be a drag, and not a click.
const dragThreshold = 4

// gesture is the state of the click, drag or typing that is under way.
type gesture struct {
	pointer, pressedAt pixel.Vec
	down, dragging     bool // the left button went down on the inspector; and has since moved
	taken              []input.Key
	fieldBeforePress   *ui.TextFieldSystem // that had the keyboard before the press
	tabbed             bool                // Tab has taken the keyboard from a text field to another control
	discarding         bool                // Escape is leaving a text field
	// onRelease, if set, is called when the left button comes up, and onCancel in its place at Escape.
	onRelease, onCancel func()
	dragLabel           string  // the name of what is being dragged to somewhere
	draggingPrefab      bool    // that is a prefab, which goes into a row and never before one
	startValue          float64 // the number that is being dragged, as it was at the press
}

// Event implements inspect.View. A release or a repeat is taken if its press was.
func (v *view) Event(e input.Event) (taken bool) {
	g := &v.gesture
	e.Position = v.viewport.Matrix().Unproject(e.Position)
	g.pointer = e.Position
	was := slices.Contains(g.taken, e.Key)
	switch {
	case e.Kind == input.Move:
		g.dragging = g.dragging || g.down && g.pressedAt.To(e.Position).Len() >= dragThreshold
		v.dispatch(e)
		return g.down || !v.mouseToGame
	case e.Kind == input.Scroll:
		taken = !v.mouseIsGames()
		if taken {
			v.dispatch(e)
		}
	case e.Kind == input.Text || e.IsClipboard():
		taken = v.hasKeyboard()
		if taken {
			v.dispatch(e)
		} else if e.IsClipboard() && !g.down {
			taken = v.clipboardEvent(e)
		}
	case e.Kind == input.Press && !e.Key.IsGamepad():
		if e.Key.IsMouse() {
			taken = v.press(e)
		} else {
			taken = v.key(e)
		}
		if taken {
			g.taken = append(g.taken, e.Key)
		}
	case e.Kind == input.Repeat && was:
		v.key(e)
		taken = true
	case e.Kind == input.Release && was:
		g.taken, taken = slices.DeleteFunc(g.taken, func(k input.Key) bool { return k == e.Key }), true
		v.dispatch(e)
		if e.Key == input.MouseButtonLeft {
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

func (v *view) overGame() bool { return v.area.Contains(v.gesture.pointer) }

// mouseIsGames reports whether the mouse is the game's just now.
func (v *view) mouseIsGames() bool {
	return v.mouseToGame && v.overGame() && v.menu == nil && v.picking == nil
}

func (v *view) hasKeyboard() bool { return v.gesture.tabbed || v.focusedField() != nil }

func (v *view) press(e input.Event) (taken bool) {
	g := &v.gesture
	if v.picking == nil {
		v.notice = notice{}
	}
	g.tabbed = false
	if v.mouseIsGames() {
		v.leaveField()
		return false
	}
	if e.Key == input.MouseButtonRight && v.menu == nil && v.tree.hovered(v).Alive() {
		v.leaveField()
		if e := v.tree.hovered(v); !v.isSelected(e) {
			v.selectEntity(e)
		}
		v.openMenu(pixel.Rect{Min: g.pointer, Max: g.pointer}, v.entityMenu())
	} else if e.Key == input.MouseButtonLeft {
		g.down, g.dragging, g.pressedAt, g.fieldBeforePress = true, false, e.Position, v.focusedField()
		v.dispatch(e)
	}
	return true
}

func (v *view) release() {
	g := &v.gesture
	if f := v.focusedField(); f != nil && f != g.fieldBeforePress && !g.dragging {
		f.Focus() // The first click selects all, so that typing replaces it.
	}
	finish := g.onRelease
	v.endGesture()
	if finish != nil {
		finish()
	}
}

func (v *view) endGesture() {
	g := &v.gesture
	g.down, g.dragging, g.onRelease, g.onCancel, v.game.Held = false, false, nil, nil, false
	g.dragLabel, g.draggingPrefab = "", false
}

// leaveField takes the keyboard from the widgets, which enters what has been typed.
func (v *view) leaveField() {
	if v.hasKeyboard() {
		v.gesture.tabbed = false
		v.dispatch(input.Event{Kind: input.Press, Key: input.KeyEscape})
		v.dispatch(input.Event{Kind: input.Release, Key: input.KeyEscape})
	}
}

// cancel ends whatever is under way without making its edit, and reports whether anything was.
func (v *view) cancel() bool {
	g := &v.gesture
	busy := g.down || v.menu != nil || v.picking != nil || v.hasKeyboard()
	if g.onCancel != nil {
		g.onCancel()
	}
	v.endGesture()
	v.editor.EndPreview()
	g.discarding = true
	v.leaveField()
	g.discarding, v.menu, v.picking, v.notice = false, nil, nil, notice{}
	return busy
}

// key reports whether the inspector has a use for a key. The rest play the game.
func (v *view) key(e input.Event) bool {
	switch act := v.shortcut(e); {
	case e.Key == input.KeyEscape:
		return v.cancel()
	case act != nil && v.gesture.down:
	case act != nil:
		v.leaveField()
		v.menu = nil
		act()
	case v.menu != nil && v.menu.key(v, e.Key):
	case v.hasKeyboard():
		typing := v.focusedField() != nil
		v.dispatch(e)
		v.gesture.tabbed = v.gesture.tabbed || e.Key == input.KeyTab
		if typing && (e.Key == input.KeyEnter || e.Key == input.KeyKPEnter) {
			v.leaveField()
		}
	case v.menu != nil:
	case e.Key == input.KeyDelete && v.selection().Alive() && !v.mouseToGame && e.Kind == input.Press:
		v.deleteSelection()
	default:
		return v.tree.key(v, e.Key)
	}
	return true
}

func (v *view) shortcut(e input.Event) func() {
	switch k := e.Key; {
	case k == input.KeyF5:
		return v.togglePause
	case k == input.KeyF6:
		return v.stepBack
	case k == input.KeyF7:
		return v.step
	case k == input.KeyF8:
		return func() { v.mouseToGame = !v.mouseToGame }
	case k == input.KeyF2:
		return func() { v.details.focusName = true }
	case e.Shortcut(input.KeyS):
		return v.save
	case e.Shortcut(input.KeyY), e.Shortcut(input.KeyZ) && e.Mods&input.Shift != 0:
		return v.redo
	case e.Shortcut(input.KeyZ):
		return v.undo
	case e.Shortcut(input.KeyD):
		return v.duplicateSelection
	case e.Shortcut(input.KeyF):
		return func() { v.tree.focusSearch = true }
	}
	return v.prefabShortcut(e)
}
