package builtin_test

import (
	"math"
	"testing"

	"github.com/trellis/trellis/builtin"
)

func TestEveryEaseIsANamedUnbrokenCurveFromZeroToOne(t *testing.T) {
	t.Parallel()
	for ease := range builtin.EaseInOutBounce + 1 {
		var read builtin.Ease
		if err := read.UnmarshalText([]byte(ease.String())); err != nil || read != ease {
			t.Errorf("%v reads as %v, %v", ease, read, err)
		}
		if ease.At(-1) != 0 || ease.At(0) != 0 || ease.At(1) != 1 || ease.At(2) != 1 {
			t.Errorf("%v has loose ends", ease)
		}
		for i := range 1000 {
			if gap := ease.At(float64(i+1)/1000) - ease.At(float64(i)/1000); !(math.Abs(gap) < 0.02) {
				t.Errorf("%v jumps by %v at %d/1000", ease, gap, i)
			}
		}
	}
}

func TestEasesHaveTheirUsualShapes(t *testing.T) {
	t.Parallel()
	for name, want := range map[string]float64{
		"linear": 0.25, "in_quad": 0.0625, "OutQuad": 0.4375, "in-out-cubic": 0.0625, "out_sine": 0.3827,
		"out_expo": 0.824, "in_back": -0.0641, "out_bounce": 0.4727, "out_elastic": 0.912,
	} {
		var ease builtin.Ease
		if err := ease.UnmarshalText([]byte(name)); err != nil || math.Abs(ease.At(0.25)-want) > 1e-3 {
			t.Errorf("%s is %v at a quarter, want %v; error %v", name, ease.At(0.25), want, err)
		}
	}
	logicFault(t, `Tween.ease = "wobbly"`, `"wobbly" is not an ease; write "linear", or in_,`)
}
