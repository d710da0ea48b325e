package tiled_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/trellis/trellis/builtin/internal/maps/tiled"
)

const sample = `<?xml version="1.0" encoding="UTF-8"?>
<map orientation="orthogonal" width="2" height="1" tilewidth="4" tileheight="4">
<tileset firstgid="1" source="../art/a.tsx"/>
<layer name="Café" opacity="1"><data encoding="csv">
1,2
</data></layer>
<objectgroup><object id="1" template="a.tx"/><object x="1"><polygon points="0,0 4,0 1,1 0,4"/></object>
<object id="2" gid="1"><properties><property name="prefab" value="a.toml"/></properties></object></objectgroup>
</map>`

func project(text string) fstest.MapFS {
	var picture bytes.Buffer
	_ = png.Encode(&picture, image.NewRGBA(image.Rect(0, 0, 8, 4)))
	return fstest.MapFS{
		"maps/a.tmx":  {Data: []byte(text)},
		"maps/a.toml": {},
		"maps/a.tsj":  {Data: []byte(` {"name": "a"}`)},
		"maps/a.tx":   {Data: []byte(`<template><tileset firstgid="7" source="../art/a.tsx"/><object gid="8"/></template>`)},
		"art/a.tsx":   {Data: []byte(`<tileset tilewidth="4" tileheight="4"><image source="a.png"/></tileset>`)},
		"art/a.png":   {Data: picture.Bytes()},
	}
}

func TestOrdinaryFilesLoad(t *testing.T) {
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.Replace(sample, "UTF-8", "UTF-16", 1))
	latin, _ := charmap.Windows1252.NewEncoder().String(strings.Replace(sample, "UTF-8", "ISO-8859-1", 1))
	mac, _ := charmap.Macintosh.NewEncoder().String(strings.Replace(sample, "UTF-8", "macintosh", 1))
	for name, text := range map[string]string{
		"mac": mac, "called ASCII": strings.Replace(sample, "UTF-8", "US-ASCII", 1), "called UTF-16": strings.Replace(sample, "UTF-8", "utf-16", 1),
		"plain": sample, "mark": "\ufeff" + sample, "crlf": strings.ReplaceAll(sample, "\n", "\r\n"), "utf-16": wide, "latin": latin,
		"backslashes": strings.Replace(sample, "../art/", `..\art\`, 1), "unknown tags": strings.Replace(sample, "<layer", "<editorsettings/><layer", 1),
	} {
		m, err := tiled.Read(project(text), "maps/a.tmx")
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if l, o := m.Layers[0], m.Layers[1].Objects; l.Name != "Café" || l.At(image.Pt(1, 0)) != 2 || o[0].GID != 2 || o[2].Prefab != "/maps/a.toml" {
			t.Errorf("%s: it was misread", name)
		}
	}
}

// faults lists a piece of the sample, what replaces it, and how the error starts after "maps/a".
func faults() [][3]string {
	const cells, properties = "\"csv\">\n1,2", `<property name="prefab"`
	return [][3]string{
		{"orthogonal", "oblique", `.tmx:2:1: the map is oblique, which is not supported; in the map's properties, set Orientation`},
		{`"orthogonal"`, `"hexagonal" staggeraxis="z"`, `.tmx:2:1: staggeraxis of <map> is "z"; it must be one of y, x`},
		{` tilewidth="4"`, "", `.tmx:2:1: <map> lacks its tilewidth`},
		{`width="2"`, `width="2.5"`, `.tmx:2:1: width of <map> is 2.5; it must be a whole number`},
		{`width="2" height="1"`, `width="99999" height="99999"`, `.tmx:4:1: with layer "Café", which spans 99999x99999, the map takes 38147 MiB, and the limit is 512 MiB`},
		{"../art/a.tsx", "b.tsx", `.tmx:3:1: the tileset "b.tsx" is missing: there is no file maps/b.tsx`},
		{"../art/a.tsx", "../../a.tsx", `.tmx:3:1: the tileset "../../a.tsx" is outside the project`},
		{"../art/a.tsx", `C:\art\a.tsx`, `.tmx:3:1: the tileset "C:\\art\\a.tsx" is outside the project`},
		{"../art/a.tsx", "a.tsj", `.tsj:1:2: this JSON is not a Tiled tileset`},
		{"../art/a.tsx", "a.tmx", `.tmx:2:1: this is not a Tiled tileset: it starts with <map>`},
		{"</map>", `<imagelayer><image source="a.tx"/></imagelayer></map>`, `.tmx:9:13: maps/a.tx: not a PNG`},
		{"</map>", `<imagelayer><image format="png"><data/></image></imagelayer></map>`, `.tmx:9:13: an image that is embedded in the file is not supported`},
		{"</map>", "", `.tmx:9:1: the file is not well-formed XML: unexpected EOF`},
		{"UTF-8", "runes", `.tmx:1:39: the file is not well-formed XML: opening charset "runes": save it as UTF-8`},
		{sample, "", `.tmx:1:1: the file is empty; save the map again from Tiled`},
		{"</map>", "</map><map/>", `.tmx:9:13: the file is not well-formed XML: it needs exactly one top tag`},
		{"../art/a.tsx", "../Art/A.tsx", `.tmx:3:1: the tileset "../Art/A.tsx" is missing: there is no file Art/A.tsx; did you mean art/a.tsx?`},
		{`"prefab"`, `"prefb"`, `.tmx:8:36: the property "prefb" spawns nothing; did you mean "prefab"?`},
		{`"prefab"`, `"Perfab"`, `.tmx:8:36: the property "Perfab" spawns nothing; did you mean "prefab"?`},
		{"</map>", strings.Repeat("<group>", 300), `.tmx:9:1779: tags are nested more than 256 deep`},
		{`opacity="1"`, `opacity="0,5"`, `.tmx:4:1: opacity of <layer> is "0,5"; it must be a number`},
		{`opacity="1"`, `tintcolor="red"`, `.tmx:4:1: "red" is not a colour`},
		{`opacity="1"`, `mode="screen"`, `.tmx:4:1: layer "Café" has the blend mode "screen", which is not supported`},
		{`opacity="1"`, `width="1" height="2"`, `.tmx:4:1: the layer, of 1x2 cells, does not fit in the map, of 2x1`},
		{"1,2", "", `.tmx:4:33: layer "Café": it holds 0 cells, and its size calls for 2`},
		{"1,2", "1,2,1", `.tmx:4:33: layer "Café": it holds more than the 2 cells`},
		{"1,2", "1,-1", `.tmx:4:33: layer "Café": cell 2 is "-1", which is not a tile's number`},
		{"1,2", "1,3", `.tmx:4:33: layer "Café" has tile 3 at column 1, row 0, and no tileset has that`},
		{"1,2", `<chunk x="0" y="0" width="2" height="1">1,2</chunk>`, `.tmx:4:33: the layer is in chunks, but the map is not infinite`},
		{`"csv"`, `"hex"`, `.tmx:4:33: layer "Café": the encoding "hex" is not supported`},
		{cells, `"base64" compression="lzma">AAAA`, `.tmx:4:33: layer "Café": the compression "lzma" is not supported`},
		{cells, `"base64" compression="zstd">AAAAAAAA`, `.tmx:4:33: layer "Café": its zstd data is damaged`},
		{cells, `"base64" compression="gzip">AAAA`, `.tmx:4:33: layer "Café": its gzip data is damaged`},
		{cells, `"base64">AAAA`, `.tmx:4:33: layer "Café": its data is damaged: it ends within a cell`},
		{`"a.tx"`, `"b.tx"`, `.tmx:7:14: the template "b.tx" is missing`},
		{"4,0 ", "4;0 ", `.tmx:7:60: "4;0" is not a point`},
		{`"2" gid="1"`, `"2" gid="9"`, `.tmx:8:1: the object shows tile 9, and no tileset has that`},
		{"a.toml", "b.toml", `.tmx:8:36: the prefab "b.toml" is missing: there is no file maps/b.toml`},
		{properties, `<property name="One-Way" value="maybe"/>` + properties, `.tmx:8:36: the property "one_way" is "maybe"; make it a bool`},
		{properties, `<property name="A.b" type="object" value="1"/>` + properties, `.tmx:8:36: the property "A.b" points at object 1, which is gone or spawns nothing`},
	}
}

func TestFaults(t *testing.T) {
	for _, c := range faults() {
		_, err := tiled.Read(project(strings.Replace(sample, c[0], c[1], 1)), "maps/a.tmx")
		if err == nil || !strings.HasPrefix(err.Error(), "maps/a"+c[2]) {
			t.Errorf("got  %v\nwant maps/a%s", err, c[2])
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(sample)
	f.Add(`<map infinite="1" tilewidth="4" tileheight="4"><tileset firstgid="1" tilewidth="2" tileheight="2" margin="1"><image source="/art/a.png" trans="000000"/>
<tile id="0"><animation><frame tileid="1" duration="5"/></animation><objectgroup><object width="2" height="3"><ellipse/></object></objectgroup></tile></tileset>
<group><layer><data encoding="csv"><chunk x="-1" y="3" width="1" height="2">1,2</chunk></data></layer></group></map>`)
	for _, c := range faults() {
		f.Add(strings.Replace(sample, c[0], c[1], 1))
	}
	files := project("")
	f.Fuzz(func(t *testing.T, text string) {
		files["maps/a.tmx"].Data = []byte(text)
		if m, err := tiled.Read(files, "maps/a.tmx"); (m == nil) == (err == nil) || err != nil && !strings.Contains(err.Error(), ":") {
			t.Errorf("got %v and %v", m, err)
		}
	})
}

func TestPropertiesThatNothingReadsRefuseNothing(t *testing.T) {
	m, err := tiled.Read(project(strings.Replace(sample, "<tileset", `<properties>
<property name="notes" type="file" value="../../notes.txt"/>
<property name="list" type="list"><item value='a "b"'/><item type="int" value="2"/><item type="color" value="#80102030"/><item type="file" value="a.toml"/>
<item type="list"><item type="bool" value="true"/></item><item type="class"><properties><property name="at" type="float" value="1.5"/></properties></item></property>
</properties><tileset`, 1)), "maps/a.tmx")
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{"notes": "../../notes.txt", "list": `["a \"b\"", 2, "#10203080", "/maps/a.toml", [true], { at = 1.5 }]`} {
		if p, _ := m.Properties.Get(name); p.Value != want {
			t.Errorf("%s is %s, want %s", name, p.Value, want)
		}
	}
}

func TestAnObjectsOwnShapeReplacesItsTemplates(t *testing.T) {
	const triangle, ellipse = `<polygon points="0,0 8,0 0,8"/>`, "<ellipse/>"
	for _, c := range []struct{ template, own, want string }{ // want is its points, whether it is round, and its solid pieces
		{triangle, "", "3 false 1"}, {triangle, `<polyline points="0,0 16,0"/>`, "2 false 1"}, {triangle, ellipse, "4 true 12"},
		{ellipse, triangle, "3 false 1"}, {ellipse, "<point/>", "1 false 0"}, {"<text>Hi</text>", "", "4 false 0"}, {"<text>Hi</text>", "<capsule/>", "4 false 3"},
	} {
		files := project(`<map width="1" height="1" tilewidth="4" tileheight="4"><objectgroup><object template="a.tx">` + c.own + `</object></objectgroup></map>`)
		files["maps/a.tx"].Data = []byte(`<template><object width="8" height="4">` + c.template + `</object></template>`)
		m, err := tiled.Read(files, "maps/a.tmx")
		if err != nil {
			t.Fatal(err)
		}
		if l := m.Layers[0]; fmt.Sprint(len(l.Objects[0].Points()), l.Objects[0].Round, len(l.Walls)) != c.want {
			t.Errorf("%+v: got %v, %v and %d pieces", c, l.Objects[0].Points(), l.Objects[0].Round, len(l.Walls))
		}
	}
}
