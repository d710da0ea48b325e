package inspector_test

import (
	"bytes"
	"image/color"
	"testing"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/app/apptest"
)

func near(t testing.TB, what string, got, want pixel.Vec) {
	t.Helper()
	if got.To(want).Len() > 1e-6 {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func TestTheViewPansZoomsAndFramesWithoutTheCamera(t *testing.T) {
	u := edit(t)
	still, crate, width := u.Hash(), u.at(200, 100), u.at(0, 0).To(u.at(100, 0)).X
	u.Move(crate)
	u.Scroll(2)
	near(t, "the point under the pointer", u.at(200, 100), crate)
	near(t, "a hundred units", u.at(0, 0).To(u.at(100, 0)), pixel.V(width*1.44, 0))
	for _, keys := range [][]string{{"MouseButtonMiddle"}, {"MouseButtonRight"}, {"Space", "MouseButtonLeft"}} {
		u.Press(keys...)
		crate = crate.Add(pixel.V(-20, 10))
		u.Move(crate)
		u.Release(keys...)
		near(t, "the crate after a pan with "+keys[0], u.at(200, 100), crate)
	}
	picture, inside := u.Picture(), u.at(205, 105)
	equal(t, "the colour there", picture.RGBAAt(int(inside.X), picture.Rect.Dy()-int(inside.Y)).R > 240, true)

	u.pick("Rock")
	u.Tap("F")
	near(t, "the middle of the framed rock", u.at(200, 310), u.box("Game").Center())
	equal(t, "the hash", u.Hash(), still)
	u.savesLevel("main.toml")
}

func TestTheViewStaysWhileTheCameraIsMoved(t *testing.T) {
	u := edit(t)
	origin := u.at(0, 0)
	u.drag(u.at(0, 200), u.at(40, 230))
	near(t, "the origin", u.at(0, 0), origin)
	u.isOneStep("[0, 200]", "[40, 230]")
}

func TestEachOverlayCanBeSwitched(t *testing.T) {
	t.Parallel()
	u := &user{t: t, dir: copyLevel(t)}
	u.write("main.toml", u.file("main.toml")+"\n[[entity]]\npath = \"Lift\"\nTransform = {}\nTween = { position = [[0, 0], [0, 100]] }\n"+
		"\n[[entity]]\npath = \"Dusk\"\nTransform = {}\nCamera.ambient = \"#808080\"\n")
	u = start(t, config(), u.dir, "--edit", "--root", u.dir, "--size", "600x360")
	for _, name := range []string{"Grid", "Colliders", "Cameras", "Lights", "Paths", "Lighting"} {
		u.Move(pixel.ZV)
		before := u.Picture().Pix
		u.choose("ViewBar > Show", name)
		u.Move(pixel.ZV)
		equal(t, "whether "+name+" changes nothing", bytes.Equal(u.Picture().Pix, before), false)
	}
}

func TestHidingLeavesTheGameAndTheFilesAlone(t *testing.T) {
	u := edit(t)
	still := u.Hash()
	for name, c := range map[string]color.RGBA{"Crate": {255, 0, 0, 255}, "Score": {255, 0, 255, 255}} {
		u.pick(name)
		u.control("H")
		equal(t, "whether "+name+" shows", u.shows(c), false)
	}
	u.ClickAt(u.at(200, 100))
	u.selects("")
	equal(t, "the hash", u.Hash(), still)
	u.Tap("F5")
	equal(t, "whether it shows in a run", u.shows(color.RGBA{255, 0, 0, 255}), true)
	u.Tap("F5")
	equal(t, "whether it shows after the run", u.shows(color.RGBA{255, 0, 0, 255}), false)
	eye := u.box(row("Crate"))
	u.ClickAt(pixel.V(eye.Max.X-10, eye.Center().Y))
	u.ClickAt(u.at(200, 100))
	u.selects("Crate")
	u.savesLevel("main.toml")
}

func TestARunningGameGetsTheMouseThroughTheOwnView(t *testing.T) {
	u := open(t)
	u.Move(u.look().OnScreen(pixel.V(600, 200)))
	u.Scroll(3)
	u.Tap("F8")
	u.ClickAt(u.look().OnScreen(pixel.V(650, 250)))
	u.Step(1)
	near(t, "the click", apptest.System[*DriftSystem](u.Game, "@mouse").Clicked, pixel.V(650, 250))
	u.choose("ViewBar > Zoom", "Back to the game's camera")
	_, shown := u.look().Box("ViewBar")
	equal(t, "whether the view's bar shows", shown, false)
}
