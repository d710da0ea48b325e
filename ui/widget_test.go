package ui_test

import (
	"testing"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ui"
)

const black = render.Black

func TestButton(t *testing.T) {
	t.Parallel()
	g := start(t, "Game: Ear = {}\nB: Button.text = 'Play'; Spy = {}\nB/Icon: Image.image = 'wide.png'")
	on, edge := g.rect("B").Center(), g.rect("B").Min.Add(pixel.V(4, 18))
	resting := g.colorAt(edge)
	g.Move(on)
	g.Step(1)
	hovered := g.colorAt(edge)
	g.Press("MouseButtonLeft")
	g.Step(1)
	if held := g.colorAt(edge); held >= resting || resting >= hovered {
		t.Errorf("held, resting and hovered, it is %v, %v and %v, which must be ever lighter", held, resting, hovered)
	}
	g.want("")
	g.Release("MouseButtonLeft")
	g.Step(1)
	g.want("B clicked")

	g.drag(on, outside)
	g.Move(on)
	g.tap("MouseButtonRight")
	g.want("")
	g.drag(on, outside, on)
	g.want("B clicked")
	get[*ui.ButtonSystem](g, "B").SetLocked(true)
	g.clickAt(on)
	g.want("")
}

func TestCheckbox(t *testing.T) {
	t.Parallel()
	g := start(t, `C: Checkbox.text = "Music"; Spy = {}; Theme = { accent = "#ff0000", field = "#0000ff" }`)
	box, corner := get[*ui.CheckboxSystem](g, "C"), pixel.V(g.rect("C").Min.X+6, g.rect("C").Center().Y+6)
	g.wantColor(corner, blue)
	box.SetChecked(true)
	g.wantColor(corner, red)
	g.click("C")
	box.Focus()
	g.tap("Space", "ButtonA")
	box.Locked = true
	g.click("C")
	g.want("C changed false, C changed true, C changed false")
}

func TestSlider(t *testing.T) {
	t.Parallel()
	g := start(t, `S: Slider = { value = 0.2, step = 0.1 }; Spy = {}`)
	slider, r := get[*ui.SliderSystem](g, "S"), g.rect("S")
	slider.Focus()
	g.tap("Right", "ButtonDpadLeft", "Home", "Left", "End", "Right")
	g.want("S changed 0.3, S changed 0.2, S changed 0, S changed 1")
	g.drag(r.Center(), r.Center().Add(pixel.V(2, 0)), pixel.V(0, 0), outside)
	g.want("S changed 0.5, S changed 0, S changed 1")
	slider.SetValue(-4)
	equal(t, "the value", slider.Value, 0)
	slider.Locked = true
	g.click("S")
	g.want("")
	wantFault(t, `S: Slider = { min = 3, max = 3 }`, "min is 3 and max is 3; make max the larger")
}

func TestASliderStepsBackFromAnEndThatIsNoWholeStep(t *testing.T) {
	t.Parallel()
	g := start(t, `S: Slider = { value = 8, max = 9, step = 4 }; Spy = {}`)
	get[*ui.SliderSystem](g, "S").Focus()
	g.tap("Right", "Left", "Left")
	g.want("S changed 9, S changed 8, S changed 4")
}

func TestProgressBar(t *testing.T) {
	t.Parallel()
	g := start(t, `P: ProgressBar = { max = 10, color = "#ff0000" }; Anchor.at = "fill"; Theme.field = "#0000ff"`)
	for value, filled := range map[float64]int{-1: 0, 0: 0, 2.5: 100, 10: 400, 99: 400} {
		get[*ui.ProgressBarSystem](g, "P").SetValue(value)
		frame, count := g.Picture(), 0
		for x := range 400 {
			count += int(frame.RGBAAt(x, 150).R / 255)
		}
		equal(t, "the filled width", count, filled)
	}
}

func TestALabelWrapsAndFollowsItsText(t *testing.T) {
	t.Parallel()
	g := start(t, `L: Label.text = "Short"`)
	label, line := get[*ui.LabelSystem](g, "L"), g.rect("L").H()
	label.SetText("A sentence that is too long for one line of so small a screen as this")
	lines := func(want float64) {
		t.Helper()
		g.Step(1)
		if got := g.rect("L").H() / line; got < want-0.2 || got > want+0.2 {
			t.Errorf("the label is %v lines high, want %v", got, want)
		}
	}
	lines(2)
	g.resize(900, 300)
	lines(1)
	g.resize(400, 300)
	label.Wrap = false
	lines(1)
	frame := g.Picture()
	for y := range 60 {
		for x := 385; x < 400; x++ {
			if frame.RGBAAt(x, y).R != 0 {
				t.Fatalf("text that does not wrap spills out of its box at %d, %d", x, y)
			}
		}
	}
}

func TestImage(t *testing.T) {
	t.Parallel()
	g := start(t, `I: Image = { image = "wide.png", scale = 20 }; Anchor.at = "bottom_left"`)
	g.wantRect("I", 0, 0, 80, 40)
	g.wantColor(pixel.V(10, 10), red)
	g.wantColor(pixel.V(70, 10), green)

	get[*ui.AnchorSystem](g, "I").At = ui.PlaceFill
	g.wantColor(pixel.V(10, 40), black)
	g.wantColor(pixel.V(10, 60), red)
	get[*ui.ImageSystem](g, "I").Stretch = true
	g.wantColor(pixel.V(10, 40), red)
}

func TestANineSlicePanelKeepsItsCorners(t *testing.T) {
	t.Parallel()
	g := start(t, `P: Panel.skin = { image = "frame.png", scale = 10 }; Anchor.at = "fill"`)
	for _, size := range []pixel.Vec{pixel.V(400, 300), pixel.V(90, 50)} {
		g.resize(size.X, size.Y)
		g.wantColor(pixel.V(8, 8), red)
		g.wantColor(size.Sub(pixel.V(9, 9)), red)
		g.wantColor(pixel.V(12, 8), green)
		g.wantColor(pixel.V(8, 12), green)
		g.wantColor(pixel.V(12, 12), blue)
	}
}

func TestClicksPassThroughWhatOnlyShows(t *testing.T) {
	t.Parallel()
	for keys, heard := range map[string]string{
		`Label.text = "x"`: heardClick, `ProgressBar = {}`: heardClick, `Image.image = "wide.png"`: heardClick, `Row = {}`: heardClick,
		`Panel = {}`: "", `ScrollView = {}`: "", `Button.locked = true`: "",
	} {
		g := start(t, "Game: Ear = {}\nW: Anchor.at = 'fill'; "+keys)
		g.click("W")
		g.want(heard)
	}
}

// Blot paints the whole screen, if it can.
type Blot struct{}

func (Blot) System() BlotSystem { return BlotSystem{} }

type BlotSystem struct{ ect.System[Blot] }

func (*BlotSystem) OnPaint(c *render.Canvas, _ pixel.Rect) { c.FillRect(c.Screen(), red) }

func TestAPainterAndADragAreaMakeAWidget(t *testing.T) {
	t.Parallel()
	g := start(t, `D: DragArea = {}; Blot = {}; Spy = {}; Size = { width = 50, height = 50 }; Anchor.at = "bottom_left"`)
	g.wantColor(pixel.V(48, 48), red)
	g.wantColor(pixel.V(52, 48), black)
	g.drag(pixel.V(10, 10), pixel.V(90, 20))
	g.want("D pressed Vec(10, 10), D dragged Vec(90, 20), D released Vec(90, 20)")
}

func TestTabsShowOnePageEach(t *testing.T) {
	t.Parallel()
	g := start(t, `
		Tabs: Row = {}
		Tabs/A: Button = {}; Tab.page = "/PageA"
		Tabs/B: Button = {}; Tab.page = "/PageB"
		Tabs/C: Button = {}; Tab.page = "/PageC"
		PageA: enabled = false
		PageB
		PageC`)
	for _, chosen := range []string{"B", "A", "A", "C"} {
		if chosen != "B" {
			g.click(chosen)
		}
		for _, name := range []string{"A", "B", "C"} {
			equal(t, "whether page "+name+" shows", g.entity("Page"+name).Active(), name == chosen)
			equal(t, "whether tab "+name+" is selected", get[*ui.ButtonSystem](g, name).Selected, name == chosen)
		}
	}
}

func TestTheNearestThemeCountsAndKeepsTheDefaults(t *testing.T) {
	t.Parallel()
	g := start(t, `
		UI: Theme = { control = "#ff0000", control_height = 50 }
		UI/Outer: Button = {}
		UI/Inner: Theme.control = "#00ff00"; Button = {}
		UI/Skinned: Theme.button_skin.image = "frame.png"; Button = {}`)
	g.wantColor(g.rect("Outer").Center(), red)
	g.wantColor(g.rect("Inner").Center(), green)
	g.wantColor(g.rect("Skinned").Center(), blue)
	equal(t, "the outer height", g.rect("Outer").H(), 50)
	equal(t, "the inner height", g.rect("Inner").H(), 36)
	get[*ui.ThemeSystem](g, "UI").Control = blue
	g.wantColor(g.rect("Outer").Center(), blue)
}

func TestASliderIsFilledUpToItsKnob(t *testing.T) {
	t.Parallel()
	g := start(t, `S: Slider.value = 0.25; Anchor.at = "fill"; Theme = { accent = "#ff0000", accent_text = "#00ff00", field = "#0000ff" }`)
	g.wantColor(pixel.V(50, 150), red)
	g.wantColor(pixel.V(105, 150), green)
	g.wantColor(pixel.V(150, 150), blue)
}

func TestLabelStylesFollowTheThemesTextSize(t *testing.T) {
	t.Parallel()
	g := start(t, `
		UI: Theme.text_size = 32
		UI/caption: Label = { text = "x", style = "caption" }
		UI/26: Label = { text = "x", size = 26 }
		UI/heading: Label = { text = "x", style = "heading" }
		UI/44: Label = { text = "x", size = 44 }`)
	equal(t, "the caption's size", g.rect("caption").Size(), g.rect("26").Size())
	equal(t, "the heading's size", g.rect("heading").Size(), g.rect("44").Size())
	equal(t, "whether the heading is the higher", g.rect("heading").H() > g.rect("caption").H(), true)
}

func TestAControlCanBeGivenTheFocusAsItIsEnabled(t *testing.T) {
	t.Parallel()
	g := start(t, "A: Button = {}\nB: TextField = {}; enabled = false")
	g.entity("B").SetEnabled(true)
	get[*ui.TextFieldSystem](g, "B").Focus()
	g.Step(1)
	g.wantFocus("B")
}
