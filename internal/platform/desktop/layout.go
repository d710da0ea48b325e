package desktop

import (
	"strings"

	"github.com/trellis/trellis/builtin/input"
)

// letterAt returns an event's Letter for a position, given what the layout prints on each key. A layout that lacks a
// Latin letter, such as a Russian one, leaves it at its US position, as other programs do.
func letterAt(position input.Key, labels map[input.Key]string) input.Key {
	switch letter := latinLetter(labels[position]); {
	case letter == position:
		return 0
	case letter != 0:
		return letter
	}
	for _, label := range labels {
		if latinLetter(label) == position {
			return input.KeyWorld1
		}
	}
	return 0
}

// latinLetter returns the key from KeyA to KeyZ that has a label on a US keyboard, or 0.
func latinLetter(label string) input.Key {
	label = strings.ToLower(label)
	if len(label) != 1 || label[0] < 'a' || label[0] > 'z' {
		return 0
	}
	return input.KeyA + input.Key(label[0]-'a')
}
