package scenedit

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/trellis/trellis/internal/scene/syntax"
	"github.com/trellis/trellis/internal/toml/tomldoc"
	"github.com/trellis/trellis/internal/toml/tomledit"
)

// Set writes a Go value, or a *tomldoc.Node.
func (d *Document) Set(entityPath, key string, given any) error {
	return d.edit("set "+key+" of", entityPath, func(o *outline, e *entity) error {
		parts, err := splitKey(key)
		if err != nil {
			return err
		}
		return d.set(o, e, parts, given)
	})
}

func (d *Document) set(o *outline, e *entity, parts []string, given any) error {
	value, err := d.encode(reflect.ValueOf(given))
	if err != nil {
		return err
	}
	switch role, isSetting := settingOf(parts); {
	case len(parts) > 1 || syntax.IsTable(value):
	case !isSetting:
		return errors.New(`a component is a table; write the key as "Component.key"`)
	case role == syntax.KeyPath:
		return errors.New("other keys depend on the path; use Rename or Move")
	}
	own, _ := o.split(e)
	for _, t := range slices.Backward(own) {
		if p := d.locate(t.node, t.at, parts); p.node != nil {
			if !d.equivalent(p.node, given) {
				d.editor.Set(p.at, spelledLike(p.node, value))
			}
			return nil
		}
	}
	at, err := d.writable(o, e)
	if err != nil {
		return err
	}
	d.copyArray(o, e, at, parts)
	if p := d.locate(d.editor.Get(at), at, parts); len(parts) == 1 && syntax.IsTable(value) {
		d.editor.Set(at.Key(parts[0]), value)
	} else {
		d.editor.Set(p.at, value)
	}
	return nil
}

// spelledLike returns value in the shape of what it replaces: a vector stays a table if it was one, and keys stay as written.
func spelledLike(old, value *tomldoc.Node) *tomldoc.Node {
	if !syntax.IsTable(old) {
		return value
	}
	shaped := &tomldoc.Node{}
	isVector := value.Kind == tomldoc.Array && value.Len == 2 && (syntax.Member(old, "x") != nil || syntax.Member(old, "y") != nil)
	if !isVector && !syntax.IsTable(value) {
		return value
	}
	for i, m := range slices.Collect(value.All()) {
		key := m.Key
		if isVector {
			key = []string{"x", "y"}[i]
		}
		written := syntax.Member(old, key)
		c := *spelledLike(written, m)
		c.Key, c.Next = key, nil
		if written != nil && (isVector || written.Key == key) {
			c.Key = written.Key
		}
		shaped.Append(&c)
	}
	return shaped
}

// Revert takes a key out of the file, so that the prefab's value or the default counts again.
func (d *Document) Revert(entityPath, key string) error {
	return d.edit("revert "+key+" of", entityPath, func(o *outline, e *entity) error {
		parts, err := splitKey(key)
		if err != nil {
			return err
		}
		if err := d.revert(o, e, parts); err != nil {
			return err
		}
		own, _ := o.split(e)
		d.dropEmptied(o, own)
		return nil
	})
}

func (d *Document) revert(o *outline, e *entity, parts []string) error {
	if role, ok := settingOf(parts); ok && role == syntax.KeyPath {
		return errors.New("every entity has a path; use Rename or Move")
	}
	own, base := o.split(e)
	for _, t := range own {
		if err := d.unset(t.at, base, parts); err != nil {
			return err
		}
		d.setList(t.at, syntax.KeyRemove, slices.DeleteFunc(syntax.Texts(syntax.KeyRemove.In(t.node)), func(removed string) bool {
			return d.sameComponent(syntax.SplitNested(removed), parts)
		}))
	}
	return nil
}

// unset deletes a key, and the tables above it that say nothing without it. A component that no prefab brings stays.
func (d *Document) unset(at tomledit.Path, base []*table, parts []string) error {
	find := func(n int) place { return d.locate(d.editor.Get(at), at, parts[:n]) }
	n := len(parts)
	if find(n).node == nil {
		return nil
	}
	if n > 1 && !syntax.IsTable(find(n-1).node) {
		return errors.New("an array is written whole; revert all of it")
	}
	keep := false
	for ; n > 1 && find(n-1).node.Len == 1; n-- {
		above := find(n - 1)
		keep = !d.has(base, parts[:n-1]) && (d.catalog == nil || above.scope.kind != nil) || n > 2 && !syntax.IsTable(find(n-2).node)
		if keep {
			break
		}
	}
	if keep {
		d.editor.Set(find(n-1).at, &tomldoc.Node{})
	} else {
		d.editor.Delete(find(n).at)
	}
	return nil
}

// dropEmptied removes those of an entity's overrides that hold nothing but their path.
func (d *Document) dropEmptied(o *outline, own []*table) {
	d.drop(o, syntax.Override, func(t *table) bool {
		return slices.Contains(own, t) && t.node.Len > 1 && d.editor.Get(t.at).Len == 1
	})
}

// has reports whether the tables, laid over each other, write a key.
func (d *Document) has(tables []*table, parts []string) (found bool) {
	for _, t := range tables {
		found = found && !d.removes(t, parts) || d.locate(t.node, nil, parts).node != nil
	}
	return found
}

// removes reports whether a table drops the component that a key starts with.
func (d *Document) removes(t *table, parts []string) bool {
	return slices.ContainsFunc(syntax.Texts(syntax.KeyRemove.In(t.node)), func(removed string) bool {
		gone := syntax.SplitNested(removed)
		return len(gone) <= len(parts) && d.sameComponent(gone, parts[:len(gone)])
	})
}

func (d *Document) sameComponent(a, b []string) bool {
	return slices.EqualFunc(a, b, func(x, y string) bool {
		spellings, _ := scope{catalog: d.catalog}.enter(x)
		return containsFolded(spellings, y)
	})
}

// AddComponent adds a component with its defaults.
func (d *Document) AddComponent(entityPath, component string) error {
	return d.edit("add "+component+" to", entityPath, func(o *outline, e *entity) error {
		parts, err := splitKey(component)
		switch {
		case err != nil:
			return err
		case slices.ContainsFunc(e.tables, func(t *table) bool { return syntax.IsTable(d.locate(t.node, nil, parts).node) }) && d.has(e.tables, parts):
			return fmt.Errorf("it has one; give a second a label, as in %q", component+"#2")
		case len(parts) > 1 && !d.has(e.tables, parts[:len(parts)-1]):
			return fmt.Errorf("it has no %s to nest it in; add that first", parts[len(parts)-2])
		}
		at, err := d.writable(o, e)
		if err != nil {
			return err
		}
		if _, ok := settingOf(parts); ok {
			d.editor.Set(at.Key(parts[0]), &tomldoc.Node{})
		} else {
			d.editor.Set(d.locate(d.editor.Get(at), at, parts).at, &tomldoc.Node{})
		}
		return nil
	})
}

// RemoveComponent removes a component, those nested in it, and the file's connections to and from them.
func (d *Document) RemoveComponent(entityPath, component string) error {
	return d.edit("remove "+component+" from", entityPath, func(o *outline, e *entity) error {
		parts, err := splitKey(component)
		if err != nil {
			return err
		}
		return d.removeComponent(o, e, parts, true)
	})
}

func (d *Document) removeComponent(o *outline, e *entity, parts []string, disconnect bool) error {
	if !d.has(e.tables, parts) {
		return errors.New("it has no such component")
	}
	own, base := o.split(e)
	var removed []string
	for _, t := range own {
		if err := d.unset(t.at, base, parts); err != nil {
			return err
		}
		removed = syntax.Texts(syntax.KeyRemove.In(t.node))
	}
	startsWith := func(other []string) bool {
		return len(other) >= len(parts) && d.sameComponent(other[:len(parts)], parts)
	}
	if d.has(base, parts) {
		at, err := d.writable(o, e)
		if err != nil {
			return err
		}
		removed = slices.DeleteFunc(removed, func(other string) bool { return startsWith(syntax.SplitNested(other)) })
		d.setList(at, syntax.KeyRemove, append(removed, syntax.JoinNested(parts...)))
	}
	d.drop(o, syntax.Connect, func(t *table) bool {
		return disconnect && slices.ContainsFunc(o.ends(t), func(end end) bool { return end.path == e.path && startsWith(syntax.SplitNested(end.Component)) })
	})
	d.dropEmptied(o, own)
	return nil
}
