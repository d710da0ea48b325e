package ldtk_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/unicode"

	"github.com/trellis/trellis/builtin/internal/maps/ldtk"
)

// project is the test project of package builtin, with some pieces replaced.
func project(t testing.TB, replacements ...string) fstest.MapFS {
	t.Helper()
	var picture bytes.Buffer
	_ = png.Encode(&picture, image.NewRGBA(image.Rect(0, 0, 64, 64)))
	files := fstest.MapFS{"tiles.png": {Data: picture.Bytes()}}
	for _, name := range []string{"world.ldtk", "world/Vault.ldtkl"} {
		data, err := os.ReadFile("../../../testdata/keep/" + name)
		if err != nil {
			t.Fatal(err)
		}
		files[name] = &fstest.MapFile{Data: []byte(strings.NewReplacer(replacements...).Replace(string(data)))}
	}
	return files
}

func TestOrdinaryFilesLoad(t *testing.T) {
	wide, marked := project(t), project(t)
	for _, name := range []string{"world.ldtk", "world/Vault.ldtkl"} {
		wide[name].Data, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(wide[name].Data)
		marked[name].Data = append([]byte("\ufeff"), marked[name].Data...)
	}
	for name, files := range map[string]fstest.MapFS{
		"utf-16": wide, "mark": marked, "crlf": project(t, "\n", "\r\n"), "backslashes": project(t, "world/", `world\\`), "unknown keys": project(t, `"iid"`, `"new": [{}], "iid"`),
	} {
		if m, err := ldtk.Read(files, "world.ldtk"); err != nil || fmt.Sprint(m.Levels, m.Classes) != "[{Hall Rect(0, 0, 64, 48)} {Vault Rect(64, 16, 112, 48)}] [Chest Guard Sign]" {
			t.Errorf("%s: got %+v and %v", name, m, err)
		}
	}
}

func TestWorldsAndTheirLayouts(t *testing.T) {
	const room = `{"identifier": "Room", "worldX": -1, "worldY": -1, "pxWid": 20, "pxHei": 10, "layerInstances": []}`
	two := `"levels": [` + room + `, ` + strings.Replace(room, "Room", "Cell", 1) + `]`
	m, err := ldtk.Read(fstest.MapFS{"a.ldtk": {Data: []byte(`{"jsonVersion": "1.3.0", "defaultGridSize": 8, "levels": [], "worlds": [
{"identifier": "Row", "worldLayout": "LinearHorizontal", ` + two + `}, {"identifier": "Empty"}, {"identifier": "Column", "worldLayout": "LinearVertical", ` + two + `}]}`)}}, "a.ldtk")
	if err != nil {
		t.Fatal(err)
	}
	got := fmt.Sprint(m.Bounds, m.Part("Column").Bounds, m.Part("Cell").Bounds, m.Part("Row/Room") == m.Part("Room"), m.Part("Column/Room") == m.Part("Room"))
	if got != "Rect(0, 0, 40, 10) Rect(0, 0, 20, 20) Rect(0, 0, 20, 10) true false" {
		t.Errorf("got %s", got)
	}
}

// faults lists a piece of the project, what replaces it, and what the error has.
func faults() [][3]string {
	return [][3]string{
		{`"jsonVersion"`, `"version"`, `world.ldtk:1:1: this is not an LDtk project`},
		{`1.5.3`, `0.7.2`, `world.ldtk:1:1: the project is from LDtk 0.7.2, and the oldest that is read is 0.8; open it in a newer LDtk and save it`},
		{`1.5.3`, `2.0.0`, `only the format of LDtk 1 is read`},
		{`"levels"`, `"rooms"`, `world.ldtk:1:1: the project has no level`},
		{`"defaultGridSize": 16`, `"defaultGridSize": "16"`, `world.ldtk:1:48: DefaultGridSize holds a JSON string; it must be a whole number`},
		{`1, 1, 1]}]}`, `1, 1`, `: the file is not well-formed JSON: it is cut short`},
		{`world/Vault`, `world/Gone`, `world.ldtk: level "Vault": the level's file "world/Gone.ldtkl" is missing`},
		{`world/Vault`, `../Vault`, `the level's file "../Vault.ldtkl" is outside the project; move it inside and point LDtk at the new place`},
		{`"relPath": "tiles.png"`, `"relPath": "C:/art/tiles.png"`, `world.ldtk: tileset "Stones": the image "C:/art/tiles.png" is outside the project`},
		{`"bgRelPath": "tiles.png"`, `"bgRelPath": "sky.png"`, `world/Vault.ldtkl: level "Vault": the image "sky.png" is missing`},
		{`"__tilesetDefUid": 9`, `"__tilesetDefUid": 8`, `tileset "Icons": a layer shows the icons that are built into LDtk, which have no file`},
		{`"__tilesetDefUid": 9`, `"__tilesetDefUid": null`, `level "Hall": layer "Walls": it has tiles, and its tileset is gone`},
		{`"t": 5`, `"t": 16`, `layer "Decor": it has tile 16 at (32, 0), and the tileset "Stones" lacks that`},
		{`[0, 0, 0, 1, 1, 1]`, `[0]`, `world/Vault.ldtkl: level "Vault": layer "Walls": it holds 1 values, and its size calls for 6`},
		{`"__cWid": 4, "__cHei": 3`, `"__cWid": 99999, "__cHei": 99999`, `with its 99999x99999 cells the map takes 114439 MiB, and the limit is 512 MiB`},
		{`"__gridSize": 8`, `"__gridSize": 0`, `layer "Fine": its grid must be at least 1 pixel`},
		{`"pxWid": 64, "pxHei": 64`, `"pxWid": 99999, "pxHei": 99999`, `tileset "Stones": the tilesets hold more than 1047576 tiles`},
		{`"levels": [`, `"Levels": [` + strings.Repeat("0,", 1<<21), `world.ldtk:1:1: with the lists in this file the map takes 513 MiB, and the limit is 512 MiB`},
		{`"value": 3`, `"value": 1001`, `layer "Walls": it has the value 1001; values must be from 1 to 1000`},
		{`"Tiles"`, `"Voxels"`, `its type "Voxels" is not supported`},
		{`"__value": 7`, `"__value": "7"`, `layer "Things": entity "Guard" at (8, 32): the field "life" does not hold what its type Int calls for`},
	}
}

func TestFaults(t *testing.T) {
	for _, c := range faults() {
		if _, err := ldtk.Read(project(t, c[0], c[1]), "world.ldtk"); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("got  %v\nwant %s", err, c[2])
		}
	}
}

func FuzzRead(f *testing.F) {
	files := project(f)
	f.Add(files["world.ldtk"].Data, files["world/Vault.ldtkl"].Data)
	f.Fuzz(func(t *testing.T, world, level []byte) {
		files["world.ldtk"].Data, files["world/Vault.ldtkl"].Data = world, level
		if m, err := ldtk.Read(files, "world.ldtk"); (m == nil) == (err == nil) || err != nil && !strings.HasPrefix(err.Error(), "world") {
			t.Errorf("got %v and %v", m, err)
		}
	})
}
