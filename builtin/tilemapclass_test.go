package builtin_test

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect/prefab"
)

// classFiles is objectFiles with some classes, and a prefab that has a Guard.
func classFiles(classes, objects string) fstest.MapFS {
	files := objectFiles(objects)
	files["main.toml"] = physicsFiles(`Map 0 0 Tilemap = {map = "maps/a.tmx", classes = {` + classes + `}}`)["main.toml"]
	files["prefabs/guard.toml"] = prefabFile("Guard.life = 3; Collider = {}; Text = {}; Shape = {}")
	return files
}

func classTMX(attributes string, properties ...string) string {
	text := `<object ` + attributes + `><properties>`
	for _, p := range properties {
		name, value, _ := strings.Cut(p, "=")
		name, kind, _ := strings.Cut(name, ":")
		text += fmt.Sprintf(`<property name=%q type=%q value=%q/>`, name, cmp.Or(kind, "string"), value)
	}
	return text + `</properties></object>`
}

func TestObjectsSpawnByClassWhateverTheirProperties(t *testing.T) {
	g := startGuarded(t, classFiles(`guard = "prefabs/guard.toml", tree = ""`,
		classTMX(`id="1" name="A" type="guard" width="4" height="6"`, "life:int=9", "mood=sly", "editor.note=x", "Stats.luck:int=2", "post:object=2", "rival:object=4", "path=north", "color:color=#ff102030")+
			classTMX(`id="2" class="Guard"`, "speed=fast", "text=Halt", "Body.gravity=5", "z:int=1", "post:object=4")+
			classTMX(`id="3" name="Own" type="guard"`, "prefab=../prefabs/thing.toml", "unknown=1")+
			classTMX(`id="4" type="door"`)+classTMX(`id="5" type="tree"`)+
			`<object id="6" type="guard" x="30" y="16"><polyline points="0,0 10,-5"/></object>`), pixel.ZV)
	g.wantObjects("A guard#2 Own guard#6")
	a, b, m := g.guard("Map/A"), g.guard("Map/guard#2"), g.tilemap()
	post, _ := a.Post.Get()
	luck, _ := m.ObjectProperty(a.Entity().NewChild("Hat"), "Stats.luck")
	path, _ := m.ObjectProperty(a.Entity(), "post")
	_, has := m.ObjectProperty(b.Entity(), "mood")
	got := fmt.Sprintln(a.Component(), a.Mood, post.Entity().Name(), luck, path, g.collider("Map/A").Size, b.Component(), has,
		apptest.System[*builtin.TextSystem](g.Game, "Map/guard#2").Text, g.body("Map/guard#2").Gravity, m.IdleClasses(), m.ObjectPoints("guard#6"))
	if want := "{9 0 [] #102030} sly guard#2 2 ../guard#2 Vec(4, 6) {3 0 [] #00000000} false Halt 5 [door] [Vec(0, 0) Vec(10, 5)]\n"; got != want {
		t.Errorf("got  %swant %s", got, want)
	}
	for _, want := range []string{`maps/a.tmx: the property "speed" overrides nothing: prefabs/guard.toml`, `"z" overrides nothing: prefabs/guard.toml: it could be Text.z or Shape.z`} {
		if !strings.Contains(g.Log(), want) || strings.Count(g.Log(), "overrides nothing") != 2 {
			t.Errorf("the log lacks %s:\n%s", want, g.Log())
		}
	}
}

func TestATileObjectThatSpawnsByClassIsNoLongerPartOfTheMap(t *testing.T) {
	files := classFiles("", `<object id="1" gid="2" x="14" y="32"/>`)
	files["maps/a.tmx"].Data = bytes.Replace(files["maps/a.tmx"].Data, []byte(`<tile id="1">`), []byte(`<tile id="1" type="ledge">`), 1)
	files["ledge.toml"] = prefabFile("")
	files["main.toml"].Data = append(files["main.toml"].Data, "[[entity]]\npath = 'Camera'\nTransform = {}\nCamera.background = 'black'"...)
	g := startGuarded(t, files, pixel.V(64, 32))
	for _, step := range []struct {
		classes map[string]prefab.Ref
		want    string
	}{{nil, "true true "}, {map[string]prefab.Ref{"ledge": prefab.NewRef("ledge.toml")}, "false false ledge#1"}, {nil, "true true "}} {
		g.tilemap().Classes = step.classes
		g.Step(1)
		_, solid := g.space.Ray(pixel.V(-8, 8), pixel.V(-8, -8), builtin.Filter{})
		if got := fmt.Sprint(solid, meanOf(g.Picture(), image.Rect(16, 16, 32, 32))[0] > 0, " ", foundNames(g.Entity("Map").Children())); got != step.want {
			t.Errorf("with %v, solid, drawn and spawned are %s; want %s", step.classes, got, step.want)
		}
	}
}

func TestClassesHaveTheDefaultsOfTheProjectFile(t *testing.T) {
	files := classFiles(`guard = "prefabs/guard.toml"`, classTMX(`id="1" name="A" type="guard"`)+classTMX(`id="2" name="B" type="guard"`, "life:int=1")+classTMX(`id="3" name="C" type="chief"`)+
		thingTMX(`id="4" name="D"`, `<property name="Text" type="class" propertytype="words"><properties><property name="z" type="int" value="2"/></properties></property>`))
	files["game.tiled-project"] = &fstest.MapFile{Data: []byte(`{"propertyTypes": [
{"type": "class", "name": "guard", "members": [{"name": "life", "type": "int", "value": 20}, {"name": "mood", "type": "string", "value": "calm"}]},
{"type": "class", "name": "chief", "members": [{"name": "prefab", "type": "file", "value": "prefabs/guard.toml"}, {"name": "life", "type": "int", "value": 50}, {"name": "rank", "type": "int", "value": 1}]},
{"type": "class", "name": "words", "members": [{"name": "text", "type": "string", "value": "Hi"}, {"name": "z", "type": "int", "value": 1}, {"name": "spare", "type": "int", "value": 1}]}]}`)}
	g := startGuarded(t, files, pixel.ZV)
	text := apptest.System[*builtin.TextSystem](g.Game, "Map/D")
	got := fmt.Sprintln(g.guard("Map/A").Component().Life, g.guard("Map/A").Mood, g.guard("Map/B").Component().Life, g.guard("Map/C").Component().Life, text.Text, text.Z)
	if got != "20 calm 1 50 Hi 2\n" {
		t.Errorf("got %s", got)
	}
}

func TestAnOverrideMayPointAtAnObjectThatSpawnsByClass(t *testing.T) {
	objects := thingTMX(`id="1" name="Eye"`, `<property name="Camera.target" type="object" value="2"/>`) + classTMX(`id="2" name="A" type="guard"`)
	g := startGuarded(t, classFiles(`guard = "prefabs/guard.toml"`, objects), pixel.ZV)
	if target, ok := apptest.System[*builtin.CameraSystem](g.Game, "Map/Eye").Target.Get(); !ok || target.Entity() != g.Entity("Map/A") {
		t.Error("the camera has no target")
	}
	g.tilemap().Classes = nil
	g.Step(1)
	if want := `the property "Camera.target" points at object 2, which is gone or spawns nothing`; !strings.Contains(g.Log(), want) {
		t.Errorf("the log is %s", g.Log())
	}
}
