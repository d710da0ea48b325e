package main

import (
	"testing"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
)

// tally is a target that counts the corners of the triangles that it is given.
type tally struct {
	*render.Software
	corners int
}

func (t *tally) MakeTriangles(triangles pixel.Triangles) pixel.TargetTriangles {
	t.corners += triangles.Len()
	return t.Software.MakeTriangles(triangles)
}

func TestAFrameHasFewVertices(t *testing.T) {
	g := apptest.Start(t, config())
	g.Step(2)
	stage, _ := ect.Service[*builtin.Stage](g.World())
	target := &tally{Software: render.NewSoftware(1, 1)}
	stage.Draw(target, stage.Screen().Size(), 1)
	t.Log(target.corners)
	if target.corners < 3000 || target.corners > 22_500 {
		t.Errorf("a frame has %d vertices, want 3,000 to 22,500", target.corners)
	}
}
