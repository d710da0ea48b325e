package input

import (
	"fmt"
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/trellis/trellis/internal/names"
)

// Key is anything that can be held down: a key of the keyboard, a button of the mouse or of a
// gamepad, or one direction of a stick. The zero Key is no key. Store a Key by its name, as the
// text methods do: the numbers may change.
type Key uint8

// Keys yields every key: the keyboard's, the mouse's, then the gamepad's.
func Keys() iter.Seq[Key] {
	return func(yield func(Key) bool) {
		for k := KeySpace; k <= AxisRightTrigger; k++ {
			if !yield(k) {
				return
			}
		}
	}
}

// ParseKey returns the key that Pixel calls name, such as "Space", "A", "MouseButtonLeft" or
// "ButtonStart". Case, and any "_" or "-" between words, do not matter.
func ParseKey(name string) (Key, error) {
	folded := fold(name)
	for k := range Keys() {
		if strings.EqualFold(keyNames[k], folded) {
			return k, nil
		}
	}
	if k, ok := otherNames[folded]; ok {
		return k, nil
	}
	if near, ok := nearest(folded); ok {
		return 0, fmt.Errorf("there is no key %q; did you mean %q?", name, near)
	}
	return 0, fmt.Errorf(`there is no key %q; keys have names such as "A", "Space", "Left", "MouseButtonLeft" and "ButtonA"`, name)
}

// fold keeps a final "-", which is the direction of a stick.
func fold(name string) string {
	folded := names.Fold(name)
	if strings.HasSuffix(name, "-") {
		folded += "-"
	}
	return folded
}

// nearest returns the name of the key that was likely meant. It must have something in common with what was written.
func nearest(folded string) (string, bool) {
	if k, ok := mistakenNames[folded]; ok {
		return k.String(), true
	}
	folded = strings.TrimPrefix(folded, "key")
	near, ok := names.Suggest(folded, keyNames[KeySpace:])
	return near, ok && names.Distance(folded, names.Fold(near)) < utf8.RuneCountInString(folded)
}

// IsMouse reports whether k is a button of the mouse.
func (k Key) IsMouse() bool { return MouseButtonLeft <= k && k <= MouseButton8 }

// IsGamepad reports whether k is a button, stick or trigger of a gamepad.
func (k Key) IsGamepad() bool { return ButtonA <= k && k <= AxisRightTrigger }

// String returns the name that ParseKey reads, or "" for the zero Key.
func (k Key) String() string {
	if k > AxisRightTrigger {
		return fmt.Sprintf("Key(%d)", uint8(k))
	}
	return keyNames[k]
}

// MarshalText returns the key's name.
func (k Key) MarshalText() ([]byte, error) { return []byte(k.String()), nil }

// UnmarshalText reads a name as ParseKey does, and the empty text as the zero Key.
func (k *Key) UnmarshalText(text []byte) (err error) {
	if len(text) == 0 {
		*k = 0
		return nil
	}
	*k, err = ParseKey(string(text))
	return err
}
