package ui_test

import (
	"testing"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/ui"
)

const threeLayers = `
Layers: LayerStack = {}
Layers/Low: Layer = {}
Layers/Low/Name: TextField = {}; Anchor.at = "top_left"; Spy = {}
Layers/Low/UI: WindowStack = {}
Layers/Low/UI/Bag: Window = { layer = "popup", hotkeys = ["I"] }
Layers/Mid: Layer = {}
Layers/Mid/UI: WindowStack = {}
Layers/Mid/UI/A: Window = { layer = "popup", hotkeys = ["P"] }
Layers/Mid/UI/A/One: Button = {}; Spy = {}
Layers/Mid/UI/A/Two: Button = {}
Layers/High: Layer = {}
Layers/High/Chat: TextField = {}; Anchor.at = "bottom_left"; Spy = {}
`

func TestOneControlOfAllTheLayersHasTheKeyboard(t *testing.T) {
	t.Parallel()
	g := start(t, threeLayers)
	g.click("Name", "Chat")
	g.wantFocus("Chat")
	g.tap("Escape")
	g.wantFocus("")
	g.want("Name left , Chat left ")

	g.click("Chat")
	get[*ui.TextFieldSystem](g, "Name").Focus()
	g.wantFocus("Name")
	g.tap("P")
	g.write("p")
	equal(t, "whether the hotkey showed its window", g.window("A").IsShown(), false)
	g.want("Chat left , Name changed p")
}

func TestAPopupTakesTheKeyboardFromOtherLayersAndGivesItBack(t *testing.T) {
	t.Parallel()
	for _, opener := range []string{"Name", "Chat"} {
		g := start(t, threeLayers)
		g.click(opener)
		g.show("A")
		g.forget()
		g.wantFocus("One")
		g.write("x")
		g.tap("I", "Tab")
		g.wantFocus("Two")
		equal(t, "whether the covered stack's hotkey worked", g.window("Bag").IsShown(), false)
		g.want("")
		g.clickAt(pixel.V(390, 150))
		g.wantFocus(opener)
	}
}

func TestAFieldAboveAPopupCanBeTypedIn(t *testing.T) {
	t.Parallel()
	g := start(t, threeLayers)
	g.show("A")
	g.forget()
	g.click("Chat")
	g.wantFocus("Chat")
	g.write("x")
	g.click("One")
	g.wantFocus("One")
	g.want("Chat changed x, Chat left x, One clicked")
}
