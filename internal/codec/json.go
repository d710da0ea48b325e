package codec

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"

	"github.com/trellis/trellis/internal/toml/tomldoc"
)

// AppendJSON appends n as JSON on one line. Infinities and NaN become the strings "inf", "-inf" and "nan".
func AppendJSON(b []byte, n *tomldoc.Node) []byte {
	switch f := n.Float(); {
	case n.Kind == tomldoc.Null:
		return append(b, "null"...)
	case n.Kind == tomldoc.Bool:
		return append(b, n.Text...)
	case n.Kind == tomldoc.Integer:
		return strconv.AppendInt(b, n.Int(), 10)
	case n.Kind == tomldoc.Float && (math.IsInf(f, 0) || math.IsNaN(f)):
		return append(b, tomldoc.Quote(tomldoc.FormatFloat(f, 64))...)
	case n.Kind == tomldoc.Float && n.End == 0: // spelled by FormatFloat, perhaps as a float32
		return append(b, n.Text...)
	case n.Kind == tomldoc.Float:
		return append(b, tomldoc.FormatFloat(f, 64)...)
	case n.Kind != tomldoc.Table && n.Kind != tomldoc.Array:
		return append(b, tomldoc.Quote(n.Text)...) // its escapes are JSON's too
	}
	brackets := "[]"
	if n.Kind == tomldoc.Table {
		brackets = "{}"
	}
	b = append(b, brackets[0])
	for m := n.First; m != nil; m = m.Next {
		if n.Kind == tomldoc.Table {
			b = append(append(b, tomldoc.Quote(m.Key)...), ':')
		}
		b = AppendJSON(b, m)
		if m.Next != nil {
			b = append(b, ',')
		}
	}
	return append(b, brackets[1])
}

// ParseJSON reads one JSON value, keeping the order of keys.
func ParseJSON(text []byte) (*tomldoc.Node, error) {
	d := json.NewDecoder(bytes.NewReader(text))
	d.UseNumber()
	n, err := readJSON(d, 0)
	if err != nil {
		return nil, err
	}
	if _, err := d.Token(); !errors.Is(err, io.EOF) {
		return nil, errors.New("there is more than one value")
	}
	return n, nil
}

func readJSON(d *json.Decoder, depth int) (*tomldoc.Node, error) {
	token, err := d.Token()
	if err != nil {
		return nil, err
	}
	switch token := token.(type) {
	case json.Delim:
		if depth >= tomldoc.MaxDepth {
			return nil, fmt.Errorf("values nest more than %d deep", tomldoc.MaxDepth)
		}
		return readMembers(d, token == '{', depth+1)
	case string:
		return tomldoc.NewString(token), nil
	case bool:
		return tomldoc.NewBool(token), nil
	case json.Number:
		if i, err := token.Int64(); err == nil {
			return tomldoc.NewInteger(i), nil
		}
		f, err := token.Float64()
		n := tomldoc.NewFloat(f, 64)
		n.Text = token.String()
		return n, err
	}
	return tomldoc.NewNull(), nil
}

func readMembers(d *json.Decoder, keyed bool, depth int) (*tomldoc.Node, error) {
	n := &tomldoc.Node{Kind: tomldoc.Array}
	if keyed {
		n.Kind = tomldoc.Table
	}
	for d.More() {
		var key string
		if keyed {
			token, err := d.Token()
			if err != nil {
				return nil, err
			}
			key, _ = token.(string)
		}
		m, err := readJSON(d, depth)
		if err != nil {
			return nil, err
		}
		m.Key = key
		n.Append(m)
	}
	_, err := d.Token()
	return n, err
}
