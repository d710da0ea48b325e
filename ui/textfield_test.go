package ui_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ui"
)

func TestEditingText(t *testing.T) {
	t.Parallel()
	for _, test := range []struct{ text, keys, want string }{
		{"one two", "", "one two|"},
		{"one two", "Home Right", "o|ne two"},
		{"one two", "Backspace Left Delete", "one t|"},
		{"one two", "LeftControl+Left", "one |two"},
		{"one two", "LeftControl+Backspace", "one |"},
		{"one two", "Home LeftControl+Delete", "| two"},
		{"one two", "LeftShift+Left LeftShift+Left", "one t|"},
		{"one two", "LeftShift+Home Right", "one two|"},
		{"one two", "LeftControl+A", "|"},
		{"", "Backspace Delete Left Right", "|"},
		{"cafe\u0301", "Backspace", "caf|"},
		{"a🇳🇴", "Left", "a|🇳🇴"},
		{"😀👨\u200d👧", "Backspace", "😀|"},
	} {
		g := start(t, "F: TextField.text = '"+test.text+"'")
		field := get[*ui.TextFieldSystem](g, "F")
		field.Focus()
		g.tap("End")
		g.tap(strings.Fields(test.keys)...)
		g.write("|")
		equal(t, test.text+" after "+test.keys, field.Text, test.want)
	}
}

func TestATextFieldTellsOfThePlayerAndKeepsItsKeys(t *testing.T) {
	t.Parallel()
	g := start(t, "Game: Ear = {}\nF: TextField.max_length = 3; Spy = {}")
	g.write("x")
	g.want("Game text x")
	g.click("F")
	g.tap("W", "Space")
	g.write("é\tb cd")
	g.tap("Enter")
	get[*ui.TextFieldSystem](g, "F").SetText("set")
	g.tap("Escape", "W")
	g.want("F changed é, F changed éb, F changed éb , F submitted éb , F left set, Game press W, Game release W")
}

func TestTheMousePlacesTheCaretAndSelects(t *testing.T) {
	t.Parallel()
	g := start(t, `F: TextField.text = "word"`)
	field, r := get[*ui.TextFieldSystem](g, "F"), g.rect("F")
	left := pixel.V(r.Min.X+3, r.Center().Y)
	g.clickAt(left)
	g.write("s")
	equal(t, "the text", field.Text, "sword")
	g.drag(left, outside)
	g.write("x")
	equal(t, "the text", field.Text, "x")

	field.Text = ""
	g.tap("Backspace")
	g.write("y")
	equal(t, "the text after the game cut it short", field.Text, "y")
}

func TestTheKeyThatOpensAFieldDoesNotTypeIntoIt(t *testing.T) {
	t.Parallel()
	for key, text := range map[string]string{"Space": " ", "T": "t"} {
		g := start(t, `
			Open: Button = {}
			UI: WindowStack = {}
			UI/Chat: Window = { layer = "popup", hotkeys = ["T"] }
			UI/Chat/F: TextField = {}
			Open:Button.Clicked -> UI/Chat:Window.Show`)
		get[*ui.ButtonSystem](g, "Open").Focus()
		for range 2 {
			g.Tap(key)
			g.write(text)
		}
		equal(t, "the text after two of "+key, get[*ui.TextFieldSystem](g, "F").Text, text)
	}
}

func TestTypingAtOnceScrollsAsTypingSlowlyDoes(t *testing.T) {
	t.Parallel()
	const text = "a line that is far too long for its field"
	var ends []string
	for _, chunks := range [][]string{{text}, strings.Split(text, "")} {
		g := start(t, "F: TextField = {}")
		g.click("F")
		for _, chunk := range chunks {
			g.write(chunk)
		}
		g.clickAt(g.rect("F").Center())
		g.write("|")
		ends = append(ends, get[*ui.TextFieldSystem](g, "F").Text)
	}
	equal(t, "the text", ends[0], ends[1])
	equal(t, "whether the click was near the end", strings.Index(ends[0], "|") > 25, true)
}

func TestTheHighlightOfMixedDirectionsSkipsWhatIsNotSelected(t *testing.T) {
	t.Parallel()
	g := start(t, `F: TextField.text = "x \u05d0\u05d1\u05d2\u05d3"; Theme = { field = "black", text = "#00000000", accent = "red" }`)
	g.tap("Tab", "Home", "LeftShift+Right", "LeftShift+Right", "LeftShift+Right")
	var stripes []bool
	for box, x := g.rect("F"), 5.0; x < 100; x += 3 {
		stripes = append(stripes, g.colorAt(pixel.V(box.Min.X+x, box.Center().Y)) != render.Black)
	}
	equal(t, "the highlight from left to right", fmt.Sprint(slices.Compact(stripes)), "[false true false true false]")
}

func TestAMissingGlyphIsLoggedOnce(t *testing.T) {
	t.Parallel()
	g := start(t, `A: Label.text = "a 日"`+"\n"+`B: Button.text = "日本"`)
	g.Picture()
	g.Picture()
	equal(t, "the log", g.Log(), `the font has no glyph for "日" [U+65E5] in the text "a 日"; set a font that has them
the font has no glyph for "本" [U+672C] in the text "日本"; set a font that has them
`)
}
