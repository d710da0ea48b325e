package scene

import (
	"errors"

	"github.com/trellis/trellis/internal/codec"
	"github.com/trellis/trellis/internal/engine"
)

// Text is an override of a prefab's root that is given as text.
type Text struct {
	Key, Value string
	From       codec.File // the file that wrote it, if any
}

// Spawn builds a file under parent.
func Spawn(engine.Entity, codec.File, []engine.Override, []Text) (engine.Entity, error) {
	return engine.Entity{}, errors.ErrUnsupported
}

// Replace builds a file in place of parent's children at the tick's end.
func Replace(engine.Entity, codec.File) error { return errors.ErrUnsupported }
