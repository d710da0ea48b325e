package builtin_test

import (
	"bytes"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect/prefab"
)

// objectFiles holds a map of 64 by 32 pixels at the origin, with a layer of objects on line 7 of its file.
func objectFiles(objects string) fstest.MapFS {
	files := physicsFiles(`Map 0 0 Tilemap.map = "maps/a.tmx"`)
	files["maps/a.tmx"] = levelTMX(`<objectgroup name="Things" offsetx="2"><properties><property name="note" value="for the designer"/></properties>`+objects+`</objectgroup>`, "    ", "    ")
	files["prefabs/thing.toml"] = &fstest.MapFile{Data: []byte("[root]\nTransform = {}\nCollider = {}\nText = {}\nSprite = {}\nCamera = {}")}
	files["prefabs/deep/thing.tx"] = &fstest.MapFile{Data: []byte(`<template><object name="Made" width="4" height="4"><properties>
<property name="prefab" type="file" value="../thing.toml"/><property name="Text.size" type="int" value="7"/><property name="Text.z" type="float" value="1"/>
<property name="Sprite.image" type="file" value="../../tiles.png"/></properties></object></template>`)}
	return files
}

func thingTMX(attributes, properties string) string {
	return `<object ` + attributes + `><properties><property name="prefab" type="file" value="../prefabs/thing.toml"/>` + properties + `</properties></object>`
}

func (g *physicsGame) wantObjects(want string) {
	g.t.Helper()
	if got := foundNames(g.Entity("Map").Children()); got != want {
		g.t.Fatalf("the map holds %q, want %q", got, want)
	}
}

func TestObjectsSpawnPrefabs(t *testing.T) {
	g := startPhysics(t, objectFiles(
		thingTMX(`id="9" name="Eye"`, `<property name="Camera.target" type="object" value="4"/>`)+thingTMX(`id="1" name="Zone" x="0" y="0" width="20" height="10"`, `<property name="alias" value="zone"/><property name="groups" value='["a", "b"]'/>
			<property name="Text.color" type="color" value="#80102030"/>
			<property name="Collider" type="class"><properties><property name="trigger" type="bool" value="true"/></properties></property>`)+
			thingTMX(`id="2" gid="2147483649" x="30" y="32" width="32" height="16"`, "")+
			thingTMX(`id="3" name="Zone" gid="1073741825" x="30" y="16" rotation="90"`, "")+
			thingTMX(`id="4" name="a/b" x="30" y="16"`, "")+
			`<object id="5" template="../prefabs/deep/thing.tx" x="8" y="8"><ellipse/><properties><property name="Text.z" value="2"/></properties></object>`+
			`<object id="6" name="Road" x="30" y="16"><polyline points="0,0 10,-5"/></object>`))
	g.wantObjects("Eye Zone thing#2 Zone#3 a_b Made")
	for path, want := range map[string]string{
		"@zone":       "Vec(-20, 11) 0 Vec(1, 1) Vec(20, 10) 0",
		"Map/thing#2": "Vec(16, -8) 0 Vec(-2, 1) Vec(16, 16) 0",
		"Map/Zone#3":  "Vec(8, -8) -90 Vec(1, -1) Vec(16, 16) 0",
		"Map/a_b":     "Vec(0, 0) 0 Vec(1, 1) Vec(0, 0) 0",
		"Map/Made":    "Vec(-20, 6) 0 Vec(1, 1) Vec(0, 0) 2",
	} {
		at, c := g.transform(path), g.collider(path)
		if got := fmt.Sprint(at.Position, at.Rotation, at.Scale, c.Size, c.Radius); got != want {
			t.Errorf("%s has position, rotation, scale, size and radius %s, want %s", path, got, want)
		}
	}
	target, ok := apptest.System[*builtin.CameraSystem](g.Game, "Map/Eye").Target.Get()
	if !ok || target.Entity() != g.Entity("Map/a_b") || !g.Entity("@zone").InGroup("b") || !g.collider("@zone").Trigger ||
		apptest.System[*builtin.TextSystem](g.Game, "@zone").Color != render.Color(0x10203080) {
		t.Errorf("an override is lost:\n%s", g.Dump())
	}
	text, sprite := apptest.System[*builtin.TextSystem](g.Game, "Map/Made"), apptest.System[*builtin.SpriteSystem](g.Game, "Map/Made")
	if text.Size != 7 || text.Z != 2 || sprite.Image.String() != "tiles.png" {
		t.Errorf("the template gave size %v, z %v and image %q", text.Size, text.Z, sprite.Image)
	}
	if box, _ := g.tilemap().Object("Zone"); box != pixel.R(-30, 6, -10, 16) || fmt.Sprint(g.tilemap().ObjectPoints("Road")) != "[Vec(0, 0) Vec(10, 5)]" {
		t.Errorf("Zone is %v and Road %v", box, g.tilemap().ObjectPoints("Road"))
	}
}

func TestAPropertysTextStaysText(t *testing.T) {
	for _, text := range []string{"007", "true", `say "hi"`, `"quoted"`, "[1, 2]", "two\nlines # and = more", `back\slash`, " 猫 ", ""} {
		g := startPhysics(t, objectFiles(thingTMX(`name="A"`, `<property name="Text.text">`+text+`</property>`)))
		if got := apptest.System[*builtin.TextSystem](g.Game, "Map/A").Text; got != text {
			t.Errorf("%q became %q", text, got)
		}
	}
}

func TestObjectsSpawnOnceAndChangedTilesAreSaved(t *testing.T) {
	files, saved := objectFiles(thingTMX(`id="1" name="A"`, "")+thingTMX(`id="2" name="B"`, "")), filepath.Join(t.TempDir(), "save")
	g := startPhysics(t, files, "--snapshot", saved)
	g.Entity("Map/A").Destroy()
	if err := g.tilemap().SetTile("Ground", builtin.Cell{X: 3, Y: 1}, 1|builtin.TileFlipX); err != nil {
		t.Fatal(err)
	}
	for _, on := range []bool{false, true} {
		g.Entity("Map").SetEnabled(on)
		g.Step(1)
	}
	g.wantObjects("B")
	g.Close()
	g = startPhysics(t, files, "--restore", saved)
	g.Step(2)
	g.wantObjects("B")
	if got := g.tilemap().Tile("Ground", builtin.Cell{X: 3, Y: 1}); got != 1|builtin.TileFlipX || foundNames(g.space.Point(pixel.V(24, -8), builtin.Filter{})) != "Map" {
		t.Errorf("the changed tile is %d, or is not solid", got)
	}
}

func TestAnotherMapReplacesObjectsAndTiles(t *testing.T) {
	files := objectFiles(thingTMX(`id="1" name="A"`, ""))
	files["maps/b.tmx"] = objectFiles(thingTMX(`id="1" name="B"`, ""))["maps/a.tmx"]
	g := startPhysics(t, files)
	err := g.tilemap().SetTile("Ground", builtin.Cell{}, 1)
	if err == nil {
		g.tilemap().Map, err = prefab.LoadAsset[builtin.TiledMap](g.World(), "maps/b.tmx")
	}
	if got := g.tilemap().Tile("Ground", builtin.Cell{}); err != nil || got != 0 {
		t.Fatalf("tile %d, error %v", got, err)
	}
	g.Step(1)
	g.wantObjects("B")
}

func TestTilesAtRunTime(t *testing.T) {
	files := levelFiles([]string{". #", "###"}, "Hero 8 22 Collider.size = [12, 12]; Body.gravity = 900", `Twin 500 0 Tilemap.map = "level.tmx"`)
	g := startPhysics(t, files)
	m, floor := g.tilemap(), builtin.Cell{X: 0, Y: 1}
	if kind, _ := m.TileProperty(m.Tile("Ground", builtin.Cell{}), "kind"); kind != "grass" || m.WorldBounds() != pixel.R(0, 0, 48, 32) {
		t.Errorf("kind %q, bounds %v", kind, m.WorldBounds())
	}
	g.Step(5)
	g.wantAt("Hero", 8, 22)
	before := bytes.Clone(g.Picture().Pix)
	if err := m.SetTile("Ground", floor, 0); err != nil || bytes.Equal(before, g.Picture().Pix) {
		t.Fatalf("the picture is the same; error %v", err)
	}
	g.Step(1)
	if g.body("Hero").OnGround || apptest.System[*builtin.TilemapSystem](g.Game, "Twin").Tile("Ground", floor) != 1 {
		t.Error("the floor is still there, or has gone from another entity's map")
	}
	for _, c := range []struct {
		err  error
		want string
	}{
		{m.SetTile("ground", floor, 1), `level.tmx has no tile layer "ground"; it has "Ground"`},
		{m.SetTile("Ground", builtin.Cell{X: 3}, 1), "cell (3, 0) is off the map, whose cells go from (0, 0) to (2, 1)"},
		{m.SetTile("Ground", floor, 17), "no tileset of level.tmx has tile 17"},
	} {
		if c.err == nil || c.err.Error() != c.want {
			t.Errorf("got %v, want %s", c.err, c.want)
		}
	}
	g.transform("Map").Rotation, g.transform("Map").Scale = 90, pixel.V(2, 2)
	corner := builtin.Cell{X: 2, Y: 0}
	if at := m.CellCenter(corner); at != pixel.V(8, 48) || m.CellAt(at.Add(pixel.V(15, -15))) != corner || foundNames(g.space.Point(at, builtin.Filter{})) != "Map" {
		t.Errorf("in a turned map, the corner cell is at %v", at)
	}
}

func TestWhatIsSolidInAMap(t *testing.T) {
	files := physicsFiles(`Map 32 -8 Tilemap = {map = "a.tmx", solid = ["Cave"], hidden = ["Ground"]}`)
	files["a.tmx"] = levelTMX(`<layer name="Art"><data encoding="csv">1,2,3,0</data></layer>
<group name="Cave" offsety="100"><layer name="Walls" visible="0"><data encoding="csv">1,4,0,0</data></layer>
<objectgroup><object x="100" y="0" width="40" height="10"><ellipse/></object></objectgroup></group>
<layer offsety="200"><properties><property name="Solid" value="false"/></properties><data encoding="csv">3,0,0,0</data></layer>
<objectgroup offsety="300"><object width="9" height="9"/><object x="20" width="9" height="9"><properties><property name="solid" value="true"/></properties></object></objectgroup>`, "   #")
	g := startPhysics(t, files)
	for at, want := range map[pixel.Vec]bool{
		{X: 8, Y: 8}: false, {X: 24, Y: 8}: true, {X: 46, Y: 14}: true, {X: 34, Y: 2}: false, {X: 56, Y: 8}: true,
		{X: 8, Y: 108}: true, {X: 24, Y: 108}: false, {X: 138, Y: 105}: true, {X: 138, Y: 101}: false,
		{X: 14, Y: 214}: false, {X: 4, Y: 304}: false, {X: 24, Y: 304}: true,
	} {
		if got := foundNames(g.space.Point(pixel.V(at.X, -at.Y), builtin.Filter{})) != ""; got != want {
			t.Errorf("%v in Tiled is solid: %v, want %v", at, got, want)
		}
	}
}

func TestTilemapFaults(t *testing.T) {
	files := objectFiles("")
	files["main.toml"] = physicsFiles(`Map 0 0 Tilemap = {map = "maps/a.tmx", solid = ["Walls"]}`)["main.toml"]
	_, err := apptest.TryStart(t, physicsConfig(files))
	if want := `maps/a.tmx has no layer "Walls"; it has "Ground", "Things"`; err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %s", err, want)
	}
	delete(files, "tiles.png")
	_, err = apptest.TryStart(t, physicsConfig(files))
	if want := `maps/a.tmx:2:54: the image "/tiles.png" is missing`; err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "main.toml:4:") {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestObjectsThatCannotBeSpawned(t *testing.T) {
	endless := objectFiles(thingTMX(`id="1" name="A"`, "") + thingTMX(`id="2" name="B"`, ""))
	endless["prefabs/thing.toml"].Data = []byte("[root]\nTransform = {}\nTilemap.map = '/maps/a.tmx'")
	for want, files := range map[string]fstest.MapFS{
		`maps/a.tmx spawns itself without end, through its object "B"`: endless,
		`maps/a.tmx:7:113: object "A": the object's place is its position; remove the property "Transform.position"`: objectFiles(
			thingTMX(`id="1" name="A"`, `<property name="Transform.position" value="[1, 2]"/>`)),
	} {
		config := physicsConfig(files)
		config.Scene = ""
		g := apptest.Start(t, config)
		g.AllowFailures()
		if _, err := prefab.Load(g.World().Root(), files, "main.toml"); err != nil {
			t.Fatal(err)
		}
		g.Step(1)
		if !strings.Contains(g.Log(), want) {
			t.Errorf("the log lacks %s:\n%s", want, g.Log())
		}
	}
}

func TestAListPropertyIsAnOverrideToo(t *testing.T) {
	g := startPhysics(t, objectFiles(thingTMX(`id="1" name="Zone"`, `<property name="groups" type="list"><item value="a"/><item value="b"/></property>
		<property name="Collider.size" type="list"><item type="int" value="3"/><item type="float" value="4.5"/></property>`)))
	if !g.Entity("Map/Zone").InGroup("b") || g.collider("Map/Zone").Size != pixel.V(3, 4.5) {
		t.Errorf("the size is %v, or the group is missing", g.collider("Map/Zone").Size)
	}
}

func TestOverridesWithNoPrefabAreReported(t *testing.T) {
	g := startPhysics(t, objectFiles(`<object id="1" name="Bat"><properties><property name="Body.gravity" value="900"/></properties></object>`+
		`<object id="2"><properties><property name="editor.note" value="no override"/></properties></object>`))
	g.Step(2)
	const want = `object "Bat" has no prefab, so its property "Body.gravity" overrides nothing; give it the file property "prefab"`
	if err := g.tilemap().OnCheck(); err == nil || !strings.HasSuffix(err.Error(), want) || strings.Count(g.Log(), want) != 1 {
		t.Errorf("check says %v, and the log %s", err, g.Log())
	}
}
