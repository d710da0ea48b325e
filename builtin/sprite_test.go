package builtin_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
)

const swatchSprite = `Transform.position = [2, 1]; Sprite.image = "swatch.png"; Sprite.sheet.size = [2, 2];`

func TestSpritePictures(t *testing.T) {
	for keys, want := range map[string][]string{
		"":                       {".rg.", ".by."},
		"Sprite.frame = 1":       {".ww.", ".ww."},
		"Sprite.flip_x = true":   {".gr.", ".yb."},
		"Sprite.flip_y = true":   {".by.", ".rg."},
		`Sprite.tint = "red"`:    {".r..", "..r."},
		"Sprite.offset = [1, 0]": {"..rg", "..by"},
		"Sprite.offset = [1, 0]; Sprite.flip_x = true": {"gr..", "yb.."},
		"Transform.rotation = 90":                      {".gy.", ".rb."},
		"Transform.scale = [2, 1]":                     {"rrgg", "bbyy"},
		"Shape.size = [4, 2]":                          {"wwww", "wwww"},
		"Shape.size = [4, 2]; Sprite.z = 1":            {"wrgw", "wbyw"},
	} {
		t.Run(keys, func(t *testing.T) {
			g := startStage(t, pixel.V(4, 2), stageScene("A: "+swatchSprite+keys))
			g.wantPicture(g.draw(), want...)
		})
	}
}

func TestDrawingComponentsRefuseBadData(t *testing.T) {
	g := startStage(t, pixel.V(1, 1), "")
	for keys, want := range map[string]string{
		swatchSprite + "Sprite.frame = 2":                   "there is no frame 2: sheet cuts the 4x2 image into 2",
		`Sprite.image = "gone.png"`:                         "gone.png",
		`Sprite.image = "main.toml"`:                        "not a PNG, JPEG, GIF, BMP or WebP image",
		`Text.font = "swatch.png"`:                          "not a TrueType or OpenType font",
		`Shape.color = "rde"`:                               `"rde" is not a colour`,
		"Shape.points = [[0, 0], [1, 1]]":                   "a polygon needs at least 3 points",
		`Animator = {clip = "rnu", clips.run.frames = [0]}`: `there is no clip "rnu"; the clips are ["run"]`,
		"Animator.clips.run.frames = []":                    `clip "run" needs frames`,
		"Camera.bounds = {min = [5, 5], max = [0, 0]}":      "bounds.min must be below and to the left of bounds.max",
	} {
		_, err := prefab.Load(g.World().Root(), stageConfig(t, pixel.ZV, stageScene("A:"+keys)).Files, "main.toml")
		if err == nil || !strings.HasPrefix(err.Error(), "main.toml:") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want a fault in main.toml with %q", keys, err, want)
		}
	}
}

func TestRestoredGameLooksAndGoesOnTheSame(t *testing.T) {
	g := startStage(t, pixel.V(60, 60), stageScene(
		"A: "+swatchSprite+`Glide.velocity = [30, 0]; Animator = {clip = "a", clips.a.frames = [0, 1]}; Particles.rate = 90`,
		`B: Transform.position = [0, 20]; Text.font = "mono.ttf"; Shape.radius = 3; RotateTowards.target = "../A"`,
		`Cam: Transform = {}; Camera = {target = "../A", lag = 0.3}`), ect.Define(Glide{}))
	g.Step(9)
	onStage[*builtin.TextSystem](g, "B").SetText("saved")
	g.save()
	then := g.draw()
	g.Step(20)
	later, hash := g.draw(), g.Hash()

	g.restore()
	if !bytes.Equal(g.draw().Pix, then.Pix) {
		t.Error("the restored game looks different")
	}
	g.Step(20)
	if !bytes.Equal(g.draw().Pix, later.Pix) || g.Hash() != hash {
		t.Error("the restored game went another way")
	}
}
