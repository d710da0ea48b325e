//go:build !trellis_notext && !trellis_nofonts

package render

import (
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/harfbuzz"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/text/unicode/norm"
)

// A font is chosen for each character as a reader sees it, which may be several runes: a letter with its accents, a flag, or
// a family. One font must have them all, since only a font can join them.

const (
	joiner    = '\u200d'
	keycap    = '\u20e3'
	asText    = '\ufe0e'
	asEmoji   = '\ufe0f'
	firstFlag = '\U0001f1e6'
	lastFlag  = '\U0001f1ff'
	firstTone = '\U0001f3fb'
	lastTone  = '\U0001f3ff'
)

// oneFace is a shaping.Fontmap that leaves the choice of fonts for later.
type oneFace struct{ face *font.Face }

func (f oneFace) ResolveFace(rune) *font.Face { return f.face }

// split cuts a paragraph into runs of one direction, script and font. They are valid until the next call.
func (t *typeface) split(whole shaping.Input) []shaping.Input {
	parts := t.segmenter.Split(whole, oneFace{t.faces[0]})
	if t.sources[0] == builtinSource() && len(t.sources) == 1 {
		return parts
	}
	t.chosen, t.runs = t.chosen[:0], t.runs[:0]
	bounds := t.graphemes.Bounds(whole.Text)
	for i, end := range bounds[1:] {
		t.choose(whole.Text[bounds[i]:end])
	}
	for _, part := range parts {
		t.fillBlanks(whole.Text[part.RunStart:part.RunEnd], t.chosen[part.RunStart:part.RunEnd])
		for run := part; run.RunStart < part.RunEnd; run.RunStart = run.RunEnd {
			run.Face, run.RunEnd = t.chosen[run.RunStart], run.RunStart+1
			for run.RunEnd < part.RunEnd && t.chosen[run.RunEnd] == run.Face {
				run.RunEnd++
			}
			t.runs = append(t.runs, run)
		}
	}
	return t.runs
}

func isBlank(r rune) bool { return unicode.Is(unicode.Zs, r) || harfbuzz.IsDefaultIgnorable(r) }

// choose appends the face for each rune of a character, or nil for a blank.
func (t *typeface) choose(character []rune) {
	var whole *font.Face
	if slices.ContainsFunc(character, func(r rune) bool { return !isBlank(r) }) {
		whole = t.faceFor(character)
	}
	for _, r := range character {
		face := whole
		if face == nil && !isBlank(r) {
			face = t.ResolveFace(r)
		}
		t.chosen = append(t.chosen, face)
	}
}

// fillBlanks gives each blank the face of the text before it, or at the start that of the text after it. A space beside an emoji is
// the main font's: that of an emoji font is as wide as a picture.
func (t *typeface) fillBlanks(text []rune, chosen []*font.Face) {
	var near *font.Face
	if first := slices.IndexFunc(chosen, func(f *font.Face) bool { return f != nil }); first >= 0 {
		near = chosen[first]
	}
	for i, r := range text {
		switch {
		case chosen[i] != nil:
			near = chosen[i]
		case near != nil && (harfbuzz.IsDefaultIgnorable(r) || t.suitsSpace(near, r)):
			chosen[i] = near
		default:
			chosen[i] = t.ResolveFace(r)
		}
	}
}

func (t *typeface) suitsSpace(face *font.Face, space rune) bool {
	source := t.source(face)
	if source.colored || source.bitmap != nil || t.sources[0].bitmap != nil { // A bitmap font's spaces keep its letters on their grid.
		return false
	}
	return hasAll(face, []rune{space}) || hasAll(face, []rune{' '}) // The shaper makes other spaces from that one.
}

// ResolveFace returns the first face that has a rune, or else one with a mark for a missing glyph.
func (t *typeface) ResolveFace(r rune) *font.Face {
	if face := t.faceFor([]rune{r}); face != nil {
		return face
	}
	if main := t.sources[0]; main.emoji || main.bitmap != nil && !main.bitmap.marksMissing() {
		return t.faces[len(t.faces)-1]
	}
	return t.faces[0]
}

// faceFor returns the first face that has a character in the form that it asks for, or else in any form, or else nil.
func (t *typeface) faceFor(character []rune) (found *font.Face) {
	colored, plain := asksForEmoji(character), slices.Contains(character, asText)
	var composed []rune
	if len(character) > 1 {
		composed = []rune(norm.NFC.String(string(character)))
	}
	for _, face := range t.faces {
		if !hasAll(face, character) && (composed == nil || !hasAll(face, composed)) {
			continue
		}
		source := t.source(face)
		unwanted := colored && !source.colored || plain && source.colored || !colored && source.emoji && character[0] < utf8.RuneSelf
		if !unwanted {
			return face
		}
		if found == nil {
			found = face
		}
	}
	return found
}

// asksForEmoji reports whether a character is one that only an emoji font shows well, even if a font before it has the parts.
func asksForEmoji(character []rune) bool {
	return len(character) > 1 && slices.ContainsFunc(character, func(r rune) bool {
		return r == asEmoji || r == keycap || firstFlag <= r && r <= lastFlag || firstTone <= r && r <= lastTone ||
			r == joiner && unicode.Is(unicode.So, character[0])
	})
}

func hasAll(face *font.Face, runes []rune) bool {
	for _, r := range runes {
		if _, ok := face.NominalGlyph(r); !ok && !harfbuzz.IsDefaultIgnorable(r) {
			return false
		}
	}
	return true
}
