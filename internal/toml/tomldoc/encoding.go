package tomldoc

import (
	"bytes"
	"encoding/binary"
	"errors"
	"unicode/utf16"
	"unicode/utf8"
)

// Encoding is how a file stores its text.
type Encoding uint8

// The encodings that load. All but UTF8 start with a byte-order mark.
const (
	UTF8 Encoding = iota
	UTF8WithMark
	UTF16LittleEndian
	UTF16BigEndian
)

const byteOrderMark = "\uFEFF"

// Encode returns text as a file in this encoding.
func (e Encoding) Encode(text string) []byte {
	var order binary.AppendByteOrder = binary.LittleEndian
	switch e {
	case UTF8:
		return []byte(text)
	case UTF8WithMark:
		return []byte(byteOrderMark + text)
	case UTF16BigEndian:
		order = binary.BigEndian
	}
	var data []byte
	for _, unit := range utf16.Encode([]rune(byteOrderMark + text)) {
		data = order.AppendUint16(data, unit)
	}
	return data
}

// toUTF8 returns a file's text. With an error, it returns the text before the damage.
func toUTF8(data []byte) ([]byte, Encoding, error) {
	text, encoding := data, UTF8
	switch {
	case bytes.HasPrefix(data, []byte{0xFF, 0xFE, 0, 0}), bytes.HasPrefix(data, []byte{0, 0, 0xFE, 0xFF}):
		return nil, UTF8, errors.New("the file is in UTF-32; save it as UTF-8")
	case bytes.HasPrefix(data, []byte{0xFF, 0xFE}):
		text, err := fromUTF16(data[2:], binary.LittleEndian)
		return text, UTF16LittleEndian, err
	case bytes.HasPrefix(data, []byte{0xFE, 0xFF}):
		text, err := fromUTF16(data[2:], binary.BigEndian)
		return text, UTF16BigEndian, err
	case bytes.HasPrefix(data, []byte(byteOrderMark)):
		text, encoding = data[len(byteOrderMark):], UTF8WithMark
	case len(data) >= 2 && (data[0] == 0) != (data[1] == 0):
		return nil, UTF8, errors.New("the file looks like UTF-16 without a byte-order mark; save it as UTF-8")
	}
	if utf8.Valid(text) {
		return text, encoding, nil
	}
	for at := 0; ; {
		r, size := utf8.DecodeRune(text[at:])
		if r == utf8.RuneError && size == 1 {
			return text[:at], encoding, errors.New("this character is not UTF-8; save the file as UTF-8")
		}
		at += size
	}
}

// fromUTF16 refuses what the usual decoders replace, so that Encode gives the same bytes back.
func fromUTF16(data []byte, order binary.ByteOrder) ([]byte, error) {
	text := make([]byte, 0, len(data)/2)
	for len(data) >= 2 {
		r, size := rune(order.Uint16(data)), 2
		if utf16.IsSurrogate(r) {
			if len(data) < 4 {
				break
			}
			if r, size = utf16.DecodeRune(r, rune(order.Uint16(data[2:]))), 4; r == utf8.RuneError {
				break
			}
		}
		text, data = utf8.AppendRune(text, r), data[size:]
	}
	if len(data) > 0 {
		return text, errors.New("the file's UTF-16 is cut or damaged here; save it again as UTF-8")
	}
	return text, nil
}
