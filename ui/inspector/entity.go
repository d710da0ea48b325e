package inspector

import (
	"errors"

	"github.com/faiface/pixel"
	"github.com/google/uuid"

	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/tools/inspect"
)

var (
	errNoSelection = errors.New("nothing is selected; click an entity in the tree or in the game")
	errGone        = errors.New("that entity has been destroyed meanwhile")
)

func (v *view) entityMenu() *menu {
	under := pixel.Rect{Min: v.gesture.pointer, Max: v.gesture.pointer}
	items := []item{
		{text: "New child", act: func() { v.create(v.selection(), "", nil) }},
		{text: "New child from a prefab…", act: func() { v.openMenu(under, v.prefabMenu()) }},
	}
	if e := v.selection(); e.Alive() {
		lock, hide := "Lock", "Hide"
		if v.hasLock(e) {
			lock = "Unlock"
		}
		if v.marks.hidden[e.ID()] {
			hide = "Show"
		}
		items = append(items,
			item{text: "Duplicate", note: "Ctrl-D", act: v.duplicateSelection},
			item{text: "Rename", note: "F2", act: func() { v.details.focusName = true }},
			item{text: "Move to…", act: func() { v.pick("Click its new parent", func(e engine.Entity) { v.move(e, engine.Entity{}) }) }},
			item{text: "Delete", note: "Delete", act: v.deleteSelection},
			item{text: lock, note: "Ctrl-L", act: func() { v.toggleLock(v.selectedEntities()...) }},
			item{text: hide, note: "Ctrl-H", act: func() { v.toggleHidden(v.selectedEntities()...) }},
		)
	}
	if name := v.prefabOf(v.selection()); name != "" && v.game.Workshop != nil {
		items = append(items, item{text: "Open " + name, note: "Ctrl-E", act: v.enterPrefab})
	}
	m := listMenu(append(items, v.prefabItems()...))
	m.whole = true
	return m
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

// placeOf returns where an entity's edits go: for the selection, where the user has chosen, if it has that place.
func (v *view) placeOf(e engine.Entity) inspect.Place {
	if e.ID() == v.selected {
		return v.place
	}
	if v.isSelected(e) && !v.place.Live() {
		for _, place := range v.editor.Places(e) {
			if place.File == v.place.File {
				return place
			}
		}
	}
	return v.editor.DefaultPlace(e)
}

// create makes an entity and selects it. A dead parent stands for the top of the file.
func (v *view) create(parent engine.Entity, prefab string, at *pixel.Vec) {
	if !parent.Alive() {
		parent = v.editor.Top()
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

// rename keeps the entity selected even if the reload builds it anew, as it does when another once had the same old name.
func (v *view) rename(id uuid.UUID, name string) {
	old, _ := v.game.World.ByID(id)
	if !old.Alive() {
		v.report(errGone)
		return
	}
	parent, in := old.Parent(), v.place
	if !v.afterEdit(v.editor.Rename(id, in, name)) || old.Alive() || v.selected != id {
		return
	}
	if e, ok := parent.Find(name); ok {
		v.selectMade(e, in)
	}
}

func (v *view) hasSelection() bool { return v.selection().Alive() || v.report(errNoSelection) }

func (v *view) duplicateSelection() {
	if !v.hasSelection() {
		return
	}
	in := v.place
	copies, err := v.editor.DuplicateAll(v.topIDs(), v.placeOf)
	if v.afterEdit(err) {
		v.selectAll(copies)
		v.place = v.placeIn(v.selection(), in.File)
	}
}

func (v *view) deleteSelection() {
	if v.hasSelection() {
		v.afterEdit(v.editor.DeleteAll(v.selectedTops(), v.placeOf))
	}
}

func (v *view) move(parent, before engine.Entity) {
	if v.hasSelection() && v.afterEdit(v.editor.MoveAll(v.selectedTops(), v.placeOf, parent, before)) {
		v.tree.reveal(v.selection())
	}
}
