package ui_test

import (
	"testing"

	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/scenerefs"
	"github.com/trellis/trellis/ui"
)

// Question takes a string and answers with a number.
type Question struct{}

func (Question) System() QuestionSystem { return QuestionSystem{} }

type QuestionSystem struct {
	traced[Question]
	ui.Controller[string, int]
}

func (s *QuestionSystem) OnBeforeViewShow() { s.note("asks %s", s.Input()) }
func (s *QuestionSystem) OnViewClose()      { s.note("ends %s", s.Input()) }

// Notice takes no input.
type Notice struct{}

func (Notice) System() NoticeSystem { return NoticeSystem{} }

type NoticeSystem struct {
	ect.System[Notice]
	ui.Controller[struct{}, struct{}]
}

// asking is embedded in the systems that put questions.
type asking[C any] struct {
	traced[C]
	Question scenerefs.Ref[*QuestionSystem]
}

func (s *asking[C]) await(self ect.AnySystem) {
	s.Question.Get().Await(self, func(n int, finished bool) { s.note("got %d %v", n, finished) })
}

type Asker struct{}

func (Asker) System() AskerSystem { return AskerSystem{} }

type AskerSystem struct{ asking[Asker] }

func (s *AskerSystem) OnStart() { s.await(s) }

// FocusedAsker is stopped by the very popup that it shows.
type FocusedAsker struct{}

func (FocusedAsker) System() FocusedAskerSystem { return FocusedAskerSystem{} }

type FocusedAskerSystem struct {
	asking[FocusedAsker]
	ui.WhileFocused
}

func (s *FocusedAskerSystem) OnStart() { s.await(s) }

const quiz = `
One: Asker.question = "/UI/Q"
Two: Asker.question = "/UI/Q"
UI: WindowStack = {}
UI/Hud: Window.layer = "persistent"; FocusedAsker.question = "/UI/Q"
UI/Q: Window = { layer = "popup", transition = "100ms" }; Question = {}
UI/Q/Name: TextField = {}
UI/Q/Seven: Button.text = "7"
UI/Q/Seven:Button.Clicked -> UI/Q:Question.Finish: arg = 7
`

func (g *game) ask(from, input string) bool {
	return get[*QuestionSystem](g, "Q").Ask(get[ect.AnySystem](g, from), input)
}

func TestAResultGoesToWhoeverAsked(t *testing.T) {
	t.Parallel()
	g := start(t, quiz)
	q := get[*QuestionSystem](g, "Q")
	var results []int
	q.Finished.Subscribe(nil, func(n int) { results = append(results, n) })

	equal(t, "Ask", g.ask("Two", "age"), true)
	equal(t, "a second Ask", g.ask("One", "size"), false)
	g.Step(10)
	g.click("Seven")
	q.Finish(8)
	g.Step(10)
	g.want("Q asks age, Q ends age, Two got 7 true")

	g.ask("One", "size")
	g.Step(10)
	g.tap("Escape")
	g.Step(10)
	g.want("Q asks size, Q ends size, One got 0 false")

	q.Show("nobody")
	g.Step(10)
	q.Finish(9)
	g.Step(10)
	g.want("Q asks nobody, Q ends nobody")
	if len(results) != 2 || results[0] != 7 || results[1] != 9 {
		t.Errorf("Finished gave %v, want 7 and 9", results)
	}
}

func TestAnAskDuringTheHideAnimationKeepsBothApart(t *testing.T) {
	t.Parallel()
	g := start(t, quiz)
	g.ask("One", "first")
	g.Step(10)
	g.click("Seven")
	g.ask("Two", "second")
	g.Step(20)
	g.want("Q asks first, Q ends first, One got 7 true, Q asks second")

	g.close("Q")
	g.ask("One", "third")
	g.close("Q")
	g.Step(20)
	g.want("One got 0 false, Q ends second, Two got 0 false")
}

func TestAnAskerThatWasStoppedGetsItsAnswerWhenItRunsAgain(t *testing.T) {
	t.Parallel()
	g := start(t, quiz)
	hud := get[*FocusedAskerSystem](g, "Hud")
	for range 2 {
		get[*QuestionSystem](g, "Q").Ask(hud, "age")
		g.Step(10)
		equal(t, "whether the asker runs", ect.IsRunning(hud), false)
		g.click("Seven")
		g.Step(10)
		g.want("Q asks age, Q ends age, Hud got 7 true")
	}
}

func TestAnAskerHearsThatTheWindowWasDisabled(t *testing.T) {
	t.Parallel()
	g := start(t, quiz)
	g.ask("One", "age")
	g.Step(10)
	g.entity("Q").SetEnabled(false)
	g.Step(1)
	g.want("Q asks age, Q ends age, One got 0 false")
}

func TestAWindowThatTakesInputRefusesABareShow(t *testing.T) {
	t.Parallel()
	const opener = quiz + "Open: Button = {}\nOpen:Button.Clicked -> UI/Q:"
	wantFault(t, opener+"Window.Show", "the window's controller, Question, must be shown with a string; connect to its Show")
	wantFault(t, opener+"Window.Toggle", "must be shown with a string")
	wantFault(t, opener+"Question.Show", "string")
	wantFault(t, opener+"Question.Show: arg = 3", "string")

	g := start(t, opener+`Question.Show: arg = "age"`)
	equal(t, "Window.Show()", g.window("Q").Show(), false)
	g.wantLog("/UI/Q: Window.Show: the window's controller, Question, must be shown with a string")
	g.click("Open")
	g.want("Q asks age")
}

func TestAWindowThatTakesInputCannotShowItself(t *testing.T) {
	t.Parallel()
	g := start(t, `
		UI: WindowStack = {}
		UI/Q: Window = { layer = "popup", hotkeys = ["Q"] }; Question = {}`)
	g.tap("Q")
	g.want("")
	g.wantLog("must be shown with a string")
}

func TestAPersistentWindowThatTakesInputWaitsForItAndKeepsIt(t *testing.T) {
	t.Parallel()
	g := start(t, "UI: WindowStack = {}\nUI/Q: Window.layer = 'persistent'; Question = {}")
	g.wantLog("/UI/Q: the window's controller, Question, must be shown with a string, so the window cannot show at the start")
	get[*QuestionSystem](g, "Q").Show("age")
	for _, enabled := range []bool{true, false, true} {
		g.entity("UI").SetEnabled(enabled)
		g.Step(1)
	}
	g.want("Q asks age, Q ends age, Q asks age")
}

func TestAControllerWithNoInputTakesABareShow(t *testing.T) {
	t.Parallel()
	g := start(t, `
		Open: Button = {}
		UI: WindowStack = {}
		UI/N: Window.layer = "popup"; Notice = {}
		Open:Button.Clicked -> UI/N:Window.Show`)
	g.click("Open")
	equal(t, "the stack", g.states(), "N focused")
}

func TestAViewBelongsToOneController(t *testing.T) {
	t.Parallel()
	g := start(t, "UI: WindowStack = {}\nUI/N: Window.layer = 'popup'; Notice = {}; Question = {}")
	g.wantLog("/UI/N: a view belongs to one controller, but Notice and Question both embed ui.Controller")
}

// Radar runs only while its window has focus.
type Radar struct{}

func (Radar) System() RadarSystem { return RadarSystem{} }

type RadarSystem struct {
	traced[Radar]
	ui.WhileFocused
}

func (s *RadarSystem) OnStart()         { s.note("start") }
func (s *RadarSystem) OnUpdate(float64) { s.note("update") }
func (s *RadarSystem) OnStop()          { s.note("stop") }

func TestWhileFocused(t *testing.T) {
	t.Parallel()
	g := start(t, `
		UI: WindowStack = {}
		UI/Map: Window.layer = "persistent"; Radar = {}
		UI/A: Window.layer = "popup"
		UI/A/Inside: Radar = {}`)
	g.Step(1)
	g.want("Map start, Map update")
	g.show("A")
	g.want("Map stop, Inside start, Inside update")
	g.close("A")
	g.want("Inside stop, Map start, Map update")
}
