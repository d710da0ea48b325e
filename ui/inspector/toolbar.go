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
	bar.button("Select", "Select", ui.ButtonNormal, func() { v.playing = false }).selected(!v.playing).
		explain("The mouse selects and moves entities in the game. F8 switches.")
	bar.button("Play", "Play", ui.ButtonNormal, func() { v.playing = true }).selected(v.playing).
		explain("The mouse plays the game. F8 switches.")
	bar.child("Gap1", "gap").sized(10, 0)
	v.transport(bar)
	bar.child("Gap2", "gap").sized(6, 0)
	bar.iconButton("Undo", undoIcon(), ui.ButtonNormal, v.undo).sized(30, rowHeight).locked(v.editor.Latest() == "").
		explain("Undo (Ctrl-Z)  " + v.editor.Latest())
	bar.iconButton("Redo", undoIcon().mirrored(), ui.ButtonNormal, v.redo).sized(30, rowHeight).locked(v.editor.Next() == "").
		explain("Redo (Ctrl-Y)  " + v.editor.Next())
	style := ui.ButtonNormal
	if len(v.editor.Unsaved()) > 0 {
		style = ui.ButtonPrimary
	}
	bar.button("Save", "Save", style, v.save).explain("Write the edited files (Ctrl-S)")
}

func (v *view) transport(bar *element) {
	g, figure := v.game, pauseIcon()
	if g.Paused {
		figure = playIcon()
	}
	bar.iconButton("Back", stepIcon().mirrored(), ui.ButtonNormal, v.stepBack).sized(30, rowHeight).explain("Go back a moment (F6)")
	bar.iconButton("Pause", figure, ui.ButtonNormal, v.togglePause).sized(38, rowHeight).selected(g.Paused).explain("Pause, or play on (F5)")
	bar.iconButton("Step", stepIcon(), ui.ButtonNormal, v.step).sized(30, rowHeight).explain("Run one tick (F7)")
	bar.dropdown("Speed", short(g.Control.Speed())+"×", inkColor, v.speedMenu).sized(62, rowHeight).explain("The game's speed")
	bar.child("Gap3", "gap").sized(6, 0)

	oldest, shown := g.Past.Reach()
	hint := "Drag back through the last ten seconds, and play on from there"
	if err := g.Past.Refusal(); err != nil {
		hint = err.Error()
	}
	bar.slider("Rewind", -shown, -inspect.PastSeconds, 0, 0, func(x float64) { v.rewind(func() error { return g.Past.Seek(min(-x, oldest)) }) }).explain(hint)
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
		items = append(items, item{text: short(speed) + "×", current: speed == v.game.Control.Speed(), act: func() {
			if v.keepsTime() {
				v.game.Control.SetSpeed(speed)
				v.slowed = true
			}
		}})
	}
	return listMenu(items)
}

// keepsTime reports whether this machine decides when ticks run, and tells the user if not.
func (v *view) keepsTime() bool { return !v.game.SharesTime() || v.report(errOnline) }

func (v *view) togglePause() {
	if v.keepsTime() {
		v.game.Paused = !v.game.Paused
	}
}

func (v *view) step() {
	if v.keepsTime() {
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
		v.selected = e.ID() // It is local, and has been built again.
	}
}

func (v *view) undo() { v.travel("Undone: "+v.editor.Latest(), v.editor.Undo) }
func (v *view) redo() { v.travel("Redone: "+v.editor.Next(), v.editor.Redo) }

func (v *view) travel(news string, travel func() error) {
	if v.tree.stale = true; v.report(travel()) {
		v.tell(news)
	}
}

func (v *view) save() {
	saved, err := v.editor.Save()
	if v.tell("There is nothing to save"); len(saved) > 0 {
		v.tell("Saved " + strings.Join(saved, ", "))
		v.game.World.Log("inspector: saved " + strings.Join(saved, ", "))
	}
	v.report(err)
}
