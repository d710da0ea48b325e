package inspect

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/scene"
	"github.com/trellis/trellis/internal/scene/scenedit"
	"github.com/trellis/trellis/internal/scene/syntax"
	"github.com/trellis/trellis/internal/shape"
)

// Action is one that a file can connect.
type Action struct {
	System Key
	Name   string
}

func (a Action) String() string { return a.System.Component + "." + a.Name }

// ActionsOf lists the actions of an entity's components.
func ActionsOf(e engine.Entity) (actions []Action) {
	for s := range e.Systems() {
		for _, f := range s.Kind().Actions {
			if s.Kind().System.FieldByIndex(f.Index).IsExported() {
				actions = append(actions, Action{KeyOf(s), f.Name})
			}
		}
	}
	return actions
}

// Method is one that an action can call.
type Method struct {
	System Key
	Name   string
	// Takes is the type of its parameter, or nil.
	Takes reflect.Type
	// NeedsArg is true if it cannot take the action's value, and so gets a constant.
	NeedsArg bool
}

func (m Method) String() string { return m.System.Component + "." + m.Name }

// Methods lists those of an entity that fit an action: first all that need no constant. It leaves out hooks, and what only answers
// a question.
func (ed *Editor) Methods(a Action, target engine.Entity) (methods []Method) {
	from := ed.System(a.System)
	if from == nil {
		return nil
	}
	action, err := from.Kind().FindAction(a.Name)
	if err != nil {
		return nil
	}
	systems := slices.Collect(target.Systems())
	parts := make([]engine.Part, len(systems))
	for i, s := range systems {
		parts[i] = engine.Part{Kind: s.Kind(), Data: s.Data()}
	}
	var late []Method
	for i, s := range systems {
		for method := range reflect.PointerTo(s.Kind().System).Methods() {
			w := &engine.Wiring{From: from.Kind(), Action: action, To: s.Kind(), Method: method}
			m := Method{System: KeyOf(s), Name: method.Name, Takes: w.Parameter(), NeedsArg: w.Check() != nil}
			if m.NeedsArg && m.Takes != nil && isConstant(m.Takes) {
				w.Arg = reflect.New(m.Takes).Elem()
			}
			switch {
			case w.Check() != nil || !isCommand(s.Kind(), method) || ed.isHook(s.Kind(), method.Name) || scene.ValidateConnection(w, parts, i) != nil:
			case m.NeedsArg || method.Name == "Remove":
				late = append(late, m)
			default:
				methods = append(methods, m)
			}
		}
	}
	return append(methods, late...)
}

// isConstant reports whether a user can write a value of a type on one line.
func isConstant(t reflect.Type) bool {
	class := shape.Of(t).Class
	return class.IsScalar() || class >= shape.Address && class <= shape.Vector
}

// isCommand reports whether a method is one that is called for what it does. One that takes a value and returns a bool may tell
// whether it has done it, but of the built-ins' only those that pop do.
func isCommand(kind *engine.Kind, m reflect.Method) bool {
	t := m.Type
	answers := t.NumOut() > 0 && t.Out(t.NumOut()-1) != reflect.TypeFor[error]()
	tries := t.NumIn() > 1 && t.NumOut() == 1 && t.Out(0).Kind() == reflect.Bool
	return !answers || tries && (kind.Qualified == "" || strings.HasPrefix(m.Name, "Pop"))
}

// isHook tells a hook from a game's own handler, such as OnHit. The built-ins have no handlers of that kind.
func (ed *Editor) isHook(kind *engine.Kind, method string) bool {
	return ed.World.Catalog().IsHook(method) || method == "OnCheck" || kind.Qualified != "" && strings.HasPrefix(method, "On")
}

// Connect has an action call a method. The connection goes into the nearest of the sender's files, from at outwards, that holds both ends.
// arg is the constant of a method that needs one, as [Editor.Parse] reads it.
func (ed *Editor) Connect(a Action, at Place, m Method, arg string) error {
	from, err := ed.beginComponentEdit(a.System)
	if err != nil {
		return err
	}
	to := ed.System(m.System)
	if to == nil {
		return errGone
	}
	what := fmt.Sprintf("%s:%s to %s:%s", from.Entity().Name(), a, to.Entity().Name(), m)
	var value reflect.Value
	if m.NeedsArg {
		value = reflect.New(m.Takes).Elem()
		if err := ed.Parse(arg)(value); err != nil {
			return fmt.Errorf("cannot connect %s with %q: %w", what, arg, err)
		}
	}
	var target string
	at = ed.nearestPlace(from.Entity(), at, func(p Place) (ok bool) {
		target, ok = ed.pathInInstance(from.Entity(), p, to.Entity())
		return ok && ed.placeOfSystem(from, p) == p && ed.placeOfSystem(to, Place{p.File, target}) == Place{p.File, target}
	})
	if at.Live() {
		return fmt.Errorf("cannot connect %s: no file holds both; put them in one scene or prefab, or subscribe from Go", what)
	}
	return ed.edit("Connect "+what, at, func(d *scenedit.Document) error {
		return d.Connect(syntax.End{Entity: syntax.SpellPath(at.Path), Component: a.System.Component, Member: a.Name},
			syntax.End{Entity: syntax.SpellPath(target), Component: m.System.Component, Member: m.Name}, value)
	})
}

// Disconnect takes a connection out of the file that makes it, and so out of every instance of that file.
func (ed *Editor) Disconnect(c *engine.Connection) error {
	if err := ed.begin(); err != nil {
		return err
	}
	written := writtenAs(c)
	if written == nil {
		return errors.New("cannot disconnect: no file makes that connection; Go code does")
	}
	label := fmt.Sprintf("Disconnect %s from %s", written.From.Node.Text, written.To.Node.Text)
	return ed.edit(label, Place{File: written.File}, func(d *scenedit.Document) error { return d.Disconnect(written.Table) })
}

// writtenAs finds a connection in the files as they are now. Its own Source may be older than a rename.
func writtenAs(c *engine.Connection) *scene.Connection {
	if c.Source == nil || !c.From.Alive() || !c.To.Alive() {
		return nil
	}
	from, to := scene.OriginOf(c.From.Entity().Origin()), scene.OriginOf(c.To.Entity().Origin())
	if from == nil || to == nil {
		return nil
	}
	plan := from.Scene.Plan
	is := func(end engine.PartIndex, origin *scene.Origin, s *engine.System) bool {
		return end.Entity == origin.Index && syntax.PartKey(plan.Entities[end.Entity].Parts, end.Part) == s.Key()
	}
	for _, k := range slices.Backward(plan.Connections) { // The outermost file's come last.
		a, b := k.Wiring, c.Wiring
		if is(k.From, from, c.From) && is(k.To, to, c.To) && a.Action == b.Action && a.Method.Name == b.Method.Name &&
			a.Arg.IsValid() == b.Arg.IsValid() && (!a.Arg.IsValid() || a.Arg.Type() == b.Arg.Type() && shape.Same(a.Arg, b.Arg)) {
			written, _ := k.Source.(*scene.Connection)
			return written
		}
	}
	return nil
}
