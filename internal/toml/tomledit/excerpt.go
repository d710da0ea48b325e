package tomledit

import (
	"maps"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/toml/tomldoc"
)

// Excerpt is one table of a file, with its comments, as a small file of its own. An edit of it costs the same whatever the size
// of the file, and any number of excerpts go into a file in one edit.
type Excerpt struct {
	Editor
	At Path // of the table
}

// NewExcerpt returns a table as the one element of the array of [[headers]] key, in a file of that name.
func NewExcerpt(name, key string, table *tomldoc.Node) *Excerpt {
	return parseExcerpt(name, "[["+key+"]]\n"+lines("", table))
}

func parseExcerpt(name, text string) *Excerpt {
	doc, err := tomldoc.Parse(name, []byte(text))
	if err != nil {
		doc, _ = tomldoc.Parse(name, []byte("table = {}")) // The error sticks, and reaches the file that the excerpt goes into.
	}
	x := &Excerpt{Editor{doc, err}, Path{}.Key(doc.Root.First.Key)}
	if doc.Root.First.Kind == tomldoc.Array {
		x.At = x.At.At(0)
	}
	return x
}

// Excerpt copies a table that is at the top of the file, or in an array there.
func (e *Editor) Excerpt(table *tomldoc.Node) *Excerpt {
	switch table.Form {
	case tomldoc.Inline:
		return parseExcerpt(e.doc.Name, "table = "+e.doc.Text[table.Start:table.End])
	case tomldoc.Dotted:
		return parseExcerpt(e.doc.Name, "table = "+table.String())
	default:
	}
	var b strings.Builder
	for _, s := range e.runs(table) {
		b.WriteString(strings.TrimSuffix(e.doc.Text[s.start:s.end], "\n") + "\n")
	}
	return parseExcerpt(e.doc.Name, b.String())
}

// runs returns the sections of a table, joined where no other table's stands between them.
func (e *Editor) runs(table *tomldoc.Node) (runs []span) {
	previous := -2
	for _, header := range headers(table) {
		i, _ := slices.BinarySearchFunc(e.doc.Headers, header, byStart)
		if i == previous+1 {
			runs[len(runs)-1].end = e.section(header).end
		} else {
			runs = append(runs, e.section(header))
		}
		previous = i
	}
	return runs
}

// Table returns the table as it stands.
func (x *Excerpt) Table() *tomldoc.Node { return x.Get(x.At) }

// Text returns the excerpt's lines, each ended by "\n".
func (x *Excerpt) Text() string { return strings.ReplaceAll(x.doc.Text, "\r\n", "\n") }

// As returns the table under the header [key], or for an element [[key]].
func (x *Excerpt) As(key string, element bool) *Excerpt {
	table, header := x.Table(), "["+key+"]"
	if element {
		header = "[" + header + "]"
	}
	switch {
	case x.err != nil:
		return x
	case table.Form == tomldoc.Inline:
		return parseExcerpt(x.doc.Name, header+"\n"+lines("", table))
	case x.At[0].Key == key && element == (len(x.At) > 1) && table.Form == tomldoc.Header:
		return x
	}
	var b strings.Builder
	if table.Form == tomldoc.Implicit || x.doc.Headers[0] != table {
		b.WriteString(header + "\n")
	}
	text, at := x.doc.Text, 0
	var late span // the table's own section, where it follows those of its members
	for i, h := range x.doc.Headers {
		start, end := int(h.Start), int(h.End)
		switch {
		case h != table:
			brackets := len(text[start:]) - len(strings.TrimLeft(text[start:], "["))
			b.WriteString(text[at:start+brackets] + key)
			at = start + strings.IndexByte(text[start:end], '.')
		case i == 0:
			b.WriteString(text[at:start] + header)
			at = end
		default:
			late = span{x.lineEnd(end), x.bodyEnd(h)}
			b.WriteString(text[at:x.lineStart(start)])
			at = late.end
		}
	}
	b.WriteString(text[at:])
	return parseExcerpt(x.doc.Name, strings.Replace(b.String(), header+"\n", header+"\n"+text[late.start:late.end], 1))
}

// Emptied returns the table with no members. The comments above it stay.
func (x *Excerpt) Emptied() *Excerpt {
	if table := x.Table(); table.Form == tomldoc.Header {
		return parseExcerpt(x.doc.Name, x.doc.Text[:x.lineEnd(int(table.End))])
	}
	return parseExcerpt(x.doc.Name, "table = {}")
}

// Prepend writes a pair as the first of a table that has a header.
func (x *Excerpt) Prepend(key string, value *tomldoc.Node) {
	x.apply(insertion(x.lineEnd(int(x.Table().End)), tomldoc.Key(key)+" = "+value.String()+"\n"))
}

// Replace puts excerpts in the place of tables that are at the top of the file under key, or in an array there.
func (e *Editor) Replace(key string, tables map[*tomldoc.Node]*Excerpt) {
	var splices []splice
	for table, x := range tables {
		switch {
		case x.err != nil:
			e.err = x.err
		case table.Form == tomldoc.Dotted: // It is in no array, and so the only one.
			e.Set(Path{}.Key(key), x.Table())
		case table.Form == tomldoc.Inline:
			splices = append(splices, splice{span{int(table.Start), int(table.End)}, x.inline()})
		default:
			if element := e.doc.Root.Get(key) != table; element || x.At[0].Key != key {
				x = x.As(key, element)
			}
			runs := e.runs(table)
			splices = append(splices, e.narrowed(splice{runs[0], x.doc.Text}))
			for _, s := range runs[1:] {
				splices = append(splices, splice{span: s})
			}
		}
	}
	e.apply(slices.DeleteFunc(splices, func(s splice) bool { return e.doc.Text[s.start:s.end] == s.text })...)
}

// narrowed leaves out of a splice the lines at both its ends that it does not change.
func (e *Editor) narrowed(s splice) splice {
	for s.start < s.end && e.doc.Text[e.lineEnd(s.start)-1] == '\n' {
		rest, same := strings.CutPrefix(s.text, e.doc.Text[s.start:e.lineEnd(s.start)])
		if !same {
			break
		}
		s.start, s.text = e.lineEnd(s.start), rest
	}
	for s.start < s.end {
		rest, same := strings.CutSuffix(s.text, e.doc.Text[e.lineStart(s.end-1):s.end])
		if !same || rest != "" && !strings.HasSuffix(rest, "\n") {
			break
		}
		s.end, s.text = e.lineStart(s.end-1), rest
	}
	return s
}

func (x *Excerpt) inline() string {
	if table := x.Table(); table.Form == tomldoc.Inline {
		return x.doc.Text[table.Start:table.End]
	}
	return x.Table().String()
}

// InsertAll puts excerpts into the array at the top of the file under key, each list before the element at its index or else last.
// A file that has no such array gets one at its end.
func (e *Editor) InsertAll(key string, tables map[int][]*Excerpt) {
	array := e.doc.Root.Get(key)
	elements := slices.Collect(array.All())
	var splices []splice
	for _, index := range slices.Sorted(maps.Keys(tables)) {
		var blocks []string
		var items []item
		for _, x := range tables[index] {
			if x.err != nil {
				e.err = x.err
			} else if array != nil && array.Form == tomldoc.Inline {
				items = append(items, item{text: x.inline()})
			} else {
				blocks = append(blocks, x.As(key, true).Text())
			}
		}
		switch {
		case len(items) > 0:
			splices = append(splices, e.listAt(array, index, items...)...)
		case len(blocks) == 0:
		case array == nil:
			splices = append(splices, e.atEnd(strings.Join(blocks, "\n")))
		default:
			splices = append(splices, e.sectionsAt(elements, index, blocks))
		}
	}
	e.apply(splices...)
}
