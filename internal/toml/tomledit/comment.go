package tomledit

import (
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/toml/tomldoc"
)

// CommentAfter returns the comment, from its "#", that follows a value or a header on its line.
func (e *Editor) CommentAfter(n *tomldoc.Node) string {
	if !e.ownsLineEnd(n) {
		return ""
	}
	return strings.TrimSpace(e.doc.Text[n.End:e.lineEnd(int(n.End))])
}

func (e *Editor) ownsLineEnd(n *tomldoc.Node) bool {
	return n != nil && (n.Form == tomldoc.Inline || n.Form == tomldoc.Header) && e.endsLine(int(n.End))
}

// Comment writes a comment at the end of the line that the value at p is on, or above the table if it is on several.
func (x *Excerpt) Comment(p Path, comment string) {
	for len(p) > len(x.At)+1 && !x.ownsLineEnd(x.Get(p)) && x.ownsLineEnd(x.Get(p[:len(p)-1])) {
		p = p[:len(p)-1]
	}
	switch n := x.Get(p); {
	case comment == "" || x.ownsLineEnd(n) && strings.Contains(x.CommentAfter(n), comment):
	case x.ownsLineEnd(n) && x.Table().Form != tomldoc.Inline:
		end := len(strings.TrimRight(x.doc.Text[:x.lineEnd(int(n.End))], " \t\r\n"))
		x.apply(insertion(end, " "+comment))
	default:
		x.AddNote(comment)
	}
}

// AddNote writes a comment on a line of its own, above the table's header. A table in braces has no room for one.
func (x *Excerpt) AddNote(comment string) {
	if len(x.doc.Headers) > 0 && !slices.Contains(x.Notes(), comment) {
		start := int(x.doc.Headers[0].Start)
		x.apply(insertion(x.lineStart(start), x.indent(start)+comment+"\n"))
	}
}

// Notes returns the comments that have lines of their own, outside all values.
func (x *Excerpt) Notes() (notes []string) {
	var values []*tomldoc.Node
	for _, header := range x.doc.Headers {
		values = append(values, pairs(header)...)
	}
	for at := 0; at < len(x.doc.Text) && len(x.doc.Headers) > 0; at = x.lineEnd(at) {
		if x.isComment(at) && !slices.ContainsFunc(values, func(n *tomldoc.Node) bool { return int(n.Start) < at && at < int(n.End) }) {
			notes = append(notes, strings.TrimSpace(x.doc.Text[at:x.lineEnd(at)]))
		}
	}
	return notes
}
