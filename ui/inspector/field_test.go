package inspector_test

import (
	"image/color"
	"strings"
	"testing"
	"time"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin/render"
)

func kitOf(g *apptest.Game) Kit { return apptest.System[*KitSystem](g, "Shed").Component() }

func TestEveryKindOfFieldHasAnEditor(t *testing.T) {
	u := open(t)
	u.pick("Shed")
	u.click("volume > Slider", "loud > Value", "limit > Value")
	u.enter("limit > Value", "4")
	u.enter("lives > Value", "300")
	u.sees("Notice", "cannot set Kit.lives")
	u.enter("lives > Value", "3")
	u.enter("motto > Value", `say "hi"\n[[entity]] # \\n`)
	u.choose("side > Value", "right")
	u.enter("spot > y", "2.5")
	u.enter("paint > Value", "red")
	u.enter("glow > Value", "#10203040")
	u.enter("delay > Value", "250ms")
	u.choose("picture > Value", "dot.png")
	u.choose("spawn > Value", bat)
	u.choose("road > Pick", "Owl")
	u.enter("host > Value", "192.0.2.1")
	u.click("box > Fold")
	u.enter("box.high > Value", "6")
	u.click("waves > Add", "waves[0] > Fold")
	u.enter("waves[0].count > Value", "1")
	u.click("waves > Add", "waves > Add", "waves[2] > Fold")
	u.enter("waves[2].count > Value", "3")
	u.click("waves[1] > Remove", "prices > Fold")
	u.enter("Key", "a.b c")
	u.enter("Key", "gone")
	u.enter("prices.a.b c > Value", "12")
	u.click("prices.gone > Remove")
	u.choose("guards > Add", "Bat")
	u.choose("guards > Add", "Owl")
	u.click("guards[0] > Remove")
	u.control("S")

	for name, g := range map[string]*apptest.Game{"edited": u.Game, "loaded again": apptest.Start(t, config(), "--root", u.dir)} {
		t.Log(name)
		kit := kitOf(g)
		equal(t, "volume", kit.Volume, 0.5)
		equal(t, "lives", kit.Lives, 3)
		equal(t, "loud", kit.Loud, true)
		equal(t, "motto", kit.Motto, "say \"hi\"\n[[entity]] # \\n")
		equal(t, "side", kit.Side, render.AlignRight)
		equal(t, "spot", kit.Spot, pixel.V(0, 2.5))
		equal(t, "paint", kit.Paint, 0xff0000ff)
		equal(t, "glow", kit.Glow, color.NRGBA{0x10, 0x20, 0x30, 0x40})
		equal(t, "delay", kit.Delay, 250*time.Millisecond)
		equal(t, "the picture is loaded", kit.Picture.Get() != nil, true)
		equal(t, "spawn", kit.Spawn.String(), bat)
		equal(t, "road", kit.Road.String(), "../Yard/Owl")
		equal(t, "host", kit.Host.String(), "192.0.2.1")
		equal(t, "limit", *kit.Limit, 4)
		equal(t, "box", kit.Box, struct{ Wide, High int }{0, 6})
		equal(t, "waves", [3]int{len(kit.Waves), kit.Waves[0].Count, kit.Waves[1].Count}, [3]int{2, 1, 3})
		equal(t, "prices", [2]int{len(kit.Prices), kit.Prices["a.b c"]}, [2]int{1, 12})
	}
	if text := u.file("main.toml"); !strings.Contains(text, `guards = ["../Yard/Owl"]`) || strings.Contains(text, "wide") {
		t.Errorf("main.toml is\n%s", text)
	}
}

func TestADragOfAValueShowsAtOnceAndIsOneStep(t *testing.T) {
	u := open(t)
	u.pick("Bat")
	from := u.box("speed > Label").Center()
	u.Move(from)
	u.Press("MouseButtonLeft")
	u.Move(from.Add(pixel.V(10, 0)))
	equal(t, "the speed during the drag", u.speed("Yard/Bat"), 6)
	u.Move(from.Add(pixel.V(-200, 0)))
	equal(t, "the speed at its limit", u.speed("Yard/Bat"), 0)
	u.Move(from.Add(pixel.V(25, 0)))
	u.Release("MouseButtonLeft")
	equal(t, "the speed", u.speed("Yard/Bat"), 7.5)
	u.control("Z")
	u.saves("main.toml")

	u.Move(from)
	u.Press("MouseButtonLeft")
	u.Move(from.Add(pixel.V(10, 0)))
	u.Tap("Escape")
	u.Move(from.Add(pixel.V(20, 0)))
	u.Release("MouseButtonLeft")
	equal(t, "the speed after Escape", u.speed("Yard/Bat"), 5)
}

func TestTheColourPicker(t *testing.T) {
	u := open(t)
	u.pick("Shed")
	u.click("paint > Swatch", "Hue")
	shade := u.box("Shade")
	u.drag(shade.Center(), shade.Max.Add(pixel.V(9, 9)))
	equal(t, "the colour", kitOf(u.Game).Paint, 0x00ffffff)
}

func TestReferencesStatusAndSubscriptions(t *testing.T) {
	u := open(t)
	prey := func() string { return apptest.System[*HuntSystem](u.Game, "Yard/Bat").Prey.Get().Entity().Path() }
	u.pick("Bat")
	u.sees("Hunt", "Caught → Mouse:Drift.Stop")
	u.click("prey > Go")
	u.sees("Drift", "Stop ← Bat:Hunt.Caught")

	u.pick("Bat")
	u.choose("prey > Value", "Pick with a click…")
	u.pick("Shed")
	u.sees("Notice", "cannot point Hunt.prey at /Shed: it has no Transform")
	u.choose("prey > Value", "Pick with a click…")
	u.ClickAt(u.look().OnScreen(pixel.V(300, 400)))
	equal(t, "the prey", prey(), "/Yard/Owl")
	u.saves("main.toml", "../Mouse", "../Owl")

	u.choose("Place > Choice", bat+", all instances")
	u.choose("prey > Value", "Owl")
	u.sees("Notice", "prefabs/bat.toml cannot name /Yard/Owl, which is not in it; give that entity an alias")
	u.choose("prey > Value", "Mouse")
	u.saves(bat, "too fast\n", "too fast\nHunt.prey = \"@mouse\"\n")

	u.Entity("@mouse").Destroy()
	u.Step(1)
	u.sees("Hunt", `Hunt waiting|true|Hunt.prey: "@mouse" was destroyed`)
	u.enter("Search", "waiting")
	equal(t, "the waiting entities", u.read("Rows"), "Bat|Owl")
}

func TestAComponentThatRefusesItsDefaultsIsFilledInFirst(t *testing.T) {
	u := open(t)
	u.pick("Mouse")
	u.click("Cards > Add")
	u.Type("spawner")
	u.Tap("Enter")
	u.sees("Draft", "Spawner is not added yet|Spawner: it has nothing to spawn")
	u.choose("Draft > prefab > Value", bat)
	u.sees("Spawner", "Spawner running")
	u.saves("main.toml", "Drift = {}\n", "Drift = {}\nSpawner = { prefab = \"prefabs/bat.toml\" }\n")
}
