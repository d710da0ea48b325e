package input_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/input"
)

func TestEveryKeyIsReadBackFromItsName(t *testing.T) {
	for k := range input.Keys() {
		for _, name := range []string{k.String(), strings.ToUpper(k.String())} {
			if got, err := input.ParseKey(name); got != k || err != nil {
				t.Errorf("ParseKey(%q) = %v, %v", name, got, err)
			}
		}
	}
}

func TestParseKey(t *testing.T) {
	for name, want := range map[string]input.Key{
		"Space": input.KeySpace, "0": input.Key0, "z": input.KeyZ, "F25": input.KeyF25, "Menu": input.KeyMenu,
		"left_shift": input.KeyLeftShift, "mouse-button-left": input.MouseButtonLeft, "MouseButton8": input.MouseButton8,
		"ButtonCross": input.ButtonA, "ButtonDpadLeft": input.ButtonDpadLeft,
		"AxisLeftX-": input.AxisLeftXMinus, "axis_right_y+": input.AxisRightYPlus,
	} {
		if got, err := input.ParseKey(name); got != want || err != nil {
			t.Errorf("ParseKey(%q) = %v, %v; want %v", name, got, err, want)
		}
	}
}

func TestAnUnknownKeyGetsASuggestion(t *testing.T) {
	for name, want := range map[string]string{
		"Spcae":     `there is no key "Spcae"; did you mean "Space"?`,
		"Esc":       `there is no key "Esc"; did you mean "Escape"?`,
		"KeyW":      `there is no key "KeyW"; did you mean "W"?`,
		"AxisLeftX": `there is no key "AxisLeftX"; did you mean "AxisLeftX-"?`,
		"é":         `there is no key "é"; keys have names such as "A", "Space", "Left", "MouseButtonLeft" and "ButtonA"`,
	} {
		if _, err := input.ParseKey(name); err == nil || err.Error() != want {
			t.Errorf("got %v\nwant %s", err, want)
		}
	}
}

func TestAnEventSurvivesJSON(t *testing.T) {
	e := input.Event{Kind: input.Press, Key: input.KeyZ, Mods: input.Control, Position: pixel.V(1, 2.5), Handled: true}
	text, err := json.Marshal(e)
	if want := `{"kind":"press","key":"Z","mods":2,"position":{"X":1,"Y":2.5}}`; string(text) != want || err != nil {
		t.Fatalf("got %s, %v", text, err)
	}
	var back input.Event
	e.Handled = false
	if err := json.Unmarshal(text, &back); back != e || err != nil {
		t.Errorf("got %+v, %v", back, err)
	}
}

func TestAShortcutGoesByTheLetter(t *testing.T) {
	for text, want := range map[string]bool{
		`{"kind":"press","key":"Z","mods":2}`:               true,
		`{"kind":"repeat","key":"Y","letter":"Z","mods":9}`: true,
		`{"kind":"press","key":"Z","letter":"Y","mods":2}`:  false,
		`{"kind":"press","key":"Z","mods":6}`:               false, // AltGr
		`{"kind":"press","key":"Z"}`:                        false,
		`{"kind":"release","key":"Z","mods":2}`:             false,
	} {
		var e input.Event
		if err := json.Unmarshal([]byte(text), &e); err != nil {
			t.Fatal(err)
		}
		if e.Shortcut(input.KeyZ) != want {
			t.Errorf("%s: Shortcut(KeyZ) is %v", text, !want)
		}
	}
}
