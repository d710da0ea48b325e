// Package tomledit changes a TOML file as a person would: an edit touches only the text that it must, in the spelling
// that is already there, and comments, order, line ends and the encoding stay.
package tomledit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/toml/tomldoc"
)

// Step is one level of a [Path]: Key in a table, Index in an array.
type Step struct {
	Key   string
	Index int
}

// Path leads from the top of a file to a value. Unlike a node, it stays good through edits elsewhere.
type Path []Step

// Key returns p followed by keys.
func (p Path) Key(keys ...string) Path {
	p = slices.Clip(p)
	for _, key := range keys {
		p = append(p, Step{Key: key})
	}
	return p
}

// At returns p followed by an index.
func (p Path) At(index int) Path { return append(slices.Clip(p), Step{Index: index}) }

// Editor is a file being edited. A copy is a checkpoint: assigning it back undoes what came since.
// Each edit reads the text again, so nodes from before it are stale. The first error sticks, and later edits do nothing.
type Editor struct {
	doc *tomldoc.Doc
	err error
}

// New starts from a file's bytes, which must be valid TOML.
func New(name string, data []byte) (Editor, error) {
	doc, err := tomldoc.Parse(name, data)
	return Editor{doc: doc}, err
}

// Doc returns the file as it stands.
func (e *Editor) Doc() *tomldoc.Doc { return e.doc }

// Bytes returns the file in its own encoding.
func (e *Editor) Bytes() []byte { return e.doc.Encoding.Encode(e.doc.Text) }

// Err returns why an edit could not be made.
func (e *Editor) Err() error { return e.err }

// Get returns the value at p, or nil.
func (e *Editor) Get(p Path) *tomldoc.Node {
	if chain := e.chain(p); len(chain) > len(p) {
		return chain[len(p)]
	}
	return nil
}

// chain returns the root and the nodes along p, as far as they exist.
func (e *Editor) chain(p Path) []*tomldoc.Node {
	chain := []*tomldoc.Node{e.doc.Root}
	for _, step := range p {
		n := chain[len(chain)-1]
		next := n.Get(step.Key)
		if n.Kind == tomldoc.Array && step.Index >= 0 {
			next = n.First
			for i := 0; i < step.Index && next != nil; i++ {
				next = next.Next
			}
		}
		if next == nil {
			break
		}
		chain = append(chain, next)
	}
	return chain
}

// span is a range of bytes in the text.
type span struct{ start, end int }

// splice replaces a span. Its text may have either kind of line end.
type splice struct {
	span
	text string
}

func insertion(at int, text string) splice { return splice{span{at, at}, text} }

// apply makes all the splices at once. Removals may overlap.
func (e *Editor) apply(splices ...splice) {
	if e.err != nil || len(splices) == 0 {
		return
	}
	old, newline := e.doc.Text, e.newline()
	slices.SortStableFunc(splices, func(a, b splice) int { return cmp.Compare(a.start, b.start) })
	var b strings.Builder
	at := 0
	for _, s := range splices {
		b.WriteString(old[at:max(at, s.start)])
		if s.start == len(old) && strings.HasSuffix(s.text, "\n") && b.Len() > 0 && !strings.HasSuffix(b.String(), "\n") {
			b.WriteString(newline)
		}
		b.WriteString(strings.ReplaceAll(strings.ReplaceAll(s.text, "\r\n", "\n"), "\n", newline))
		at = max(at, s.end)
	}
	b.WriteString(old[at:])
	text := b.String()
	if old != "" && !strings.HasSuffix(old, "\n") {
		text = strings.TrimSuffix(text, newline)
	}
	doc, err := tomldoc.Parse(e.doc.Name, []byte(text))
	if err != nil {
		e.err = fmt.Errorf("the edit would spoil the file: %w", err)
		return
	}
	doc.Encoding = e.doc.Encoding
	e.doc = doc
}

func (e *Editor) newline() string {
	if i := strings.IndexByte(e.doc.Text, '\n'); i > 0 && e.doc.Text[i-1] == '\r' {
		return "\r\n"
	}
	return "\n"
}

// Equal reports whether two values mean the same, however they are spelled. A whole float equals its integer.
func Equal(a, b *tomldoc.Node) bool {
	switch {
	case a.IsNumber() && b.IsNumber():
		return sameNumber(a, b)
	case a.Kind != b.Kind || a.Len != b.Len:
		return false
	case a.Kind != tomldoc.Table && a.Kind != tomldoc.Array:
		return a.Text == b.Text
	}
	for x, y := a.First, b.First; x != nil; x, y = x.Next, y.Next {
		other := y
		if a.Kind == tomldoc.Table && x.Key != y.Key {
			other = b.Get(x.Key)
		}
		if other == nil || !Equal(x, other) {
			return false
		}
	}
	return true
}

func sameNumber(a, b *tomldoc.Node) bool {
	if a.Kind == tomldoc.Integer && b.Kind == tomldoc.Integer {
		return a.Int() == b.Int()
	}
	return a.Text == b.Text || tomldoc.FormatFloat(a.Float(), 64) == tomldoc.FormatFloat(b.Float(), 64)
}
