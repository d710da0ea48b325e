package scenedit

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/names"
	"github.com/trellis/trellis/internal/scene/syntax"
	"github.com/trellis/trellis/internal/shape"
	"github.com/trellis/trellis/internal/toml/tomldoc"
	"github.com/trellis/trellis/internal/toml/tomledit"
)

// splitKey reads "Movement.Jump.height". A part may be quoted as in TOML, and nested components may be parted by "/".
func splitKey(key string) ([]string, error) {
	var parts []string
	for rest := key; ; {
		end := partEnd(rest)
		switch {
		case strings.HasPrefix(rest, `"`):
			quoted, _ := strconv.QuotedPrefix(rest)
			n, err := tomldoc.ParseValue(quoted)
			end = len(quoted)
			if err != nil || end < len(rest) && rest[end] != '.' {
				return nil, fmt.Errorf("the quotes in the key %s are wrong; put them around one whole part", key)
			}
			parts = append(parts, n.Text)
		case end == 0:
			return nil, errors.New(`a part of the key is empty; write it as "Component.key"`)
		case parts == nil:
			parts = syntax.SplitNested(rest[:end])
		default:
			parts = append(parts, rest[:end])
		}
		if end == len(rest) {
			return parts, nil
		}
		rest = rest[end+1:]
	}
}

// partEnd returns the index of the first dot that is not within a built-in's full name, such as "ui.Label", or else the length.
func partEnd(key string) int {
	for i := range len(key) {
		if key[i] != '.' {
			continue
		}
		before := key[strings.LastIndexByte(key[:i], '/')+1 : i]
		if isPackage := before == "ui" || before == "builtin"; !isPackage || i+1 == len(key) || key[i+1] < 'A' || key[i+1] > 'Z' {
			return i
		}
	}
	return len(key)
}

// settingOf returns the setting of an entity that a key names, if it does.
func settingOf(parts []string) (syntax.Role, bool) {
	role, ok := syntax.Setting(parts[0])
	return role, ok && len(parts) == 1
}

// scope is what the catalog knows of a table's keys. The zero scope knows nothing.
type scope struct {
	catalog *engine.Catalog // set where a key may name a component
	kind    *engine.Kind    // set in a component's table
	data    reflect.Type    // set within a component's data
}

// enter returns the spellings of a key that mean the same, the usual one first, and the scope of its value.
// A key of a map has no other spelling, and gets none.
func (s scope) enter(key string) (spellings []string, inner scope) {
	if s.catalog != nil {
		return s.enterTable(key)
	}
	var fields []shape.Field
	t := s.data
	for t != nil && t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	switch {
	case t == nil:
	case t.Kind() == reflect.Map:
		return nil, scope{data: t.Elem()}
	case t.Kind() == reflect.Slice || t.Kind() == reflect.Array:
		return nil, scope{data: t.Elem()}
	case shape.Of(t).Class == shape.Address:
		return nil, s // a list of references
	case t.Kind() == reflect.Struct:
		fields = shape.Of(t).Keys.List
	}
	for _, f := range fields {
		spellings = append([]string{f.Key}, f.Was...)
		if containsFolded(spellings, key) {
			return spellings, scope{data: f.Type}
		}
	}
	return []string{key}, scope{}
}

// enterTable is enter in the table of a component, or in that of an entity for a key that is not a setting.
func (s scope) enterTable(key string) (spellings []string, inner scope) {
	m, _, _ := syntax.Component(s.catalog, key)
	if s.kind != nil {
		m, _ = syntax.Lookup(s.catalog, s.kind, key, true) // A bound document reports a bad key when it loads the result.
	}
	switch m.Role {
	case syntax.KeyComponent:
		return m.Spellings(), scope{catalog: s.catalog, kind: m.Kind}
	case syntax.KeyField:
		return m.Spellings(), scope{data: s.kind.Fields[m.Index].Type}
	case syntax.KeyReference:
		return m.Spellings(), scope{data: reflect.TypeFor[engine.Address]()}
	default:
		return []string{key}, scope{}
	}
}

func containsFolded(list []string, s string) bool {
	return slices.ContainsFunc(list, func(other string) bool { return names.Equal(other, s) })
}

// place is where a key is, or would be written.
type place struct {
	at    tomledit.Path
	node  *tomldoc.Node // nil if the table does not write it
	depth int           // how many of the key's parts the table has
	scope scope         // of its value
}

// locate follows a key through an entity's table, in the spellings that the table has.
func (d *Document) locate(t *tomldoc.Node, at tomledit.Path, parts []string) place {
	if role, ok := settingOf(parts); ok && !syntax.IsTable(t.Get(parts[0])) {
		if n := role.In(t); n != nil {
			return place{at: at.Key(n.Key), node: n, depth: 1}
		}
		return place{at: at.Key(parts[0])}
	}
	p := place{at: at, node: t, scope: scope{catalog: d.catalog}}
	for i, part := range parts {
		var spellings []string
		spellings, p.scope = p.scope.enter(part)
		if p.node != nil && p.node.Kind == tomldoc.Array {
			p.at = p.at.At(elementIndex(part))
			p.node = elementAt(p.node, elementIndex(part))
		} else {
			var fits func(*tomldoc.Node) bool
			if i == 0 || p.scope.kind != nil {
				fits = syntax.IsTable
			}
			p.node, part = findSpelling(p.node, part, spellings, fits)
			p.at = p.at.Key(part)
		}
		if p.node != nil {
			p.depth++
		}
	}
	return p
}

// findSpelling returns a table's member and its key, or nil and the key to write.
func findSpelling(t *tomldoc.Node, key string, spellings []string, fits func(*tomldoc.Node) bool) (*tomldoc.Node, string) {
	if len(spellings) == 0 {
		return t.Get(key), key
	}
	for _, spelling := range spellings {
		if n := syntax.MemberIf(t, spelling, fits); n != nil {
			return n, n.Key
		}
	}
	return nil, spellings[0]
}

// elementIndex reads a number, or a vector's x or y. It gives -1 for anything else.
func elementIndex(part string) int {
	if i, err := strconv.Atoi(part); err == nil {
		return i
	}
	return slices.Index([]string{"x", "y"}, names.Fold(part))
}

func elementAt(array *tomldoc.Node, index int) *tomldoc.Node {
	if index < 0 || index >= int(array.Len) {
		return nil
	}
	return slices.Collect(array.All())[index]
}
