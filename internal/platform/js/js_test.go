package js

import (
	"strings"
	"testing"

	"github.com/trellis/trellis/builtin/input"
)

func TestStrokesBecomeKeys(t *testing.T) {
	for _, c := range []struct {
		stroke
		key, letter     input.Key
		types, browsers bool
	}{
		{stroke{code: "KeyW", label: "w"}, input.KeyW, 0, true, false},
		{stroke{code: "KeyW", label: "Z", mods: input.Shift}, input.KeyW, input.KeyZ, true, false},
		{stroke{code: "KeyM", label: ","}, input.KeyM, input.KeyWorld1, true, false},
		{stroke{code: "KeyZ", label: "я", mods: input.Control}, input.KeyZ, 0, false, true},
		{stroke{code: "Digit2", label: "@", mods: input.Control | input.Alt}, input.Key2, 0, true, true},
		{stroke{code: "Space", label: " "}, input.KeySpace, 0, true, false},
		{stroke{code: "ArrowDown", label: "ArrowDown", mods: input.Control}, input.KeyDown, 0, false, false},
		{stroke{code: "ArrowLeft", label: "ArrowLeft", mods: input.Alt}, input.KeyLeft, 0, false, true},
		{stroke{code: "NumpadAdd", label: "+"}, input.KeyKPAdd, 0, true, false},
		{stroke{code: "MetaRight", label: "Meta", mods: input.Super}, input.KeyRightSuper, 0, false, true},
		{stroke{code: "F5", label: "F5"}, input.KeyF5, 0, false, true},
		{stroke{code: "AudioVolumeUp", label: "AudioVolumeUp"}, 0, 0, false, true},
		{stroke{label: "Backspace"}, input.KeyBackspace, 0, false, false},
		{stroke{label: "Unidentified"}, 0, 0, false, true},
	} {
		key := c.stroke.key()
		if key != c.key || c.stroke.letter(key) != c.letter || c.stroke.types() != c.types || c.isBrowsers(key) != c.browsers {
			t.Errorf("%+v: got key %v, letter %v, types %v and the browser's %v", c.stroke, key, c.stroke.letter(key), c.stroke.types(), c.isBrowsers(key))
		}
	}
}

func TestALinkGivesOnlyAServerAndAToken(t *testing.T) {
	for query, want := range map[string]link{
		"?root=/&restore=x&token=t":                    {token: "t"},
		"#token=a%26b":                                 {token: "a&b"},
		"?join=ws://Game.test:7777&token=a%26b":        {join: "ws://Game.test:7777", token: "a&b"},
		"?join=wss://game.test/room#token=a%26b":       {join: "wss://game.test/room", token: "a&b"},
		"#join=wss://game.test.other.test:1&token":     {join: "wss://game.test.other.test:1", stranger: "game.test.other.test:1"},
		"?join=ws://game.test/rooms/den#code=a%23b":    {join: "ws://game.test/rooms/den#code=a%23b"},
		"?join=ws://game.test,ws://a.test,ws://b.test": {join: "ws://game.test,ws://a.test,ws://b.test", stranger: "a.test and b.test"},
	} {
		if got, err := parseLink("https://game.test/play/" + query); got != want || err != nil {
			t.Errorf("%s: got %+v and %v, want %+v", query, got, err, want)
		}
	}
	for _, join := range []string{"--restore=x", "http://game.test", "ws://", "ws://game.test,ws://", "ws://other.test@game.test", `ws://other.test%5C.game.test`} {
		if got, err := parseLink("https://game.test/?join=" + join); got != (link{}) || err == nil || !strings.Contains(err.Error(), "give ?join=ws://host:port") {
			t.Errorf("%s: got %+v and %v", join, got, err)
		}
	}
}
