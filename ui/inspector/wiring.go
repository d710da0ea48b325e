package inspector

import (
	"slices"
	"strconv"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/internal/codec"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/tools/inspect"
	"github.com/trellis/trellis/ui"
)

// wire is one line of what joins a system to others.
type wire struct {
	label, text, hint string
	to                engine.Entity
	color             render.Color
	connection        *engine.Connection // nil for any other wire
}

// wiring shows who hears a system's actions, what it listens to, and what its validations hold.
func (f form) wiring() {
	f.wires("subscriptions", "Subscriptions", true, f.subscriptions())
	actions := slices.DeleteFunc(inspect.ActionsOf(f.system.Entity()), func(a inspect.Action) bool { return a.System.Component != f.system.Key() })
	if len(actions) > 0 {
		f.in.dropdown("Connect", "Connect an action…", mutedColor, func() *menu { return f.actionMenu(actions) }).withHint("Have one of its actions call a method (Ctrl-K)")
	}
	var needs []wire
	unmet := false
	for i, links := 0, f.system.Links(); i < len(links); i++ {
		l := &links[i]
		w := wire{label: l.Field().Key, text: l.Wanted(), color: mutedColor}
		switch bound := l.Bound(); {
		case l.Field().Kind.IsReference():
			continue
		case bound != nil:
			w.text, w.hint, w.to, w.color = f.nameOf(bound), bound.String(), bound.Entity(), prefabColor
		case !l.Field().Kind.IsRequired():
			continue
		case l.Met():
		default:
			w.text, w.hint, w.color, unmet = "no "+w.text, l.Reason(), warnColor, true
		}
		needs = append(needs, w)
	}
	f.wires("validations", "Validations", unmet, needs)
}

func (f form) subscriptions() (all []wire) {
	s := f.system
	for i, action := range s.Kind().Actions {
		subscribers := s.Subscribers(i)
		for _, sub := range subscribers[:min(len(subscribers), maxItems)] {
			w := wire{label: action.Name, text: "→ the host", color: mutedColor}
			if sub.Owner != nil {
				w.text, w.hint, w.to, w.color = "→ "+f.nameOf(sub.Owner), sub.Owner.String()+" has subscribed", sub.Owner.Entity(), prefabColor
			}
			if c := sub.Connection; c != nil {
				w.text, w.hint = "→ "+f.nameOf(c.To)+"."+c.Wiring.Method.Name+argumentOf(c), describeConnection(c)
				w.connection = c
			}
			all = append(all, w)
		}
		if rest := len(subscribers) - maxItems; rest > 0 {
			all = append(all, wire{label: action.Name, text: "→ " + formatInt(rest) + " others", color: mutedColor})
		}
	}
	for _, heard := range s.Subscriptions() {
		w := wire{label: "hears", text: "← " + heard.Action, color: mutedColor}
		if heard.Source != nil {
			w.text, w.hint, w.to, w.color = "← "+f.nameOf(heard.Source)+"."+heard.Action, heard.Source.String(), heard.Source.Entity(), prefabColor
		}
		if c := heard.Connection; c != nil {
			w.label, w.hint, w.connection = c.Wiring.Method.Name, describeConnection(c), c
		}
		all = append(all, w)
	}
	return all
}

// argumentOf returns a connection's constant in brackets, if it has one.
func argumentOf(c *engine.Connection) string {
	if !c.Wiring.Arg.IsValid() {
		return ""
	}
	return "(" + (&codec.Encoder{}).Node(c.Wiring.Arg).String() + ")"
}

func describeConnection(c *engine.Connection) string {
	text := c.From.String() + " is connected to " + c.To.String()
	if c.Source != nil {
		text += " at " + c.Source.Position()
	}
	return text
}

// nameOf leaves out the entity if it is the selection.
func (f form) nameOf(s *engine.System) string {
	return prefixIf(s.Entity() != f.system.Entity(), s.Entity().Name()+":") + s.Key()
}

func (f form) wires(name, title string, open bool, wires []wire) {
	if len(wires) == 0 || !f.section(name, title+"  "+formatInt(len(wires)), open) {
		return
	}
	list, width := f.system.Key()+" "+name, f.details.labelWidth-f.left
	for i, w := range wires[:f.page(list, len(wires))] {
		row := f.in.row(name+" "+strconv.Itoa(i), 0, 0)
		row.child("Wire", "wire").sized(0, rowHeight-5).grow(1).withHint(w.hint).paintsText(w.label+" "+w.text, func(c *render.Canvas, box pixel.Rect) {
			drawText(c, w.label, inset(box, 4, box.W()-width), textSize, mutedColor)
			drawText(c, w.text, inset(box, width+10, 2), textSize, w.color)
		}).drags(drag{press: func(pixel.Vec) {
			if w.to.Alive() {
				f.selectEntity(w.to)
			}
		}})
		if c := w.connection; c != nil && c.Source != nil {
			row.iconButton("Disconnect", crossIcon(), ui.ButtonFlat, func() { f.afterEdit(f.editor.Disconnect(c)) }).
				sized(rowHeight, rowHeight-5).withHint("Remove this connection from its file")
		}
	}
	f.more(list, len(wires))
}
