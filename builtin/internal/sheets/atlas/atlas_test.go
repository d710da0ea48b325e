package atlas_test

import (
	"bytes"
	"fmt"
	"image"
	"image/draw"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/faiface/pixel"
	"golang.org/x/text/encoding/unicode"

	"github.com/trellis/trellis/builtin/internal/sheets"
	"github.com/trellis/trellis/builtin/internal/sheets/atlas"
	"github.com/trellis/trellis/internal/testkit/asetest"
)

const (
	meta = `"meta": {"image": "a.png", "scale": "0.5"}`
	dot  = `"frame": {"x": 0, "y": 0, "w": 1, "h": 1}`
)

func read(text string) (*image.RGBA, *sheets.Sheet, error) {
	files := fstest.MapFS{
		"art/b.json":   {Data: []byte(`{"frames": {"far": {` + dot + `}}, "meta": {"image": "pages\\b.png", "related_multi_packs": ["a.json"]}}`)},
		"art/cut.json": {Data: []byte(`{"frames"`)},
	}
	return atlas.Read(files, "art/a.json", []byte(text), func(name string) (image.Image, error) {
		switch name {
		case "art/a.png":
			return asetest.Picture("rgb", "ywr", "bbg"), nil
		case "art/pages/b.png":
			return asetest.Picture("w"), nil
		}
		return nil, fs.ErrNotExist
	})
}

// unpacked gives the region "it" of each atlas, with a slash after a row.
var unpacked = map[string]string{
	`{"frames": {"it": {"frame": {"x": 1, "y": 0, "w": 2, "h": 1}}}, ` + meta + `}`:                                                                     "gb",
	`{"frames": [{` + dot + `}, {"filename": "it.png", "frame": {"x": 0, "y": 1.0, "w": 1, "h": 2}}], "meta": {"image": "C:\\art\\a.png", "scale": 1}}`: "y/b",
	`{"frames": {"it": {"frame": {"x": 0, "y": 0, "w": 2, "h": 3}, "rotated": true}}, ` + meta + `}`:                                                    "br/gw/ry",
	`{"frames": {"it": {"frame": {"x": 0, "y": 0, "w": 1, "h": 2}, "rotated": true,
		"spriteSourceSize": {"x": 2, "y": 1, "w": 1, "h": 2}, "sourceSize": {"w": 4, "h": 3}}}, ` + meta + `}`: "..../..g./..r.",
	`{"frames": {"it": {"frame": {"x": 0, "y": 0, "w": 2, "h": 3}, "rotated": true,
		"spriteSourceSize": {"x": -1, "y": -1, "w": 2, "h": 3}, "sourceSize": {"w": 2, "h": 1}}}, ` + meta + `}`: "w.",
	`{"frames": {"it": {"frame": {"x": 0, "y": 0, "w": 3, "h": 3},
		"spriteSourceSize": {"x": 1, "y": 0, "w": 1, "h": 1}, "sourceSize": {"w": 2, "h": 1}}}, ` + meta + `}`: ".w",
	`{"frames": {"it": {"frame": {"x": 0, "y": 0, "w": 0, "h": 0}, "sourceSize": {"w": 2, "h": 1}}}, ` + meta + `}`:                        "..",
	`{"textures": [{"image": "a.png", "frames": [{` + dot + `}]}, {"image": "pages/b.png", "frames": [{"filename": "it", ` + dot + `}]}]}`: "w",
}

func wantRegion(t *testing.T, text, name, rows string) *sheets.Sheet {
	t.Helper()
	picture, sheet, err := read(text)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	frame, want := sheet.Region(name, 0).Frame, asetest.Picture(strings.Split(rows, "/")...)
	got := image.NewNRGBA(image.Rect(0, 0, int(frame.W()), int(frame.H())))
	draw.Draw(got, got.Rect, picture, image.Pt(int(frame.Min.X), picture.Rect.Dy()-int(frame.Max.Y)), draw.Src)
	if got.Rect != want.Rect || !bytes.Equal(got.Pix, want.Pix) {
		t.Errorf("%s\ngives %v %v, want %s", text, got.Rect, got.Pix, rows)
	}
	return sheet
}

func TestRegionsAreUnpackedUpright(t *testing.T) {
	for text, want := range unpacked {
		wantRegion(t, text, "it", want)
		wantRegion(t, "\ufeff"+strings.ReplaceAll(text, "\n", "\r\n"), "it", want)
		wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
		wantRegion(t, wide, "it", want)
	}
}

func TestAnAnimationSpansRelatedPages(t *testing.T) {
	sheet := wantRegion(t, `{"frames": {"near": {`+dot+`}}, "animations": {"go": ["far", "near"]},
		"meta": {"image": "a.png", "related_multi_packs": ["b.json"]}}`, "far", "w")
	if a, _ := sheet.Animation("go"); !slices.Equal(a.List, []int{1, 0}) {
		t.Errorf("got %v", a)
	}
}

const exported = `{"frames": {"z": {` + dot + `, "duration": 250}, "a": {"frame": {"x": 0, "y": 0, "w": 3, "h": 3}, "duration": 50}}, "meta": {"image": "a.png",
	"frameTags": [{"name": "fall", "from": 0, "to": 1, "direction": "pingpong_reverse", "repeat": "3"}, {"name": "fall", "from": 1, "to": 1}, {"name": "fall_2"}],
	"slices": [{"name": "box", "keys": [{"frame": 1, "bounds": {"x": 0, "y": 0, "w": 3, "h": 2}, "center": {"x": 1, "y": 0, "w": 2, "h": 1}, "pivot": {"x": 0, "y": 2}}]}]}}`

func TestAsepritesTagsDurationsAndSlices(t *testing.T) {
	sheet := wantRegion(t, exported, "", "r")
	fall, _ := sheet.Animation("fall")
	second, _ := sheet.Animation("fall_3")
	box := sheet.Region("box", 1)
	got := fmt.Sprint(sheet.Animations(), fall.Steps(), fall.Frame(0), second.From, sheet.Frames[0].Seconds, sheet.Region("box", 0).Frame.Area(), box.Pivot, box.Border)
	if want := "[all fall fall_2 fall_3] 4 1 1 0.25 0 Vec(-1.5, -1) [1 0 0 1]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestPivotsAndBorders(t *testing.T) {
	for _, keys := range []string{
		`"pivot": {"x": 0, "y": 1}, "scale9Borders": {"x": 1, "y": 2, "w": 4, "h": 2}`,
		`"anchor": {"x": 0, "y": 1}, "borders": {"left": 1, "top": 2, "right": 3, "bottom": 0}`,
	} {
		r := wantRegion(t, `{"frames": {"it": {`+dot+`, "sourceSize": {"w": 8, "h": 4}, `+keys+`}}, `+meta+`}`, "it", "r......./......../......../........").Region("it", 0)
		if r.Pivot != pixel.V(-4, -2) || r.Border != [4]float64{1, 2, 3, 0} {
			t.Errorf("%s gives %v", keys, r)
		}
	}
}

func TestPatternsGiveNaturalOrder(t *testing.T) {
	var frames []string
	for _, name := range []string{"a/run_10.png", "a/run_2.png", "a/run_01.png", "a/run.png", "b[1]", "b1"} {
		frames = append(frames, fmt.Sprintf("%q: {%s}", name, dot))
	}
	sheet := wantRegion(t, `{"frames": {`+strings.Join(frames, ",")+`}, `+meta+`}`, "b1", "r")
	for pattern, want := range map[string]string{
		"*run*": "a/run.png a/run_01.png a/run_2.png a/run_10.png", "a/run_?": "a/run_2.png", "a/run_??.png": "a/run_01.png a/run_10.png", "b[?]": "b[1]", "run*": "",
	} {
		if got := strings.Join(sheet.Match(pattern), " "); got != want {
			t.Errorf("%s gives %s, want %s", pattern, got, want)
		}
	}
}

func TestBadAtlasesAreRefused(t *testing.T) {
	region := func(keys string) string { return `{"frames": {"it": {` + keys + `}}, ` + meta + `}` }
	with := func(keys string) string { return `{"frames": {"it": {` + dot + `}}, ` + keys + `}` }
	for text, want := range map[string]string{
		"{\n\"frames\": {":                          "the JSON is cut or damaged at line 2, column 11",
		`[1]`:                                       `the JSON has no "frames"`,
		`{"frames": 3}`:                             `"frames" is neither a list nor an object`,
		`{"frames": [], ` + meta + `}`:              "the atlas has no regions",
		`{"tilewidth": 16}`:                         "name it in a Tilemap",
		`{"skeleton": {}}`:                          "a skeleton of Spine's",
		region(""):                                  `the region "it" has no "frame"`,
		region(`"frame": "{0,0}"`):                  `the region "it": "frame" is a JSON string, and must be an object`,
		region(`"frame": {"w": 1e99}`):              `the region "it": 1e99 is not a number from`,
		region(`"frame": {"x": null}`):              "null is not a number",
		region(`"frame": {"w": -1, "h": 1}`):        "is stored as -1x1 pixels",
		region(`"frame": {"x": 3, "w": 1, "h": 1}`): `the region "it" lies at (3,0)-(4,1), beyond the 3x3 pixels of art/a.png`,
		region(dot + `, "triangles": [[0, 1, 2]]`):  "is packed as a polygon, which is not supported; export",
		region(dot + `, "sourceSize": {"w": 99999, "h": 99999}`): "raise Config.Limits.AssetSize",
		with(`"meta": {}`):                       "does not name its picture",
		with(`"meta": {"image": "gone.png"}`):    `its picture "art/gone.png" is not there`,
		with(`"meta": {"image": "../../a.png"}`): "leaves the project's root",
		with(`"meta": {"image": "a.png", "related_multi_packs": ["../../b.json"]}`): "leaves the project's root",
		with(`"meta": {"image": "a.png", "related_multi_packs": ["cut.json"]}`):     "its related page art/cut.json: the JSON is cut",
		with(`"meta": {"image": "a.png", "frameTags": [{"name": "t", "to": 1}]}`):   `the tag "t" goes from frame 0 to 1, and there are 1 frames`,
		with(meta + `, "animations": {"a": ["its"]}`):                               `"its", which the atlas lacks; did you mean "it"?`,
		`{"frames": [` + strings.Repeat("{},", 1<<16) + `{}]}`:                      "more than 65536 regions",
	} {
		if _, _, err := read(text); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%.200s\ngives %v, want %s", text, err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(exported)
	for text := range unpacked {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		picture, sheet, err := read(text)
		if err != nil {
			return
		}
		if corner := sheet.Frames[0].Frame.Min; corner != pixel.ZV {
			t.Fatalf("the first frame is at %v", corner)
		}
		for _, name := range sheet.Match("*") {
			if r := sheet.Region(name, len(sheet.Frames)-1).Frame; r.Min.X < 0 || r.Min.Y < 0 || int(r.Max.X) > picture.Rect.Dx() || int(r.Max.Y) > picture.Rect.Dy() {
				t.Fatalf("%q is at %v, outside %v", name, r, picture.Rect)
			}
		}
	})
}
