package scenerefs_test

import (
	"strconv"
	"testing"

	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/testkit/worldtest"
	"github.com/trellis/trellis/scenerefs"
)

type Soldier struct{}

func (Soldier) System() SoldierSystem { return SoldierSystem{} }

type SoldierSystem struct{ ect.System[Soldier] }

type Captain struct{}

func (Captain) System() CaptainSystem { return CaptainSystem{} }

type CaptainSystem struct {
	ect.System[Captain]
	Troop scenerefs.List[*SoldierSystem]
}

func (s *CaptainSystem) count(when string) { worldtest.Of(s).Note("%s %d", when, len(s.Troop.Get())) }
func (s *CaptainSystem) OnStart()          { s.count("start") }
func (s *CaptainSystem) OnStop()           { s.count("stop") }
func (s *CaptainSystem) OnDispose()        { s.count("dispose") }

func troop(t *testing.T, n int) (*worldtest.World, *CaptainSystem, []ect.Entity) {
	w := worldtest.New(t, ect.Define(Soldier{}), ect.Define(Captain{}))
	camp := w.Root().NewChild("Camp")
	soldiers := make([]ect.Entity, n)
	for i := range soldiers {
		soldiers[i] = camp.NewChild(strconv.Itoa(i))
		worldtest.Add(t, soldiers[i], Soldier{})
	}
	captain := worldtest.Add(t, camp, Captain{})
	captain.Troop.Set(soldiers...)
	w.Step(1)
	w.Want("start " + strconv.Itoa(n))
	return w, captain, soldiers
}

func TestAListIsRightAfterEachOfManyChangesInAPass(t *testing.T) {
	w, captain, soldiers := troop(t, 8)
	before := captain.Troop.Get()
	for _, e := range soldiers[:3] {
		e.Destroy()
	}
	captain.count("read")
	soldiers[3].Destroy()
	w.Step(1)
	w.Want("read 5", "stop 8", "start 4")
	if len(before) != 8 || before[0] == before[3] || captain.Troop.Get()[0].Entity() != soldiers[4] {
		t.Error("the slice from before has changed, or the new one is wrong")
	}

	captain.SetEnabled(false)
	w.Step(1)
	soldiers[4].Destroy()
	soldiers[5].Destroy()
	captain.Entity().Destroy()
	w.Step(1)
	w.Want("stop 4", "dispose 2")
}

func TestLosingManyTargetsInAPassGathersTheListOnlyTwice(t *testing.T) {
	allocations := func(n int) float64 {
		return testing.AllocsPerRun(1, func() {
			w, _, soldiers := troop(t, 400)
			for _, e := range soldiers[:n] {
				e.Destroy()
			}
			w.Step(1)
		})
	}
	// Each death keeps the path of what was lost. Gathering 200 targets would take ten allocations more.
	if each := (allocations(202) - allocations(2)) / 200; each > 8 {
		t.Errorf("each death allocates %.1f times", each)
	}
}
