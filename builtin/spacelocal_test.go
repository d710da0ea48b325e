package builtin_test

import (
	"fmt"
	"testing"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
)

func TestALocalBodyOnASharedOneDoesNotMoveItOutOfTurn(t *testing.T) {
	const box = "Collider.size = [10, 10];"
	for _, rider := range []string{"", "local = true; Body.gravity = 900;" + box} {
		g := startPhysics(t, physicsFiles("Rider 14 10 "+rider, "First 0 0 Body = {};"+box, "Second 14 0 Body = {};"+box))
		g.Step(2)
		g.body("First").Velocity.X, g.body("Second").Velocity.X = 180, -180
		g.Step(1)
		g.wantAt("First", 3, 0)
		g.wantAt("Second", 13, 0)
	}
}

func TestALocalQueryDoesNotMeasureASharedColliderEarly(t *testing.T) {
	files := physicsFiles("Before 0 0 Script = {}", "Local 0 0 Script = {}; local = true", "After 0 0 Script = {}")
	files["new.toml"] = prefabFile("Collider = {}; Shape.radius = 3")
	g := startPhysics(t, files)
	var path string
	g.scriptAt("Before").late = func() { path = g.spawnAt("new.toml", []pixel.Vec{{}})[0].Entity().Path() }
	g.scriptAt("Local").late = func() { g.space.Nearest(pixel.ZV, 1, anything) }
	g.scriptAt("After").late = func() { apptest.System[*builtin.ShapeSystem](g.Game, path).Radius = 9 }
	g.Step(1)
	if got := g.collider(path).Radius; got != 9 {
		t.Errorf("its radius is %v, want that of its shape when it started", got)
	}
}

// lateAnswers returns what a shared system makes of its questions in a late update, without and with a local entity
// that has just been reordered. That has the space list its colliders again.
func lateAnswers(t *testing.T, stillColliders int, ask func(g *crowdGame) string) (answers [2]string) {
	for i := range answers {
		files := levelFiles([]string{"#"}, "Local 0 0 Script = {}; local = true", "Local/A 0 0", "Local/B 0 0", "Script 0 0 Script = {}")
		g := startCrowd(t, files, scattered(stillColliders, 900), "", 1)
		g.scriptAt("Local").late = func() {
			if i == 1 {
				g.Entity("Local/B").SetIndex(0)
			}
		}
		g.script().late = func() { answers[i] = ask(g) }
		g.Step(1)
	}
	return answers
}

func TestWhatIsAboutToStartAgainIsFoundWhateverIsLocal(t *testing.T) {
	got := lateAnswers(t, 3, func(g *crowdGame) string {
		for _, e := range []ect.Entity{g.transforms[0].Entity(), g.Entity("Map")} {
			e.SetEnabled(false)
			e.SetEnabled(true)
		}
		return foundNames(g.space.Circle(pixel.ZV, 9999, anything))
	})
	if got[0] != got[1] || got[0] == "" {
		t.Errorf("a shared system finds %q alone, and %q beside a local one", got[0], got[1])
	}
}

func TestAWorldThatHasJustShrunkIsSmallWhateverIsLocal(t *testing.T) {
	got := lateAnswers(t, 257, func(g *crowdGame) string {
		var found []bool
		for i := range 6 {
			g.transforms[100+i].Entity().Destroy()
			g.transforms[i].Position = pixel.V(5000, 100*float64(i))
			found = append(found, foundNames(g.space.Point(g.transforms[i].Position, anything)) != "")
		}
		return fmt.Sprint(found)
	})
	if got[0] != got[1] {
		t.Errorf("a shared system finds %s alone, and %s beside a local one", got[0], got[1])
	}
}
