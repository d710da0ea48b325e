package reference

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/engine"
)

func entries(catalog *engine.Catalog, kinds []*engine.Kind) []entry {
	d := describer{catalog: catalog}
	list := make([]entry, len(kinds))
	for i, kind := range kinds {
		list[i] = d.entry(kind)
	}
	slices.SortStableFunc(list, func(a, b entry) int { return cmp.Compare(a.kind.Name, b.kind.Name) })
	return list
}

func (k key) carrying() string {
	if k.kind == "" {
		return k.name
	}
	return k.name + "(" + k.kind + ")"
}

// Text describes components for a terminal, by name.
func Text(catalog *engine.Catalog, kinds []*engine.Kind) string {
	var b strings.Builder
	for i, e := range entries(catalog, kinds) {
		if i > 0 {
			b.WriteByte('\n')
		}
		b.WriteString(e.kind.Name)
		if e.kind.System == nil {
			b.WriteString(" (data asset)")
		}
		if len(e.kind.Was) > 0 {
			fmt.Fprintf(&b, " (was %s)", strings.Join(e.kind.Was, ", "))
		}
		b.WriteByte('\n')
		line := func(left, right string) {
			fmt.Fprintln(&b, strings.TrimRight(fmt.Sprintf("  %-28s %s", left, right), " "))
		}
		for _, k := range e.keys {
			left, right := k.name, k.kind
			if k.value != "" {
				left += " = " + k.value
			}
			if k.help != "" {
				right += ": " + k.help
			}
			line(left, right)
		}
		for _, need := range e.needs {
			line("needs "+need, "")
		}
		for _, a := range e.actions {
			line("action "+a.carrying(), a.help)
		}
		for _, v := range e.values {
			line("value "+v.carrying(), v.help)
		}
		for _, m := range e.methods {
			line("method "+m, "")
		}
	}
	return b.String()
}

// Markdown describes components by name, each under a heading of the second level. summary may be nil.
func Markdown(catalog *engine.Catalog, kinds []*engine.Kind, summary func(*engine.Kind) string) string {
	var b strings.Builder
	cell := strings.NewReplacer("|", `\|`, "\n", " ", "<", "&lt;")
	code := func(text string) string {
		text = strings.ReplaceAll(text, "|", `\|`)
		switch {
		case text == "":
			return ""
		case strings.Contains(text, "`"):
			return "`` " + text + " ``"
		}
		return "`" + text + "`"
	}
	described := func(keys []key) (list []string) {
		for _, k := range keys {
			list = append(list, code(k.carrying()))
			if k.help != "" {
				list[len(list)-1] += " (" + cell.Replace(k.help) + ")"
			}
		}
		return list
	}
	for _, e := range entries(catalog, kinds) {
		fmt.Fprintf(&b, "## %s\n\n", e.kind.Name)
		if summary != nil && summary(e.kind) != "" {
			fmt.Fprintf(&b, "%s\n\n", summary(e.kind))
		}
		if len(e.keys) > 0 {
			b.WriteString("| Key | Type | Default | Meaning |\n|---|---|---|---|\n")
			for _, k := range e.keys {
				fmt.Fprintf(&b, "| %s | %s | %s | %s |\n", code(k.name), cell.Replace(k.kind), code(k.value), cell.Replace(k.help))
			}
			b.WriteByte('\n')
		}
		var methods []string
		for _, m := range e.methods {
			methods = append(methods, code(m))
		}
		length := b.Len()
		for i, list := range [][]string{e.kind.Was, e.needs, described(e.actions), described(e.values), methods} {
			if len(list) > 0 {
				fmt.Fprintf(&b, "- %s: %s\n", []string{"Former names", "Needs", "Actions", "Values", "Methods"}[i], strings.Join(list, ", "))
			}
		}
		if b.Len() > length {
			b.WriteByte('\n')
		}
	}
	return strings.TrimSuffix(b.String(), "\n")
}
