package tomledit

import (
	"errors"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/toml/tomldoc"
)

// Set makes value the value at p, adding the tables on the way that are missing. Within a table or an array it rewrites
// only the members that differ.
func (e *Editor) Set(p Path, value *tomldoc.Node) {
	chain := e.chain(p)
	old := chain[len(chain)-1]
	switch {
	case e.err != nil:
	case len(chain) <= len(p) && old.Kind != tomldoc.Table:
		e.err = errors.New("it is " + old.Kind.String() + " with no such member")
	case len(chain) <= len(p):
		e.add(chain, p[len(chain)-1:], value)
	case Equal(old, value):
	case old.Kind == tomldoc.Table && value.Kind == tomldoc.Table && (value.Len > 0 || old.Form == tomldoc.Header):
		for m := range value.All() {
			e.Set(p.Key(m.Key), m)
		}
		for m := range old.All() {
			if value.Get(m.Key) == nil {
				e.Delete(p.Key(m.Key))
			}
		}
	case old.Kind == tomldoc.Array && value.Kind == tomldoc.Array && e.patchable(old, value):
		e.setElements(p, slices.Collect(old.All()), slices.Collect(value.All()))
	case old.Form == tomldoc.Inline:
		e.apply(e.respell(old, value))
	default:
		e.replaceSpread(chain, p, value)
	}
}

// SetStrings gives new contents to strings of the present document, all in one edit.
func (e *Editor) SetStrings(texts map[*tomldoc.Node]string) {
	var splices []splice
	for n, text := range texts {
		if n.Text != text {
			splices = append(splices, e.respell(n, tomldoc.NewString(text)))
		}
	}
	e.apply(splices...)
}

// respell replaces an inline value. A string in single quotes keeps them if it can.
func (e *Editor) respell(old, value *tomldoc.Node) splice {
	text := value.String()
	if old.Kind == tomldoc.String && value.Kind == tomldoc.String && e.doc.Text[old.Start] == '\'' &&
		!strings.Contains(value.Text, "'") && !strings.Contains(tomldoc.Quote(strings.NewReplacer(`\`, "", `"`, "").Replace(value.Text)), `\`) {
		text = "'" + value.Text + "'"
	}
	return splice{span{int(old.Start), int(old.End)}, text}
}

// patchable reports whether an array is better changed element by element than written anew.
func (e *Editor) patchable(old, value *tomldoc.Node) bool {
	if old.Form == tomldoc.Inline {
		return old.Len == value.Len || strings.Contains(e.doc.Text[old.Start:old.End], "\n")
	}
	for m := range value.All() {
		if m.Kind != tomldoc.Table {
			return false
		}
	}
	return value.Len > 0
}

func (e *Editor) setElements(p Path, old, values []*tomldoc.Node) {
	for len(old) > 0 && len(values) > 0 && Equal(old[len(old)-1], values[len(values)-1]) {
		old, values = old[:len(old)-1], values[:len(values)-1]
	}
	var surplus []int
	for i := range max(len(old), len(values)) {
		switch {
		case i >= len(values):
			surplus = append(surplus, i)
		case i >= len(old):
			e.Insert(p, i, values[i])
		case !Equal(old[i], values[i]):
			e.Set(p.At(i), values[i])
		}
	}
	e.DeleteElements(p, surplus...)
}

// replaceSpread replaces a table or array that is written with dotted keys or headers, in its place where it can.
func (e *Editor) replaceSpread(chain []*tomldoc.Node, p Path, value *tomldoc.Node) {
	old := chain[len(chain)-1]
	own, sections := pairs(old), headers(old)
	switch {
	case old.Form == tomldoc.Dotted:
		splices := e.cutSections(sections)
		splices = append(splices, e.cutPairs(chain[owner(chain)], own[1:])...)
		text := strings.Join(e.keysOf(chain[owner(chain):]), ".") + " = " + value.String()
		e.apply(append(splices, splice{span{int(own[0].PairStart), int(own[0].End)}, text})...)
	case value.Kind == tomldoc.Table:
		header := "[" + strings.Join(e.keysOf(chain), ".") + "]\n" + lines("", value)
		e.apply(append(e.cutSections(sections[1:]), splice{e.section(sections[0]), header})...)
	default:
		e.Delete(p)
		e.Set(p, value)
	}
}

// add writes value under keys as the last member of chain's last table.
func (e *Editor) add(chain []*tomldoc.Node, rest Path, value *tomldoc.Node) {
	table := chain[len(chain)-1]
	keys := make([]string, len(rest))
	for i, step := range rest {
		keys[i] = tomldoc.Key(step.Key)
	}
	sections := slices.DeleteFunc(headers(table), func(n *tomldoc.Node) bool { return n == table })
	if len(sections) > 0 && (len(keys) > 1 || value.Kind == tomldoc.Table) {
		// A pair would stand before the tables that have headers, and the order of tables has a meaning.
		last := sections[len(sections)-1]
		indent := e.indent(int(last.Start))
		var body string
		if value.Kind == tomldoc.Table {
			body = lines(indent, value)
		} else {
			keys, body = keys[:len(keys)-1], indent+keys[len(keys)-1]+" = "+value.String()+"\n"
		}
		header := "[" + strings.Join(append(e.keysOf(chain), keys...), ".") + "]\n"
		e.apply(insertion(e.section(last).end, e.gapBefore(last)+indent+header+body))
		return
	}
	pair := strings.Join(append(e.keysOf(chain[owner(chain):]), keys...), ".") + " = " + value.String()
	own := pairs(table)
	switch holder := chain[owner(chain)]; {
	case holder.Form == tomldoc.Inline:
		var last *tomldoc.Node
		if len(own) > 0 {
			last = own[len(own)-1]
		}
		e.apply(e.listAfter(holder, last, item{text: pair})...)
	case len(own) > 0:
		last := own[len(own)-1]
		e.apply(insertion(e.lineEnd(int(last.End)), e.indent(int(last.PairStart))+pair+"\n"))
	case table.Form == tomldoc.Implicit:
		e.apply(insertion(e.section(sections[0]).start, "["+strings.Join(e.keysOf(chain), ".")+"]\n"+pair+"\n"))
	case table != e.doc.Root:
		e.apply(insertion(e.bodyEnd(table), e.indent(int(table.Start))+pair+"\n"))
	case len(sections) > 0:
		e.apply(insertion(e.section(sections[0]).start, pair+"\n\n"))
	default:
		e.apply(insertion(len(e.doc.Text), pair+"\n"))
	}
}

// lines writes a table's members, one a line.
func lines(indent string, table *tomldoc.Node) string {
	var b strings.Builder
	for m := range table.All() {
		b.WriteString(indent + tomldoc.Key(m.Key) + " = " + m.String() + "\n")
	}
	return b.String()
}
