//go:build !trellis_noextras

package ui

import (
	"time"

	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/ect"
)

// hasExtras lets a build without them drop the code that serves them alone.
const hasExtras = true

// extraDefinitions returns the widgets that a small game seldom has, and that no other built-in makes. A web build may leave them out.
func extraDefinitions() []ect.Definition {
	return []ect.Definition{
		ect.Define(Checkbox{}),
		ect.Define(TextField{}),
		ect.Define(Dropdown{}),
		ect.Define(RichText{}),
		ect.Define(ListView{Rows: 6, Columns: 1, RowHeight: 36, Gap: 4}),
		ect.Define(Tooltip{Delay: 400 * time.Millisecond}),
		ect.Define(Hover{}),
		ect.Define(Follow{}),
		ect.Define(Draggable{Keys: []input.Key{input.KeySpace, input.ButtonX}}),
		ect.Define(DropTarget{}),
		ect.Define(DragArea{}),
		ect.Define(VisibilityButton{}),
		ect.Define(Tab{}),
		ect.Define(Setting{}),
		ect.Define(KeyBinder{}),
		ect.Define(KeyPrompt{}),
	}
}
