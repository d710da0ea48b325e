package js

import (
	"strings"
	"unicode/utf8"

	"github.com/trellis/trellis/builtin/input"
)

// stroke is a KeyboardEvent.
type stroke struct {
	code  string // the position, as "KeyW"
	label string // what the layout makes of it, as "z" or "Enter"
	mods  input.Mods
	altGr bool
}

// otherCodes holds the codes that are not a key's name behind a prefix.
var otherCodes = map[string]input.Key{
	"Quote": input.KeyApostrophe, "Backquote": input.KeyGraveAccent, "BracketLeft": input.KeyLeftBracket, "BracketRight": input.KeyRightBracket,
	"IntlBackslash": input.KeyWorld1, "IntlRo": input.KeyWorld2, "ContextMenu": input.KeyMenu,
	"ShiftLeft": input.KeyLeftShift, "ControlLeft": input.KeyLeftControl, "AltLeft": input.KeyLeftAlt, "MetaLeft": input.KeyLeftSuper,
	"ShiftRight": input.KeyRightShift, "ControlRight": input.KeyRightControl, "AltRight": input.KeyRightAlt, "MetaRight": input.KeyRightSuper,
}

// key returns the key at the stroke's position, or 0.
func (s stroke) key() input.Key {
	name := s.code
	if name == "" && !s.isCharacter() { // A phone's keyboard has no positions, but names Enter and Backspace.
		name = s.label
	}
	if key, ok := otherCodes[name]; ok {
		return key
	}
	for _, prefix := range []string{"Key", "Digit", "Arrow"} {
		name = strings.TrimPrefix(name, prefix)
	}
	key, _ := input.ParseKey(strings.Replace(name, "Numpad", "KP", 1))
	return key
}

// letter returns the event's Letter.
func (s stroke) letter(key input.Key) input.Key {
	if len(s.label) != 1 { // It is no ASCII, so a Russian layout, say, keeps the US positions.
		return 0
	}
	c := strings.ToLower(s.label)[0]
	switch letter := input.KeyA + input.Key(c-'a'); {
	case 'a' <= c && c <= 'z' && letter != key:
		return letter
	case (c < 'a' || c > 'z') && input.KeyA <= key && key <= input.KeyZ:
		return input.KeyWorld1
	}
	return 0
}

func (s stroke) isCharacter() bool { return utf8.RuneCountInString(s.label) == 1 }

// types reports whether the stroke types its label. Control with Alt is AltGr on Windows.
func (s stroke) types() bool {
	const both = input.Control | input.Alt
	return s.isCharacter() && (s.altGr || s.mods&both == both || s.mods&(input.Control|input.Super) == 0)
}

// isBrowsers reports whether the browser should act on the stroke too: it may run its shortcuts, but not scroll the page.
func (s stroke) isBrowsers(key input.Key) bool {
	switch key {
	case 0, input.KeyF5, input.KeyF11, input.KeyF12:
		return true
	case input.KeySpace, input.KeyUp, input.KeyDown, input.KeyEnd, input.KeyBackspace, input.KeyEnter, input.KeyLeftAlt, input.KeyRightAlt:
		return false
	case input.KeyLeft, input.KeyRight, input.KeyHome:
		return s.mods&(input.Alt|input.Super) != 0
	default:
		return s.mods&^input.Shift != 0
	}
}
