package inspector

import (
	"errors"
	"fmt"
	"slices"

	"github.com/faiface/pixel"
	"github.com/google/uuid"

	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/names"
	"github.com/trellis/trellis/internal/tools/inspect"
	"github.com/trellis/trellis/ui"
)

// bookmark is how the user left a file. It goes by paths, since a world that is built anew has other entities.
type bookmark struct {
	lens           lens
	selected       []string
	locked, hidden map[string]bool
}

// joinWorkshop has the view follow the editor from file to file.
func (v *view) joinWorkshop(w *inspect.Workshop) {
	v.bookmarks, v.lens.own = map[string]bookmark{}, true
	w.Rebuilding, w.Rebuilt = v.leaveFile, v.enterFile
}

func (v *view) leaveFile() {
	if !v.game.Editing {
		return // What was done to the view while the game ran does not count.
	}
	byPath := func(marks map[uuid.UUID]bool) map[string]bool {
		paths := map[string]bool{}
		for id, on := range marks {
			if e, ok := v.game.World.ByID(id); ok {
				paths[e.Path()] = on
			}
		}
		return paths
	}
	b := bookmark{lens: v.lens, locked: byPath(v.marks.locked), hidden: byPath(v.marks.hidden)}
	for _, e := range v.selectedEntities() {
		b.selected = append(b.selected, e.Path())
	}
	v.bookmarks[v.editor.Scene] = b
}

func (v *view) enterFile() {
	b, root := v.bookmarks[v.editor.Scene], v.game.World.Root()
	byID := func(paths map[string]bool) map[uuid.UUID]bool {
		marks := map[uuid.UUID]bool{}
		for path, on := range paths {
			if e, ok := root.Find(path); ok {
				marks[e.ID()] = on
			}
		}
		return marks
	}
	v.marks, v.tree.stale, v.picking, v.menu = marks{byID(b.locked), byID(b.hidden)}, true, nil, nil
	var selected []engine.Entity
	for _, path := range b.selected {
		e, _ := root.Find(path)
		selected = append(selected, e)
	}
	v.selectAll(nil)
	v.selectAll(selected)
	if v.game.Editing {
		v.lens, v.mouseToGame, v.speedChanged = lens{true, b.lens.centre, b.lens.zoom}, false, false
	}
}

// play starts a run, which has the keys and the mouse.
func (v *view) play(start func() error) {
	v.leaveFile()
	if !v.report(start()) {
		return
	}
	v.lens, v.mouseToGame, v.scene.stamp = lens{}, true, ""
	v.notify("F5 stops, and F9 pauses")
	if main := v.game.Workshop.Main; main != "" && main != v.editor.Scene {
		if need := v.needFromAbove(); need != "" {
			v.warn([]string{v.editor.Scene + " needs " + need + " above it, so not all of it runs. Stop with F5, and play the whole game with Shift-F5."})
		}
	}
}

// needFromAbove returns what the first system lacks that waits for something on an entity above its own, or nothing.
func (v *view) needFromAbove() string {
	for e := range v.game.World.Root().Subtree() {
		for s := range e.Systems() {
			for i, links := 0, s.Links(); i < len(links) && e.Active(); i++ {
				if l := &links[i]; l.Field().Kind == engine.Ancestor && !l.Found() {
					return names.WithArticle(l.Wanted())
				}
			}
		}
	}
	return ""
}

func (v *view) stop() {
	if v.report(v.game.Stop()) {
		v.notice = notice{}
	}
}

func (v *view) togglePlay() {
	if v.game.Editing {
		v.play(v.game.Play)
	} else {
		v.stop()
	}
}

// openFile shows a scene or a prefab in the editor.
func (v *view) openFile(name string) { v.opened(v.game.Open(name)) }

func (v *view) goBack() { v.opened(v.game.Back()) }

func (v *view) opened(err error) {
	if v.report(err) {
		v.tree.search, v.scene.stamp = "", ""
		v.notify("Opened " + v.editor.Scene)
	}
}

// prefabOf returns the outermost prefab that an entity is built from, or nothing.
func (v *view) prefabOf(e engine.Entity) string {
	if !e.Alive() {
		return ""
	}
	places := v.editor.Places(e)
	if i := slices.IndexFunc(places, func(p inspect.Place) bool { return !p.Live() && p.File != v.editor.Scene }); i >= 0 {
		return places[i].File
	}
	return ""
}

// enterPrefab opens the prefab of the selection.
func (v *view) enterPrefab() {
	switch name := v.prefabOf(v.selection()); {
	case !v.hasSelection():
	case name == "":
		v.report(fmt.Errorf("%s comes from no prefab", v.selection().Name()))
	default:
		v.openFile(name)
	}
}

func (v *view) fileMenu() *menu {
	var items []item
	unsaved := v.editor.Unsaved()
	for _, name := range v.editor.Openable() {
		items = append(items, item{
			text: name, note: prefixIf(slices.Contains(unsaved, name), "not saved"), current: name == v.editor.Scene, act: func() { v.openFile(name) },
		})
	}
	m := listMenu(items)
	m.prompt = "Open a scene or a prefab"
	return m
}

func (v *view) newFileMenu() *menu {
	return &menu{prompt: "Its path, such as levels/cave", search: func(name string) []item {
		create := func(isPrefab bool) func() {
			return func() {
				if name == "" {
					v.report(errors.New("a new file needs a name; type one first"))
				} else {
					v.opened(v.game.New(name, isPrefab))
				}
			}
		}
		return []item{{text: "New scene", note: name, act: create(false)}, {text: "New prefab", note: name, act: create(true)}}
	}}
}

// belowToolbar is where a menu opens that a key has asked for.
func (v *view) belowToolbar() pixel.Rect {
	return pixel.R(34, v.size().Y-rowHeight-6, 274, v.size().Y-6)
}

// fileControls is the toolbar of a scene that stands still.
func (v *view) fileControls(bar *element) {
	trail, hint := v.game.Workshop.Trail(), "Back to the file that this one was opened from (Alt-Left)"
	if len(trail) > 1 {
		hint = "Back to " + trail[len(trail)-2] + " (Alt-Left)"
	}
	bar.iconButton("Up", jumpIcon().mirrored(), ui.ButtonNormal, v.goBack).locked(len(trail) < 2).withHint(hint)
	bar.dropdown("File", v.editor.Scene, textColor, v.fileMenu).sized(240, rowHeight).withHint("Open another file (Ctrl-O)")
	bar.button("NewFile", "New", ui.ButtonNormal, func() { v.openMenu(v.belowToolbar(), v.newFileMenu()) }).withHint("Make a scene or a prefab (Ctrl-N)")
	bar.button("Reload", "Reload", ui.ButtonNormal, v.stop).withHint("Build the scene again from the files as edited, for systems that work as they start (Ctrl-R)")
	bar.spring("BeforeRun")
	bar.iconButton("Run", playIcon(), ui.ButtonPrimary, v.togglePlay).sized(38, rowHeight).withHint("Play this file (F5)")
	if main := v.game.Workshop.Main; main != "" && main != v.editor.Scene {
		bar.button("RunMain", "Play the game", ui.ButtonNormal, func() { v.play(v.game.PlayMain) }).withHint("Play " + main + ", with the edits (Shift-F5)")
	}
	bar.spring("AfterRun")
}
