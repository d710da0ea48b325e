package journal

import (
	"errors"

	"github.com/trellis/trellis/internal/engine"
)

// remains is a destroyed subtree, and where it was.
type remains struct{}

func keep(engine.Entity) remains { return remains{} }

func (remains) check(*engine.World) error { return errors.New("cannot bring a subtree back yet") }

func (r remains) revive(w *engine.World) error { return r.check(w) }
