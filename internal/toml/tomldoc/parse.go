package tomldoc

import (
	"errors"
	"fmt"
	"runtime"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// Parse reads a file's bytes, in time linear in their number. The error is a
// [Faults]. The document is nil after a fault of syntax, encoding or a limit; after
// a duplicate key or an overflow it holds the rest, so that more faults can be found.
func Parse(name string, data []byte) (*Doc, error) {
	if len(data) > MaxSize {
		return nil, Faults{{File: name, Line: 1, Column: 1,
			Message: fmt.Sprintf("the file is larger than %d MiB; split it into prefabs", MaxSize>>20)}}
	}
	text, encoding, err := toUTF8(data)
	doc := &Doc{Name: name, Text: string(text), Encoding: encoding}
	if err != nil {
		return nil, Faults{doc.Faultf(int32(len(text)), "%v", err)}
	}
	if pieces := min(runtime.GOMAXPROCS(0), len(text)/minPiece); pieces > 1 && parseInPieces(doc, text, pieces) {
		return doc, nil
	}
	b := build(doc, text, 0, len(text))
	doc.Root, doc.Headers = b.root, b.headers
	if err := b.parser.Error(); err != nil {
		b.syntaxFault(err)
	} else if !b.tooDeep {
		return doc, b.faults.Err()
	}
	return nil, b.faults.Err()
}

// ParseValue reads text that is one TOML value, such as `[1, 2]`.
func ParseValue(text string) (*Node, error) {
	doc, err := Parse("", []byte("v="+text))
	if faults, ok := errors.AsType[Faults](err); ok {
		return nil, errors.New(faults[0].Message)
	}
	if doc.Root.Len != 1 {
		return nil, errors.New("there is more than one value")
	}
	return doc.Root.First, nil
}

// scanLimit is the size up to which a table is searched by a scan and not by an index.
const scanLimit = 12

type builder struct {
	doc      *Doc
	base     int32 // where the parser's text begins in the document's
	root     *Node
	headers  []*Node
	parser   unstable.Parser
	faults   Faults
	slab     []Node
	slabSize int
	indexes  map[*Node]map[string]*Node
	tooDeep  bool
}

// build reads a part of the document's text as if it were all.
func build(doc *Doc, text []byte, start, end int) *builder {
	b := &builder{doc: doc, base: int32(start), root: &Node{Form: Header}, slabSize: min((end-start)/8+4, 1024)}
	b.parser.Reset(text[start:end])
	section, depth := b.root, 0
	for !b.tooDeep && b.parser.NextExpression() {
		if expr := b.parser.Expression(); expr.Kind == unstable.KeyValue {
			b.pair(section, depth, expr)
		} else {
			section, depth = b.header(expr)
		}
	}
	return b
}

func (b *builder) alloc() *Node {
	if len(b.slab) == 0 {
		b.slab = make([]Node, b.slabSize)
	}
	n := &b.slab[0]
	b.slab = b.slab[1:]
	return n
}

// newTable returns a new table for a key, placed at that key.
func (b *builder) newTable(key *unstable.Node) *Node {
	n := b.alloc()
	n.Key = b.text(key)
	n.KeyStart, n.KeyEnd = b.span(key)
	n.Start, n.End, n.PairStart = n.KeyStart, n.KeyEnd, n.KeyStart
	return n
}

func (b *builder) start(n *unstable.Node) int32 { return b.base + int32(n.Raw.Offset) }

func (b *builder) span(n *unstable.Node) (start, end int32) {
	return b.start(n), b.start(n) + int32(n.Raw.Length)
}

// text returns the content of a key or scalar, as a piece of the document unless it had escapes.
func (b *builder) text(n *unstable.Node) string {
	start, end := b.span(n)
	raw := b.doc.Text[start:end]
	if quotes := (len(raw) - len(n.Data)) / 2; quotes >= 0 && raw[quotes:len(raw)-quotes] == string(n.Data) {
		return raw[quotes : len(raw)-quotes]
	}
	return string(n.Data)
}

func (b *builder) find(table *Node, key []byte) *Node {
	if table.Len > scanLimit {
		return b.indexes[table][string(key)]
	}
	for m := table.First; m != nil; m = m.Next {
		if m.Key == string(key) {
			return m
		}
	}
	return nil
}

func (b *builder) insert(table, n *Node) {
	table.Append(n)
	switch {
	case table.Len > scanLimit+1:
		b.indexes[table][n.Key] = n
	case table.Len == scanLimit+1:
		index := map[string]*Node{}
		for m := range table.All() {
			index[m.Key] = m
		}
		if b.indexes == nil {
			b.indexes = map[*Node]map[string]*Node{}
		}
		b.indexes[table] = index
	}
}

// checkDepth reports whether depth is allowed, and ends the parse if it is not.
func (b *builder) checkDepth(depth int, offset int32) bool {
	if depth > MaxDepth && !b.tooDeep {
		b.tooDeep = true
		b.faults.Addf(b.doc, offset, "tables and arrays are nested more than %d levels deep; flatten them", MaxDepth)
	}
	return !b.tooDeep
}

func (b *builder) redefined(key *unstable.Node, first *Node) {
	if len(b.faults) > MaxFaults {
		return
	}
	line, _ := b.doc.Position(first.KeyStart)
	b.faults.Addf(b.doc, b.start(key), "%q is already defined on line %d; write it in one place", first.Key, line)
}

// pair adds `key = value` to a table that lies depth levels down.
func (b *builder) pair(table *Node, depth int, expr *unstable.Node) {
	for key := expr.Value().Next(); ; key = key.Next() {
		n := b.find(table, key.Data)
		if n != nil && (key.Next() == nil || n.Form != Dotted) {
			b.redefined(key, n)
			return
		}
		if key.Next() == nil {
			n = b.newTable(key)
			if b.value(n, depth+1, expr.Value(), b.skip(n.KeyEnd)) {
				b.insert(table, n)
			}
			n.PairStart = b.start(expr)
			return
		}
		depth++
		if !b.checkDepth(depth, b.start(key)) {
			return
		}
		if n == nil {
			n = b.newTable(key)
			n.Form = Dotted
			b.insert(table, n)
		}
		table = n
	}
}

// header returns the table that a [header] or [[header]] opens, and its depth.
// After a fault that table is outside the tree.
func (b *builder) header(expr *unstable.Node) (*Node, int) {
	table, depth, key := b.root, 1, expr.Child()
	for ; key.Next() != nil; key, depth = key.Next(), depth+1 {
		n := b.find(table, key.Data)
		switch {
		case !b.checkDepth(depth, b.start(key)):
			return b.alloc(), 0
		case n == nil:
			n = b.newTable(key)
			n.Form = Implicit
			b.insert(table, n)
		case n.Form == Inline:
			b.redefined(key, n)
			return b.alloc(), 0
		case n.Kind == Array:
			n, depth = n.last, depth+1
		}
		table = n
	}

	n, isElement := b.find(table, key.Data), expr.Kind == unstable.ArrayTable
	switch {
	case n == nil:
		n = b.newTable(key)
		b.insert(table, n)
		if isElement {
			n.Kind = Array
			b.place(n, expr, key)
		}
	case isElement && (n.Kind != Array || n.Form != Header), !isElement && n.Form != Implicit:
		b.redefined(key, n)
		return b.alloc(), 0
	}
	if isElement {
		n.Append(b.alloc())
		n, depth = n.last, depth+1
	}
	b.place(n, expr, key)
	b.checkDepth(depth, n.KeyStart)
	b.headers = append(b.headers, n)
	return n, depth
}

// place puts n at a header whose last key is key.
func (b *builder) place(n *Node, expr, key *unstable.Node) {
	n.Form = Header
	n.KeyStart, n.KeyEnd = b.span(key)
	n.Start = int32(strings.LastIndexByte(b.doc.Text[:b.start(expr.Child())], '['))
	n.End = b.skip(n.KeyEnd) + 1
	if expr.Kind == unstable.ArrayTable {
		n.Start, n.End = n.Start-1, n.End+1
	}
	n.PairStart = n.Start
}

// skip passes the blanks, comments and separators that follow a key or value. The
// parser gives no range for an array, nor the end of an inline table.
func (b *builder) skip(at int32) int32 {
	for text := b.doc.Text; ; at++ {
		switch text[at] {
		case ' ', '\t', '\r', '\n', ',', '=':
		case '#':
			at += int32(strings.IndexByte(text[at:], '\n'))
		default:
			return at
		}
	}
}

// value fills n from the value that starts at an offset, and reports whether it is usable.
func (b *builder) value(n *Node, depth int, v *unstable.Node, start int32) bool {
	n.Start, n.PairStart = start, start
	if v.Kind != unstable.Array && v.Kind != unstable.InlineTable {
		_, n.End = b.span(v)
		return b.scalar(n, v)
	}
	if v.Kind == unstable.Array {
		n.Kind = Array
	}
	at, ok := start+1, true
	for m := v.Child(); b.checkDepth(depth, start) && m != nil; m = m.Next() {
		if n.Kind == Table {
			b.pair(n, depth, m)
			_, at = b.span(m)
			continue
		}
		element := b.alloc()
		ok = b.value(element, depth+1, m, b.skip(at)) && ok
		element.KeyStart, element.KeyEnd, at = element.Start, element.Start, element.End
		n.Append(element)
	}
	if !b.tooDeep {
		n.End = b.skip(at) + 1
	}
	return ok
}
