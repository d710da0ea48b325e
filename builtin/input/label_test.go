package input_test

import (
	"testing"

	"github.com/trellis/trellis/builtin/input"
)

func TestLabels(t *testing.T) {
	t.Parallel()
	for key, want := range map[input.Key]string{
		input.KeyUp: "↑", input.KeySlash: "/", input.KeyLeftShift: "Left Shift", input.KeyF10: "F10", input.KeyKP0: "Num 0",
		input.MouseButtonLeft: "Mouse Left", input.ButtonA: "A", input.ButtonDpadUp: "D-pad ↑", input.ButtonLeftBumper: "LB",
	} {
		if got := key.Label(); got != want {
			t.Errorf("%s reads %q, want %q", key, got, want)
		}
	}
}
