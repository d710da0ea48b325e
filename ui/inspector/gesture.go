package inspector

import (
	"math"
	"slices"
	"strings"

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
	mods               input.Mods
	panning            input.Key // the button that pans the view, while it is down
	pannedFrom         pixel.Vec
	panned             bool // the pointer has moved since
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
	moved := g.pointer.To(e.Position)
	g.pointer, g.mods = e.Position, e.Mods
	was := slices.Contains(g.taken, e.Key)
	switch {
	case e.Kind == input.Move && g.panning != 0:
		if g.panned {
			v.pan(moved)
		} else if g.pannedFrom.To(e.Position).Len() >= dragThreshold {
			g.panned = true
			v.pan(g.pannedFrom.To(e.Position))
		}
		return true
	case e.Kind == input.Move:
		g.dragging = g.dragging || g.down && g.pressedAt.To(e.Position).Len() >= dragThreshold
		v.dispatch(e)
		return g.down || !v.mouseToGame
	case e.Kind == input.Scroll:
		taken = !v.mouseIsGames()
		if taken && v.overScene() {
			v.scrollScene(e)
		} else if taken {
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
		switch e.Key {
		case g.panning:
			v.endPan()
		case input.MouseButtonLeft:
			v.release()
		default:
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

// overScene reports whether the pointer is over the game, with nothing of the inspector's between.
func (v *view) overScene() bool {
	return v.overGame() && v.menu == nil && !(v.lens.own && v.gesture.pointer.Y > v.area.Max.Y-viewBarHeight)
}

// scrollScene zooms at the pointer. Shift, or a wheel that goes sideways, pans.
func (v *view) scrollScene(e input.Event) {
	const notch = 40
	if e.Mods&input.Shift != 0 {
		v.pan(pixel.V(e.Delta.X+e.Delta.Y, 0).Scaled(notch))
		return
	}
	v.pan(pixel.V(e.Delta.X*notch, 0))
	v.zoomAt(v.gesture.pointer, math.Pow(zoomStep, e.Delta.Y))
}

// endPan takes a click of the right button, with no drag, for what it is.
func (v *view) endPan() {
	g := &v.gesture
	clicked := g.panning == input.MouseButtonRight && !g.panned && !g.down
	g.panning, g.panned = 0, false
	if clicked {
		v.rightClickScene()
	}
}

// mouseIsGames reports whether the mouse is the game's just now.
func (v *view) mouseIsGames() bool {
	return v.mouseToGame && v.overScene() && v.picking == nil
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
	if pans := e.Key != input.MouseButtonLeft || slices.Contains(g.taken, input.KeySpace); pans && v.overScene() && g.panning == 0 {
		v.leaveField()
		g.panning, g.pannedFrom = e.Key, e.Position
	} else if e.Key == input.MouseButtonRight && v.menu == nil && v.tree.hovered(v).Alive() {
		v.leaveField()
		if e := v.tree.hovered(v); !v.isSelected(e) {
			v.selectEntity(e)
		}
		v.openMenu(pixel.Rect{Min: g.pointer, Max: g.pointer}, v.entityMenu())
	} else if e.Key == input.MouseButtonRight && v.menu == nil && v.dock.files.hovered != "" {
		v.leaveField()
		v.dock.files.chosen = v.dock.files.hovered
		v.openAtPointer(v.chosenFileMenu())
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
	s := &v.scene
	s.begin, s.follow, s.boxing, s.readout = nil, nil, false, ""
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
	if !busy && v.scene.stamp != "" {
		v.scene.stamp, busy = "", true
	}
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
		if busy := v.cancel(); busy || !v.game.Editing {
			return busy
		}
		v.selectAll(nil)
	case act != nil && v.gesture.down:
	case act != nil:
		v.leaveField()
		v.menu = nil
		act()
	case v.menu != nil && v.menu.key(v, e.Key):
	case v.hasKeyboard():
		field := v.focusedField()
		v.dispatch(e)
		v.gesture.tabbed = v.gesture.tabbed || e.Key == input.KeyTab
		if field != nil && (e.Key == input.KeyEnter || e.Key == input.KeyKPEnter) {
			v.leaveField()
			if field == v.tree.searchField && strings.TrimSpace(v.tree.search) != "" {
				v.selectMatches()
			}
		}
	case v.menu != nil:
	case !v.mouseToGame && !v.gesture.down && v.sceneKey(e) != nil:
		v.sceneKey(e)()
	default:
		return v.tree.key(v, e.Key)
	}
	return true
}
