package bmfont

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"strconv"
	"strings"
	"unicode"
)

// tag is a line of the text format, or an element of the XML one. They have the same names and attributes.
type tag struct {
	name       string
	attributes map[string]string // by their names in lower case
	err        error             // of the first that was wrong
}

func (d *description) readText(text string) error {
	t, number := tag{attributes: map[string]string{}}, 0
	for line := range strings.Lines(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)) {
		number++
		t.parse(line)
		if err := d.add(&t); err != nil {
			return fmt.Errorf("line %d: %w", number, err)
		}
	}
	return nil
}

// parse reads a name and then pairs such as x=1 or face="Go Mono". Nothing is escaped, so letter=""" holds a quote.
func (t *tag) parse(line string) {
	clear(t.attributes)
	t.name, line = cutWord(line)
	for {
		key, rest, found := strings.Cut(line, "=")
		if !found {
			return
		}
		var value string
		if quoted, ok := strings.CutPrefix(strings.TrimSpace(rest), `"`); ok {
			value, line, _ = strings.Cut(quoted, `"`)
		} else {
			value, line = cutWord(rest)
		}
		key = strings.TrimSpace(key)
		t.attributes[strings.ToLower(key[strings.LastIndexAny(key, " \t")+1:])] = value
	}
}

func cutWord(s string) (word, rest string) {
	s = strings.TrimSpace(s)
	if end := strings.IndexFunc(s, unicode.IsSpace); end >= 0 {
		return s[:end], s[end:]
	}
	return s, ""
}

func (d *description) readXML(text []byte) error {
	// BMFont writes names in the system's code page without saying so, and other programs leave "&" and "<" unescaped in a letter.
	text = bytes.ToValidUTF8(text, []byte("\ufffd"))
	text = []byte(strings.NewReplacer(` letter="<"`, "", ` letter="""`, "", ` char="<"`, "", ` char="""`, "").Replace(string(text)))
	decoder := xml.NewDecoder(bytes.NewReader(text))
	decoder.Strict = false
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	t := tag{attributes: map[string]string{}}
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return fmt.Errorf("the font is cut short or damaged (%w); export it again", err)
		}
		element, ok := token.(xml.StartElement)
		if !ok {
			continue
		}
		t.name = element.Name.Local
		clear(t.attributes)
		for _, a := range element.Attr {
			t.attributes[strings.ToLower(a.Name.Local)] = a.Value
		}
		if err := d.add(&t); err != nil {
			line, _ := decoder.InputPos()
			return fmt.Errorf("line %d: %w", line, err)
		}
	}
}

// number returns an attribute that is within a limit either way, or 0 if there is none. Some programs write fractions.
func (t *tag) number(key string, limit float64) int {
	written, ok := t.attributes[strings.ToLower(key)]
	if !ok {
		return 0
	}
	value, err := strconv.ParseFloat(strings.TrimSpace(written), 64)
	if err == nil && math.Abs(value) <= limit {
		return int(math.Round(value))
	}
	if t.err == nil {
		t.err = fmt.Errorf("%q is %.20q, and must be a number within ±%.0f; export the font again", key, written, limit)
	}
	return 0
}

func (t *tag) length(key string) int { return t.number(key, math.MaxInt16) }
func (t *tag) count(key string) int  { return t.number(key, math.MaxInt32) }

func (t *tag) id(key string) rune {
	if t.attributes[key] == "4294967295" {
		return Missing
	}
	return rune(t.number(key, unicode.MaxRune))
}

func (t *tag) require(keys ...string) {
	for _, key := range keys {
		if _, ok := t.attributes[key]; !ok && t.err == nil {
			t.err = fmt.Errorf("%q has no %q, so the font is cut short or damaged; export it again", t.name, key)
		}
	}
}

func (d *description) add(t *tag) (err error) {
	switch strings.ToLower(t.name) {
	case "info":
		d.Size = t.length("size")
		if t.attributes["unicode"] == "0" {
			d.charset = t.attributes["charset"]
		}
	case "common":
		d.LineHeight, d.Base, d.pageCount = t.length("lineHeight"), t.length("base"), t.count("pages")
		d.contents = contents{t.length("redChnl"), t.length("greenChnl"), t.length("blueChnl"), t.length("alphaChnl")}
	case "page":
		t.require("file")
		d.pageFiles[t.length("id")] = t.attributes["file"]
	case "chars":
		d.glyphCount = t.count("count")
	case "char":
		t.require("id", "x", "y", "width", "height", "xadvance")
		corner := image.Pt(t.length("x"), t.length("y"))
		err = d.addGlyph(t.id("id"), Glyph{
			Frame:  image.Rectangle{Min: corner, Max: corner.Add(image.Pt(t.length("width"), t.length("height")))},
			Offset: image.Pt(t.length("xoffset"), t.length("yoffset")), Advance: t.length("xadvance"),
			page: t.length("page"), channel: t.length("chnl"),
		})
	case "kernings":
		d.pairCount = t.count("count")
	case "kerning":
		t.require("first", "second", "amount")
		err = d.addPair(t.id("first"), t.id("second"), t.length("amount"))
	case "distancefield":
		return errors.New("the font holds distance fields, which are not supported; use the TTF or OTF file that it was made from")
	}
	return errors.Join(t.err, err)
}
