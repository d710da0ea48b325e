package assetpaths_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/trellis/trellis/internal/toml/tomldoc"
	"github.com/trellis/trellis/internal/tools/assetpaths"
)

func exists(name string) bool {
	return slices.Contains([]string{"art/a.png", "art/b.png", "art/a.json"}, name)
}

func TestOnlyPathsChange(t *testing.T) {
	renamed := map[string]string{"art/a.png": "new/c&d.png", "art/a.json": "art/z.json", "maps/old.tsx": "deep/er/old.tsx", "old.ldtk": "maps/old.ldtk"}
	for _, c := range []struct{ name, before, after string }{
		{"maps/m.TSX", `<tileset name="../art/a.png">` + "\r\n" + `<image source = '..\art\a.png'/><image source="../art/b.png"/>`,
			`<tileset name="../art/a.png">` + "\r\n" + `<image source = '../new/c&amp;d.png'/><image source="../art/b.png"/>`},
		{"maps/old.tsx", `<tileset><image source="../art/b.png"/><property value="b.png"/>`, `<tileset><image source="../../art/b.png"/><property value="b.png"/>`},
		{"maps/m.tmj", `{"note":"\"image\": \"x\"", "image":"..\/art\/a.png"}`, `{"note":"\"image\": \"x\"", "image":"..\/new\/c&d.png"}`},
		{"art/s.json", `{"frames": [{"filename": "a.png"}], "meta": {"image": "a.png", "related_multi_packs": ["a.json"]}}`,
			`{"frames": [{"filename": "a.png"}], "meta": {"image": "../new/c&d.png", "related_multi_packs": ["z.json"]}}`},
		{"w/Level.ldtkl", `{"__tilesetRelPath": "art/a.png"}`, `{"__tilesetRelPath": "new/c&d.png"}`},
		{"old/Level.ldtkl", `{"bgRelPath": "art/b.png"}`, `{"bgRelPath": "../art/b.png"}`},
		{"art/f.fnt", "info face=\"a.png\"\npage id=0 file=\"a.png\"\n", "info face=\"a.png\"\npage id=0 file=\"../new/c&d.png\"\n"},
	} {
		for _, encoding := range []tomldoc.Encoding{tomldoc.UTF8, tomldoc.UTF8WithMark, tomldoc.UTF16BigEndian, tomldoc.UTF16LittleEndian} {
			data := encoding.Encode(c.before)
			got, err := assetpaths.Mend(c.name, data, renamed, exists)
			if err != nil || string(got) != string(encoding.Encode(c.after)) || !assetpaths.Mentions(data, "b.png") && !assetpaths.Mentions(data, "a.png") {
				t.Errorf("%s in encoding %d is %s (%v), want %s", c.name, encoding, got, err, c.after)
			}
		}
	}
}

func TestABinaryFileIsLeftAlone(t *testing.T) {
	const font = "BMF\x03\x03\x06\x00\x00\x00a.png\x00"
	got, err := assetpaths.Mend("art/f.fnt", []byte(font), map[string]string{"art/a.png": "c.png"}, exists)
	if string(got) != font || err == nil || !strings.Contains(err.Error(), "its own tool") {
		t.Errorf("it is %q, with the error %v", got, err)
	}
}
