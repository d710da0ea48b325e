package journal

import (
	"errors"
	"fmt"
	"slices"

	"github.com/trellis/trellis/internal/engine"
)

// destroyedTrees is the subtrees that a command has destroyed, in that order.
type destroyedTrees []*engine.Image

// check says which subtree has lost its parent since.
func (d destroyedTrees) check(w *engine.World) error {
	for i, image := range d {
		holdsParent := func(later *engine.Image) bool {
			return slices.ContainsFunc(later.Entities, func(e engine.EntityImage) bool { return e.ID == image.Parent })
		}
		if _, alive := w.ByID(image.Parent); !alive && !slices.ContainsFunc(d[i+1:], holdsParent) {
			return fmt.Errorf("cannot bring %q back: its parent has been destroyed", image.Entities[0].Name)
		}
	}
	return nil
}

// restore brings the subtrees back, except those whose parent the command had spawned, since that is gone again.
func (d destroyedTrees) restore(w *engine.World) error {
	var errs []error
	for _, image := range slices.Backward(d) {
		if _, err := w.Revive(image); !errors.Is(err, engine.ErrDead) {
			errs = append(errs, err)
		}
	}
	w.EndPass()
	return errors.Join(errs...)
}
