package inspector

import (
	"errors"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/trellis/trellis/builtin/display"
	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/tools/inspect"
)

// copied is what the inspector knows of the clipboard, which it can read only when the user pastes.
type copied struct {
	text     string
	entities idSet // that were copied, or pasted last
}

// clipboardEvent gets a Copy, a Cut or a Paste while no field has the keyboard, and reports whether it has taken it.
func (v *view) clipboardEvent(e input.Event) bool {
	switch {
	case v.mouseToGame || e.Kind != input.Paste && !v.selection().Alive():
		return false
	case v.menu != nil:
	case e.Kind == input.Paste:
		v.paste(e.Text, slices.Contains(v.dock.copied.entities.list, v.selected))
	default:
		v.copySelection(e.Kind == input.Cut)
	}
	return true
}

// topIDs returns the selected entities that are below no other of them.
func (v *view) topIDs() []uuid.UUID { return idsOf(v.selectedTops()).list }

func (v *view) copySelection(cut bool) {
	take, tops := v.editor.Copy, v.selectedTops()
	if cut {
		take = v.editor.Cut
	}
	var parent engine.Entity
	if len(tops) > 0 {
		parent = tops[0].Parent()
	}
	text, err := take(v.topIDs(), v.placeOf)
	if !v.report(err) {
		return
	}
	v.dock.copied = copied{text, idsOf(tops)}
	if window, ok := ect.Service[display.Control]((*ect.World)(v.world)); ok {
		window.Copy(text)
	}
	if !cut {
		v.notify("Copied " + formatCount(len(tops), "entity", "entities"))
		return
	}
	v.afterEdit(nil)
	if parent != v.game.World.Root() { // A paste then puts them back.
		v.selectEntity(parent)
	}
}

// paste adds entities below the selection, or beside it. With none they go to the top of the file.
func (v *view) paste(text string, beside bool) {
	parent := v.selection()
	place := v.placeOf(parent)
	if beside && parent.Alive() && parent != v.editor.Top() {
		parent = parent.Parent()
		place = v.placeIn(parent, place.File)
	} else if !parent.Alive() {
		parent = v.editor.Top()
		place = v.placeOf(parent)
	}
	made, notes, err := v.editor.Paste(text, parent.ID(), place)
	if !v.afterEdit(err) {
		return
	}
	v.selectAll(made)
	v.place, v.dock.copied.entities = v.placeIn(v.selection(), place.File), idsOf(made)
	v.warn(notes)
}

// placeIn returns an entity's place in a file, or else its usual one.
func (v *view) placeIn(e engine.Entity, file string) inspect.Place {
	for _, place := range v.editor.Places(e) {
		if place.File == file {
			return place
		}
	}
	return v.editor.DefaultPlace(e)
}

// pasteCopied pastes what the inspector has copied last.
func (v *view) pasteCopied(beside bool) {
	if v.dock.copied.text == "" {
		v.report(errors.New("nothing has been copied here; Ctrl-V pastes what another program has"))
		return
	}
	v.paste(v.dock.copied.text, beside)
}

// warn adds to the news of an edit what it has left undone. That stays until the next click, and is logged.
func (v *view) warn(notes []string) {
	for _, note := range notes {
		v.game.World.Log("inspector: " + note)
	}
	if len(notes) > 0 {
		v.notice = notice{text: strings.Join(append([]string{v.notice.text}, notes...), "\n"), color: warnColor}
	}
}
