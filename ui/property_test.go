package ui_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ui"
)

var closable = []string{"Shop", "Bag", "A", "B", "C", "Wait", "Fade"}

// randomStack gives each window a random transition, a field, and buttons that close it and show another.
func randomStack(r *rand.Rand) string {
	lines := "Game: Ear = {}\nWorld\nUI: WindowStack = {}"
	layers := strings.Fields("fullscreen fullscreen popup popup popup overlay overlay persistent persistent")
	for i, name := range slices.Concat(closable, []string{"Hud", "Map"}) {
		pauses := "['World']"
		if layers[i] == "persistent" {
			pauses = "[]"
		}
		lines += strings.ReplaceAll(fmt.Sprintf(`
			@: Window = { layer = %q, transition = "%dms", pauses = %s }; Spy = {}
			@/Close: Button = {}; CloseButton = {}
			@/Open: Button = {}
			@/Field: TextField = {}
			@/Open:Button.Clicked -> UI/%s:Window.Show`, layers[i], r.IntN(3)*40, pauses, closable[r.IntN(len(closable))]), "@", "UI/"+name)
	}
	return lines
}

// life is all that a window may hear. A showing that is cut short has no Shown and no Closed.
var life = regexp.MustCompile(`^(built (before (show Shown (blur focus )*(blur )?close Closed |close ))*)?$`)

func TestRandomUseNeverSticks(t *testing.T) {
	t.Parallel()
	for seed := range uint64(16) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			r := rand.New(rand.NewPCG(seed, 1))
			g := start(t, randomStack(r))
			g.Step(10)
			g.forget()
			g.traceActions()
			meddle := seed%2 == 1
			toggleAnother := func(struct{}) {
				if meddle && r.IntN(4) == 0 {
					g.window(closable[r.IntN(len(closable))]).Toggle()
				}
			}
			for _, name := range closable {
				g.window(name).Shown.Subscribe(nil, toggleAnother)
				g.window(name).Closed.Subscribe(nil, toggleAnother)
			}
			for step := 0; step < 250 && !t.Failed(); step++ {
				g.actAtRandom(r)
				g.Step(r.IntN(3))
				g.checkKeyboard()
			}
			meddle = false
			g.Step(30)
			g.checkAtRest()
			g.escapeFromAll()
			g.checkTraces()

			g.forget()
			g.clickAt(outside)
			g.want(heardClick)
			equal(t, "whether the world is paused", g.entity("World").Paused(), false)
			equal(t, "the log", g.Log(), "")
		})
	}
}

func (g *game) actAtRandom(r *rand.Rand) {
	w := g.window(closable[r.IntN(len(closable))])
	switch r.IntN(12) {
	case 0, 1, 2:
		if shown := w.IsShown(); w.Show() && shown {
			g.t.Errorf("%s was shown twice", w.Entity())
		}
	case 3, 4:
		w.Close()
	case 5:
		g.Tap("Escape")
	case 6:
		g.Tap([]string{"Tab", "Enter", "Down", "ButtonA"}[r.IntN(4)])
	case 7:
		g.ClickAt(pixel.V(r.Float64()*400, r.Float64()*300))
	case 8, 9:
		if buttons := slices.Collect(ect.All[*ui.ButtonSystem](g.World())); len(buttons) > 0 {
			g.ClickAt(buttons[r.IntN(len(buttons))].Rect().Center())
		}
	case 10:
		g.Press("MouseButtonLeft")
		g.Step(1)
		w.Toggle()
		g.Release("MouseButtonLeft")
	default:
		w.Entity().SetEnabled(false)
		g.Step(r.IntN(2))
		w.Entity().SetEnabled(true)
	}
}

func (g *game) checkKeyboard() {
	holders, up := g.focused(), get[*ui.WindowStackSystem](g, "UI").Windows()
	if len(holders) > 1 {
		g.t.Errorf("%v all hold the keyboard", holders)
	}
	var focused []*ui.WindowSystem
	for _, w := range up {
		if w.State == ui.StateFocused && (w.Layer != ui.LayerPersistent || len(focused) == 0) {
			focused = append(focused, w)
		}
		if len(holders) > 0 && holders[0].Parent() == w.Entity() && (!w.IsShown() || w.State == ui.StateBlurred || w.State == ui.StateHiding) {
			g.t.Errorf("%s holds the keyboard in: %s", holders[0], g.states())
		}
	}
	if len(focused) > 1 {
		g.t.Errorf("two windows have focus: %s", g.states())
	}
}

// checkAtRest wants the top window focused and holding the keyboard, and the rest blurred.
func (g *game) checkAtRest() {
	up := get[*ui.WindowStackSystem](g, "UI").Windows()
	top := up[len(up)-1]
	for _, w := range up {
		want := ui.StateBlurred
		if w == top || top.Layer == ui.LayerPersistent {
			want = ui.StateFocused
		}
		equal(g.t, "at rest, "+w.Entity().Name(), w.State, want)
	}
	if holders := g.focused(); top.Layer != ui.LayerPersistent && (len(holders) != 1 || holders[0].Parent() != top.Entity()) {
		g.t.Errorf("%v hold the keyboard in: %s", holders, g.states())
	}
}

// escapeFromAll leaves as a player would: each press closes exactly the top window.
func (g *game) escapeFromAll() {
	stack := get[*ui.WindowStackSystem](g, "UI")
	for up := stack.Windows(); len(up) > 2 && !g.t.Failed(); up = up[:len(up)-1] {
		if top := up[len(up)-1]; top.Layer == ui.LayerOverlay {
			g.click(top.Entity().Name() + "/Close")
		} else {
			g.tap("Escape")
		}
		g.Step(10)
		equal(g.t, "whether only the top window closed", slices.Equal(stack.Windows(), up[:len(up)-1]), true)
		g.checkAtRest()
	}
}

func (g *game) checkTraces() {
	heard := map[string]string{}
	for _, line := range g.trace.lines {
		if name, what, _ := strings.Cut(line, " "); what != "Escaped" && (name != "Game" || strings.HasSuffix(what, "MouseButtonLeft")) {
			heard[name] += what + " "
		}
	}
	if len(heard) < len(closable) {
		g.t.Errorf("only %v heard anything", slices.Sorted(maps.Keys(heard)))
	}
	for name, words := range heard {
		switch name {
		case "Game":
			equal(g.t, "the game's half clicks", strings.ReplaceAll(words, "press MouseButtonLeft release MouseButtonLeft ", ""), "")
		case "Hud", "Map":
			equal(g.t, "what is unpaired for "+name, strings.ReplaceAll(words, "blur focus ", ""), "")
		default:
			if !life.MatchString(words) {
				g.t.Errorf("%s heard: %s", name, words)
			}
		}
	}
}

// naiveStack is the table in the manual, with no animations: the names of the shown windows, oldest first.
type naiveStack []string

func (s naiveStack) show(g *game, name string) naiveStack {
	if slices.Contains(s, name) {
		return s
	}
	if g.window(name).Layer != ui.LayerPopup {
		s = slices.DeleteFunc(s, func(other string) bool { return g.window(other).Layer != ui.LayerOverlay })
	}
	return append(s, name)
}

func TestAnimationsNeverChangeWhereTheStackEndsUp(t *testing.T) {
	t.Parallel()
	for seed := range uint64(10) {
		r := rand.New(rand.NewPCG(seed, 2))
		g := start(t, randomStack(r))
		var model naiveStack
		for step := range 200 {
			name := closable[r.IntN(len(closable))]
			if shown := slices.Contains(model, name); r.IntN(2) == 0 {
				equal(t, "Show()", g.window(name).Show(), !shown)
				model = model.show(g, name)
			} else {
				equal(t, "Close()", g.window(name).Close(), shown)
				model = slices.DeleteFunc(model, func(other string) bool { return other == name })
			}
			g.Step(r.IntN(3))
			if step%10 != 9 {
				continue
			}
			g.Step(25)
			slices.SortStableFunc(model, func(a, b string) int { return int(g.window(a).Layer) - int(g.window(b).Layer) })
			var got []string
			for _, w := range get[*ui.WindowStackSystem](g, "UI").Windows()[2:] {
				got = append(got, w.Entity().Name())
			}
			g.checkAtRest()
			if !slices.Equal(got, model) {
				t.Fatalf("seed %d, step %d: the stack is %v, want %v", seed, step, got, model)
			}
		}
	}
}
