package scenedit

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/trellis/trellis/internal/names"
	"github.com/trellis/trellis/internal/scene/syntax"
	"github.com/trellis/trellis/internal/toml/tomldoc"
	"github.com/trellis/trellis/internal/toml/tomledit"
)

// Connect adds the file's last connection. Each end names its entity by a path. arg is the zero Value if the method gets no constant.
func (d *Document) Connect(from, to syntax.End, arg reflect.Value) error {
	return d.edit("connect", from.Entity, func(o *outline, _ *entity) error {
		t := &tomldoc.Node{}
		t.Put(syntax.From, tomldoc.NewString(from.String()))
		t.Put(syntax.To, tomldoc.NewString(to.String()))
		if arg.IsValid() {
			n, err := d.encode(arg)
			if err != nil {
				return err
			}
			t.Put(syntax.Arg, n)
		}
		if slices.ContainsFunc(o.own.tables[syntax.Connect], func(other *table) bool { return o.sameConnection(other, &table{node: t}) }) {
			return fmt.Errorf("%s is connected to %s already", from, to)
		}
		d.insert(syntax.Connect, len(o.own.tables[syntax.Connect]), t)
		return nil
	})
}

func (o *outline) sameConnection(a, b *table) bool {
	x, y := syntax.Member(a.node, syntax.Arg), syntax.Member(b.node, syntax.Arg)
	return (x == y || x != nil && y != nil && tomledit.Equal(x, y)) && slices.EqualFunc(o.ends(a), o.ends(b), func(a, b end) bool {
		return a.path == b.path && names.Equal(a.Component, b.Component) && names.Equal(a.Member, b.Member)
	})
}

// Disconnect removes the first [[connect]] that says the same as a table, which may come from another reading of the file.
func (d *Document) Disconnect(written *tomldoc.Node) error {
	return d.change(func(o *outline) error {
		found := indexes(o.own.tables[syntax.Connect], func(t *table) bool { return tomledit.Equal(t.node, written) })
		if len(found) == 0 {
			return errors.New("cannot disconnect: the file no longer has that connection")
		}
		d.editor.DeleteElements(d.array(syntax.Connect), found[0])
		return nil
	})
}
