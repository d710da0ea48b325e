package codec_test

import (
	"image/color"
	"reflect"
	"testing"

	"github.com/trellis/trellis/internal/codec"
	"github.com/trellis/trellis/internal/toml/tomldoc"
)

func TestTheCSSNamesThatSVGLacks(t *testing.T) {
	for name, want := range map[string]color.NRGBA{"RebeccaPurple": {R: 0x66, G: 0x33, B: 0x99, A: 0xff}, "transparent": {}} {
		got, d := color.NRGBA{R: 1}, codec.Decoder{Faults: new(tomldoc.Faults)}
		if !d.Decode(tomldoc.NewString(name), reflect.ValueOf(&got).Elem(), "tint") || got != want {
			t.Errorf("%s is %v, want %v; the faults are %v", name, got, want, *d.Faults)
		}
	}
}
