package builtin

import (
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
)

// maxMissingLogged bounds the reports of missing characters, as a whole script may be missing.
const maxMissingLogged = 64

// drawLog reports what goes wrong in drawing, once and not in every frame.
type drawLog struct {
	world   *ect.World
	missing map[rune]bool
}

func newDrawLog(world *ect.World) drawLog {
	return drawLog{world, map[rune]bool{}}
}

// missingGlyphs reports the characters of a text that no font has, each the first time that it is drawn.
func (l drawLog) missingGlyphs(text *render.Text) {
	var fresh []rune
	for _, r := range text.Missing() {
		if !l.missing[r] && len(l.missing) < maxMissingLogged {
			l.missing[r], fresh = true, append(fresh, r)
		}
	}
	if len(fresh) > 0 {
		l.world.Logf("the font has no glyph for %q %U in the text %.40q; set a font that has them", string(fresh), fresh, text.String())
	}
}

func (l drawLog) shaderError(err error) { l.world.Logf("%v", err) }
