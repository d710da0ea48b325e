//go:build !trellis_notext && !trellis_nofonts

package render

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"

	"github.com/trellis/trellis/builtin/internal/assetfile"
)

// fontSource is one font file as it was read. It never changes.
type fontSource struct {
	font    *font.Font  // of a bitmap font, it only maps runes to glyphs
	bitmap  *bitmapFont // nil for OpenType
	colored bool        // some of its glyphs may have colours of their own
	emoji   bool        // it has no letters, and digits only to put on keycaps
}

// unsupportedFonts lists the fonts that are refused by name, as the end of a sentence.
var unsupportedFonts = []assetfile.Signature{
	{Magic: "wOF2", Name: "a WOFF2, which is not supported; use its TTF or OTF file, or convert it with woff2_decompress"},
	{Magic: "%!PS", Name: "a Type 1 font, which is not supported; convert it to OTF, as FontForge can"},
	{Magic: "\x80\x01????%!", Name: "a Type 1 font, which is not supported; convert it to OTF, as FontForge can"},
	{Magic: "STARTFONT", Name: "a BDF, which is not supported; convert it to BMFont or TTF, as Bits'N'Picas can"},
	{Magic: "MZ", Name: "a Windows FON, which is not supported; convert it to BMFont or TTF, as Bits'N'Picas can"},
	{Magic: "{", Name: "JSON, which is not supported; export it in BMFont's text or XML format"},
}

func loadFontSource(fsys fs.FS, name string, file []byte) (*fontSource, error) {
	if isBMFont(file) {
		return loadBitmapFont(fsys, name, file)
	}
	if format, ok := assetfile.Identify(file, unsupportedFonts); ok {
		return nil, errors.New("the font is " + format)
	}
	return parseOpenType(fsys, file)
}

// isBMFont reports whether a file starts as one of BMFont's formats does, in UTF-8 or UTF-16.
func isBMFont(file []byte) bool {
	start := slices.DeleteFunc(slices.Clone(file[:min(len(file), 2048)]), func(b byte) bool { return b == 0 || b >= 0x80 })
	start = bytes.ToLower(bytes.TrimSpace(start))
	starts := func(magic string) bool { return bytes.HasPrefix(start, []byte(magic)) }
	return starts("bmf") || starts("info") || starts("common") || starts("<") && bytes.Contains(start, []byte("<font")) && !bytes.Contains(start, []byte("<svg"))
}

func parseOpenType(fsys fs.FS, file []byte) (source *fontSource, err error) {
	defer func() { // the parser trusts some of what it reads
		if r := recover(); r != nil {
			source, err = nil, fmt.Errorf("the font is damaged (%v); get a new copy of it", r)
		}
	}()
	loader, err := openTables(fsys, file)
	if err != nil {
		return nil, err
	}
	parsed, err := font.NewFont(loader)
	if err != nil {
		return nil, fmt.Errorf("the font is damaged: %w", err)
	}
	font.NewFace(parsed).HorizontalAdvance(1) // It panics if the font has no widths.
	has := func(table string) bool { return loader.HasTable(opentype.MustNewTag(table)) }
	source = &fontSource{font: parsed, colored: parsed.COLR != nil || has("CBDT") || has("sbix")}
	_, hasLetters := parsed.NominalGlyph('A')
	_, hasKeycaps := parsed.NominalGlyph(keycap)
	source.emoji = source.colored && hasKeycaps && !hasLetters
	return source, nil
}
