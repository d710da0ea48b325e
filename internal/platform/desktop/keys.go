//go:build cgo && !nowindow

package desktop

import (
	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/trellis/trellis/builtin/input"
)

// keyTable holds the key for each of GLFW's codes, those of the mouse's buttons included. A code with no key has zero.
type keyTable [glfw.KeyLast + 1]input.Key

func newKeyTable() (table keyTable) {
	// Within each of these runs, GLFW's keys and ours come in the same order.
	for _, run := range []struct {
		from, to glfw.Key
		first    input.Key
	}{
		{glfw.Key(glfw.MouseButton1), glfw.Key(glfw.MouseButtonLast), input.MouseButtonLeft},
		{glfw.KeySpace, glfw.KeySpace, input.KeySpace},
		{glfw.KeyApostrophe, glfw.KeyApostrophe, input.KeyApostrophe},
		{glfw.KeyComma, glfw.Key9, input.KeyComma},
		{glfw.KeySemicolon, glfw.KeySemicolon, input.KeySemicolon},
		{glfw.KeyEqual, glfw.KeyEqual, input.KeyEqual},
		{glfw.KeyA, glfw.KeyRightBracket, input.KeyA},
		{glfw.KeyGraveAccent, glfw.KeyGraveAccent, input.KeyGraveAccent},
		{glfw.KeyWorld1, glfw.KeyWorld2, input.KeyWorld1},
		{glfw.KeyEscape, glfw.KeyEnd, input.KeyEscape},
		{glfw.KeyCapsLock, glfw.KeyPause, input.KeyCapsLock},
		{glfw.KeyF1, glfw.KeyF25, input.KeyF1},
		{glfw.KeyKP0, glfw.KeyKPEqual, input.KeyKP0},
		{glfw.KeyLeftShift, glfw.KeyMenu, input.KeyLeftShift},
	} {
		for code := run.from; code <= run.to; code++ {
			table[code] = run.first + input.Key(code-run.from)
		}
	}
	return table
}
