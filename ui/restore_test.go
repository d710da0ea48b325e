package ui_test

import (
	"path/filepath"
	"testing"

	"github.com/trellis/trellis/ect/prefab"
	"github.com/trellis/trellis/ui"
)

const savedQuiz = quiz + `
Crowd: Ear = {}
UI/A: Window = { layer = "popup", view = "view.toml", pauses = ["Crowd"] }
`

func TestASavedGameKeepsTheWindowsAtAnyTick(t *testing.T) {
	t.Parallel()
	script := []func(g *game){
		func(g *game) { g.show("A") },
		func(g *game) { g.ask("Two", "age"); g.Step(3) },
		func(g *game) { g.write("ten") },
		func(g *game) { g.Step(5); g.tap("Tab") },
		func(g *game) { g.tap("Enter") },
		func(g *game) { g.ask("One", "size"); g.Step(1) },
		func(g *game) { g.Step(20) },
		func(g *game) { g.tap("Escape"); g.Step(10) },
		func(g *game) { g.tap("Enter") },
		func(g *game) { g.show("A") },
	}
	play := func(g *game, steps []func(*game)) *game {
		for _, step := range steps {
			step(g)
		}
		return g
	}
	whole := play(start(t, savedQuiz), script)
	hash := whole.Hash()
	const story = "view built, view before, view show, view blur, Q asks age, Q ends age, Two got 7 true, Q asks size, " +
		"Q ends size, One got 0 false, view focus, view close, view before, view show"
	whole.want(story)

	for cut := range script {
		file := filepath.Join(t.TempDir(), "saved")
		before := play(start(t, savedQuiz, "--snapshot", file), script[:cut])
		told, frame := before.trace.lines, before.Picture()
		before.Close()

		after := start(t, savedQuiz, "--restore", file)
		after.want("")
		equal(t, "whether the restored frame is the same", string(after.Picture().Pix) == string(frame.Pix), true)
		after.trace.lines = told
		play(after, script[cut:]).want(story)
		equal(t, "the hash", after.Hash(), hash)
	}
}

func TestLoadingASlotFromAMenuBringsBackTheSavedWindows(t *testing.T) {
	t.Parallel()
	g := start(t, savedQuiz)
	g.ask("One", "age")
	g.Step(10)
	prefab.SaveGame(g.World(), "slot", func(err error) { equal(t, "the error", err, nil) })
	g.Step(1)
	g.tap("Escape")
	g.Step(10)
	g.show("A")

	equal(t, "the error", prefab.LoadGame(g.World(), "slot"), nil)
	g.Step(1)
	equal(t, "the stack", g.states(), "Hud blurred, Q focused")
	equal(t, "whether the crowd is paused", g.entity("Crowd").Paused(), false)
	equal(t, "the state", g.window("A").State, ui.StateHidden)
	g.forget()
	g.click("Seven")
	g.Step(10)
	g.want("Q ends age, One got 7 true")
}

func TestASavedGameKeepsThePlaceOfTheFocus(t *testing.T) {
	t.Parallel()
	file := filepath.Join(t.TempDir(), "saved")
	before := start(t, listPopup(), "--snapshot", file)
	before.tap("Down", "Down", "Down")
	before.entity("R2").Destroy()
	before.Step(1)
	before.wantFocusAt("R3/Sell")
	hash := before.Hash()
	before.Close()

	after := start(t, listPopup(), "--restore", file)
	equal(t, "the hash", after.Hash(), hash)
	after.wantFocusAt("R3/Sell")
}
