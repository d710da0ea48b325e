package builtin_test

import (
	"math"
	"reflect"
	"testing"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
)

func TestTransformsNest(t *testing.T) {
	g := startStage(t, pixel.V(1, 1), stageScene(
		"A: Transform = {position = [10, 0], rotation = 90, scale = [2, 2]}", "A/Plain:",
		"A/Plain/B: Transform = {position = [3, 0], rotation = 45}", "C: Transform.position = [0, -5]"))
	b := onStage[*builtin.TransformSystem](g, "A/Plain/B")
	wantPoint(t, "the world position", b.WorldPosition(), pixel.V(10, 6))
	wantPoint(t, "the matrix's origin", b.Matrix().Project(pixel.ZV), pixel.V(10, 6))
	wantPoint(t, "forward", b.Forward(), pixel.V(-1, 1).Unit())
	if got := b.WorldRotation(); math.Abs(got-135) > 1e-9 {
		t.Errorf("the world rotation is %v, want 135", got)
	}

	b.SetWorldPosition(pixel.V(6, 2))
	wantPoint(t, "the position", b.Position, pixel.V(1, 2))
	onStage[*builtin.TransformSystem](g, "A").Scale = pixel.ZV
	b.SetWorldPosition(pixel.V(1, 1))
	wantPoint(t, "the position under a scale of zero", b.Position, pixel.V(1, 2))

	g.must(b.Entity().SetParent(g.Entity("C")))
	wantPoint(t, "the world position right after a move", b.WorldPosition(), pixel.V(1, -3))
}

func TestTransformStaysSmall(t *testing.T) {
	if own := reflect.TypeFor[builtin.TransformSystem]().Size() - reflect.TypeFor[ect.System[builtin.Transform]]().Size(); own > 72 {
		t.Errorf("a Transform's own fields take %d bytes, want at most 72", own)
	}
}
