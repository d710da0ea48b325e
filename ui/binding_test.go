package ui_test

import (
	"fmt"
	"testing"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ui"
)

type Hero struct{ Health int }

func (h Hero) System() HeroSystem {
	return HeroSystem{Health: actions.NewValue(h.Health), Name: actions.NewValue("Ada")}
}

type HeroSystem struct {
	ect.System[Hero]
	Health actions.Value[int]
	Name   actions.Value[string]
	Armed  actions.Value[bool]
}

func TestEachWidgetShowsAValue(t *testing.T) {
	t.Parallel()
	g := start(t, `
		Hero: Hero.health = 8; alias = "hero"
		Hud
		Hud/Label: Label = {}; Binding = { source = "@hero", value = "Hero.Health", format = "%d hp" }
		Hud/Bar: ProgressBar.max = 10; Binding = { source = "@hero", value = "Hero.health" }
		Hud/Slider: Slider.max = 10; Binding = { source = "@hero", value = "Hero.Health" }; Spy = {}
		Hud/Button: Button = {}; Binding = { source = "@hero", value = "Hero.Name" }
		Hud/Field: TextField = {}; Binding = { source = "@hero", value = "Hero.Name" }; Spy = {}
		Hud/Box: Checkbox = {}; Binding = { source = "@hero", value = "Hero.Armed" }; Spy = {}`)
	want := func(shown string) {
		t.Helper()
		equal(t, "what is shown", fmt.Sprintf("%v %v %v %v %v %v",
			get[*ui.LabelSystem](g, "Label").Text, get[*ui.ProgressBarSystem](g, "Bar").Value, get[*ui.SliderSystem](g, "Slider").Value,
			get[*ui.ButtonSystem](g, "Button").Text, get[*ui.TextFieldSystem](g, "Field").Text, get[*ui.CheckboxSystem](g, "Box").Checked), shown)
	}
	want("8 hp 8 8 Ada Ada false")
	hero := get[*HeroSystem](g, "Hero")
	hero.Health.Set(3)
	hero.Name.Set("100%d")
	hero.Armed.Set(true)
	want("3 hp 3 3 100%d 100%d true")

	get[*ui.LabelSystem](g, "Label").Text = "untouched"
	hero.Health.Set(3)
	g.Step(5)
	want("untouched 3 3 100%d 100%d true")

	g.entity("Hud").SetEnabled(false)
	g.Step(1)
	hero.Health.Set(5)
	g.entity("Hud").SetEnabled(true)
	g.Step(1)
	want("5 hp 5 5 100%d 100%d true")
	g.want("")
}

func TestBindShowsAValueAndEachChangeUntilItsOwnerStops(t *testing.T) {
	t.Parallel()
	g := start(t, "Hero: Hero.health = 8\nHud: Spy = {}")
	health := &get[*HeroSystem](g, "Hero").Health
	var shown []int
	ui.Bind(get[*SpySystem](g, "Hud"), health.View(), func(n int) { shown = append(shown, n) })
	health.Set(8)
	health.Set(7)
	g.entity("Hud").SetEnabled(false)
	health.Set(6)
	equal(t, "what was shown", fmt.Sprint(shown), "[8 7]")
}

func TestABindingSaysWhatIsWrong(t *testing.T) {
	t.Parallel()
	wantFault(t, `A: Label = {}; Binding = { source = ".", value = "Health" }`, `value is "Health"; name a component and one of its Values`)
	g := start(t, `
		Hero: Hero = {}
		A: Label = {}; Binding = { source = "/Hero", value = "Hero.Mana" }
		B: ProgressBar = {}; Binding = { source = "/Hero", value = "Hero.Name" }
		C: Label = {}; Binding = { source = "/Hero", value = "Hero.Name", format = "%d coins" }`)
	g.wantLog("/A: Binding is waiting: /Hero has no Value Hero.Mana; it has Hero.Health, Hero.Name, Hero.Armed")
	g.wantLog("/B: Binding is waiting: a ProgressBar cannot show Hero.Name, whose type is string; use a Label")
	g.wantLog(`/C: Binding is waiting: the format "%d coins" does not suit Hero.Name, whose type is string; write %v where the value goes`)
}

func TestWhatLacksItsWidgetNamesThoseThatWouldDo(t *testing.T) {
	t.Parallel()
	g := start(t, `
		Hero: Hero = {}
		A: Binding = { source = "/Hero", value = "Hero.Name" }
		B: Draggable = {}`)
	g.wantLog("/A: Binding is waiting: it needs a Label, ProgressBar, Button, Slider, Checkbox, TextField, Dropdown or RichText on the same entity")
	g.wantLog("/B: Draggable is waiting: it needs a Button, Slider, CustomControl, Checkbox, TextField, Dropdown, DragArea or KeyBinder on the same entity")
}
