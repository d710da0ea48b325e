package snapshot_test

import (
	"testing"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/snapshot"
	"github.com/trellis/trellis/internal/testkit/worldtest"
)

// Box keeps one value of any type as its state.
type Box[T any] struct{}

func (Box[T]) System() BoxSystem[T] { return BoxSystem[T]{} }

type BoxSystem[T any] struct {
	ect.System[Box[T]]
	Content T
}

// carry saves a value, and restores it in a game whose field has the type To.
func carry[To, From any](t *testing.T, value From) (got To, err error) {
	t.Helper()
	old, later := worldtest.New(t, ect.Define(Box[From]{}).Named("Box")), worldtest.New(t, ect.Define(Box[To]{}).Named("Box"))
	worldtest.Add(t, old.Root().NewChild("box"), Box[From]{}).Content = value
	data, err := snapshot.Take(old.Engine)
	if err == nil {
		err = snapshot.Restore(later.Engine, "x.save", data)
	}
	for s := range ect.All[*BoxSystem[To]](later.World) {
		got = s.Content
	}
	return got, err
}

func TestAValueIsNotTakenForOneOfAnotherType(t *testing.T) {
	for _, at := range []pixel.Vec{{}, {X: 200, Y: 40}} {
		_, err := carry[string](t, at)
		wantError(t, err, "x.save: /box: Box.content must be a string in quotes, not an array of 2")
	}
	_, err := carry[int](t, []int(nil))
	wantError(t, err, "Box.content must be a whole number")
	_, err = carry[pixel.Vec](t, ect.Entity{})
	wantError(t, err, "Box.content must be a vector")

	if got, err := carry[float64](t, 3); got != 3 || err != nil {
		t.Errorf("an int that became a float gave %v and %v", got, err)
	}
	if got, err := carry[string](t, "\xc8("); got != "\xc8(" || err != nil {
		t.Errorf("a string that is not UTF-8 gave %q and %v", got, err)
	}
}

func TestStateTooDeepToRestoreIsNotSaved(t *testing.T) {
	type nest []nest
	var value nest
	for range 255 {
		value = nest{value}
	}
	_, err := carry[nest](t, value)
	must(t, err)
	_, err = carry[nest](t, nest{value})
	wantError(t, err, "BoxSystem", "nests more than 256 levels deep; keep it in a flat list")
}
