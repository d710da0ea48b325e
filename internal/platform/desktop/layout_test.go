package desktop

import (
	"testing"

	"github.com/trellis/trellis/builtin/input"
)

func TestLettersComeFromTheLayout(t *testing.T) {
	german := map[input.Key]string{input.KeyA: "a", input.KeyY: "z", input.KeyZ: "y", input.KeySemicolon: "ö"}
	french := map[input.Key]string{input.KeyQ: "A", input.KeySemicolon: "m", input.KeyM: ","}
	hebrew := map[input.Key]string{input.KeyZ: "ז", input.KeyQ: "/"}
	for _, test := range []struct {
		labels         map[input.Key]string
		position, want input.Key
	}{
		{german, input.KeyA, 0}, {german, input.KeyY, input.KeyZ}, {german, input.KeyZ, input.KeyY}, {german, input.KeySemicolon, 0},
		{french, input.KeyQ, input.KeyA}, {french, input.KeySemicolon, input.KeyM}, {french, input.KeyM, input.KeyWorld1},
		{hebrew, input.KeyZ, 0}, {hebrew, input.KeyQ, 0}, {nil, input.KeyZ, 0},
	} {
		if got := letterAt(test.position, test.labels); got != test.want {
			t.Errorf("at %s, labelled %q, the letter is %q, want %q", test.position, test.labels[test.position], got, test.want)
		}
	}
}
