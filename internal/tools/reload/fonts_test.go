package reload_test

import (
	"fmt"
	"image/color"
	"strings"
	"testing"
)

func TestFallbackFontsAndTheirPagesShow(t *testing.T) {
	t.Parallel()
	red, green, blue := color.RGBA{R: 255, A: 255}, color.RGBA{G: 255, A: 255}, color.RGBA{B: 255, A: 255}
	font := func(page string) string {
		return "common lineHeight=16 base=14\npage id=0 file=" + page + "\nchar id=20013 x=0 y=0 width=16 height=16 xadvance=16"
	}
	for name, scene := range map[string]string{
		"Text": "[[entity]]\npath = 'T'\nTransform.position = [50, 50]\nText = { text = '中', fallback_fonts = ['a.fnt'] }",
		"Theme": "[[entity]]\npath = 'UI'\nWindowStack = {}\n[[entity]]\npath = 'UI/W'\nWindow.show_at_start = true\nTheme = { text = 'white', fallback_fonts = ['a.fnt'] }\n" +
			"[[entity]]\npath = 'UI/W/L'\nLabel.text = '中'",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			g := start(t, map[string]string{
				"a.png": square(t, red), "b.png": square(t, blue), "a.fnt": font("a.png"), "b.fnt": font("b.png"), "main.toml": scene,
			}, "--watch")
			shows := func(c color.RGBA) {
				t.Helper()
				g.await(fmt.Sprint(c), func() bool {
					return strings.Count(string(g.Picture().Pix), string([]byte{c.R, c.G, c.B, c.A})) >= 16*16
				})
			}
			shows(red)
			g.write("a.png", square(t, green))
			shows(green)
			g.write("main.toml", strings.Replace(scene, "a.fnt", "b.fnt", 1))
			shows(blue)
		})
	}
}
