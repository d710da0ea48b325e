package check

import (
	"fmt"
	"strings"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect/prefab"
	"github.com/trellis/trellis/internal/codec"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/ui"
)

// checkGlyphs warns of a built-in's text that its font cannot show. It is no fault, since the game may set a font from Go.
func (fc *fileCheck) checkGlyphs(s *engine.System) {
	warn := func(key, text string, font *render.Font) {
		var laidOut render.Text
		laidOut.Set(text, render.TextStyle{Font: font})
		if missing := laidOut.Missing(); missing != "" {
			fc.report(s, []codec.Step{{Key: key, Index: -1}}, true,
				fmt.Sprintf("%s.%s: the font has no glyph for %q %U; set a font that has them", s.Key(), key, missing, []rune(missing)))
		}
	}
	themed := func(key, text string) {
		if font, known := fc.themeFont(s.Entity()); known {
			warn(key, text, font)
		}
	}
	switch system := s.Self().(type) {
	case *builtin.TextSystem:
		warn("text", system.Text, fontOf(system.Font, system.FallbackFonts))
	case *ui.LabelSystem:
		themed("text", system.Text)
	case *ui.ButtonSystem:
		themed("text", system.Text)
	case *ui.CheckboxSystem:
		themed("text", system.Text)
	case *ui.TooltipSystem:
		themed("text", system.Text)
	case *ui.RichTextSystem:
		themed("markup", system.Markup)
	case *ui.DropdownSystem:
		themed("options", strings.Join(system.Options, " "))
	case *ui.TextFieldSystem:
		themed("text", system.Text)
		themed("placeholder", system.Placeholder)
	}
}

// themeFont returns the font of a widget's theme. In a prefab with no theme it is not known: that depends on the instance.
func (fc *fileCheck) themeFont(e engine.Entity) (font *render.Font, known bool) {
	for ; e.Alive(); e = e.Parent() {
		if theme, ok := engine.Lookup[*ui.ThemeSystem](e); ok {
			return fontOf(theme.Font, theme.FallbackFonts), true
		}
	}
	return nil, !fc.scene.IsPrefab
}

func fontOf(main prefab.Asset[render.Font], fallbacks []prefab.Asset[render.Font]) *render.Font {
	font := main.Get()
	for _, fallback := range fallbacks {
		font = font.WithFallbacks(fallback.Get())
	}
	return font
}
