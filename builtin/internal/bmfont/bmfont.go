// Package bmfont reads the bitmap fonts of AngelCode's BMFont, in its text, XML and binary formats.
package bmfont

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"path"
	"strings"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/trellis/trellis/builtin/internal/assetfile"
	"github.com/trellis/trellis/builtin/internal/imagefile"
	"github.com/trellis/trellis/internal/codec"
)

const (
	// Missing stands for the glyph that a font may have for the characters that it lacks.
	Missing rune = -1

	maxPages  = 256
	maxGlyphs = 1 << 17
	maxPairs  = 1 << 20
)

// Font is a bitmap font. Its lengths are in the pixels of its pages, with y down. It never changes once loaded.
type Font struct {
	Size       int // of an em
	LineHeight int
	Base       int // from the top of a line to its baseline
	Glyphs     map[rune]Glyph
	Kerning    map[[2]rune]int

	pages []page
}

// Glyph is the picture of one character.
type Glyph struct {
	Frame   image.Rectangle // on its page
	Offset  image.Point     // from the pen, at the top of the line, to the frame's top left corner
	Advance int

	page, channel int
}

// description is what a .fnt file says, in any of its formats.
type description struct {
	Font
	charset   string // of the ids, if they are not Unicode
	contents  contents
	pageFiles map[int]string
	// The counts that the file states, or 0. Only they show that a text file was cut between two lines.
	pageCount, glyphCount, pairCount int
	glyphsRead, pairsRead            int
}

// Load reads the content of a .fnt file that has a name in a project, and the pages that it names.
func Load(fsys fs.FS, name string, file []byte) (*Font, error) {
	d := &description{Font: Font{Glyphs: map[rune]Glyph{}, Kerning: map[[2]rune]int{}}, pageFiles: map[int]string{}}
	if err := d.read(file); err != nil {
		return nil, err
	}
	if err := d.check(); err != nil {
		return nil, err
	}
	if err := d.toUnicode(); err != nil {
		return nil, err
	}
	if err := d.loadPages(fsys, path.Dir(name)); err != nil {
		return nil, err
	}
	d.Size = cmp.Or(max(d.Size, -d.Size), d.LineHeight) // BMFont writes a size below zero for "match char height".
	return &d.Font, nil
}

func (d *description) read(file []byte) error {
	if bytes.HasPrefix(file, []byte("BMF")) {
		return d.readBinary(file)
	}
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), file) // It puts U+FFFD for damaged UTF-16, and never fails.
	if bytes.HasPrefix(bytes.TrimSpace(text), []byte("<")) {
		return d.readXML(text)
	}
	return d.readText(string(text))
}

var errCutShort = errors.New("the font is cut short; export it again")

func (d *description) addGlyph(id rune, g Glyph) error {
	d.Glyphs[id] = g
	d.glyphsRead++
	if d.glyphsRead > maxGlyphs {
		return fmt.Errorf("the font has more than %d characters; export only those that the game uses", maxGlyphs)
	}
	return nil
}

func (d *description) addPair(first, second rune, amount int) error {
	d.Kerning[[2]rune{first, second}] = amount
	d.pairsRead++
	if d.pairsRead > maxPairs {
		return fmt.Errorf("the font has more than %d kerning pairs; export only the characters that the game uses", maxPairs)
	}
	return nil
}

func (d *description) check() error {
	switch {
	case len(d.pageFiles) > maxPages:
		return fmt.Errorf("the font has %d pages, and the limit is %d; export it with larger ones", len(d.pageFiles), maxPages)
	// Hiero states one character too many in some versions.
	case len(d.Glyphs) == 0 || len(d.pageFiles) < max(d.pageCount, 1) || d.glyphsRead < d.glyphCount-1 || d.pairsRead < d.pairCount-1:
		return fmt.Errorf("the font is cut short: it has %d of %d pages, %d of %d characters and %d of %d kerning pairs; export it again",
			len(d.pageFiles), d.pageCount, d.glyphsRead, d.glyphCount, d.pairsRead, d.pairCount)
	case d.LineHeight <= 0:
		return errors.New(`the font has no "lineHeight" above 0; export it again`)
	}
	return nil
}

// toUnicode renumbers the characters of a font that was exported in one of Windows's charsets, which a binary file gives by number.
func (d *description) toUnicode() error {
	var table *charmap.Charmap
	switch strings.ToUpper(d.charset) {
	case "ANSI", "0":
		table = charmap.Windows1252
	case "EASTEUROPE", "238":
		table = charmap.Windows1250
	case "RUSSIAN", "204":
		table = charmap.Windows1251
	case "GREEK", "161":
		table = charmap.Windows1253
	case "TURKISH", "162":
		table = charmap.Windows1254
	case "HEBREW", "177":
		table = charmap.Windows1255
	case "ARABIC", "178":
		table = charmap.Windows1256
	case "BALTIC", "186":
		table = charmap.Windows1257
	case "VIETNAMESE", "163":
		table = charmap.Windows1258
	case "THAI", "222":
		table = charmap.Windows874
	case "SHIFTJIS", "128", "HANGUL", "129", "JOHAB", "130", "GB2312", "134", "CHINESEBIG5", "136", "OEM", "255", "MAC", "77":
		for id := range d.Glyphs {
			if id > '\x7f' {
				return fmt.Errorf("the font is in the charset %s, which is not supported; export it with Unicode as its charset", d.charset)
			}
		}
		return nil
	default: // Other programs write "unicode=0" and mean nothing by it.
		return nil
	}
	for id := range d.Glyphs {
		if id > 0xff { // Likewise.
			return nil
		}
	}
	decode := func(id rune) rune {
		if id < 0 || id > 0xff {
			return id
		}
		return table.DecodeByte(byte(id))
	}
	glyphs, kerning := map[rune]Glyph{}, map[[2]rune]int{}
	for id, g := range d.Glyphs {
		glyphs[decode(id)] = g
	}
	for pair, amount := range d.Kerning {
		kerning[[2]rune{decode(pair[0]), decode(pair[1])}] = amount
	}
	delete(glyphs, '\ufffd') // the bytes that the charset leaves unused
	d.Glyphs, d.Kerning = glyphs, kerning
	return nil
}

func (d *description) loadPages(fsys fs.FS, dir string) error {
	var size int64
	for id := range len(d.pageFiles) {
		written, ok := d.pageFiles[id]
		if !ok {
			return fmt.Errorf("the font has no page %d; export it again", id)
		}
		picture, err := loadPage(fsys, dir, written)
		if err != nil {
			return fmt.Errorf("its page %q: %w", written, err)
		}
		size += 4 * int64(picture.Bounds().Dx()) * int64(picture.Bounds().Dy())
		if err := assetfile.CheckSize(fsys, "the font, with its pages,", size); err != nil {
			return err
		}
		d.pages = append(d.pages, newPage(picture, d.contents))
	}
	return d.checkFrames()
}

func loadPage(fsys fs.FS, dir, written string) (image.Image, error) {
	name, err := codec.JoinPath(dir, written)
	if err != nil {
		return nil, err
	}
	if kind := strings.ToUpper(path.Ext(name)); kind == ".TGA" || kind == ".DDS" {
		return nil, fmt.Errorf(`it is a %s, which is not supported; choose "png" under Textures in BMFont's export options`, kind[1:])
	}
	picture, _, err := imagefile.Load(fsys, name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("there is no file %s; copy it there, or correct the name in the font", name)
	}
	return picture, err
}

// checkFrames reports the first character that is not on its page. One that only reaches over the edge, as padding may, is clear there.
func (d *description) checkFrames() (err error) {
	const overhang = 8
	var first rune
	for id, g := range d.Glyphs {
		switch {
		case g.Frame.Empty() || err != nil && id > first:
		case g.page < 0 || g.page >= len(d.pages):
			first, err = id, fmt.Errorf("the character %d is on page %d, which the font does not have; export it again", id, g.page)
		case !g.Frame.In(d.pages[g.page].Bounds().Inset(-overhang)) || !g.Frame.Overlaps(d.pages[g.page].Bounds()):
			size := d.pages[g.page].Bounds().Size()
			first, err = id, fmt.Errorf("the character %d lies outside its page %q, of %dx%d pixels; export the font and its pages again",
				id, d.pageFiles[g.page], size.X, size.Y)
		}
	}
	return err
}
