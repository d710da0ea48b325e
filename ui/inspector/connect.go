package inspector

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/shape"
	"github.com/trellis/trellis/internal/tools/inspect"
)

// actionMenu is the first of a connection's three choices: the action, the target and the method.
func (v *view) actionMenu(actions []inspect.Action) *menu {
	var items []item
	for _, a := range actions {
		items = append(items, item{text: a.Name, note: a.System.Component, act: func() { v.openAtPointer(v.receiverMenu(a, v.place)) }})
	}
	m := listMenu(items)
	m.title = "Connect which action?"
	return m
}

func (v *view) receiverMenu(a inspect.Action, at inspect.Place) *menu {
	hasSystem := func(e engine.Entity) bool { return len(slices.Collect(e.Systems())) > 0 }
	choose := func(e engine.Entity) {
		if methods := v.editor.Methods(a, e); len(methods) > 0 {
			v.openAtPointer(v.methodMenu(a, at, methods))
		} else {
			v.report(fmt.Errorf("%s has no method that fits %s; choose an entity with a component", e.Name(), a))
		}
	}
	m := v.targetMenu(hasSystem, choose)
	search := m.search
	m.title, m.search = a.Name+" goes to which entity?", func(text string) []item {
		items := search(text)
		if text == "" { // In place of None.
			items[1] = item{text: "Itself", act: func() {
				if e, ok := v.game.World.ByID(a.System.Entity); ok || v.report(errGone) {
					choose(e)
				}
			}}
		}
		return items
	}
	return m
}

// methodMenu lists a method that takes a flag or an enumeration once for each value. For any other constant it asks.
func (v *view) methodMenu(a inspect.Action, at inspect.Place, methods []inspect.Method) *menu {
	var items []item
	for _, m := range methods {
		connect := func(arg string) bool { return v.afterEdit(v.editor.Connect(a, at, m, arg)) }
		add := func(text string, act func()) {
			items = append(items, item{text: text, note: m.System.Component, act: act})
		}
		if !m.NeedsArg {
			add(m.Name, func() { connect("") })
			continue
		}
		choices := shape.Of(m.Takes).Names()
		if m.Takes.Kind() == reflect.Bool {
			choices = []string{"true", "false"}
		}
		for _, choice := range choices {
			add(m.Name+"("+choice+")", func() { connect(choice) })
		}
		if len(choices) == 0 {
			add(m.Name+"(…)", func() { v.ask(fmt.Sprintf("Call %s with", m), v.editor.Spell(reflect.New(m.Takes).Elem()), connect) })
		}
	}
	choices := listMenu(items)
	choices.title = a.Name + " calls which method?"
	return choices
}
