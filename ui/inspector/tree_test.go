package inspector_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/tools/inspect"
)

func TestTheTreeIsLiveAndSearches(t *testing.T) {
	u := open(t)
	equal(t, "the tree", u.read("Rows"), "Yard|Bat|Owl|Mouse|Shed")
	u.Entity("Yard/Owl").Destroy()
	u.Entity("Shed").NewChild("Rake")
	equal(t, "the tree", u.read("Rows"), "Yard|Bat|Mouse|Shed|Rake")
	u.pick("Yard")
	u.Tap("Down", "Right")
	equal(t, "the tree", u.read("Rows"), "Yard|Bat|Wing|Mouse|Shed|Rake")
	for search, want := range map[string]string{"SH": "Shed", "shape": "Wing|Mouse", "shape mo": "Mouse", "@mou": "Mouse", "zebra": ""} {
		u.control("F")
		u.Type(search)
		equal(t, "the search for "+search, u.read("Rows"), want)
	}
}

// crowded returns a game with so many entities in one open group.
func crowded(t testing.TB, n int) *user {
	u := start(t, config(), "", "--inspect")
	crowd := u.World().Root().NewChild("Crowd")
	for i := range n {
		if err := ect.Add[builtin.Transform](crowd.NewChild(fmt.Sprint("Extra", i)), nil); err != nil {
			t.Fatal(err)
		}
	}
	u.Step(1)
	u.pick("Crowd")
	u.Tap("Right")
	return u
}

func TestOnlyTheRowsInViewExist(t *testing.T) {
	t.Parallel()
	u := crowded(t, 5000)
	u.Scroll(-1e6)
	if rows := u.look().Texts("Rows"); len(rows) > 30 || rows[len(rows)-1] != "Extra4999" {
		t.Errorf("at the end of the tree the rows are %q", rows)
	}
	u.pick("Extra4990")
	u.sees("Top > Name", "Extra4990")
}

// BenchmarkFrame is the inspector's share of a frame, without drawing, with every entity in an open tree.
func BenchmarkFrame(b *testing.B) {
	for _, n := range []int{1000, 100_000} {
		u := crowded(b, n)
		view, _ := ect.Service[inspect.View](u.World())
		u.pick("Extra5")
		for _, mode := range []string{"tree", "search"} {
			b.Run(fmt.Sprintf("%s/%d", mode, n), func(b *testing.B) {
				for b.Loop() {
					view.Update(pixel.V(960, 540))
				}
			})
			u.enter("Search", "extra9")
		}
	}
}

func TestClickSelectsAndDragMoves(t *testing.T) {
	u := open(t)
	wing := u.look().OnScreen(pixel.V(130, 110))
	for _, want := range []string{"Bat", "Wing", "Bat"} {
		u.ClickAt(wing)
		equal(t, "the selection", u.read("Top > Name"), want)
	}
	u.drag(wing, u.look().OnScreen(pixel.V(230, 160)))
	equal(t, "the position", u.body("Yard/Bat").Position, pixel.V(200, 150))
	u.saves("main.toml", "[100, 100]", "[200, 150]")
	u.control("Z")
	equal(t, "the position after undo", u.body("Yard/Bat").Position, pixel.V(100, 100))
	u.ClickAt(u.look().OnScreen(pixel.V(900, 30)))
	u.sees("Details", "Click an entity")
}

func TestADragUnderAParentThatGameplayGaveIsNotSaved(t *testing.T) {
	u := open(t)
	if err := u.Entity("@mouse").SetParent(u.Entity("Yard/Bat")); err != nil {
		t.Fatal(err)
	}
	u.enter("Search", "mouse") // A click in the game would select the bat, as the whole that it is now a part of.
	u.pick("Mouse")
	u.drag(u.look().OnScreen(pixel.V(700, 300)), u.look().OnScreen(pixel.V(800, 300)))
	equal(t, "the position", u.body("@mouse").Position, pixel.V(700, 200))
	u.saves("main.toml")
}

func TestDraggingFollowsTheCamera(t *testing.T) {
	u := open(t)
	camera := u.World().Root().NewChild("Camera")
	if err := ect.Add(camera, func(t *builtin.Transform) { t.Position = pixel.V(600, 200) }); err != nil {
		t.Fatal(err)
	}
	if err := ect.Add(camera, func(c *builtin.Camera) { c.Zoom = 2 }); err != nil {
		t.Fatal(err)
	}
	u.Step(1)
	u.drag(u.look().OnScreen(pixel.V(520, 270)), u.look().OnScreen(pixel.V(620, 230)))
	u.saves("main.toml", "[600, 200]", "[650, 180]")
}

func TestEntitiesAreCreatedRenamedMovedAndDeleted(t *testing.T) {
	u := open(t)
	u.pick("Shed")
	u.click("New")
	u.Tap("F2")
	u.Type("Rake")
	u.Tap("Enter")
	u.enter("Top > Name", "a/b")
	u.sees("Notice", "cannot rename Rake")
	u.enter("Alias", "rake")
	u.enter("Groups", "tools, sharp")
	u.click("Cards > Add")
	u.Type("hun")
	u.Tap("Enter")
	u.sees("Hunt", "Hunt waiting")
	u.choose("Hunt > More", "Nest a component in it…")
	u.Type("drift")
	u.Tap("Enter")
	u.click("Transform > Enabled")
	u.control("D")
	u.choose("Hunt > More", "Remove")
	u.drag(u.box(row("Rake2")).Center(), u.box(row("Yard")).Center())
	owl := u.box(row("Owl"))
	u.drag(u.box(row("Mouse")).Center(), pixel.V(owl.Center().X, owl.Max.Y-2))
	u.drag(u.box(row("Yard")).Center(), u.box(row("Bat")).Center())
	u.sees("Notice", "cannot move Yard into itself")
	u.Move(u.box(row("Owl")).Center())
	u.Tap("MouseButtonRight")
	u.click(`Menu > "Delete"`)
	u.drag(u.box(`Prefabs > "bat"`).Center(), u.look().OnScreen(pixel.V(700, 450)))
	u.drag(u.box(`Prefabs > "bat"`).Center(), u.box(row("Shed")).Center())
	u.click("Top > Enabled")
	equal(t, "the tree", u.read("Rows"), "Yard|Bat|Mouse|Rake2|Shed|Rake|bat|bat")
	equal(t, "the dropped prefab's place", u.body("bat").Position, pixel.V(700, 450))
	u.control("S")

	u.Step(0)
	outline := func(g *apptest.Game) (lines []string) {
		for line := range strings.Lines(string(g.Dump())) {
			if before, after, ok := strings.Cut(line, `"id": `); ok {
				lines = append(lines, before+after[38:])
			} else if before, _, ok := strings.Cut(line, `"state"`); ok {
				lines = append(lines, before+"\n")
			}
		}
		return lines
	}
	again := apptest.Start(t, config(), "--root", u.dir)
	equal(t, "the saved scene", strings.Join(outline(again), ""), strings.Join(outline(u.Game), ""))
	equal(t, "the alias", again.Entity("@rake").Path(), "/Shed/Rake")
	apptest.System[*DriftSystem](again, "@rake")

	for range 20 {
		u.control("Z")
	}
	u.saves("main.toml")
	equal(t, "the tree after undoing all", u.read("Rows"), "Yard|Bat|Owl|Mouse|Shed")
}

func TestEntitiesAreMadeAndRenamedOneAfterAnother(t *testing.T) {
	u := open(t)
	names := []string{"Crow", "Rook", "Pot", "Pan"}
	for i, name := range names {
		if i < 2 {
			u.pick("Owl")
			u.control("D")
		} else {
			u.pick("Yard")
			u.click("New")
		}
		u.Tap("F2")
		u.look()
		u.Type(name)
		u.Tap("Enter")
	}
	u.control("S")
	u = u.again()
	for _, name := range names {
		equal(t, name+" exists", u.has("Yard/"+name), true)
	}
}
