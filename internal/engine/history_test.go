package engine_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/testkit/worldtest"
)

const churnTicks = 60

// moment is what a churn was after a tick.
type moment struct {
	summary string
	print   *engine.Fingerprint
}

func (c *churn) summary() string { return fmt.Sprint(c.world.Hash(), c.trace, c.world.Counter()) }

func (c *churn) moment() moment { return moment{c.summary(), c.world.Fingerprint()} }

func (c *churn) want(moments []moment, when string) {
	c.t.Helper()
	if got, want := c.summary(), moments[c.world.Tick()]; got != want.summary {
		c.t.Fatalf("tick %d, %s: %s, want %s; %s", c.world.Tick(), when, got, want.summary, want.print.Difference(c.world.Fingerprint()))
	}
}

func (c *churn) close() {
	c.world.Close()
	if c.open != 0 {
		c.t.Errorf("%d local systems had no OnDispose", c.open)
	}
}

// straight runs a churn that never goes back. The true input is 0.
func straight(t *testing.T, catalog *engine.Catalog, seed uint64) (*churn, []moment) {
	c := newChurn(t, catalog, seed)
	moments := []moment{c.moment()}
	for range churnTicks {
		c.step(seed << 8)
		moments = append(moments, c.moment())
	}
	return c, moments
}

func TestWrongGuessesRolledBackEqualAWorldThatNeverWentBack(t *testing.T) {
	catalog := churnCatalog(t)
	for seed := range uint64(churnSeeds) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			control, moments := straight(t, catalog, seed)
			c, r := newChurn(t, catalog, seed), rand.New(rand.NewPCG(seed, 1))
			h, guess := c.world.Remember(true), func() { c.step(seed<<8 + r.Uint64N(3)/2) }
			for confirmed := c.shared(); h.Confirmed() < churnTicks; {
				for range 1 + r.IntN(4) {
					guess()
				}
				head := c.world.Tick()
				h.Back(h.Confirmed())
				c.want(moments, "on going back")
				if !slices.Equal(c.shared(), confirmed) {
					t.Fatalf("tick %d: the entities have other handles than they had", c.world.Tick())
				}
				for i := r.IntN(6); i > 0 && c.world.Tick() < min(head, churnTicks); i-- {
					c.step(seed << 8)
					c.want(moments, "with the true input")
					h.Confirm(c.world.Tick())
				}
				confirmed = c.shared()
				for c.world.Tick() < head && h.Confirmed() < churnTicks {
					guess()
				}
				h.CatchUp()
			}
			c.want(moments, "in the end")
			got, _ := c.world.FailureCount()
			if want, _ := control.world.FailureCount(); got != want {
				t.Errorf("%d failures were reported, want %d", got, want)
			}
			c.close()
		})
	}
}

func TestLocalSystemsDoNotNoticeTicksThatRunAgainAlike(t *testing.T) {
	catalog := churnCatalog(t)
	for seed := range uint64(churnSeeds) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			control, moments := straight(t, catalog, seed)
			c := newChurn(t, catalog, seed)
			h := c.world.Remember(true)
			for tick := uint64(1); tick <= churnTicks; tick++ {
				c.step(seed << 8)
				handles := c.shared()
				h.Confirm(tick - min(tick, 1+seed%8))
				for h.Back(h.Confirmed()); c.world.Tick() < tick; {
					c.step(seed << 8)
					c.want(moments, "the second time")
				}
				h.CatchUp()
				if !slices.Equal(handles, c.shared()) {
					t.Fatalf("tick %d: the entities have other handles", tick)
				}
			}
			slices.Sort(c.heard) // A local entity may end up on the other side of a sibling that has moved.
			slices.Sort(control.heard)
			for i, line := range c.heard {
				if i == len(control.heard) || line != control.heard[i] {
					t.Fatalf("the local systems had\n%s\nwant\n%s", around(c.heard, i), around(control.heard, i))
				}
			}
			if len(c.heard) != len(control.heard) || len(c.heard) == 0 {
				t.Errorf("the local systems had %d hooks, want %d", len(c.heard), len(control.heard))
			}
			c.close()
		})
	}
}

func around(lines []string, i int) string {
	return strings.Join(lines[max(i-2, 0):min(i+3, len(lines))], "\n")
}

// shouting is a world with one Actor, that shouts what a tick is told to, and one local listener.
func shouting(t *testing.T) (w *worldtest.World, h *engine.History, step func(shouts ...int)) {
	w = worldtest.New(t, ect.Define(Crier{}), ect.Define(Crowd{}))
	crier := worldtest.Add(t, w.Root().NewChild("Crier"), Crier{})
	kind, _ := w.Engine.Catalog().Named("Crowd")
	plan := &engine.Plan{Entities: []engine.PlanEntity{{Parent: -1, Name: "Crowd", Local: true, Parts: []engine.Part{{Kind: kind, Parent: -1, Data: &Crowd{}}}}}}
	if _, err := engine.Entity(crier.Entity()).Instantiate(plan, engine.Instance{}); err != nil {
		t.Fatal(err)
	}
	return w, w.Engine.Remember(true), func(shouts ...int) {
		crier.next = shouts
		w.Step(1)
	}
}

func TestALocalHandlerHearsEachThingOnceAndTheConfirmedOnlyIfItWasTrue(t *testing.T) {
	w, h, step := shouting(t)
	step(1)
	step(2)
	step(3)
	w.Want("heard 1", "heard 2", "heard 3")

	h.Back(0)
	step(9, 1)
	h.Confirm(1)
	step()
	step(2)
	w.Want()
	h.CatchUp()
	w.Want("heard 9", "confirmed 9", "confirmed 1")
	h.Confirm(3)
	w.Want("confirmed 2")
	if want := []string{"cried 1", "cried 2", "cried 3", "cried 9"}; !slices.Equal(w.Log, want) {
		t.Errorf("the log is %q, want %q", w.Log, want)
	}
}

// quoted spawns a Crier whose Value is connected to a local child.
func quoted(t *testing.T, w *worldtest.World, confirmed bool) *CrierSystem {
	crier, _ := w.Engine.Catalog().Named("Crier")
	crowd, _ := w.Engine.Catalog().Named("Crowd")
	last, _ := crier.FindAction("Last")
	quote, _ := crowd.FindMethod("Quote")
	e, err := w.Engine.Root().Instantiate(&engine.Plan{
		Entities: []engine.PlanEntity{
			{Parent: -1, Name: "Crier", Parts: []engine.Part{{Kind: crier, Parent: -1, Data: &Crier{}}}},
			{Name: "Crowd", Local: true, Parts: []engine.Part{{Kind: crowd, Parent: -1, Data: &Crowd{}}}},
		},
		Connections: []engine.PlanConnection{
			{To: engine.PartIndex{Entity: 1}, Wiring: &engine.Wiring{From: crier, Action: last, To: crowd, Method: quote, Confirmed: confirmed}},
		},
	}, engine.Instance{})
	if err != nil {
		t.Fatal(err)
	}
	s, _ := ect.Lookup[*CrierSystem](ect.Entity(e))
	return s
}

func TestAValueCanWaitForConfirmation(t *testing.T) {
	w := worldtest.New(t, ect.Define(Crier{}), ect.Define(Crowd{}))
	crier := quoted(t, w, true)
	h := w.Engine.Remember(true)
	w.Engine.Step(func() { crier.Last.Set(1) })
	h.Back(0)
	w.Engine.Step(func() { crier.Last.Set(2) })
	h.CatchUp()
	w.Want()
	h.Confirm(1)
	w.Want("last 2")

	w.Engine.Step(func() { crier.Last.Set(3) }, crier.Entity().Destroy)
	h.Confirm(2)
	w.Want()
	if len(w.Log) != 1 || !strings.Contains(w.Log[0], "/Crier/Crowd:Crowd stopped before") {
		t.Errorf("the log is %q", w.Log)
	}
}

func TestAnObserverThatACorrectionBringsHearsWhatItsValueHasBecome(t *testing.T) {
	w := worldtest.New(t, ect.Define(Crier{}), ect.Define(Crowd{}))
	h := w.Engine.Remember(true)
	w.Step(2)
	h.Back(0)
	var crier *CrierSystem
	w.Engine.Step(func() { crier = quoted(t, w, false) })
	w.Engine.Step(func() { crier.Last.Set(7) })
	h.CatchUp()
	w.Want("last 7")
}

func TestALocalReferenceBindsAgainToWhatDidNotDieAfterAll(t *testing.T) {
	w, h, step := shouting(t)
	crowd, _ := ect.Find[*CrowdSystem](w.Root(), "Crier/Crowd")
	hero := worldtest.Add(t, w.Root().NewChild("Hero"), Crier{})
	crowd.Hero.Set(hero.Entity())
	step()
	h.Confirm(1)
	var ghost *CrierSystem
	w.Engine.Step(func() {
		hero.Entity().Destroy()
		ghost = worldtest.Add(t, w.Root().NewChild("Ghost"), Crier{})
	})
	step()
	crowd.Other.Set(ghost.Entity())

	h.Back(1)
	step()
	step()
	h.CatchUp()
	got, _ := crowd.Hero.Get()
	if _, haunted := crowd.Other.Get(); got != hero || !hero.Entity().Alive() || haunted {
		t.Errorf("it has the hero: %v; it has what was never born: %v", got == hero, haunted)
	}
}
