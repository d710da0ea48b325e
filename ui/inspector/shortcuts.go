package inspector

import (
	"cmp"
	"slices"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/internal/engine"
)

// shortcut returns what a key does wherever the keyboard is, or nil.
func (v *view) shortcut(e input.Event) func() {
	if act := v.workshopShortcut(e); act != nil {
		return act
	}
	switch k := e.Key; {
	case k == input.KeyF5:
		return v.togglePause
	case k == input.KeyF6:
		return v.stepBack
	case k == input.KeyF7:
		return v.step
	case k == input.KeyF8:
		return v.toggleMouse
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

func (v *view) toggleMouse() { v.mouseToGame = !v.mouseToGame && !v.game.Editing }

// workshopShortcut is shortcut for the keys that --edit adds or changes.
func (v *view) workshopShortcut(e input.Event) func() {
	editing, nothing := v.game.Editing, func() {}
	switch k := e.Key; {
	case v.game.Workshop == nil:
	case k == input.KeyF5 && e.Kind == input.Repeat:
		return nothing
	case k == input.KeyF5 && editing && e.Mods&input.Shift != 0:
		return func() { v.play(v.game.PlayMain) }
	case k == input.KeyF5, k == input.KeyF8 && !editing:
		return v.togglePlay
	case editing && (k == input.KeyF7 || k == input.KeyF9):
		return nothing
	case k == input.KeyF9:
		return v.togglePause
	case k == input.KeyF4:
		return v.toggleMouse
	case !editing:
	case e.Shortcut(input.KeyO):
		return func() { v.openMenu(v.belowToolbar(), v.fileMenu()) }
	case e.Shortcut(input.KeyN):
		return func() { v.openMenu(v.belowToolbar(), v.newFileMenu()) }
	case e.Shortcut(input.KeyR):
		return v.stop
	case e.Shortcut(input.KeyE):
		return v.enterPrefab
	}
	return nil
}

// sceneKey returns what a key does while no field or menu has the keyboard and the mouse is the inspector's, or nil.
func (v *view) sceneKey(e input.Event) func() {
	selected := v.selection().Alive()
	switch {
	case e.Key == input.KeyDelete && selected && e.Kind == input.Press:
		return v.deleteSelection
	case arrowWay(e.Key) != pixel.ZV && e.Mods&(input.Control|input.Super) != 0 && selected:
		return func() { v.nudge(e) }
	case e.Shortcut(input.KeyL) && selected:
		return func() { v.toggleLock(v.selectedEntities()...) }
	case e.Shortcut(input.KeyH) && selected:
		return func() { v.toggleHidden(v.selectedEntities()...) }
	case !v.game.Editing:
	case e.Shortcut(input.KeyA):
		return func() { v.selectAll(v.entitiesIn(everywhere())) }
	case e.Key == input.KeyLeft && e.Mods == input.Alt:
		return v.goBack
	case e.Mods&^input.Shift == 0:
		return v.plainKey(cmp.Or(e.Letter, e.Key), e.Mods == input.Shift)
	}
	return nil
}

// plainKey is sceneKey for the keys that would otherwise play the game.
func (v *view) plainKey(k input.Key, shift bool) func() {
	const panStep = 48
	if i := slices.Index([]input.Key{selectTool: input.KeyQ, moveTool: input.KeyW, turnTool: input.KeyE, scaleTool: input.KeyS}, k); i >= 0 {
		return func() { v.useTool(tool(i)) }
	}
	switch _, overTree := v.tree.at(v); {
	case k == input.KeyF:
		return v.frameSelection
	case k == input.KeyHome:
		return v.frameScene
	case k == input.KeyG && shift:
		return v.toggleSnap
	case k == input.KeyG:
		return func() { v.shows.grid = !v.shows.grid }
	case k == input.KeyEqual || k == input.KeyKPAdd:
		return func() { v.zoomTo(v.lens.zoom * zoomStep) }
	case k == input.KeyMinus || k == input.KeyKPSubtract:
		return func() { v.zoomTo(v.lens.zoom / zoomStep) }
	case k == input.Key1:
		return func() { v.zoomTo(1) }
	case k == input.KeySpace: // While it is down, the left button pans.
		return func() {}
	case arrowWay(k) != pixel.ZV && !overTree:
		return func() { v.pan(arrowWay(k).Scaled(-panStep)) }
	}
	return nil
}

// selectMatches selects all that the search finds.
func (v *view) selectMatches() {
	t := &v.tree
	t.stale = true
	t.refresh(v.game.World)
	matches := make([]engine.Entity, len(t.rows))
	for i, r := range t.rows {
		matches[i] = r.entity
	}
	v.selectAll(matches)
	v.mouseToGame = v.mouseToGame && len(matches) == 0
}

// mainKeys lists the keys that a newcomer needs, with what they do.
func (v *view) mainKeys() [][2]string {
	common := [][2]string{{"Ctrl-F", "search"}, {"Ctrl-D, Delete", "duplicate, delete"}, {"Ctrl-Z, Ctrl-Y", "undo, redo"}, {"Ctrl-S", "save to the files"}}
	switch {
	case v.game.Editing:
		return slices.Concat([][2]string{
			{"F5", "play, and stop"}, {"Wheel", "zoom; its button pans"}, {"F", "frame the selection"}, {"Shift, Ctrl", "add to the selection"},
			{"Q, W, E, S", "select, move, turn, scale"}, {"Ctrl-arrow", "nudge"}, {"G, Shift-G", "show the grid, snap"}, {"Ctrl-L, Ctrl-H", "lock, hide"},
			{"Ctrl-O, Ctrl-N", "open a file, make one"}, {"Ctrl-E, Alt-Left", "into a prefab, and back"},
		}, common)
	case v.game.Workshop != nil:
		return slices.Concat([][2]string{{"F5", "stop"}, {"F9", "pause, or play on"}, {"F6, F7", "go back, step a tick"}, {"F4", "take the mouse, or give it"}}, common)
	}
	return slices.Concat([][2]string{{"F5", "pause, or play on"}, {"F6, F7", "go back, step a tick"}, {"F8", "give the mouse to the game"}},
		common, [][2]string{{"F12", "close the inspector"}})
}
