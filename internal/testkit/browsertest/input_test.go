package browsertest

import (
	"strings"
	"testing"
)

const alt, control = 1, 2 // DevTools' modifiers

func TestKeysMouseAndGamepad(t *testing.T) {
	b := probe(t, `var pads = [null]; navigator.getGamepads = () => pads;
		var allowed = []; addEventListener("keydown", (e) => setTimeout(() => e.defaultPrevented || allowed.push(e.code)));`)
	b.tap("Space")
	b.await("press Space.", "jump 1")
	b.tap("ArrowDown")
	b.tapWith("KeyQ", "é", 0)
	b.tapWith("KeyK", "k", control)
	b.await("release Down.", "press Q.", "text 0é", "release K.")
	b.holds("allowed.length > 0")
	if got := b.eval("[scrollY, ...allowed].join()"); got != "0,KeyK" || strings.Contains(b.logged(), "text 0k") {
		t.Errorf("the page's scroll and the keys left to the browser are %s", got)
	}

	b.resize(320, 300, 2) // The screen is at half its size, 60 pixels below the top.
	b.await("status 320x300*2")
	b.click(100, 140, "right")
	b.await("move 0 at 200,200", "press MouseButtonRight.", "release MouseButtonRight.")
	b.call("Input.dispatchMouseEvent", params{"type": "mouseWheel", "x": 100, "y": 140, "deltaX": 0, "deltaY": 200})
	b.await("scroll -")
	if got := b.eval(`const c = document.querySelector("canvas"); [c.width, c.height, scrollY].join()`); got != "640,600,0" {
		t.Errorf("the canvas's pixels and the page's scroll are %s", got)
	}

	b.eval(`pads[1] = { id: "pad", connected: true, mapping: "standard", axes: [0.6, 0, 0, 0],
		buttons: Array.from({ length: 16 }, (_, i) => ({ pressed: i == 0 || i == 15, value: +(i == 7) })) }; 0`)
	b.await("connect 1", "press ButtonA.", "press ButtonDpadRight.", "press AxisRightTrigger.", "jump 2", "right 0.5.")
	b.eval("pads[1] = null")
	b.await("disconnect 1", "right 0.")
}

func TestFingers(t *testing.T) {
	b := newTab(t, setup{Game: "probe"})
	b.call("Emulation.setTouchEmulationEnabled", params{"enabled": true, "maxTouchPoints": 5})
	b.open("/")
	b.await("touch_screen", "tick 10")
	stick, button, free := [3]int{7, 100, 260}, [3]int{3, 540, 260}, [3]int{9, 330, 120}
	b.touch("touchStart", stick)
	stick[1] = 200
	b.touch("touchMove", stick)
	b.await("touch_start 1 at 100,100", "touch_move 1 at 200,100 by 100", "right 1.")
	b.touch("touchStart", stick, button)
	b.await("touch_start 2 at 540,100", "jump 1")
	b.touch("touchStart", stick, button, free)
	b.await("touch_start 3 at 330,240", "press MouseButtonLeft.")
	b.touch("touchEnd", button)
	b.await("touch_end 2", "release Space.")
	b.touch("touchEnd")
	b.await("right 0.")
	if n := strings.Count(b.logged(), "press MouseButtonLeft"); n != 1 {
		t.Errorf("three fingers, two of them on controls, made %d clicks", n)
	}

	// A tap on the field gives the focus to an element for which a phone shows its keyboard. That sends no keys.
	b.touch("touchStart", [3]int{1, 320, 20})
	b.touch("touchEnd")
	b.holds(`document.activeElement.tagName == "INPUT"`)
	b.call("Input.insertText", params{"text": "fox"})
	b.await(`typed "fox"`)
	b.eval(`document.execCommand("delete")`)
	b.await(`typed "fo"`)
}

func TestTextAndTheClipboard(t *testing.T) {
	b := probe(t, "")
	b.click(320, 20, "left")
	b.holds(`document.activeElement.tagName == "INPUT"`)
	if got := b.eval(`const r = document.activeElement.getBoundingClientRect(); [r.x, r.y, r.width, r.height].join()`); got != "220,0,200,40" {
		t.Errorf("an input method would open at %s", got)
	}
	b.tapWith("KeyA", "a", 0)
	b.tap("Space")
	b.tapWith("KeyB", "b", 0)
	b.tap("Backspace")
	b.await(`typed "a"`, `typed "a b"`, `typed "a "`)
	b.call("Input.imeSetComposition", params{"text": "にほ", "selectionStart": 2, "selectionEnd": 2})
	b.holds(`document.activeElement.style.opacity == 1`)
	b.call("Input.insertText", params{"text": "日本"})
	b.await(`typed "a 日本"`)
	b.tap("F8")
	b.await("press F8.", "tick ")
	b.tapWith("KeyV", "v", control)
	b.await(`typed "a 日本copied ü"`)
	b.click(320, 200, "left")
	b.holds(`document.activeElement.id == "trellis"`)
	if log := b.logged(); strings.Contains(log, "jump") || strings.Contains(log, "に") || strings.Count(log, "copied ü\"") != 1 {
		t.Error("a key reached the game, a word before it was composed, or the clipboard twice")
	}
}
