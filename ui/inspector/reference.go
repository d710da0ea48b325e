package inspector

import (
	"cmp"
	"strconv"

	"github.com/trellis/trellis/internal/codec"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/tools/inspect"
	"github.com/trellis/trellis/ui"
)

func (f form) references() {
	for i, links := 0, f.system.Links(); i < len(links); i++ {
		field := links[i].Field()
		if !field.Kind.IsReference() {
			continue
		}
		k, targets, reasons := inspect.KeyOf(f.system).Field(field.Key), links[i].Targets(), links[i].Reasons()
		hint := describe(&field.Field) + prefixIf(field.Kind != engine.EntityRef, "   It needs a "+field.Wants+".")
		row, _ := f.labelled(k, field.Key, 0, hint)
		if field.Kind != engine.ListRef {
			f.target(row, k, field, 0, append(targets, engine.Target{})[0], append(reasons, "")[0])
			f.source(row, k)
			continue
		}
		row.dropdown("Add", formatCount(len(targets), "entity", "entities")+"; add…", mutedColor, func() *menu { return f.referenceMenu(k, field, len(targets)) }).grow(1)
		f.source(row, k)
		for j, target := range targets[:f.page(k.String(), len(targets))] {
			row, _ := f.labelled(k.Index(j), strconv.Itoa(j), 1, hint)
			f.target(row, k, field, j, target, reasons[j])
			row.iconButton("Remove", crossIcon(), ui.ButtonFlat, func() { f.afterEdit(f.editor.Aim(k, f.place, j, engine.Entity{})) }).withHint("Remove it")
		}
		f.more(k.String(), len(targets))
	}
}

// target shows where a reference points, and lets the user go there or point it elsewhere.
func (f form) target(row *element, k inspect.Key, field *engine.LinkField, index int, t engine.Target, reason string) {
	text, color := cmp.Or(t.Address.Text(), t.Entity.Name(), t.Lost), prefabColor
	if text == "" {
		text, color = "none", faintColor
	} else if !t.Met {
		color = warnColor
	}
	row.dropdown("Value", text, color, func() *menu { return f.referenceMenu(k, field, index) }).grow(1).withHint(cmp.Or(reason, t.Entity.Path()))
	f.jump(row, t.Entity)
}

func (f form) jump(row *element, to engine.Entity) {
	if to.Alive() {
		row.iconButton("Go", jumpIcon(), ui.ButtonFlat, func() { f.selectEntity(to) }).withHint("Select " + to.Path())
	}
}

func (v *view) referenceMenu(k inspect.Key, field *engine.LinkField, index int) *menu {
	return v.targetMenu(func(e engine.Entity) bool { return inspect.Fits(field, e) }, func(e engine.Entity) {
		v.afterEdit(v.editor.Aim(k, v.place, index, e))
	})
}

// address edits a reference that is part of a component's data.
func (f form) address(row *element, x value) {
	f.text(row, x)
	row.menuButton("Pick", chevronIcon(true), ui.ButtonNormal, func() *menu {
		return f.targetMenu(func(engine.Entity) bool { return true }, func(e engine.Entity) {
			text, err := "", error(nil)
			if e.Alive() {
				text, err = f.editor.AddressOf(x.key, f.place, e)
			}
			if f.report(err) {
				f.set(x.key, f.editor.Parse(text))
			}
		})
	})
	to, _ := codec.AddressOf(x.Value).Resolve(f.selection())
	f.jump(row, to)
}

// targetMenu lists the entities that fit. For none, choose gets the zero Entity.
func (v *view) targetMenu(fits func(engine.Entity) bool, choose func(engine.Entity)) *menu {
	return &menu{search: func(text string) (items []item) {
		if text == "" {
			items = []item{
				{text: "Pick with a click…", act: func() { v.pick("Click the new target", choose) }},
				{text: "None", act: func() { choose(engine.Entity{}) }},
			}
		}
		for e := range v.game.World.Root().Subtree() {
			if len(items) > maxItems {
				break
			}
			if e.Parent().Alive() && (containsFold(e.Name(), text) || containsFold("@"+e.Alias(), text)) && fits(e) {
				items = append(items, item{text: e.Name(), note: e.Parent().Path(), act: func() {
					if e.Alive() || v.report(errGone) {
						choose(e)
					}
				}})
			}
		}
		return items
	}}
}
