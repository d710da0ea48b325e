//go:build !trellis_notiledjson

package tiled

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"strconv"

	"github.com/trellis/trellis/builtin/internal/assetfile"
	"github.com/trellis/trellis/builtin/internal/maps/mapfile"
)

// value is a value of a JSON file, and where it is.
type value struct {
	kind         byte   // '{', '[', or 's', 'n' and 'b' for a string, a number and a bool; '#' for an array of cells, 0 for null
	key          string // in its object
	text         string // of a scalar; for cells, what is between the brackets
	members      []*value
	line, column int
}

// get returns the member with a key, or nil if that is absent or null. v may be nil.
func (v *value) get(key string) *value {
	if v != nil && v.kind == '{' {
		for _, m := range v.members {
			if m.key == key && m.kind != 0 {
				return m
			}
		}
	}
	return nil
}

// textOf returns the text of a member, or nothing.
func (v *value) textOf(key string) string {
	if m := v.get(key); m != nil {
		return m.text
	}
	return ""
}

// valueSize is about the bytes that a value takes, with the attribute or the element that it becomes.
const valueSize = 200

type jsonParser struct {
	fsys    fs.FS // for the game's limit
	values  int64 // so far
	file    string
	data    []byte
	decoder *json.Decoder

	offset, line, lineStart int // of the latest value
}

func parseValue(fsys fs.FS, file string, data []byte) (*value, error) {
	if err := mapfile.DecodeJSON(file, data, new(json.RawMessage)); err != nil {
		return nil, err
	}
	p := jsonParser{fsys: fsys, file: file, data: data, decoder: json.NewDecoder(bytes.NewReader(data)), line: 1}
	p.decoder.UseNumber()
	return p.next("", 0)
}

// advance moves to the start of the next value.
func (p *jsonParser) advance() {
	start := len(p.data) - len(bytes.TrimLeft(p.data[p.decoder.InputOffset():], " \t\r\n,:"))
	for ; p.offset < start; p.offset++ {
		if p.data[p.offset] == '\n' {
			p.line, p.lineStart = p.line+1, p.offset+1
		}
	}
}

// atCells reports whether the next value is an array that starts with a digit.
func (p *jsonParser) atCells() bool {
	rest, isArray := bytes.CutPrefix(p.data[p.offset:], []byte("["))
	rest = bytes.TrimLeft(rest, " \t\r\n")
	return isArray && '0' <= rest[0] && rest[0] <= '9'
}

func (p *jsonParser) next(key string, depth int) (*value, error) {
	p.advance()
	v := &value{key: key, line: p.line, column: p.offset - p.lineStart + 1}
	if depth > maxDepth {
		return nil, fmt.Errorf("%s:%d:%d: values are nested more than %d deep", p.file, v.line, v.column, maxDepth)
	}
	p.values++
	if err := assetfile.CheckSize(p.fsys, "what the file holds up to here", p.values*valueSize); err != nil {
		return nil, fmt.Errorf("%s:%d:%d: %w", p.file, v.line, v.column, err)
	}
	if key == "data" && p.atCells() { // There may be millions.
		var cells json.RawMessage
		if err := p.decoder.Decode(&cells); err != nil {
			return nil, err
		}
		v.kind, v.text = '#', string(cells[1:len(cells)-1])
		return v, nil
	}
	token, err := p.decoder.Token()
	switch token := token.(type) {
	case json.Delim:
		v.kind = p.data[p.offset]
		err = p.readMembers(v, depth)
	case string:
		v.kind, v.text = 's', token
	case json.Number:
		v.kind, v.text = 'n', token.String()
	case bool:
		v.kind, v.text = 'b', strconv.FormatBool(token)
	}
	return v, err
}

func (p *jsonParser) readMembers(v *value, depth int) error {
	for p.decoder.More() {
		key := ""
		if v.kind == '{' {
			token, err := p.decoder.Token()
			if err != nil {
				return err
			}
			key, _ = token.(string)
		}
		member, err := p.next(key, depth+1)
		if err != nil {
			return err
		}
		v.members = append(v.members, member)
	}
	_, err := p.decoder.Token()
	return err
}
