package scene

import "github.com/trellis/trellis/internal/engine"

// Override is prefab.Override: an edit of a component's data, or a text.
type Override struct {
	typed engine.Override
	text  *Text
}

// OverrideData returns an override that edits a component.
func OverrideData(edit engine.Override) Override { return Override{typed: edit} }

// OverrideText returns an override that is a text.
func OverrideText(text Text) Override { return Override{text: &text} }

// Parts returns the edit, and the text or nil.
func (o *Override) Parts() (engine.Override, *Text) { return o.typed, o.text }

// Optional returns an override that is a text as one for data that may have other ends, as the properties of a map's object do.
// It changes nothing unless the key means something to the prefab's root. Besides "Health.max" and "alias", that may be "Health_max",
// or "max" alone for each of the game's own components that has that key, or else for the one built-in that has it.
// A value that does not fit its key is left out too, with a line in the log.
func (o Override) Optional() Override {
	text := *o.text
	text.Optional = true
	return OverrideText(text)
}
