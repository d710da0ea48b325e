package inspector

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/faiface/pixel"
	"github.com/google/uuid"

	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/tools/inspect"
)

// prefabShortcut returns what a key does to prefabs, files or wiring, or nil.
func (v *view) prefabShortcut(e input.Event) func() {
	switch {
	case e.Kind != input.Press:
	case e.Shortcut(input.KeyP):
		return v.askForPrefab
	case e.Shortcut(input.KeyK) && e.Mods&input.Shift != 0:
		return v.toggleArrows
	case e.Shortcut(input.KeyK):
		return func() {
			if v.hasSelection() {
				v.openAtPointer(v.actionMenu(inspect.ActionsOf(v.selection())))
			}
		}
	}
	return nil
}

// prefabItems returns the entries of the selection's menu that work on prefabs, the clipboard and wiring.
func (v *view) prefabItems() []item {
	if !v.selection().Alive() {
		return []item{{text: "Paste", note: "Ctrl-V", act: func() { v.pasteCopied(false) }}}
	}
	items := []item{
		{text: "Clipboard…", act: func() { v.openAtPointer(v.clipboardMenu()) }},
		{text: "Prefab…", act: func() { v.openAtPointer(v.instanceMenu()) }},
	}
	if actions := inspect.ActionsOf(v.selection()); len(actions) > 0 {
		items = append(items, item{text: "Connect an action…", note: "Ctrl-K", act: func() { v.openAtPointer(v.actionMenu(actions)) }})
	}
	arrows := "Show all arrows"
	if v.dock.arrows.all {
		arrows = "Show the selection's arrows"
	}
	return append(items, item{text: arrows, note: "Ctrl-Shift-K", act: v.toggleArrows})
}

func (v *view) openAtPointer(m *menu) {
	v.openMenu(pixel.Rect{Min: v.gesture.pointer, Max: v.gesture.pointer}, m)
}

func (v *view) clipboardMenu() *menu {
	return listMenu([]item{
		{text: "Copy", note: "Ctrl-C", act: func() { v.copySelection(false) }},
		{text: "Cut", note: "Ctrl-X", act: func() { v.copySelection(true) }},
		{text: "Paste into it", note: "Ctrl-V", act: func() { v.pasteCopied(false) }},
		{text: "Paste beside it", act: func() { v.pasteCopied(true) }},
	})
}

func (v *view) instanceMenu() *menu {
	items := []item{{text: "Save as a prefab…", note: "Ctrl-P", act: v.askForPrefab}}
	prefab := v.editor.PrefabOf(v.selection(), v.place)
	if prefab == "" {
		return listMenu(items)
	}
	each := func(edit func([]uuid.UUID, func(engine.Entity) inspect.Place) error) func() {
		return func() { v.afterEdit(edit(v.topIDs(), v.placeOf)) }
	}
	return listMenu(append(items,
		item{text: "Apply all overrides", note: "to " + path.Base(prefab), act: each(v.editor.ApplyOverrides)},
		item{text: "Revert all overrides", act: each(v.editor.RevertOverrides)},
		item{text: "Unpack", act: each(v.editor.Unpack)},
		item{text: "Make a variant…", note: "of " + path.Base(prefab), act: func() { v.askForVariant(prefab) }},
		item{text: "Show its file", act: func() { v.showFile(prefab) }},
	))
}

func (v *view) askForPrefab() {
	if !v.hasSelection() {
		return
	}
	folder, stem := "prefabs", strings.ToLower(v.selection().Name())
	entries := v.dock.library.Entries()
	if len(entries) > 0 && entries[0].Placed && !slices.ContainsFunc(entries, func(e inspect.Entry) bool { return strings.HasPrefix(e.Name, "prefabs/") }) {
		folder = path.Dir(entries[0].Name)
	}
	folder = cmp.Or(v.dock.files.folder, folder)
	if len(v.topIDs()) > 1 {
		stem = "group"
	}
	v.ask("Save the selection as the prefab", path.Join(folder, stem+".toml"), func(name string) bool {
		in := v.place
		e, err := v.editor.SaveAsPrefab(v.topIDs(), v.placeOf, name)
		if !v.afterEdit(err) {
			return false
		}
		v.selectMade(e, in)
		b, made := &v.dock.files, v.editor.PrefabOf(e, v.place)
		b.folder = path.Dir(made)
		if b.kind == inspect.PrefabFile && containsFold(made, b.search) { // Otherwise the user is at work on other files.
			b.chosen, b.revealing = made, true
		}
		v.warn(v.editor.EmbedNotes(made))
		return true
	})
}

func (v *view) askForVariant(base string) {
	v.ask("Make a variant of "+base, strings.TrimSuffix(base, path.Ext(base))+"_variant.toml", func(typed string) bool {
		name, err := v.editor.MakeVariant(base, typed)
		if !v.afterEdit(err) {
			return false
		}
		v.showFile(name)
		v.warn(v.editor.EmbedNotes(name))
		return true
	})
}
