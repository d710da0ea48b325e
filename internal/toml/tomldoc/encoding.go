package tomldoc

import (
	"bytes"
	"errors"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Encoding is how a file stores its text. A document keeps it so that an edited file is written as it was read.
type Encoding uint8

// The encodings that load. All but UTF8 start with a byte-order mark.
const (
	UTF8 Encoding = iota
	UTF8WithMark
	UTF16LittleEndian
	UTF16BigEndian
)

// Encode returns text as a file in this encoding.
func (e Encoding) Encode(text string) []byte {
	charset := [...]encoding.Encoding{
		UTF8:              encoding.Nop,
		UTF8WithMark:      unicode.UTF8BOM,
		UTF16LittleEndian: unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		UTF16BigEndian:    unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	}[e]
	data, _ := charset.NewEncoder().Bytes([]byte(text)) // These encodings hold any text.
	return data
}

// encodingOf returns the encoding whose byte-order mark starts data.
func encodingOf(data []byte) Encoding {
	for e := UTF8WithMark; e <= UTF16BigEndian; e++ {
		if bytes.HasPrefix(data, e.Encode("")) {
			return e
		}
	}
	return UTF8
}

// Decode returns the text of a file in any of the encodings.
func Decode(data []byte) (string, Encoding, error) {
	text, e, err := toUTF8(data)
	return string(text), e, err
}

// toUTF8 returns a file's text. It refuses damage, which saving the file would make permanent, and then returns the text before it.
func toUTF8(data []byte) ([]byte, Encoding, error) {
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data) // It puts U+FFFD for damaged UTF-16, and never fails.
	e := encodingOf(data)
	if !utf8.Valid(text) {
		before, _, _ := transform.Bytes(encoding.UTF8Validator, text)
		return before, e, errors.New("this character is not UTF-8; save the file as UTF-8")
	}
	if e >= UTF16LittleEndian && !bytes.Equal(e.Encode(string(text)), data) {
		before, _, _ := bytes.Cut(text, []byte("\uFFFD"))
		return before, e, errors.New("the file's UTF-16 is cut or damaged here; save it again as UTF-8")
	}
	return text, e, nil
}
