//go:build cgo && !nowindow

package desktop

import (
	"slices"
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/trellis/trellis/builtin/input"
)

func TestEveryKeyHasOneCode(t *testing.T) {
	table := newKeyTable()
	got := slices.DeleteFunc(slices.Sorted(slices.Values(table[:])), func(k input.Key) bool { return k == 0 })
	if want := slices.DeleteFunc(slices.Collect(input.Keys()), input.Key.IsGamepad); !slices.Equal(got, want) {
		t.Errorf("the table has %v, want %v", got, want)
	}
	for code, want := range map[glfw.Key]input.Key{
		glfw.KeySlash: input.KeySlash, glfw.KeyBackslash: input.KeyBackslash, glfw.KeyDown: input.KeyDown, glfw.KeyF11: input.KeyF11,
		glfw.KeyKPEnter: input.KeyKPEnter, glfw.KeyRightAlt: input.KeyRightAlt, glfw.Key(glfw.MouseButtonMiddle): input.MouseButtonMiddle,
	} {
		if table[code] != want {
			t.Errorf("code %d is %s, want %s", code, table[code], want)
		}
	}
}
