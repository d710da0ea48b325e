package inspector

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/tools/inspect"
	"github.com/trellis/trellis/ui"
)

// ScreenReader reads the inspector's screen for a test, which then clicks and types as a user does.
type ScreenReader struct{ v *view }

func NewScreenReader(v inspect.View) ScreenReader { return ScreenReader{v.(*view)} }

// shows returns the text that an element has on the screen.
func (el *element) shows() string {
	if f, ok := ect.Lookup[*ui.TextFieldSystem](el.entity); ok {
		return cmp.Or(f.Text, prefixIf(f.Placeholder == mixedText, mixedText))
	}
	if l, ok := ect.Lookup[*ui.LabelSystem](el.entity); ok {
		return l.Text
	}
	if b, ok := ect.Lookup[*ui.ButtonSystem](el.entity); ok && b.Text != "" {
		return b.Text
	}
	if c, ok := ect.Lookup[*ui.CheckboxSystem](el.entity); ok {
		return fmt.Sprint(c.Checked)
	}
	return el.text
}

// find takes names with " > " between them, each at any depth below the one before. One in quotes is a text.
func (el *element) find(path string) *element {
	name, rest, more := strings.Cut(path, " > ")
	for queue := el.children; len(queue) > 0; {
		var next []*element
		for _, c := range queue {
			if c.name != name && `"`+c.shows()+`"` != name {
				next = append(next, c.children...)
			} else if !more {
				return c
			} else if found := c.find(rest); found != nil {
				return found
			}
		}
		queue = next
	}
	return nil
}

// Box scrolls an element into view, and returns its place in the window.
func (e ScreenReader) Box(path string) (pixel.Rect, bool) {
	el := e.v.root.find(path)
	if el == nil {
		return pixel.Rect{}, false
	}
	if w, ok := ect.Lookup[ui.Widget](el.entity); ok {
		w.Reveal()
	}
	m := e.v.viewport.Matrix()
	return pixel.Rect{Min: m.Project(el.rect().Min), Max: m.Project(el.rect().Max)}, true
}

// Texts returns all that an element and those below it show.
func (e ScreenReader) Texts(path string) (texts []string) {
	var visit func(*element)
	visit = func(el *element) {
		if text := el.shows(); text != "" {
			texts = append(texts, text)
		}
		for _, c := range el.children {
			visit(c)
		}
	}
	if el := e.v.root.find(path); el != nil {
		visit(el)
	}
	return texts
}

// OnScreen returns where a point of the game's own screen is in the window.
func (e ScreenReader) OnScreen(p pixel.Vec) pixel.Vec {
	return e.v.screen().Chained(e.v.viewport.Matrix()).Project(p)
}

// InWorld returns where a point of an entity's world is in the window.
func (e ScreenReader) InWorld(of ect.Entity, p pixel.Vec) pixel.Vec {
	return e.v.worldToScreen(engine.Entity(of)).Chained(e.v.viewport.Matrix()).Project(p)
}

// Selected returns the names of the selected entities.
func (e ScreenReader) Selected() string {
	var names []string
	for _, selected := range e.v.selectedEntities() {
		names = append(names, selected.Name())
	}
	return strings.Join(names, " ")
}

// Failures counts the inspector's own systems that have failed.
func (e ScreenReader) Failures() int { return len(e.v.world.Failures()) }

// Place returns where an element is, without scrolling to it.
func (e ScreenReader) Place(path string) pixel.Rect { return e.v.root.find(path).rect() }
