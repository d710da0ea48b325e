package inspector

import (
	"errors"
	"fmt"
	"strings"

	"github.com/trellis/trellis/internal/tools/inspect"
	"github.com/trellis/trellis/ui"
)

var errOnline = errors.New("an online game keeps time with the other machines; it cannot be paused or slowed here")

func (v *view) toolbar(in *element) {
	bar := in.row("Toolbar", 4, 6).fill(barColor, 0)
	if v.game.Editing {
		v.fileControls(bar)
	} else {
		v.runControls(bar)
	}
	bar.child("Gap2", "gap").sized(6, 0)
	bar.iconButton("Undo", undoIcon(), ui.ButtonNormal, v.undo).sized(30, rowHeight).locked(v.editor.Latest() == "").
		withHint("Undo (Ctrl-Z)  " + v.editor.Latest())
	bar.iconButton("Redo", undoIcon().mirrored(), ui.ButtonNormal, v.redo).sized(30, rowHeight).locked(v.editor.Next() == "").
		withHint("Redo (Ctrl-Y)  " + v.editor.Next())
	style := ui.ButtonNormal
	if len(v.editor.Unsaved()) > 0 {
		style = ui.ButtonPrimary
	}
	bar.button("Save", "Save", style, v.save).withHint("Write the edited files (Ctrl-S)")
}

// runControls is the toolbar of a game that runs.
func (v *view) runControls(bar *element) {
	key := "F8"
	if v.game.Workshop != nil {
		key = "F4"
		bar.iconButton("Stop", stopIcon(), ui.ButtonDanger, v.stop).sized(38, rowHeight).withHint("Stop, and return to the scene as edited (F5, F8)")
	}
	bar.button("Select", "Select", ui.ButtonNormal, func() { v.mouseToGame = false }).selected(!v.mouseToGame).
		withHint("The mouse selects and moves entities in the game. " + key + " switches.")
	bar.button("Play", "Play", ui.ButtonNormal, func() { v.mouseToGame = true }).selected(v.mouseToGame).
		withHint("The mouse plays the game. " + key + " switches.")
	bar.child("Gap1", "gap").sized(10, 0)
	v.timeControls(bar)
}

func (v *view) timeControls(bar *element) {
	g, picture, key := v.game, pauseIcon(), "F5"
	if g.Workshop != nil {
		key = "F9"
	}
	if g.Paused {
		picture = playIcon()
	}
	bar.iconButton("Back", stepIcon().mirrored(), ui.ButtonNormal, v.stepBack).sized(30, rowHeight).withHint("Go back a moment (F6)")
	bar.iconButton("Pause", picture, ui.ButtonNormal, v.togglePause).sized(38, rowHeight).selected(g.Paused).withHint("Pause, or play on (" + key + ")")
	bar.iconButton("Step", stepIcon(), ui.ButtonNormal, v.step).sized(30, rowHeight).withHint("Run one tick (F7)")
	bar.dropdown("Speed", formatFloat(g.Control.Speed())+"×", textColor, v.speedMenu).sized(62, rowHeight).withHint("The game's speed")
	bar.child("Gap3", "gap").sized(6, 0)

	oldest, shown := g.Past.Reach()
	hint := "Drag back through the last ten seconds, and play on from there"
	if err := g.Past.Refusal(); err != nil {
		hint = err.Error()
	}
	bar.slider("Rewind", -shown, -inspect.PastSeconds, 0, 0, func(x float64) { v.rewind(func() error { return g.Past.Seek(min(-x, oldest)) }) }).withHint(hint)
	when, color := "now", mutedColor
	if shown > 0 {
		when, color = fmt.Sprintf("−%.2f s", shown), warnColor
	}
	bar.line("When", when, textSize, color).sized(52, rowHeight)
	bar.line("Tick", fmt.Sprintf("tick %d", g.World.Tick()), textSize, mutedColor).sized(70, rowHeight)
}

func (v *view) speedMenu() *menu {
	var items []item
	for _, speed := range []float64{0.05, 0.1, 0.25, 0.5, 1, 2, 4} {
		items = append(items, item{text: formatFloat(speed) + "×", current: speed == v.game.Control.Speed(), act: func() {
			if v.controlsTime() {
				v.game.Control.SetSpeed(speed)
				v.speedChanged = true
			}
		}})
	}
	return listMenu(items)
}

// controlsTime reports whether this machine decides when ticks run, and tells the user if not.
func (v *view) controlsTime() bool { return !v.game.SharesTime() || v.report(errOnline) }

func (v *view) togglePause() {
	if v.controlsTime() {
		v.game.Paused = !v.game.Paused
	}
}

func (v *view) step() {
	if v.controlsTime() {
		v.game.Paused = true
		v.game.Steps++
	}
}

func (v *view) stepBack() { v.rewind(v.game.Past.Back) }

func (v *view) rewind(seek func() error) {
	selection := v.selection().Path()
	if !v.report(seek()) {
		return
	}
	v.game.Paused, v.tree.stale = true, true
	if e, ok := v.game.World.Root().Find(selection); ok && selection != "" && !v.selection().Alive() {
		v.selectEntity(e) // It is local, and has been built again.
	}
}

func (v *view) undo() { v.applyHistory("Undone: "+v.editor.Latest(), v.editor.Undo) }
func (v *view) redo() { v.applyHistory("Redone: "+v.editor.Next(), v.editor.Redo) }

func (v *view) applyHistory(news string, travel func() error) {
	v.tree.stale = true
	if v.report(travel()) {
		v.notify(news)
	}
}

func (v *view) save() {
	saved, err := v.editor.Save()
	v.notify("There is nothing to save")
	if len(saved) > 0 {
		v.notify("Saved " + strings.Join(saved, ", "))
		v.game.World.Log("inspector: saved " + strings.Join(saved, ", "))
	}
	v.report(err)
}
