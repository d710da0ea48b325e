package reload_test

import (
	"fmt"
	"image/color"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/tools/reload"
)

// await plays until something has happened. The limit only keeps a broken test from hanging.
func (g *game) await(what string, happened func() bool) {
	g.t.Helper()
	for limit := time.Now().Add(30 * time.Second); !happened(); time.Sleep(5 * time.Millisecond) {
		g.Step(1)
		if time.Now().After(limit) {
			g.t.Fatalf("waited in vain for %s", what)
		}
	}
}

func (g *game) awaitSpeed(path string, speed int) {
	g.t.Helper()
	g.await(fmt.Sprint("the speed ", speed), func() bool { return g.walk(path).Component().Speed == speed })
}

func (g *game) awaitLog(text string) {
	g.t.Helper()
	g.await(text, func() bool { return strings.Contains(g.Log(), text) })
}

func batAt(speed int) string {
	return strings.Replace(bat, "speed = 1,", fmt.Sprint("speed = ", speed, ","), 1)
}

func TestEveryWayOfSavingIsSurvived(t *testing.T) {
	t.Parallel()
	g := bats(t, "--watch")
	loaded, err := prefab.Load(g.World().Root(), os.DirFS(g.dir), "bat.toml")
	must(t, err)
	wing, file := g.Entity("Plain/Wing"), filepath.Join(g.dir, "bat.toml")

	g.write("bat.toml", batAt(2))
	g.awaitSpeed(loaded.Path(), 2)
	for speed := 3; speed <= 4; speed++ {
		g.write(".bat.swp", batAt(speed))
		must(t, os.Rename(filepath.Join(g.dir, ".bat.swp"), file))
		g.awaitSpeed("Plain", speed)
	}
	must(t, os.Rename(file, file+"~"))
	g.awaitLog("bat.toml: the file is gone")
	g.write("bat.toml", batAt(5))
	g.awaitSpeed("Plain", 5)

	g.write("main.toml", "")
	g.awaitLog("main.toml: the file is empty")
	g.write("main.toml", strings.Replace(level, "10", "11", 1))
	g.awaitSpeed("Fast", 11)
	want(t, "the wing is the one from the start", wing.Alive() && g.walk("Plain/Wing").Starts == 1, true)
}

func TestABrokenFileShowsItsFaultUntilItIsMended(t *testing.T) {
	t.Parallel()
	g := bats(t, "--watch")
	banner := func() bool { return g.Picture().RGBAAt(2, 2).R > 30 }
	want(t, "a banner at the start", banner(), false)
	g.write("bat.toml", bat+"Walk.sped = 1\n")
	g.await("the banner", banner)
	g.awaitLog(`bat.toml:7:6: Walk has no field "sped"`)

	g.write("main.toml", strings.Replace(level, "10", "11", 1))
	g.awaitSpeed("Fast", 11)
	g.spawn("Later")
	want(t, "the banner while another file is saved", banner(), true)

	g.write("bat.toml", bat+"[[entity]]\npath = 'Hat'\nprefab = 'new/hat.toml'\n")
	g.awaitLog(`there is no file "new/hat.toml"`)
	g.write("new/hat.toml", "[root]\n")
	g.await("the end of the banner", func() bool { return !banner() })
	g.Entity("Later/Hat")
}

func TestImagesMapsAndTilesetsShow(t *testing.T) {
	t.Parallel()
	red, green, blue := color.RGBA{R: 255, A: 255}, color.RGBA{G: 255, A: 255}, color.RGBA{B: 255, A: 255}
	tileset := func(image string) string {
		return `<tileset name="t" tilewidth="16" tileheight="16" tilecount="1" columns="1"><image source="` + image + `" width="16" height="16"/></tileset>`
	}
	tiled := func(tile string) string {
		return `<map orientation="orthogonal" width="1" height="1" tilewidth="16" tileheight="16"><tileset firstgid="1" source="t.tsx"/>` +
			`<layer id="1" name="a" width="1" height="1"><data encoding="csv">` + tile + `</data></layer></map>`
	}
	g := start(t, map[string]string{
		"a.png": square(t, red), "b.png": square(t, blue), "t.tsx": tileset("a.png"), "m.tmx": tiled("1"),
		"bat.toml":  "[root]\nTransform.position = [100, 50]\nSprite = {}\n",
		"main.toml": "[[entity]]\npath = 'Map'\nTransform.position = [50, 50]\nTilemap.map = 'm.tmx'\n",
	}, "--watch")
	image, err := prefab.LoadAsset[render.Image](g.World(), "a.png")
	must(t, err)
	g.spawn("FromGo", prefab.With(func(s *builtin.Sprite) { s.Image = image }))
	shows := func(tile, sprite color.RGBA) {
		t.Helper()
		g.await(fmt.Sprint(tile, sprite), func() bool {
			picture := g.Picture()
			return picture.RGBAAt(50, 150) == tile && picture.RGBAAt(100, 150) == sprite
		})
	}
	shows(red, red)
	g.write("a.png", square(t, green)[:40])
	g.awaitLog("the last good version")
	shows(red, red)
	g.write("a.png", square(t, green))
	shows(green, green)
	g.write("t.tsx", tileset("b.png"))
	shows(blue, green)
	g.write("m.tmx", tiled("0"))
	shows(g.Picture().RGBAAt(300, 150), green)
}

func TestEveryFileOfAMapIsFollowed(t *testing.T) {
	t.Parallel()
	number := func(name string, n int) string {
		return fmt.Sprintf(`[{"name": %q, "type": "int", "value": %d}]`, name, n)
	}
	versions := map[string]func(n int) string{
		"a.world": func(n int) string {
			return fmt.Sprintf(`{"maps": [{"fileName": "a.tmj"}, {"fileName": "a.tmj", "x": %d}]}`, 2*n)
		},
		"a.tmj": func(n int) string {
			return `{"width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": [{"type": "objectgroup", "objects": [{"name": "It", "template": "a.tj", "properties": ` +
				number("a.tmj", n) + `}]}]}`
		},
		"a.tj": func(n int) string { return `{"object": {"type": "bat", "properties": ` + number("a.tj", n) + `}}` },
		"a.tiled-project": func(n int) string {
			return `{"propertyTypes": [{"type": "class", "name": "bat", "members": ` + number("a.tiled-project", n) + `}]}`
		},
		"a.ldtkl": func(n int) string {
			return fmt.Sprintf(`{"pxWid": 8, "pxHei": 8, "layerInstances": [], "fieldInstances": [{"__identifier": "n", "__type": "Int", "__value": %d}]}`, n)
		},
	}
	files := map[string]string{
		"bat.toml": "root.Transform = {}", "a.ldtk": `{"jsonVersion": "1.5.3", "levels": [{"identifier": "A", "externalRelPath": "a.ldtkl"}]}`,
		"main.toml": "entity = [{ path = 'Tiled', Transform = {}, Tilemap = { map = 'a.world', classes.bat = 'bat.toml' } }, { path = 'LDtk', Transform = {}, Tilemap.map = 'a.ldtk' }]",
	}
	for name, version := range versions {
		files[name] = version(1)
	}
	g := start(t, files, "--watch")
	for name, version := range versions {
		g.write(name, version(2))
		g.await(name, func() bool {
			world := apptest.System[*builtin.TilemapSystem](g.Game, "Tiled")
			value, _ := world.ObjectProperty(g.Entity("Tiled/It"), name)
			if name == "a.ldtkl" {
				value, _ = apptest.System[*builtin.TilemapSystem](g.Game, "LDtk").Property("A/n")
			}
			return value == "2" || name == "a.world" && world.WorldBounds().W() == 12
		})
	}
}

func TestAPrefabMayChangeSoThatAPropertyNoLongerFits(t *testing.T) {
	t.Parallel()
	g := start(t, map[string]string{
		"a.tmj": `{"width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": [{"type": "objectgroup", "objects": [
			{"name": "It", "type": "bat", "properties": [{"name": "count", "type": "int", "value": 3}, {"name": "enabled", "value": "true"}]}]}]}`,
		"bat.toml": "root = { Transform = {}, Spawner = { prefab = 'egg.toml', enabled = false } }", "egg.toml": "root.Transform = {}",
		"main.toml": "entity = [{ path = 'Map', Transform = {}, Tilemap = { map = 'a.tmj', classes.bat = 'bat.toml' } }]",
	}, "--watch")
	want(t, "the count", apptest.System[*builtin.SpawnerSystem](g.Game, "Map/It").Count, 3)
	g.apply("bat.toml", "root.Transform = {}")
	_, has := ect.Lookup[*builtin.SpawnerSystem](g.Entity("Map/It"))
	want(t, "it still has a Spawner", has, false)
}

func TestAShaderIsReloadedUnderItsLiveUniforms(t *testing.T) {
	t.Parallel()
	const shade = "vec4 shade(vec2 uv) { return source(uv); }\n"
	g := start(t, map[string]string{
		"fx.glsl":   "uniform float amount;\n" + shade,
		"main.toml": "[[entity]]\npath = 'It'\nTransform = {}\nShape = {}\nMaterial = { shader = 'fx.glsl', uniforms.amount = 1 }\n",
	}, "--watch")
	material := apptest.System[*builtin.MaterialSystem](g.Game, "It")
	declared := func() int { return len(material.Shader.File.Get().Uniforms()) }
	material.Uniforms["amount"] = builtin.Uniform{Number: 7}

	g.write("fx.glsl", "uniform float amount;\nuniform mat4 turn;\n"+shade)
	g.awaitLog(`fx.glsl:2: a uniform cannot be "mat4"`)
	want(t, "the uniforms of the last good shader", declared(), 1)
	g.write("fx.glsl", "uniform vec2 way;\nuniform float amount;\n"+shade)
	g.await("the new uniform", func() bool { return declared() == 2 })
	want(t, "the live amount", material.Uniforms["amount"].Number, 7)
}

func TestAChangeIsAppliedWithinASecondByTheWatchersClock(t *testing.T) {
	g := bats(t)
	watcher := reload.Watch((*engine.World)(g.World()), g.dir)
	defer watcher.Close()
	g.write("new.toml", "[root]\nWalk.speed = 1\n")
	e, err := prefab.NewRef("new.toml").Spawn(g.World().Root())
	must(t, err)
	g.write("new.toml", "[root]\nWalk.speed = 22\n")
	for frame, now := 0, time.Now(); frame < 60; frame++ {
		watcher.Poll(now.Add(time.Duration(frame) * time.Second / 60))
	}
	want(t, "the speed", g.walk(e.Path()).Component().Speed, 22)
}

func TestADeletedFileThatNothingUsesHoldsUpNothing(t *testing.T) {
	const variant = "[root]\nprefab = 'bat.toml'\n[[override]]\npath = 'Wing'\nWalk.speed = 5\n"
	for _, c := range []struct{ file, text string }{
		{"variant.toml", "[root"},
		{"bat.toml", strings.Replace(bat, "Wing", "Fin", 1)},
	} {
		g := start(t, map[string]string{"bat.toml": bat, "variant.toml": variant, "main.toml": "# empty\n"})
		watcher, now := reload.Watch((*engine.World)(g.World()), g.dir), time.Now()
		t.Cleanup(watcher.Close)
		faulty := func() bool {
			for range 20 {
				now = now.Add(100 * time.Millisecond)
				watcher.Poll(now)
			}
			return watcher.Fault() != ""
		}
		e, err := prefab.NewRef("variant.toml").Spawn(g.World().Root())
		must(t, err)
		g.write(c.file, c.text)
		want(t, "a fault in "+c.file, faulty(), true)
		e.Destroy()
		must(t, os.Remove(filepath.Join(g.dir, "variant.toml")))
		want(t, "a fault in "+c.file+" once the variant is gone", faulty(), false)
	}
}

func TestEmbeddedFilesAreWatchedWhereTheyLieOnDisk(t *testing.T) {
	g := &game{t: t, dir: t.TempDir()}
	t.Chdir(g.dir)
	embedded := config("")
	embedded.Files = fstest.MapFS{"main.toml": {Data: []byte("[[entity]]\npath = 'A'\nWalk.speed = 1\n")}}
	if _, err := apptest.TryStart(t, embedded, "--watch"); err == nil || !strings.Contains(err.Error(), "give --root DIR") {
		t.Fatalf("with no files on disk: %v", err)
	}
	g.write("assets/main.toml", "[[entity]]\npath = 'A'\nWalk.speed = 2\n")
	g.Game = apptest.Start(t, embedded, "--watch")
	g.write("assets/main.toml", "[[entity]]\npath = 'A'\nWalk.speed = 33\n")
	g.awaitSpeed("A", 33)
}

func TestAnOlderSavedGameTakesThePresentValuesAndGoesOnFollowing(t *testing.T) {
	g := bats(t, "--watch")
	g.spawn("Typed", prefab.With(func(w *Walk) { w.Speed = 20 }))
	g.Step(3)
	prefab.SaveGame(g.World(), "a", nil)
	g.apply("bat.toml", batAt(2))
	must(t, prefab.LoadGame(g.World(), "a"))
	want(t, "after a change of speed", g.walks("Plain", "Fast", "Typed"), "2@3 10@30 20@60")

	g.apply("bat.toml", strings.Replace(batAt(2), "start = 0", "start = 7", 1))
	must(t, prefab.LoadGame(g.World(), "a"))
	want(t, "after a change of the start", g.walks("Plain", "Fast", "Typed"), "2@7 10@7 20@7")
	g.apply("bat.toml", batAt(3))
	want(t, "after a further edit", g.walks("Plain", "Fast", "Typed"), "3@0 10@0 20@0")
}

func TestFilesThatNeedEachOtherLandInEitherOrder(t *testing.T) {
	t.Parallel()
	const override = "[[override]]\npath = 'Fast/Wing'\nWalk.speed = 5\n"
	files := map[string]string{"bat.toml": bat, "main.toml": level + override}
	for _, order := range [][]string{{"bat.toml", "main.toml"}, {"main.toml", "bat.toml"}} {
		g := start(t, files, "--watch")
		g.write(order[0], strings.Replace(files[order[0]], "Wing", "Fin", 1))
		g.awaitLog("the last good version")
		g.write(order[1], strings.Replace(files[order[1]], "Wing", "Fin", 1))
		g.awaitLog("reloaded main.toml")
		want(t, "the fins", fmt.Sprint(g.walk("Fast/Fin").Component().Speed, g.walk("Plain/Fin").Component().Speed), "5 1")
	}
}
