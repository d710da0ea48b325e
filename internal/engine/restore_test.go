package engine_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/testkit/worldtest"
	"github.com/trellis/trellis/scenerefs"
)

// Imp changes the world at random. Its state depends on the order of everything, so a restore that is off shows in the hash.
type Imp struct{ Gifts []int }

func (c Imp) System() ImpSystem {
	return ImpSystem{Mood: actions.NewValue(len(c.Gifts)), met: map[ect.Entity]int{}}
}

type ImpSystem struct {
	ect.System[Imp]
	Friend scenerefs.Optional[*ImpSystem]
	Gang   scenerefs.List[*ImpSystem]
	Shout  actions.Action[uint64]
	Mood   actions.Value[int]

	starts, nap uint64
	digest      uint64
	met         map[ect.Entity]int
	last        struct{ seen []ect.Entity }
}

func (s *ImpSystem) OnInit() { s.Hear(7) }

func (s *ImpSystem) OnStart() {
	s.starts++
	s.Hear(1)
	s.Entity().NewChild("litter").Destroy()
	if friend, ok := s.Friend.Get(); ok {
		friend.Shout.Subscribe(s, s.Hear)
		friend.Mood.Set(friend.Mood.Get() + 1)
	}
}

func (s *ImpSystem) Hear(n uint64) { s.digest = s.digest*31 + n + s.Rand().Uint64() }

func (s *ImpSystem) Validate() error {
	if s.World().Tick() < s.nap {
		return errors.New("it sleeps")
	}
	return nil
}

func (s *ImpSystem) OnUpdate(float64) {
	imps := slices.Collect(ect.All[*ImpSystem](s.World()))
	other := imps[s.Rand().IntN(len(imps))]
	e := other.Entity()
	s.met[e]++
	s.last.seen = append(s.last.seen, e)
	s.Shout.Execute(s.digest)
	if s.last.seen[0].Alive() {
		s.Hear(uint64(len(s.met) + len(s.Gang.Get())))
	}
	switch action := s.Rand().IntN(20); {
	case len(imps) < 8 || action == 0:
		_ = ect.Add(e.NewChild("imp"), func(c *Imp) { c.Gifts = make([]int, action) })
	case action == 1:
		e.Destroy()
	case action == 2:
		_ = e.SetParent(s.Entity().Parent())
	case action == 3:
		s.Friend.Set(e)
	case action == 4:
		s.Gang.Set(s.last.seen...)
	case action == 5:
		_, _ = other.Shout.Connect(s, "Hear")
	case action == 6:
		e.SetAlias("boss")
	case action == 7:
		worldtest.Aim(s, "friend", []string{"@boss", "imp", "../imp"}[s.Rand().IntN(3)])
	case action == 8:
		s.nap = s.World().Tick() + 3
	case action == 9:
		_ = ect.AddNested[Imp](other, nil)
	case action == 10:
		e.JoinGroup("imps")
		e.SetIndex(0)
	}
}

func imps(t *testing.T, count int) *worldtest.World {
	t.Helper()
	w := worldtest.New(t, ect.Define(Imp{}))
	for range count {
		worldtest.Add(t, w.Root().NewChild("imp"), Imp{})
	}
	return w
}

func TestARestoredWorldGoesOnAsTheOriginalDoes(t *testing.T) {
	for count := 1; count <= 12; count++ {
		original := imps(t, count)
		twin := worldtest.With(t, original.Engine.Catalog())
		for range 6 {
			image := original.Engine.Capture()
			hashes := []string{original.Engine.Hash()}
			for range 8 {
				original.Step(1)
				hashes = append(hashes, original.Engine.Hash())
			}
			for range 2 {
				if err := twin.Engine.Restore(image); err != nil {
					t.Fatal(err)
				}
				for _, want := range hashes {
					if twin.Engine.Hash() != want {
						t.Fatalf("%d imps, restored at tick %d, differ at tick %d", count, image.Tick, twin.Tick())
					}
					twin.Step(1)
				}
			}
		}
	}
}

func TestARevivedSubtreeHasItsStatePlaceAndConnections(t *testing.T) {
	w := imps(t, 3)
	w.Engine.Settle()
	all := slices.Collect(ect.All[*ImpSystem](w.World))
	middle := all[1]
	child := worldtest.Add(t, middle.Entity().NewChild("child"), Imp{})
	middle.met[child.Entity()], middle.met[all[0].Entity()] = 1, 2
	if _, err := all[0].Shout.Connect(middle, "Hear"); err != nil {
		t.Fatal(err)
	}
	w.Engine.Settle()
	before, image := w.Engine.Hash(), engine.Entity(middle.Entity()).Capture()
	if _, err := w.Engine.Revive(image); fmt.Sprint(err) != `cannot bring "imp" back: /imp#2 has its id` {
		t.Errorf("reviving the living gives %v", err)
	}
	middle.Entity().Destroy()
	w.Engine.Settle()
	back, err := w.Engine.Revive(image)
	w.Engine.Settle()
	if err != nil || w.Engine.Hash() != before {
		t.Fatalf("the hash differs; the error is %v", err)
	}
	middle, _ = ect.Lookup[*ImpSystem](ect.Entity(back))
	digest := middle.digest
	all[0].Shout.Execute(1)
	if middle.digest == digest {
		t.Error("the connection is gone")
	}
}

func TestAnImageNamesASubscriptionThatItCannotKeep(t *testing.T) {
	w := imps(t, 1)
	w.Engine.Settle()
	for s := range ect.All[*ImpSystem](w.World) {
		s.Shout.Subscribe(s, s.Hear)
	}
	want := []string{"/imp:Imp subscribed to /imp:Imp.Shout outside its OnStart"}
	if got := w.Engine.Capture().Strays; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestALocalSubtreeIsOutOfTheHashAndRebuiltFromItsPlan(t *testing.T) {
	w := imps(t, 0)
	kind := w.Engine.Catalog().Kinds()[0]
	parts := []engine.Part{{Kind: kind, Parent: -1, Data: kind.NewData()}}
	hear, _ := kind.FindMethod("Hear")
	plan := &engine.Plan{
		Entities:    []engine.PlanEntity{{Parent: -1, Name: "hud", Local: true, Parts: parts}, {Parent: -1, Name: "hero", Parts: parts}},
		Connections: []engine.PlanConnection{{From: engine.PartIndex{Entity: 1}, Wiring: &engine.Wiring{From: kind, To: kind, Method: hear}}},
	}
	if _, err := w.Engine.Root().Instantiate(plan, engine.Instance{}); err != nil {
		t.Fatal(err)
	}
	w.Engine.Settle()
	before, all := w.Engine.Hash(), slices.Collect(ect.All[*ImpSystem](w.World))
	all[0].Hear(1)
	all[0].nap = 99
	all[0].Entity().NewChild("spark")
	if err := w.Engine.Restore(w.Engine.Capture()); err != nil || w.Engine.Hash() != before {
		t.Fatalf("the hash differs; the error is %v", err)
	}
	all = slices.Collect(ect.All[*ImpSystem](w.World))
	hud, digest := all[0], all[0].digest
	all[1].Shout.Execute(1)
	if _, sparks := w.Find("hud/spark"); hud.Entity().Path() != "/hud" || hud.nap != 0 || sparks || hud.digest == digest {
		t.Errorf("%s is not as its plan has it", hud.Entity())
	}
}

func TestEditedDataOverwritesOnlyStateWhoseStartChanged(t *testing.T) {
	w := imps(t, 0)
	s := worldtest.Add(t, w.Root().NewChild("imp"), Imp{Gifts: []int{1}})
	w.Engine.Settle()
	s.Mood.Set(50)
	s.Mood.Subscribe(nil, func(mood int) { w.Note("mood %d", mood) })
	engine.SystemOf(s).SetData(&Imp{Gifts: []int{2}})
	w.Note("%v %d", s.Component().Gifts, s.Mood.Get())
	engine.SystemOf(s).SetData(&Imp{Gifts: []int{2, 3}})
	w.Note("starts %d", s.starts)
	w.Want("[2] 50", "mood 2", "starts 1")
}

func TestAMoveIntoALocalSubtreeRenamesOnlyTheNewcomer(t *testing.T) {
	w := imps(t, 0)
	hud, err := w.Engine.Root().Instantiate(&engine.Plan{Entities: []engine.PlanEntity{{Parent: -1, Name: "hud", Local: true}}}, engine.Instance{})
	if err != nil {
		t.Fatal(err)
	}
	resident, newcomer := hud.NewChild("coin"), w.Engine.Root().NewChild("coin")
	counter := w.Engine.Counter()
	if err := newcomer.SetParent(hud); err != nil || resident.Name() != "coin" || newcomer.Name() != "coin#L3" || w.Engine.Counter() != counter {
		t.Errorf("they are %s and %s; the error is %v", resident.Path(), newcomer.Path(), err)
	}
}

func TestASpawnWhoseOverrideDestroysTheParentMakesNothing(t *testing.T) {
	w := imps(t, 0)
	kind, parent := w.Engine.Catalog().Kinds()[0], w.Engine.Root().NewChild("nest")
	plan := &engine.Plan{Entities: []engine.PlanEntity{{Parent: -1, Name: "imp", Parts: []engine.Part{{Kind: kind, Parent: -1, Data: kind.NewData()}}}}}
	destroy := engine.Override{Component: kind.Component, Apply: func(any) { parent.Destroy() }}
	if e, err := parent.Instantiate(plan, engine.Instance{Overrides: []engine.Override{destroy}}); !errors.Is(err, engine.ErrDead) || e.Alive() {
		t.Errorf("it made %q; the error is %v", e.Path(), err)
	}
}

// Guest signs the book of each guest as it starts, and remembers how many signatures its own had.
type Guest struct{}

func (Guest) System() GuestSystem { return GuestSystem{} }

type GuestSystem struct {
	ect.System[Guest]
	signatures int
	saw        int `ect:"-"`
}

func (s *GuestSystem) OnStart() {
	s.saw = s.signatures
	for e := range s.World().Root().Children() {
		other, _ := ect.Lookup[*GuestSystem](e)
		other.signatures++
	}
}

func TestARestoredOnStartReadsItsSavedStateWhateverEarlierOnesDid(t *testing.T) {
	w := worldtest.New(t, ect.Define(Guest{}))
	worldtest.Add(t, w.Root().NewChild("a"), Guest{})
	worldtest.Add(t, w.Root().NewChild("b"), Guest{})
	if err := w.Engine.Restore(w.Engine.Capture()); err != nil {
		t.Fatal(err)
	}
	var seen []int
	for guest := range ect.All[*GuestSystem](w.World) {
		seen = append(seen, guest.saw, guest.signatures)
	}
	if !slices.Equal(seen, []int{2, 2, 2, 2}) {
		t.Errorf("they saw and have %v signatures, want 2 throughout", seen)
	}
}

type Scout struct{}

func (Scout) System() ScoutSystem { return ScoutSystem{} }

type ScoutSystem struct {
	ect.System[Scout]
	route struct {
		goal   int
		cached int `ect:"-"`
	}
}

func TestTheHashLeavesOutWhatANestedTagOptsOut(t *testing.T) {
	w := worldtest.New(t, ect.Define(Scout{}))
	scout := worldtest.Add(t, w.Root().NewChild("a"), Scout{})
	before := w.Engine.Hash()
	scout.route.cached = 1
	if w.Engine.Hash() != before {
		t.Error("a field that is not state changed the hash")
	}
	scout.route.goal = 1
	if w.Engine.Hash() == before {
		t.Error("state did not change the hash")
	}
}

// Guide counts its starts, and builds a cache beside that count.
type Guide struct{}

func (Guide) System() GuideSystem { return GuideSystem{} }

type GuideSystem struct {
	ect.System[Guide]
	route struct {
		starts int
		Stops  []int `toml:"-"`
		cache  *int  `ect:"-"`
	}
}

func (s *GuideSystem) OnStart() {
	s.route.cache = new(len(s.route.Stops))
	s.route.starts++
}

func TestARestoreKeepsTheStateBesideACacheAndTheCacheThatOnStartBuilds(t *testing.T) {
	w := worldtest.New(t, ect.Define(Guide{}))
	old := worldtest.Add(t, w.Root().NewChild("a"), Guide{})
	w.Engine.Settle()
	old.route.Stops = []int{4, 5}
	image := w.Engine.Capture()
	old.route.Stops[0] = 9
	if err := w.Engine.Restore(image); err != nil {
		t.Fatal(err)
	}
	route := slices.Collect(ect.All[*GuideSystem](w.World))[0].route
	if route.starts != 1 || !slices.Equal(route.Stops, []int{4, 5}) || route.cache == nil || *route.cache != 2 {
		t.Errorf("the route is %+v", route)
	}
}
