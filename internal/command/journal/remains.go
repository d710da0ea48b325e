package journal

import (
	"errors"
	"fmt"
	"slices"

	"github.com/trellis/trellis/internal/engine"
)

// remains is the subtrees that a command has destroyed, in that order.
type remains []*engine.Image

// check says which subtree has lost its parent since.
func (r remains) check(w *engine.World) error {
	for i, image := range r {
		holdsParent := func(later *engine.Image) bool {
			return slices.ContainsFunc(later.Entities, func(e engine.EntityImage) bool { return e.ID == image.Parent })
		}
		if _, alive := w.ByID(image.Parent); !alive && !slices.ContainsFunc(r[i+1:], holdsParent) {
			return fmt.Errorf("cannot bring %q back: its parent has been destroyed", image.Entities[0].Name)
		}
	}
	return nil
}

// revive brings the subtrees back, but for those whose parent the command had spawned and is gone again.
func (r remains) revive(w *engine.World) error {
	var errs []error
	for _, image := range slices.Backward(r) {
		if _, err := w.Revive(image); !errors.Is(err, engine.ErrDead) {
			errs = append(errs, err)
		}
	}
	w.EndPass()
	return errors.Join(errs...)
}
