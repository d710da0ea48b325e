// Package input names the keys, and defines the events that a system's OnEvent hook receives.
//
// Gameplay usually reads named bindings from the built-in Input component instead. Events suit
// what must see each press in order, or keep it from the layers below: menus and text fields.
package input

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/faiface/pixel"
)

// Event is one thing that the player did. Each event reaches exactly one tick, in the order in
// which they happened. It is plain data, and survives a trip through JSON but for Handled.
type Event struct {
	Kind Kind `json:"kind"`
	// Key is set for Press, Release, Repeat and Axis.
	// It is a position on the keyboard, named as on a US layout.
	Key Key `json:"key,omitzero"`
	// Letter is set where the player's layout has another letter at that position: KeyZ for KeyY on a German keyboard. It is
	// KeyWorld1 where the position's letter has moved away and none has taken its place. [Event.Shortcut] reads it.
	Letter Key `json:"letter,omitzero"`
	// Mods holds the modifier keys that are down once the event has happened.
	Mods Mods `json:"mods,omitzero"`
	// Position is where the pointer is, for every kind: in the window's logical pixels, from the
	// bottom left corner. In an event with a Finger it is where that finger is.
	Position pixel.Vec `json:"position,omitzero"`
	// Delta is how far the pointer went for Move or the finger for TouchMove, and the wheel's notches for Scroll. Up is positive.
	Delta pixel.Vec `json:"delta,omitzero"`
	// Size is the window's new logical size, for Resize.
	Size pixel.Vec `json:"size,omitzero"`
	// Text is what was typed or pasted, for Text and Paste.
	Text string `json:"text,omitzero"`
	// Value is how far Key is pushed, for Axis: from 0 at the edge of the dead zone to 1.
	Value float64 `json:"value,omitzero"`
	// Gamepad numbers the gamepad that the event came from, from 1. It is 0 for other devices.
	Gamepad int `json:"gamepad,omitzero"`
	// Finger tells the fingers on the screen apart, for TouchStart, TouchMove and TouchEnd. It is a number from 1 that the
	// finger keeps until it lifts, and 0 for other kinds.
	Finger int `json:"finger,omitzero"`
	// Handled, once a system sets it, keeps the event from the systems and layers after that one.
	Handled bool `json:"-"`
}

// Pressed reports whether e is a press of k. A repeat is not one.
func (e *Event) Pressed(k Key) bool { return e.Kind == Press && e.Key == k }

// Released reports whether e is a release of k.
func (e *Event) Released(k Key) bool { return e.Kind == Release && e.Key == k }

// IsClipboard reports whether e is a Paste, a Copy or a Cut. Each follows the press that asked for it.
func (e *Event) IsClipboard() bool { return e.Kind == Paste || e.Kind == Copy || e.Kind == Cut }

// Shortcut reports whether e is a press or a repeat of k with Control or Super, with Shift or without. A letter is the one
// that the player's layout has on the key, so Shortcut(KeyZ) is Ctrl-Z on every keyboard. Control with Alt is AltGr, which
// types, and is no shortcut.
func (e *Event) Shortcut(k Key) bool {
	return (e.Kind == Press || e.Kind == Repeat) && e.Mods&(Control|Super) != 0 && e.Mods&Alt == 0 && cmp.Or(e.Letter, e.Key) == k
}

// Mods is a set of modifier keys. Left and right count alike.
type Mods uint8

// The modifier keys. Super is the Windows or Command key.
const (
	Shift Mods = 1 << iota
	Control
	Alt
	Super
)

// Kind says what an Event is.
type Kind uint8

// The kinds of event.
const (
	Press      Kind = iota + 1 // Key went down, or a stick or trigger passed half way
	Release                    // Key came up
	Repeat                     // the keyboard repeats Key, which is held
	Text                       // Text was typed
	Move                       // the pointer moved
	Scroll                     // the wheel turned
	Resize                     // the window has a new Size
	Focus                      // the window gained the keyboard
	Blur                       // the window lost the keyboard; every key has been released
	Axis                       // a stick or trigger, Key, moved to Value
	Connect                    // a gamepad was plugged in
	Disconnect                 // a gamepad was unplugged; its keys have been released

	// The first finger beside the on-screen controls also works the pointer and its left button, in events that follow these.
	TouchStart  // Finger landed on the screen
	TouchMove   // Finger moved
	TouchEnd    // Finger lifted
	TouchScreen // the player's main pointer is a finger, as on a phone; it comes at the start

	Paste // the player pasted Text from the clipboard
	Close // the player asked to close the window, which stays open; see display.Options.AskBeforeClosing
	Copy  // the player asked to copy what is selected
	Cut   // the player asked to cut it
)

var kindNames = [...]string{
	"", "press", "release", "repeat", "text", "move", "scroll", "resize", "focus", "blur", "axis", "connect", "disconnect",
	"touch_start", "touch_move", "touch_end", "touch_screen", "paste", "close", "copy", "cut",
}

// String returns the kind's name in lower case, or "" for the zero Kind.
func (k Kind) String() string {
	if int(k) >= len(kindNames) {
		return fmt.Sprintf("Kind(%d)", uint8(k))
	}
	return kindNames[k]
}

// MarshalText returns the kind's name.
func (k Kind) MarshalText() ([]byte, error) { return []byte(k.String()), nil }

// UnmarshalText reads a kind's name, whatever its case.
func (k *Kind) UnmarshalText(text []byte) error {
	i := slices.Index(kindNames[:], strings.ToLower(string(text)))
	if i < 0 {
		return fmt.Errorf("there is no kind of event %q; use one of %s", text, strings.Join(kindNames[1:], ", "))
	}
	*k = Kind(i)
	return nil
}
