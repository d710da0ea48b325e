package scenedit

import (
	"strings"

	"github.com/trellis/trellis/internal/scene"
	"github.com/trellis/trellis/internal/scene/syntax"
	"github.com/trellis/trellis/internal/toml/tomldoc"
)

// A name, here, is an id or an alias as a reference writes it. Only one entity of a file may have each.

func isAlias(name string) bool { return strings.HasPrefix(name, "@") }

// nameIn returns the name that a table gives by the key id or alias, or nothing.
func nameIn(t *tomldoc.Node, key syntax.Role) string {
	switch text := syntax.Text(key.In(t)); {
	case key == syntax.KeyID:
		return strings.ToLower(text)
	case syntax.Alias(text) != "":
		return "@" + syntax.Alias(text)
	}
	return ""
}

// aliasOf returns the name that an entity has by its last key alias.
func aliasOf(e *scene.Entity) string {
	for ; e != nil; e = e.Base {
		if syntax.KeyAlias.In(e.Table) != nil {
			return nameIn(e.Table, syntax.KeyAlias)
		}
	}
	return ""
}

// named returns the path of the entity that has an alias, or to which the file itself gives an id.
func (o *outline) named(name string) (string, bool) {
	if o.names == nil {
		o.names = map[string]string{}
		for _, p := range aliased(o.top, map[*scene.Entity][]string{}) {
			o.names[aliasOf(o.top.Find(p))] = p
		}
		for _, t := range o.own.entities() {
			if id := nameIn(t.node, syntax.KeyID); id != "" {
				o.names[id] = o.canonical(t.path)
			}
		}
	}
	if !isAlias(name) {
		name = strings.ToLower(name)
	}
	p, ok := o.names[name]
	return p, ok
}

// dropTakenAliases writes an empty alias for each within some new subtrees that the file had before them, or that they have twice.
func (d *Document) dropTakenAliases(before *outline, tops []string) error {
	o := newOutline(before.outliner, d.editor.Doc())
	var edits []tableEdit
	seen, known := map[string]bool{}, map[*scene.Entity][]string{}
	for _, top := range tops {
		for _, below := range aliased(o.top.Find(top), known) {
			p := syntax.Join(top, below)
			alias := aliasOf(o.top.Find(p))
			if _, taken := before.named(alias); taken || seen[alias] {
				edits = append(edits, assign(p, []string{syntax.KeyAlias.Key()}, tomldoc.NewString("")))
			}
			seen[alias] = true
		}
	}
	return d.editTables(o, edits)
}

func assign(p string, parts []string, value *tomldoc.Node) tableEdit {
	return tableEdit{path: p, parts: parts, writes: true, run: func(t openTable) error { return t.set(t.outline, t.entity, parts, value) }}
}
