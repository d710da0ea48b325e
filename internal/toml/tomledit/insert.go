package tomledit

import (
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/toml/tomldoc"
)

// Insert puts value into the array at p, before the element at index or else last. If the file has no such array,
// p must be one key, and the array starts as a [[header]] at the end of the file.
func (e *Editor) Insert(p Path, index int, value *tomldoc.Node) {
	chain := e.chain(p)
	switch array := chain[len(chain)-1]; {
	case len(chain) <= len(p):
		e.apply(e.atEnd("[[" + tomldoc.Key(p[0].Key) + "]]\n" + lines("", value)))
	case array.Form == tomldoc.Inline:
		e.apply(e.listAt(array, index, item{text: value.String()})...)
	default:
		indent := e.indent(int(array.Start))
		e.apply(e.sectionsAt(slices.Collect(array.All()), index, []string{indent + "[[" + strings.Join(e.keysOf(chain), ".") + "]]\n" + lines(indent, value)}))
	}
}

// atEnd adds lines to the file, after a blank one.
func (e *Editor) atEnd(text string) splice {
	if end := len(e.doc.Text); end > 0 && !e.isBlank(e.lineStart(end-1)) {
		text = "\n" + text
	}
	return insertion(len(e.doc.Text), text)
}

// Copy writes elements of the array at p once more, with their comments, before the element at index or else last.
func (e *Editor) Copy(p Path, indexes []int, index int) {
	array := e.Get(p)
	if len(indexes) == 0 {
		return
	}
	if array.Form == tomldoc.Inline {
		var items []item
		for _, n := range pick(array, indexes) {
			it, end := item{text: e.doc.Text[n.Start:n.End]}, int(n.End)
			if at, ok := e.comma(n); ok {
				end = at + 1
			}
			if e.startsLine(int(n.Start)) && e.endsLine(end) {
				it.comment = strings.TrimRight(e.doc.Text[end:e.lineEnd(end)], " \t\r\n")
			}
			items = append(items, it)
		}
		e.apply(e.listAt(array, index, items...)...)
		return
	}
	var blocks []string
	for _, n := range pick(array, indexes) {
		var b strings.Builder
		for i, header := range headers(n) {
			if i > 0 {
				b.WriteString(e.gapBefore(header))
			}
			s := e.section(header)
			b.WriteString(strings.TrimSuffix(e.doc.Text[s.start:s.end], "\n") + "\n")
		}
		blocks = append(blocks, b.String())
	}
	e.apply(e.sectionsAt(slices.Collect(array.All()), index, blocks))
}

// Move takes elements of the array at p, given in rising order, to stand before the element at index or else last.
func (e *Editor) Move(p Path, indexes []int, index int) {
	if len(indexes) == 0 {
		return
	}
	first, last := indexes[0], indexes[len(indexes)-1]
	if last-first+1 == len(indexes) && index >= first && index <= last+1 {
		return
	}
	e.Copy(p, indexes, index)
	shifted := slices.Clone(indexes)
	for i := range shifted {
		if shifted[i] >= index {
			shifted[i] += len(indexes)
		}
	}
	if e.err == nil {
		e.DeleteElements(p, shifted...)
	}
}

// sectionsAt adds blocks of lines to an array of [[headers]], set apart as its last element is.
func (e *Editor) sectionsAt(elements []*tomldoc.Node, index int, blocks []string) splice {
	gap := "\n"
	if len(elements) > 1 {
		gap = e.gapBefore(elements[len(elements)-1])
	}
	text := strings.Join(blocks, gap)
	if index == 0 {
		return insertion(e.section(elements[0]).start, text+gap)
	}
	before := headers(elements[min(index, len(elements))-1])
	return insertion(e.section(before[len(before)-1]).end, gap+text)
}

// item is a member to be written into braces or brackets. Its comment is kept only if it gets a line of its own.
type item struct{ text, comment string }

func (e *Editor) listAt(array *tomldoc.Node, index int, items ...item) []splice {
	var previous *tomldoc.Node
	index = min(index, int(array.Len))
	if index > 0 {
		previous = pick(array, []int{index - 1})[0]
	}
	return e.listAfter(array, previous, items...)
}

// listAfter writes items into braces or brackets, after a member or else first. They get lines of their own if that member has one.
func (e *Editor) listAfter(holder, previous *tomldoc.Node, items ...item) []splice {
	var texts []string
	for _, it := range items {
		texts = append(texts, it.text)
	}
	joined := strings.Join(texts, ", ")
	switch first := holder.First; {
	case first == nil && holder.Kind == tomldoc.Table && holder.End == holder.Start+2:
		return []splice{insertion(int(holder.Start)+1, " "+joined+" ")}
	case first == nil:
		return []splice{insertion(int(holder.Start)+1, joined)}
	case previous == nil && e.startsLine(int(first.Start)):
		return []splice{insertion(e.lineStart(int(first.Start)), ownLines(e.indent(int(first.Start)), items, true))}
	case previous == nil:
		return []splice{insertion(int(first.Start), joined+", ")}
	}
	end := int(previous.End)
	at, hasComma := e.comma(previous)
	if hasComma {
		end = at + 1
	}
	if !e.startsLine(int(previous.PairStart)) || !e.endsLine(end) {
		return []splice{insertion(int(previous.End), ", "+joined)}
	}
	splices := []splice{insertion(e.lineEnd(end), ownLines(e.indent(int(previous.PairStart)), items, hasComma))}
	if !hasComma {
		splices = append(splices, insertion(end, ","))
	}
	return splices
}

func ownLines(indent string, items []item, lastComma bool) string {
	var b strings.Builder
	for i, it := range items {
		b.WriteString(indent + it.text)
		if lastComma || i < len(items)-1 {
			b.WriteByte(',')
		}
		b.WriteString(it.comment + "\n")
	}
	return b.String()
}
