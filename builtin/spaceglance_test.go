package builtin_test

import (
	"testing"

	"github.com/faiface/pixel"
)

// There are enough of them for the space to share the looking between cores.
func TestAmongThousandsOfStillCollidersThoseThatMoveAreFound(t *testing.T) {
	var spots []pixel.Vec
	for i := range 6000 {
		spots = append(spots, pixel.V(float64(i%100*40), float64(i/100*40)))
	}
	g := startCrowd(t, physicsFiles(), spots, "", 120)
	for i := 7; i < len(spots); i += 499 {
		g.transforms[i].Position = pixel.V(-500, float64(i))
	}
	g.Step(1)
	for i := 7; i < len(spots); i += 499 {
		there, left := foundNames(g.space.Point(g.transforms[i].Position, anything)), foundNames(g.space.Point(spots[i], anything))
		if there == "" || left != "" {
			t.Errorf("collider %d: its new place has %q, and its old one %q", i, there, left)
		}
	}
}
