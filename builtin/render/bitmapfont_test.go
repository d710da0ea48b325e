package render_test

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/png"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/render"
)

const pixelFontText = `info face="A pixel = a square" size=-3 unicode=1
common lineHeight=3 base=2 pages=2 alphaChnl=0 redChnl=4 greenChnl=4 blueChnl=4
page id=0 file="a.png"
page id=1 file="b 1.png"
chars count=4
char id=65 x=0 y=0 width=2 height=2 xoffset=0 yoffset=0 xadvance=4 page=0 chnl=15
char id=86 x=1 y=0 width=1 height=2 xoffset=1 yoffset=1 xadvance=2 page=1 chnl=15
char id=233 x=0 y=0 width=1 height=1 xoffset=0 yoffset=2 xadvance=1 page=1 chnl=15
char id=32 x=0 y=0 width=0 height=0 xoffset=0 yoffset=0 xadvance=1 page=0 chnl=15
kernings count=1
kerning first=65 second=86 amount=-2
`

// pixelFontFiles returns that font in each format, and as editors save it.
func pixelFontFiles() map[string]string {
	block := func(kind byte, parts ...any) string {
		var content []byte
		for _, part := range parts {
			content, _ = binary.Append(content, binary.LittleEndian, part)
		}
		return string(binary.LittleEndian.AppendUint32([]byte{kind}, uint32(len(content)))) + string(content)
	}
	quoted := regexp.MustCompile(`=(-?\d+)`).ReplaceAllString(pixelFontText, `="$1"`)
	return map[string]string{
		"text":    pixelFontText,
		"Windows": "\ufeff" + strings.ReplaceAll(pixelFontText, "\n", "\r\n"),
		"UTF-16":  "\xff\xfe" + strings.Join(strings.Split(pixelFontText, ""), "\x00") + "\x00",
		"letters": strings.ReplaceAll(pixelFontText, " xadvance", ` letter=""" xadvance`),
		"XML":     `<?xml version="1.0"?><font>` + regexp.MustCompile(`(?m)^.+$`).ReplaceAllString(quoted, "<$0/>") + "</font>",
		"binary": "BMF\x03" + block(1, int16(-3), []byte{0x40, 13: 0}) + block(2, []int16{3, 2, 2, 2, 2}, []byte{0, 0, 4, 4, 4}) +
			block(3, []byte("a.png\x00b 1.png\x00")) + block(4, []int16{
			65, 0, 0, 0, 2, 2, 0, 0, 4, 0xf00, 86, 0, 1, 0, 1, 2, 1, 1, 2, 0xf01, 233, 0, 0, 0, 1, 1, 0, 2, 1, 0xf01, 32, 0, 0, 0, 0, 0, 0, 0, 1, 0xf00,
		}) + block(5, []int16{65, 0, 86, 0, -2}),
	}
}

// page returns a PNG of 2 by 2 pixels.
func page(pixels ...render.Color) *fstest.MapFile {
	m := image.NewNRGBA(image.Rect(0, 0, 2, 2))
	for i, c := range pixels {
		binary.BigEndian.PutUint32(m.Pix[4*i:], uint32(c))
	}
	var file bytes.Buffer
	_ = png.Encode(&file, m) // into memory
	return &fstest.MapFile{Data: file.Bytes()}
}

func pixelPages() fstest.MapFS {
	const o = render.White
	return fstest.MapFS{"ui/a.png": page(o, 0, o, o), "ui/b 1.png": page(o, o, 0, o)}
}

func loadPixelFont(files fstest.MapFS, text string) (*render.Font, error) {
	var f render.Font
	files["ui/f.fnt"] = &fstest.MapFile{Data: []byte(text)}
	return &f, f.LoadAsset(files, "ui/f.fnt")
}

func pixelFont(t *testing.T) *render.Font {
	f, err := loadPixelFont(pixelPages(), pixelFontText)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func TestABitmapFontIsSharpAtWholeMultiplesInEveryFormat(t *testing.T) {
	want := []string{"#.......", "##.#....", "...#.#.."}
	for name, file := range pixelFontFiles() {
		font, err := loadPixelFont(pixelPages(), file)
		if err != nil {
			t.Fatal(name, err)
		}
		for _, c := range []struct{ size, zoom int }{{1, 1}, {2, 1}, {1, 3}, {50, 2}} {
			k := c.size * c.zoom
			got := picture(8*k, 3*k, func(canvas *render.Canvas) {
				canvas.Transform(pixel.IM.Scaled(pixel.ZV, float64(c.zoom)))
				canvas.Print("AV e\u0301", pixel.V(0.1, -0.1), render.TextStyle{Font: font, Size: float64(3 * c.size)}, 0xff0000ff)
			})
			for i := range 24 * k * k {
				x, y, ink := i%(8*k), i/(8*k), color.RGBA{}
				if want[y/k][x/k] == '#' {
					ink = color.RGBA{R: 255, A: 255}
				}
				if got.RGBAAt(x, y) != ink {
					t.Fatalf("%s, %+v: the pixel %d, %d is %v, want %v", name, c, x, y, got.RGBAAt(x, y), ink)
				}
			}
		}
	}
}

func TestTheChannelsOfABitmapFont(t *testing.T) {
	for _, c := range []struct {
		common, channel string
		page, want      render.Color
	}{
		{"", "15", 0x4080c0ff, 0x4080c0ff}, {"packed=1", "4", 0xff000000, render.White}, {"packed=1", "2", 0xff00ffff, 0},
		{"packed=1", "8", 0x000000ff, render.White}, {"packed=1 alphaChnl=2", "1", 0x00007f00, 0x000000fe},
		{"", "15", 0x000000ff, 0}, {"alphaChnl=4 redChnl=3 blueChnl=3", "15", 0x00ff00ff, render.White},
	} {
		font, err := loadPixelFont(fstest.MapFS{"ui/a.png": page(c.page, c.page, c.page, c.page)},
			"common lineHeight=1 base=1 "+c.common+"\npage id=0 file=a.png\nchar id=65 x=0 y=0 width=1 height=1 xadvance=1 chnl="+c.channel)
		if err != nil {
			t.Fatal(err)
		}
		got := picture(1, 1, func(c *render.Canvas) { c.Print("A", pixel.ZV, render.TextStyle{Font: font, Size: 1}, render.White) })
		if render.ColorOf(got.At(0, 0)) != c.want {
			t.Errorf("%+v: got %v", c, got.At(0, 0))
		}
	}
}

func TestABitmapFontInOneOfWindowsCharsets(t *testing.T) {
	font, err := loadPixelFont(pixelPages(), strings.Replace(pixelFontText, "unicode=1", `unicode=0 charset="RUSSIAN"`, 1))
	if got := laidOut("й", render.TextStyle{Font: font, Size: 3}).Size().X; err != nil || got != 1 {
		t.Errorf("the letter 233 is %v wide: %v", got, err)
	}
}

func TestABitmapFontIsRefusedWithItsTrueCause(t *testing.T) {
	with := func(old, changed string) string { return strings.Replace(pixelFontText, old, changed, 1) }
	files := pixelFontFiles()
	for want, file := range map[string]string{
		`its page "../../a.png": the path "../../a.png" leaves the project's root`: with("a.png", "../../a.png"),
		`there is no file ui/pages/c.png`:                                          with("a.png", `pages\c.png`),
		`it is a TGA, which is not supported; choose "png"`:                        with("a.png", "a.tga"),
		`line 6: "width" is "wide"`:                                                with("width=2", "width=wide"),
		`the character 65 lies outside its page "a.png", of 2x2 pixels`:            with("width=2", "width=200"),
		`the character 86 is on page 7`:                                            with("page=1", "page=7"),
		`line 7: "char" has no "width"`:                                            strings.Split(pixelFontText, "width=1")[0],
		`cut short: it has 2 of 2 pages, 1 of 4 characters`:                        strings.Split(pixelFontText, "char id=86")[0],
		`distance fields`:                                                          pixelFontText + "distanceField fieldType=msdf",
		`the charset SHIFTJIS`:                                                     with("unicode=1", "unicode=0 charset=SHIFTJIS"),
		`cut short or damaged (XML`:                                                files["XML"][:400],
		`is cut short; export`:                                                     files["binary"][:70],
		`version 2`:                                                                "BMF\x02",
		`is JSON`:                                                                  `{"pages": []}`,
		`is a WOFF2`:                                                               "wOF2",
	} {
		if _, err := loadPixelFont(pixelPages(), file); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
