//go:build !trellis_nolanguages

package messages

import (
	"slices"
	"strconv"
	"strings"
	"text/template/parse"

	"github.com/nicksnyder/go-i18n/v2/i18n"
)

// Arguments lists the arguments that any form of a message uses, sorted.
func (f *File) Arguments(id string) (found []string) {
	for _, form := range f.Forms(id) {
		if t, err := f.parse(id, form); err == nil && t.Tree != nil {
			found = appendArguments(found, t.Root)
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}

func appendArguments(found []string, n parse.Node) []string {
	var within []parse.Node
	switch n := n.(type) {
	case *parse.FieldNode:
		if n.Ident[0] == "PluralCount" { // go-i18n's name for it
			return append(found, "Count")
		}
		return append(found, n.Ident[0])
	case *parse.ListNode:
		if n != nil {
			within = n.Nodes
		}
	case *parse.ActionNode:
		within = []parse.Node{n.Pipe}
	case *parse.IfNode:
		within = []parse.Node{n.Pipe, n.List, n.ElseList}
	case *parse.WithNode:
		within = []parse.Node{n.Pipe, n.ElseList}
	case *parse.PipeNode:
		for _, command := range n.Cmds {
			within = append(within, command.Args...)
		}
	}
	for _, m := range within {
		found = appendArguments(found, m)
	}
	return found
}

// Outlines returns each form of a message with a blank in place of each action, and only the first branch of each condition.
func (f *File) Outlines(id, blank string) (outlines []string) {
	for _, form := range f.Forms(id) {
		if t, err := f.parse(id, form); err == nil && t.Tree != nil {
			outlines = append(outlines, outline(t.Root, blank))
		}
	}
	return outlines
}

func outline(list *parse.ListNode, blank string) string {
	var b strings.Builder
	for _, n := range list.Nodes {
		switch n := n.(type) {
		case *parse.TextNode:
			b.Write(n.Text)
		case *parse.IfNode:
			b.WriteString(outline(n.List, blank))
		case *parse.WithNode:
			b.WriteString(outline(n.List, blank))
		default:
			b.WriteString(blank)
		}
	}
	return b.String()
}

// Gaps returns, by their messages, the plural forms that the language needs and the file lacks.
func (f *File) Gaps() map[string][]Gap {
	gaps, needed := map[string][]Gap{}, f.neededForms()
	for id, m := range f.messages {
		has := map[string]string{"zero": m.Zero, "one": m.One, "two": m.Two, "few": m.Few, "many": m.Many, "other": m.Other}
		switch forms := len(f.Forms(id)); {
		case forms == 1 && m.Other == "":
			gaps[id] = []Gap{{Form: "other", Fatal: true}}
		case forms > 1:
			for _, gap := range needed {
				if has[gap.Form] == "" {
					gap.Fatal = m.Other == "" && gap.Count != fraction
					gaps[id] = append(gaps[id], gap)
				}
			}
		}
	}
	return gaps
}

const fraction = "1.5"

// neededForms asks go-i18n which form each of some counts takes. It leaves out those for millions, which French and Spanish have.
func (f *File) neededForms() (needed []Gap) {
	bundle := i18n.NewBundle(f.tag)
	probe := &i18n.Message{ID: "form", Zero: "zero", One: "one", Two: "two", Few: "few", Many: "many", Other: "other"}
	if bundle.AddMessages(f.tag, probe) != nil {
		return nil
	}
	var counts []string
	for i := range 120 {
		counts = append(counts, strconv.Itoa(i+1))
	}
	localizer := i18n.NewLocalizer(bundle, f.tag.String())
	for _, count := range append(counts, "0", fraction) {
		form, err := localizer.Localize(&i18n.LocalizeConfig{MessageID: probe.ID, PluralCount: count})
		if err == nil && !slices.ContainsFunc(needed, func(gap Gap) bool { return gap.Form == form }) {
			needed = append(needed, Gap{Form: form, Count: count})
		}
	}
	return needed
}
