package scene

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/names"
	"github.com/trellis/trellis/internal/scene/syntax"
	"github.com/trellis/trellis/internal/toml/tomldoc"
)

// Connection is a [[connect]], and the Source of an engine.PlanConnection. It is dropped where a file deletes or removes one of its ends.
type Connection struct {
	Place
	From, To End
	Wiring   *engine.Wiring
}

// End is one side of a [Connection].
type End struct {
	Path string // from the top of the connection's file, which is ""
	Key  string // as [syntax.PartKey] gives it
	Node *tomldoc.Node

	kind   *engine.Kind
	member string
}

func (c *compiler) connect(n *tomldoc.Node) {
	known := syntax.ConnectKeys()
	keys := c.fixedKeys(n, known, func(m *tomldoc.Node) {
		c.Faultf(m.KeyStart, "a [[connect]] has no key %q%s", m.Key, names.Choices(m.Key, known, "keys"))
	})
	failures := c.Failures()
	from, hasFrom := c.end(n, keys[syntax.From], syntax.From, "World/Bat:Chase.Caught")
	to, hasTo := c.end(n, keys[syntax.To], syntax.To, "World/Hero:Movement.Stun")
	w := &engine.Wiring{From: from.kind, To: to.kind}
	var err error
	if hasFrom {
		w.Action, err = w.From.FindAction(from.member)
		if err != nil {
			c.Faultf(from.Node.Start, "%v%s", err, actionHint(w.From, err))
		} else if name := w.From.Actions[w.Action].Name; !names.Equal(name, from.member) {
			c.Warnf(from.Node.Start, "%q is now called %q; write the new name", from.member, name)
		}
	}
	if hasTo {
		w.Method, err = w.To.FindMethod(to.member)
		if err != nil {
			c.Faultf(to.Node.Start, "%v", err)
		} else if keys[syntax.Arg] != nil {
			c.holder = to.Path
			w.Arg = c.argument(keys[syntax.Arg], w.Parameter())
		}
	}
	if n := keys[syntax.Confirmed]; n != nil {
		c.Decode(n, reflect.ValueOf(&w.Confirmed).Elem(), syntax.Confirmed)
	}
	if !hasFrom || !hasTo || c.Failures() != failures {
		return
	}
	if err := w.Check(); err != nil {
		c.Faultf(to.Node.Start, "%v", err)
		return
	}
	c.top.Connections = append(c.top.Connections, &Connection{Place: c.place(n), From: from, To: to, Wiring: w})
}

// actionHint lists the actions of a kind, unless the error names a near miss.
func actionHint(kind *engine.Kind, err error) string {
	if strings.HasSuffix(err.Error(), "?") {
		return ""
	}
	var known []string
	for _, a := range kind.Actions {
		if kind.System.FieldByIndex(a.Index).IsExported() {
			known = append(known, a.Name)
		}
	}
	return names.Choices("", known, "actions")
}

// argument reads `arg` as the method's parameter, which may be nil.
func (c *compiler) argument(n *tomldoc.Node, parameter reflect.Type) reflect.Value {
	if parameter == nil {
		return reflect.ValueOf(n.Text) // for Wiring.Check to refuse
	}
	if parameter.Kind() == reflect.Interface {
		switch n.Kind {
		case tomldoc.Integer:
			parameter = reflect.TypeFor[int]()
		case tomldoc.Float:
			parameter = reflect.TypeFor[float64]()
		case tomldoc.Bool:
			parameter = reflect.TypeFor[bool]()
		default:
			parameter = reflect.TypeFor[string]()
		}
	}
	v := reflect.New(parameter).Elem()
	c.Decode(n, v, syntax.Arg)
	return v
}

// end reads "path:Component.Member".
func (c *compiler) end(table, n *tomldoc.Node, key, example string) (End, bool) {
	if n == nil {
		c.Faultf(table.Start, "this [[connect]] has no %s; add one, such as %[1]s = %q", key, example)
		return End{}, false
	}
	text, ok := c.text(n, key)
	if !ok {
		return End{}, false
	}
	written, ok := syntax.ParseEnd(text)
	if !ok {
		c.Faultf(n.Start, `%s must name an entity, a component and a member, as in %q; the top of the file is "."`, key, example)
		return End{}, false
	}
	p, why := c.locate(written.Entity, n)
	e := c.top.Find(p)
	if why != nil {
		if why.Error() != "" {
			c.Faultf(n.Start, "%s: %v", key, why)
		}
		return End{}, false
	}
	i, err := c.findPart(e.Parts, written.Component, n)
	if err != nil {
		if !e.incomplete {
			c.Faultf(n.Start, "%s: %q %v", key, written.Entity, err)
		}
		return End{}, false
	}
	return End{Path: p, Key: syntax.PartKey(e.Parts, i), Node: n, kind: e.Parts[i].Kind, member: written.Member}, true
}

// locate returns the path of an entity of this file. The error is empty if another fault explains it.
func (c *compiler) locate(written string, at *tomldoc.Node) (string, error) {
	a := engine.Address{}.Redirect(written)
	switch a.Kind() {
	case engine.AliasAddress:
		if p, ok := c.pathOfAlias(written[1:]); ok {
			return p, nil
		}
		hint := names.DidYouMean(written[1:], slices.Sorted(maps.Keys(c.aliases)))
		if hint == "" {
			hint = "; a connection stays within its file, so write it in a file that holds both ends"
		}
		return "", fmt.Errorf("no entity of this file has the alias %q%s", written[1:], hint)
	case engine.IDAddress:
		if p, ok := c.pathOfID(uuid.MustParse(written)); ok {
			return p, nil
		}
		return "", fmt.Errorf("no entity of this file has the id %s; write the entity's path", written)
	default:
		p := syntax.Follow(syntax.Top, written)
		if syntax.Leaves(p) {
			return "", fmt.Errorf("%q is outside this file; write the connection in a file that holds both ends", written)
		}
		if present, ok := c.resolvePath(p, at); ok {
			return present, nil
		}
		return "", fmt.Errorf("%s", c.explainMissing(p))
	}
}
