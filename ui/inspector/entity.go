package inspector

import (
	"errors"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/tools/inspect"
)

var (
	errNoSelection = errors.New("nothing is selected; click an entity in the tree or in the game")
	errGone        = errors.New("that entity has been destroyed meanwhile")
)

func (v *view) entityMenu() *menu {
	under := pixel.Rect{Min: v.gesture.pointer, Max: v.gesture.pointer}
	return listMenu(append([]item{
		{text: "New child", act: func() { v.create(v.selection(), "", nil) }},
		{text: "New child from a prefab…", act: func() { v.openMenu(under, v.prefabMenu()) }},
		{text: "Duplicate", note: "Ctrl-D", act: v.duplicateSelection},
		{text: "Rename", note: "F2", act: func() { v.details.focusName = true }},
		{text: "Move to…", act: func() { v.pick("Click its new parent", func(e engine.Entity) { v.move(e, engine.Entity{}) }) }},
		{text: "Delete", note: "Delete", act: v.deleteSelection},
	}, v.prefabItems()...))
}

func (v *view) prefabMenu() *menu {
	var items []item
	for _, name := range v.editor.Prefabs() {
		items = append(items, item{text: name, act: func() { v.create(v.selection(), name, nil) }})
	}
	return listMenu(items)
}

// pick has the next click on an entity call then.
func (v *view) pick(prompt string, then func(engine.Entity)) {
	v.picking, v.notice = then, notice{text: prompt + ", in the tree or in the game. Escape cancels.", color: prefabColor}
}

// placeOf returns where an entity's edits go: for the selection, where the user has chosen.
func (v *view) placeOf(e engine.Entity) inspect.Place {
	if e.ID() == v.selected {
		return v.place
	}
	return v.editor.DefaultPlace(e)
}

// create makes an entity and selects it. A dead parent stands for the root.
func (v *view) create(parent engine.Entity, prefab string, at *pixel.Vec) {
	if !parent.Alive() {
		parent = v.game.World.Root()
	}
	place := v.placeOf(parent)
	e, err := v.editor.Create(parent.ID(), place, prefab, at)
	if v.afterEdit(err) {
		v.selectMade(e, place)
	}
}

// selectMade selects a new entity, whose edits go on to the file that it was made in.
func (v *view) selectMade(e engine.Entity, in inspect.Place) {
	v.selectEntity(e)
	for _, place := range v.editor.Places(e) {
		if place.File == in.File {
			v.place = place
		}
	}
}

func (v *view) hasSelection() bool { return v.selection().Alive() || v.report(errNoSelection) }

func (v *view) duplicateSelection() {
	if !v.hasSelection() {
		return
	}
	e, err := v.editor.Duplicate(v.selected, v.place)
	if v.afterEdit(err) {
		v.selectMade(e, v.place)
	}
}

func (v *view) deleteSelection() { v.afterEdit(v.editor.Delete(v.selected, v.place)) }

func (v *view) move(parent, before engine.Entity) {
	if v.hasSelection() && v.afterEdit(v.editor.Move(v.selected, v.place, parent, before)) {
		v.tree.reveal(v.selection())
	}
}
