package inspector_test

import (
	"os"
	"testing"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin"
)

func TestTheSelectedNavigatorsPathIsDrawn(t *testing.T) {
	dir := copyGame(t)
	(&user{t: t, dir: dir}).write("main.toml", `
[[entity]]
path = "Wall"
Transform.position = [480, 300]
Shape = { size = [20, 200], color = "gray" }
Collider = {}

[[entity]]
path = "Goal"
Transform.position = [700, 300]

[[entity]]
path = "Walker"
Transform.position = [260, 300]
Shape = { radius = 12, color = "tomato" }
Collider = {}
Body = {}
Navigator = { target = "/Goal", speed = 0 }
`)
	c := config()
	c.Files = os.DirFS(dir)
	u := start(t, c, dir, "--inspect")
	points, ok := apptest.System[*builtin.NavigatorSystem](u.Game, "Walker").Path()
	if !ok || len(points) < 3 {
		t.Fatalf("the path is %v", points)
	}
	isGreen := func() bool {
		at, picture := u.look().OnScreen(pixel.Lerp(points[0], points[1], 0.5)), u.Picture()
		c := picture.RGBAAt(int(at.X), picture.Bounds().Dy()-1-int(at.Y))
		return c.G > 150 && c.G > c.R && c.G > c.B
	}
	equal(t, "the path shows before it is selected", isGreen(), false)
	u.pick("Walker")
	equal(t, "the path shows", isGreen(), true)
}
