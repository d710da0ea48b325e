package tiled

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"iter"
	"path"
	"strings"

	"github.com/trellis/trellis/builtin/internal/maps/mapfile"
)

const maxDepth = 256

// element is a tag of an XML file, or what stands for that tag in a JSON file, and where it is.
type element struct {
	name         string
	attributes   []xml.Attr
	children     []*element
	content      []byte
	file         string
	line, column int
	isJSON       bool
}

func (e *element) place() string { return fmt.Sprintf("%s:%d:%d", e.file, e.line, e.column) }

func (e *element) where() mapfile.Where { return mapfile.Where{File: e.file, Place: e.place()} }

// label returns what messages call the element.
func (e *element) label() string {
	if e.isJSON {
		return "the " + e.name
	}
	return "<" + e.name + ">"
}

func (e *element) attribute(name string) (string, bool) {
	for _, a := range e.attributes {
		if a.Name.Local == name {
			return a.Value, true
		}
	}
	return "", false
}

func (e *element) text(name, otherwise string) string {
	if value, ok := e.attribute(name); ok {
		return value
	}
	return otherwise
}

func (e *element) all(name string) iter.Seq[*element] {
	return func(yield func(*element) bool) {
		for _, child := range e.children {
			if child.name == name && !yield(child) {
				return
			}
		}
	}
}

// child returns the first child with a name, or nil.
func (e *element) child(name string) *element {
	for child := range e.all(name) {
		return child
	}
	return nil
}

const makeSmaller = "save its layers with compression"

// parseFile reads a file in XML or in JSON, which must be of a kind: "map", "tileset", "template" or "objecttypes".
func (r *reader) parseFile(name, kind string) (*element, error) {
	data, err := r.Text(name, kind, makeSmaller)
	if err != nil {
		return nil, err
	}
	first, calledJSON := bytes.TrimSpace(data)[0], strings.Contains(strings.ToLower(path.Ext(name)), "j") // .json, .tmj, .tsj or .tj
	if first == '{' || first == '[' || first != '<' && calledJSON {
		return r.parseJSON(name, data, kind)
	}
	root, err := parse(name, data)
	if err == nil && root.name != kind {
		err = fmt.Errorf("%s: this is not a Tiled %s: it starts with <%s>", root.place(), kind, root.name)
	}
	return root, err
}

func parse(file string, data []byte) (*element, error) {
	decoder := xml.NewDecoder(bytes.NewReader(data))
	decoder.CharsetReader = charsetReader
	top := &element{}
	open := []*element{top}
	for {
		line, column := decoder.InputPos()
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) && len(top.children) == 1 {
			return top.children[0], nil
		}
		if err != nil {
			return nil, syntaxFault(file, decoder, err)
		}
		current := open[len(open)-1]
		switch token := token.(type) {
		case xml.StartElement:
			e := &element{name: token.Name.Local, attributes: token.Attr, file: file, line: line, column: column}
			current.children, open = append(current.children, e), append(open, e)
			if len(open) > maxDepth {
				return nil, fmt.Errorf("%s: tags are nested more than %d deep", e.place(), maxDepth)
			}
		case xml.EndElement:
			open = open[:len(open)-1]
		case xml.CharData:
			current.content = append(current.content, token...)
		}
	}
}

// charsetReader decodes the charset that an XML declaration names. parseFile has made UTF-8 of any Unicode, and ASCII is UTF-8 as it is.
func charsetReader(label string, input io.Reader) (io.Reader, error) {
	label = strings.ToLower(label)
	if strings.HasPrefix(label, "utf") || strings.HasSuffix(label, "ascii") {
		return input, nil
	}
	return legacyCharsetReader(label, input)
}

func syntaxFault(file string, decoder *xml.Decoder, err error) error {
	line, column := decoder.InputPos()
	cause := strings.TrimPrefix(err.Error(), "xml: ")
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		cause = syntax.Msg
	} else if errors.Is(err, io.EOF) {
		cause = "it needs exactly one top tag"
	}
	return fmt.Errorf("%s:%d:%d: the file is not well-formed XML: %s", file, line, column, cause)
}
