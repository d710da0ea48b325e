package tomledit

import (
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/toml/tomldoc"
)

// Delete removes the member of a table at p, if there is one, with the comments on its lines. A table that existed
// only through that member goes too.
func (e *Editor) Delete(p Path) {
	chain := e.chain(p)
	if len(chain) <= len(p) {
		return
	}
	n, above := chain[len(p)], chain[:len(p)]
	var gone []*tomldoc.Node
	switch n.Form {
	case tomldoc.Inline:
		gone = []*tomldoc.Node{n}
	case tomldoc.Dotted:
		gone = pairs(n)
	default:
	}
	splices := e.cutSections(headers(n))
	if heir := successorOf(above, gone); heir != nil {
		splices = append(splices, splice{span{int(gone[0].PairStart), int(gone[0].End)}, e.doc.Text[heir.PairStart:heir.End]})
		gone = append(gone[1:], heir)
	}
	e.apply(append(splices, e.cutPairs(above[owner(above)], gone)...)...)
}

// successorOf returns the pair that must take the place of gone's first, so that a dotted table above keeps its order among
// its siblings. That is needed only when its keys are written apart.
func successorOf(above, gone []*tomldoc.Node) *tomldoc.Node {
	isGone := func(n *tomldoc.Node) bool { return slices.Contains(gone, n) }
	for i := len(above) - 1; len(gone) > 0 && above[i].Form == tomldoc.Dotted; i-- {
		left := slices.DeleteFunc(pairs(above[i]), isGone)
		if len(left) == 0 {
			continue
		}
		for _, other := range pairs(above[owner(above)]) {
			if other.Start > gone[0].Start && other.Start < left[0].Start && !isGone(other) {
				return left[0]
			}
		}
		break
	}
	return nil
}

// DeleteElements removes elements of the array at p. An array of [[headers]] goes with its last element.
func (e *Editor) DeleteElements(p Path, indexes ...int) {
	array := e.Get(p)
	if array == nil || len(indexes) == 0 {
		return
	}
	gone := pick(array, indexes)
	if array.Form == tomldoc.Inline {
		e.apply(e.cutPairs(array, gone)...)
		return
	}
	var sections []*tomldoc.Node
	for _, n := range gone {
		sections = append(sections, headers(n)...)
	}
	e.apply(e.cutSections(sections)...)
}

func pick(array *tomldoc.Node, indexes []int) []*tomldoc.Node {
	all := slices.Collect(array.All())
	picked := make([]*tomldoc.Node, len(indexes))
	for i, index := range indexes {
		picked[i] = all[index]
	}
	return picked
}

func (e *Editor) cutSections(sections []*tomldoc.Node) []splice {
	var splices []splice
	for _, header := range sections {
		splices = append(splices, splice{span: e.spacedSection(header)})
	}
	return splices
}

// cutPairs removes pairs from a section, or members from braces or brackets.
func (e *Editor) cutPairs(holder *tomldoc.Node, gone []*tomldoc.Node) []splice {
	var splices []splice
	if holder.Form != tomldoc.Inline {
		for _, n := range gone {
			s := span{e.lineStart(int(n.PairStart)), e.lineEnd(int(n.End))}
			if s.start == 0 && strings.TrimSpace(e.doc.Text[s.end:e.lineEnd(s.end)]) == "" { // The file is not to start with a blank line.
				s.end = e.lineEnd(s.end)
			}
			splices = append(splices, splice{span: s})
		}
		return splices
	}
	if len(gone) == 0 {
		return nil
	}
	members := pairs(holder)
	var kept *tomldoc.Node
	for _, n := range members {
		if !slices.Contains(gone, n) {
			kept = n
		}
	}
	if kept == nil && e.lineEnd(int(holder.Start)) >= int(holder.End) {
		return []splice{{span: span{int(holder.Start) + 1, int(holder.End) - 1}}}
	}
	for _, n := range gone {
		splices = append(splices, splice{span: e.memberSpan(n, kept == nil || n.Start > kept.Start)})
	}
	if _, trailing := e.comma(members[len(members)-1]); kept != nil && !trailing {
		if at, ok := e.comma(kept); ok {
			splices = append(splices, splice{span: span{at, at + 1}})
		}
	}
	return splices
}

// memberSpan returns a member with its comma, and its whole lines if it has them to itself. Otherwise it takes the blanks
// after it, or those before it if no member will follow.
func (e *Editor) memberSpan(n *tomldoc.Node, last bool) span {
	s := span{int(n.PairStart), int(n.End)}
	if at, ok := e.comma(n); ok {
		s.end = at + 1
	}
	if e.startsLine(s.start) && e.endsLine(s.end) {
		return span{e.lineStart(s.start), e.lineEnd(s.end)}
	}
	last = last || e.endsLine(s.end)
	for last && e.doc.Text[s.start-1] == ' ' {
		s.start--
	}
	for !last && e.doc.Text[s.end] == ' ' {
		s.end++
	}
	return s
}

// comma finds the comma after a member of braces or brackets.
func (e *Editor) comma(n *tomldoc.Node) (at int, ok bool) {
	at = e.skipSpace(int(n.End))
	return at, e.doc.Text[at] == ','
}
