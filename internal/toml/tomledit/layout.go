package tomledit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/toml/tomldoc"
)

func (e *Editor) lineStart(at int) int { return strings.LastIndexByte(e.doc.Text[:at], '\n') + 1 }

// lineEnd returns the start of the next line, or the end of the text.
func (e *Editor) lineEnd(at int) int {
	if i := strings.IndexByte(e.doc.Text[at:], '\n'); i >= 0 {
		return at + i + 1
	}
	return len(e.doc.Text)
}

// indent returns the blanks that start the line which holds at.
func (e *Editor) indent(at int) string {
	line := e.doc.Text[e.lineStart(at):]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

func (e *Editor) startsLine(at int) bool { return e.lineStart(at)+len(e.indent(at)) == at }

// endsLine reports whether only a comment follows at on its line.
func (e *Editor) endsLine(at int) bool {
	rest := strings.TrimSpace(e.doc.Text[at:e.lineEnd(at)])
	return rest == "" || rest[0] == '#'
}

// skipSpace passes blanks, line ends and comments.
func (e *Editor) skipSpace(at int) int {
	for at < len(e.doc.Text) {
		switch e.doc.Text[at] {
		case ' ', '\t', '\r', '\n':
			at++
		case '#':
			at = e.lineEnd(at)
		default:
			return at
		}
	}
	return at
}

// pairs returns the values written as `key = value` for a table, through dotted keys too, or the elements of an
// inline array. They are in file order.
func pairs(n *tomldoc.Node) []*tomldoc.Node {
	var found []*tomldoc.Node
	for m := range n.All() {
		switch m.Form {
		case tomldoc.Inline:
			found = append(found, m)
		case tomldoc.Dotted:
			found = append(found, pairs(m)...)
		default:
		}
	}
	slices.SortFunc(found, byStart)
	return found
}

// headers returns the tables at or below n that have a header, in file order.
func headers(n *tomldoc.Node) []*tomldoc.Node {
	if n.Form == tomldoc.Inline {
		return nil
	}
	var found []*tomldoc.Node
	if n.Form == tomldoc.Header && n.Kind == tomldoc.Table && n.End > 0 {
		found = append(found, n)
	}
	for m := range n.All() {
		found = append(found, headers(m)...)
	}
	slices.SortFunc(found, byStart)
	return found
}

func byStart(a, b *tomldoc.Node) int { return cmp.Compare(a.Start, b.Start) }

// bodyEnd returns the end of the last line that a header's own pairs take.
func (e *Editor) bodyEnd(header *tomldoc.Node) int {
	if own := pairs(header); len(own) > 0 {
		return e.lineEnd(int(own[len(own)-1].End))
	}
	if header == e.doc.Root {
		return 0
	}
	return e.lineEnd(int(header.End))
}

// section returns a header's lines with the comments that touch them. Comments that open the file are the file's,
// and those between two sections with no blank line belong to the second.
func (e *Editor) section(header *tomldoc.Node) span {
	previous := e.doc.Root
	if i, _ := slices.BinarySearchFunc(e.doc.Headers, header, byStart); i > 0 {
		previous = e.doc.Headers[i-1]
	}
	line := e.lineStart(int(header.Start))
	s := span{line, e.bodyEnd(header)}
	for floor := e.bodyEnd(previous); s.start > floor && e.isComment(e.lineStart(s.start-1)); {
		s.start = e.lineStart(s.start - 1)
	}
	if s.start == 0 {
		s.start = line
	}
	end := s.end
	for e.isComment(end) {
		end = e.lineEnd(end)
	}
	if e.isBlank(end) {
		s.end = end
	}
	return s
}

func (e *Editor) isComment(line int) bool {
	return strings.HasPrefix(strings.TrimLeft(e.doc.Text[line:], " \t"), "#")
}

func (e *Editor) isBlank(line int) bool {
	return strings.TrimSpace(e.doc.Text[line:e.lineEnd(line)]) == ""
}

// spacedSection is section with the blank lines that set it apart: those before it, or after it if it opens the file.
func (e *Editor) spacedSection(header *tomldoc.Node) span {
	s := e.section(header)
	if header == e.doc.Headers[0] && e.bodyEnd(e.doc.Root) == 0 && e.skipSpace(s.end) < len(e.doc.Text) {
		for e.isBlank(s.end) {
			s.end = e.lineEnd(s.end)
		}
		return s
	}
	for s.start > 0 && e.isBlank(e.lineStart(s.start-1)) {
		s.start = e.lineStart(s.start - 1)
	}
	return s
}

// gapBefore returns a blank line if the file sets that header apart with one.
func (e *Editor) gapBefore(header *tomldoc.Node) string {
	if start := e.section(header).start; start == 0 || e.isBlank(e.lineStart(start-1)) {
		return "\n"
	}
	return ""
}

// owner returns the index in chain of the table whose section or braces hold the pairs of chain's last table.
func owner(chain []*tomldoc.Node) int {
	i := len(chain) - 1
	for chain[i].Form == tomldoc.Dotted {
		i--
	}
	return i
}

// keysOf spells the keys of a chain as they were first written.
func (e *Editor) keysOf(chain []*tomldoc.Node) []string {
	var keys []string
	for i := 1; i < len(chain); i++ {
		if chain[i-1].Kind == tomldoc.Table {
			keys = append(keys, e.doc.Text[chain[i].KeyStart:chain[i].KeyEnd])
		}
	}
	return keys
}
