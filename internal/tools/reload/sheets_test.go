package reload_test

import (
	"fmt"
	"image/color"
	"testing"

	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin"
	ase "github.com/trellis/trellis/internal/testkit/asetest"
)

func (g *game) awaitColour(want color.RGBA) {
	g.t.Helper()
	g.await(fmt.Sprint(want), func() bool { return g.Picture().RGBAAt(100, 150) == want })
}

func TestFramesAndTagsComeAndGo(t *testing.T) {
	t.Parallel()
	file := func(letters string, tags ...ase.Tag) string {
		return string(ase.Dots(letters, 20, ase.Tags(tags...)).Bytes())
	}
	g := start(t, map[string]string{
		"hero.aseprite": file("rg", ase.Tag{Name: "run", From: 1, To: 1}),
		"main.toml":     "[[entity]]\npath = 'It'\nTransform.position = [100, 50]\nSprite = { image = 'hero.aseprite', size = [8, 8] }\nAnimator.clip = 'run'\n",
	}, "--watch")
	red, green, blue := color.RGBA{R: 255, A: 255}, color.RGBA{G: 255, A: 255}, color.RGBA{B: 255, A: 255}
	g.awaitColour(green)
	g.write("hero.aseprite", file("rrbg", ase.Tag{Name: "run", From: 2, To: 2}, ase.Tag{Name: "die", From: 3, To: 3, Repeat: 1}))
	g.awaitColour(blue)
	animator := apptest.System[*builtin.AnimatorSystem](g.Game, "It")
	animator.Play("die")
	g.await("the end of the clip", func() bool { return !animator.Playing() })
	g.write("hero.aseprite", file("r", ase.Tag{Name: "run"}, ase.Tag{Name: "die", Repeat: 1}))
	g.awaitColour(red)

	animator.Play("run")
	g.write("hero.aseprite", file("g", ase.Tag{Name: "runs"}))
	g.awaitLog(`did you mean "runs"?`)
	g.write("hero.aseprite", file("gb", ase.Tag{Name: "run", From: 1, To: 1}))
	g.awaitColour(blue)
}

func TestAnAtlasAndItsPictureAreWatched(t *testing.T) {
	t.Parallel()
	red, green, blue := color.RGBA{R: 255, A: 255}, color.RGBA{G: 255, A: 255}, color.RGBA{B: 255, A: 255}
	atlas := func(page, name string) string {
		return fmt.Sprintf(`{"frames": {%q: {"frame": {"x": 0, "y": 0, "w": 8, "h": 8}}}, "meta": {"image": %q}}`, name, page)
	}
	g := start(t, map[string]string{
		"a.png": square(t, red), "sheet.json": atlas("a.png", "run_1"),
		"main.toml": "[[entity]]\npath = 'It'\nTransform.position = [100, 50]\nSprite.image = 'sheet.json'\nAnimator = { clip = 'a', clips.a.regions = ['run_*'] }\n",
	}, "--watch")
	g.awaitColour(red)
	g.write("a.png", square(t, green))
	g.awaitColour(green)
	g.write("sheet.json", atlas("b.png", "run_2"))
	g.awaitLog(`its picture "b.png" is not there`)
	g.write("b.png", square(t, blue))
	g.awaitColour(blue)
}
