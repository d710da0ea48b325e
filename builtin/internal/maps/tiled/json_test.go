package tiled_test

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/unicode"

	"github.com/trellis/trellis/builtin/internal/maps"
	"github.com/trellis/trellis/builtin/internal/maps/tiled"
)

const sampleJSON = `{"type": "map", "width": 2, "height": 1, "tilewidth": 4, "tileheight": 4, "class": "room",
"tilesets": [{"firstgid": 1, "source": "..\/art\/b.tsj"}],
"layers": [{"type": "group", "name": "G", "offsetx": 3, "layers": [
 {"type": "tilelayer", "name": "Café", "data": [1, 2147483650]}]},
 {"type": "imagelayer", "image": "../art/a.png", "transparentcolor": "#ff00ff"},
 {"type": "objectgroup", "objects": [
  {"id": 1, "template": "b.tj", "x": 1},
  {"id": 2, "template": "a.tx", "class": "door", "ellipse": false, "properties": [
   {"name": "lock", "type": "class", "propertytype": "lock", "value": {"tint": "#80102030", "key": 1}},
   {"name": "list", "type": "list", "value": [{"type": "int", "value": 2}, {"type": "file", "value": "a.toml"}]}]},
  {"id": 3, "polygon": [{"x": 0, "y": 0}, {"x": 4, "y": 0}, {"x": 0, "y": 4.5}]}]}]}`

const projectJSON = `{"objectTypesFile": "types.xml", "propertyTypes": [{"type": "enum", "name": "door"},
{"type": "class", "name": "room", "members": [{"name": "music", "type": "file", "value": "calm.ogg"}]},
{"type": "class", "name": "lock", "members": [{"name": "tint", "type": "color", "value": ""}, {"name": "key", "type": "object", "value": 0},
 {"name": "pins", "type": "int", "value": 3}, {"name": "rust", "type": "int", "value": 0}]},
{"type": "class", "name": "door", "members": [{"name": "lock", "type": "class", "propertyType": "lock", "value": {"pins": 5}}]}]}`

const tilesetJSON = `{"type": "tileset", "tilewidth": 4, "tileheight": 4, "image": "a.png",
"tiles": [{"id": 1, "type": "coin", "animation": [{"tileid": 0, "duration": 5}], "objectgroup": {"objects": [{"width": 2, "height": 2}]},
 "properties": [{"name": "solid", "type": "bool", "value": true}]}],
"wangsets": [{"name": "Set", "type": "corner", "colors": [{"name": "Rock"}], "wangtiles": [{"tileid": 0, "wangid": [0, 1, 0, 1, 0, 1, 0, 1]}]}]}`

const worldJSON = `{"type": "world", "maps": [{"fileName": "maps/b.tmj", "x": -8, "y": 4}, {"fileName": "maps/a.tmx", "x": 0, "y": 0}],
"patterns": [{"regexp": "cave_(\\d+)_(-?\\d+)", "multiplierX": 8, "multiplierY": 4, "offsetX": 100}]}`

// jsonProject has files of every kind, in which old is replaced once.
func jsonProject(old, replacement string) fstest.MapFS {
	files := project(sample)
	for name, text := range map[string]string{
		"maps/b.tmj": sampleJSON, "game.tiled-project": projectJSON, "art/b.tsj": tilesetJSON, "a.world": worldJSON,
		"maps/b.tj":         `{"type": "template", "tileset": {"firstgid": 5, "source": "../art/b.tsj"}, "object": {"gid": 6, "name": "Made"}}`,
		"types.xml":         `<objecttypes><objecttype name="coin"><property name="worth" type="int" default="10"/></objecttype></objecttypes>`,
		"cave_2_-1.tmx":     `<map width="1" height="1" tilewidth="4" tileheight="4"><tileset firstgid="9" source="art/b.tsj"/><layer name="Café"><data encoding="csv">10</data></layer></map>`,
		"cave_2_-1.tmx.bak": "",
	} {
		files[name] = &fstest.MapFile{Data: []byte(strings.Replace(text, old, replacement, 1))}
	}
	return files
}

func spell(properties maps.Properties) string {
	var texts []string
	for _, p := range properties {
		texts = append(texts, p.Name+"="+p.Value)
	}
	slices.Sort(texts)
	return strings.Join(texts, " ")
}

func TestJSONInAnyMixWithXMLHoweverItIsSaved(t *testing.T) {
	const want = `G/Café Vec(3, 0) 80000002 true 1 <nil> music=/calm.ogg | Made coin 2 solid=true worth=10 | door 4 false ` +
		`list=[2, "/maps/a.toml"] lock.key=1 lock.pins=5 lock.rust=0 lock.tint=#10203080 | [Vec(0, 0) Vec(4, 0) Vec(0, 4.5)]` + "\n"
	for name, save := range map[string]func(string) string{
		"plain": strings.Clone, "mark": func(s string) string { return "\ufeff" + s },
		"crlf":        func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") },
		"backslashes": func(s string) string { return strings.ReplaceAll(s, "../art/", `..\\art\\`) },
		"base64": func(s string) string {
			return strings.Replace(s, "[1, 2147483650]", `"AQAAAAIAAIA=", "encoding": "base64", "compression": ""`, 1)
		},
		"utf-16": func(s string) string {
			wide, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(s)
			return wide
		},
	} {
		files := jsonProject("", "")
		for _, file := range []string{"maps/b.tmj", "maps/b.tj", "art/b.tsj", "game.tiled-project"} {
			files[file].Data = []byte(save(string(files[file].Data)))
		}
		m, err := tiled.Read(files, "maps/b.tmj")
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		l, o := m.Layers[0], m.Layers[2].Objects
		_, err = m.Terrain("Set/Rock")
		got := fmt.Sprintln(l.Path, l.Offset, fmt.Sprintf("%x", l.At(image.Pt(1, 0))), m.Tile(2).At(0) == m.Tile(1), len(m.Tile(2).Shapes), err, spell(m.Properties), "|",
			o[0].Name, o[0].Class, o[0].GID, spell(o[0].Properties), "|", o[1].Class, o[1].GID, o[1].Round, spell(o[1].Properties), "|", o[2].Points())
		if got != want {
			t.Errorf("%s:\ngot  %swant %s", name, got, want)
		}
	}
}

func TestJSONFromBeforeTiled12(t *testing.T) {
	m, err := tiled.Read(project(`{"width": 1, "height": 1, "tilewidth": 4, "tileheight": 4, "layers": [], "properties": {"a": "#80102030", "data": 2}, "propertytypes": {"a": "color"},
"tilesets": [{"firstgid": 1, "tilewidth": 4, "tileheight": 4, "image": "/art/a.png", "tiles": {"1": {"type": "coin"}}, "tileproperties": {"0": {"solid": "true"}, "1": {"b": "c"}}}]}`), "maps/a.tmx")
	if err != nil {
		t.Fatal(err)
	}
	if got := fmt.Sprintln(spell(m.Properties), m.Tile(1).Solidity.Yes, m.Tile(2).Class, spell(m.Tile(2).Properties)); got != "a=#10203080 data=2 true coin b=c\n" {
		t.Errorf("got %s", got)
	}
}

func TestAWorldNumbersItsTilesOnce(t *testing.T) {
	m, err := tiled.ReadWorld(jsonProject("", ""), "a.world")
	if err != nil {
		t.Fatal(err)
	}
	got := fmt.Sprint(m.Levels, m.Cells, m.Part("a").Bounds, m.Part("maps/b.tmj") == m.Part("b"))
	for _, cell := range []image.Point{{-2, 1}, {0, 0}, {1, 0}, {29, -1}} {
		i, _ := m.TileLayerAt("Café", cell)
		got += fmt.Sprint(" ", m.Layers[i].Path, ":", m.Layers[i].At(cell))
	}
	const want = "[{b Rect(-8, 4, 0, 8)} {a Rect(0, 0, 8, 4)} {cave_2_-1 Rect(116, -4, 120, 0)}] (-2,-1)-(30,2) Rect(0, 0, 8, 4) true b/G/Café:1 a/Café:3 a/Café:4 cave_2_-1/Café:2"
	if first, second := m.Part("b").Layers[2].Objects[0], m.Part("a").Layers[1].Objects[0]; got != want || first.Key == second.Key || second.GID != 4 {
		t.Errorf("got  %s\nwant %s\nand the objects %+v and %+v", got, want, first, second)
	}
}

// jsonFaults lists a piece of jsonProject, what replaces it, and how the error starts.
func jsonFaults() [][3]string {
	return [][3]string{
		{`4.5}]}]}]}`, `4.5}`, `maps/b.tmj:11:78: the file is not well-formed JSON: it is cut short`},
		{sampleJSON, "// old\n" + sampleJSON, `maps/b.tmj:1:1: the file is not well-formed JSON`},
		{`"x": 1}`, `"x": 1,}`, `maps/b.tmj:7:40: the file is not well-formed JSON: invalid character '}'`},
		{`"name": "G"`, "\"name\": \"\xe9\"", `maps/b.tmj:3:39: the text is not UTF-8`},
		{`"width": 2, "height": 1,`, `"height": 1,`, `maps/b.tmj:1:1: the map lacks its width`},
		{`"offsetx": 3`, `"offsetx": "far"`, `maps/b.tmj:3:12: offsetx of the group is "far"; it must be a number`},
		{`[1, 2147483650]`, `[1]`, `maps/b.tmj:4:49: layer "Café": it holds 1 cells, and its size calls for 2`},
		{`[1, 2147483650]`, `[1, {}]`, `maps/b.tmj:4:49: layer "Café": cell 2 is "{}", which is not a tile's number`},
		{`[1, 2147483650]`, `[-1, 1]`, `maps/b.tmj:4:50: cell 1 is not a tile's number`},
		{`"csv">10<`, `"csv">11<`, `cave_2_-1.tmx:1:118: layer "Café" has tile 11 at column 0, row 0, and no tileset has that`},
		{`"imagelayer"`, `"voxels"`, `maps/b.tmj:5:2: the layer's type is "voxels"`},
		{`"tilesets": [`, `"tilesets": 1, "x": [`, `maps/b.tmj:2:13: tilesets must be a JSON array`},
		{`"../art/a.png"`, `"data:image/png;base64,AAAA"`, `maps/b.tmj:5:34: an image that is embedded in the file is not supported`},
		{`"../art/a.png"`, `"../../a.png"`, `maps/b.tmj:5:34: the image "../../a.png" is outside the project`},
		{`"type": "tileset"`, `"type": "map"`, `art/b.tsj:1:1: this is not a Tiled tileset: it is a map`},
		{`"type": "map"`, `"jsonVersion": "1.5.3"`, `maps/b.tmj:1:1: this is an LDtk project, and not a Tiled map; give it the extension .ldtk`},
		{`"x": 1}`, `"x": ` + strings.Repeat("[", 300) + strings.Repeat("]", 300) + "}", `maps/b.tmj:7:290: values are nested more than 256 deep`},
		{`"type": "enum",`, `"type"`, `game.tiled-project:1:60: the file is not well-formed JSON`},
		{`"propertyType": "lock"`, `"propertyType": "door"`, `game.tiled-project:5:1: the class "door" holds itself`},
		{`"maps/a.tmx"`, `"../a.tmx"`, `a.world:1:73: the map "../a.tmx" is outside the project`},
		{`"maps/a.tmx"`, `"a.world"`, `a.world:1:1: this is a Tiled world`},
		{`_(-?\\d+)`, ``, `a.world:2:14: the pattern has 1 groups; it needs two`},
		{`cave_(`, `(?<=c)(`, `a.world:2:14: the pattern cannot be used`},
		{worldJSON, `{}`, `a.world:1:1: the world has no map`},
	}
}

func TestFaultsInJSON(t *testing.T) {
	for _, c := range jsonFaults() {
		if _, err := tiled.ReadWorld(jsonProject(c[0], c[1]), "a.world"); err == nil || !strings.HasPrefix(err.Error(), c[2]) {
			t.Errorf("got  %v\nwant %s", err, c[2])
		}
	}
}

func FuzzJSON(f *testing.F) {
	names, clean := []string{"maps/b.tmj", "art/b.tsj", "maps/b.tj", "game.tiled-project", "types.xml", "a.world"}, jsonProject("", "")
	for i, name := range names {
		f.Add(uint8(i), clean[name].Data)
	}
	for _, grid := range []string{"isometric", "staggered", "hexagonal"} {
		f.Add(uint8(0), []byte(strings.Replace(sampleJSON, "{", `{"orientation": "`+grid+`", "hexsidelength": 2, "staggeraxis": "x", `, 1)))
	}
	f.Fuzz(func(t *testing.T, which uint8, data []byte) {
		name := names[int(which)%len(names)]
		defer func(file *fstest.MapFile) { clean[name] = file }(clean[name])
		clean[name] = &fstest.MapFile{Data: data}
		if m, err := tiled.ReadWorld(clean, "a.world"); (m == nil) == (err == nil) || err != nil && !strings.Contains(err.Error(), ":") {
			t.Errorf("got %v and %v", m, err)
		}
	})
}
