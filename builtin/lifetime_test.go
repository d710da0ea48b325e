package builtin_test

import (
	"testing"
	"time"

	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin"
)

func TestLifetimeDestroysItsEntity(t *testing.T) {
	t.Parallel()
	g, trace := logicGame(t, `Lifetime.after = "100ms"`+logicNote("Lifetime.Expired", "expired"))
	it := g.Entity("It")
	g.Step(3)
	life := apptest.System[*builtin.LifetimeSystem](g, "It")
	life.After += 50 * time.Millisecond
	if life.Remaining() != 100*time.Millisecond {
		t.Errorf("%v remain", life.Remaining())
	}
	g.StepUntil(6, func() bool { return !it.Alive() })
	trace.want(t, "9 expired")
}
