package engine_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/shape"
	"github.com/trellis/trellis/internal/testkit/worldtest"
	"github.com/trellis/trellis/scenerefs"
	"github.com/trellis/trellis/validation"
)

// This file is a game that changes its own tree at random, from every hook, for the tests of going back.

// churn is the game's service. Every shared hook is mixed into trace, so two runs with one trace have called the same hooks in one order.
type churn struct {
	t      *testing.T
	world  *engine.World
	plans  []*engine.Plan
	trace  shape.Sum
	budget int

	heard []string // by local systems
	open  int      // local systems that are owed an OnDispose
}

func (c *churn) SaveTick() func() {
	trace := c.trace
	return func() { c.trace = trace }
}

func (c *churn) mix(parts ...any) { c.trace = shape.SumOf(fmt.Sprint(c.trace, parts)) }

func churnOf(s ect.AnySystem) *churn {
	c, _ := ect.Service[*churn](s.World())
	return c
}

type (
	Actor     struct{}
	Dependant struct{}
	Onlooker  struct{}
)

func (Actor) System() ActorSystem         { return ActorSystem{Tally: map[int][]int{}} }
func (Dependant) System() DependantSystem { return DependantSystem{} }
func (Onlooker) System() OnlookerSystem   { return OnlookerSystem{} }

type ActorSystem struct {
	ect.System[Actor]
	Friend  scenerefs.Optional[*ActorSystem]
	Crowd   scenerefs.List[*ActorSystem]
	Above   validation.OptionalAncestor[*ActorSystem]
	Shouted actions.Action[int]
	Score   actions.Value[int]
	Tally   map[int][]int
	Known   ect.Entity

	notes  []*ActorSystem // not state, and changed in place
	listen actions.Subscription
}

func (s *ActorSystem) hook(name string) {
	c := churnOf(s)
	friend, _ := s.Friend.Get()
	above, _ := s.Above.Get()
	c.mix(name, s.Entity().Path(), len(s.notes), len(s.Crowd.Get()), friend != nil, above != nil, s.Known.Name())
	if c.budget > 0 && s.Rand().IntN(6) == 0 {
		c.budget--
		c.change(s.Rand())
	}
}

func (s *ActorSystem) OnInit()          { s.hook("init") }
func (s *ActorSystem) OnUpdate(float64) { s.hook("update") }
func (s *ActorSystem) OnStop()          { s.hook("stop") }
func (s *ActorSystem) OnDispose()       { s.hook("dispose") }
func (s *ActorSystem) Hear(n int)       { s.hook(fmt.Sprint("hear", n)) }

func (s *ActorSystem) OnStart() {
	if friend, ok := s.Friend.Get(); ok {
		s.listen = friend.Shouted.Subscribe(s, s.Hear)
	}
	s.hook("start")
}

type DependantSystem struct {
	ect.System[Dependant]
	Actor validation.Sibling[*ActorSystem]
	On    scenerefs.Ref[*ActorSystem]
}

func (s *DependantSystem) Validate() error {
	if s.Actor.Get().Score.Get()%4 == 3 {
		return errors.New("not now")
	}
	return nil
}

func (s *DependantSystem) OnUpdate(float64) { churnOf(s).mix("on", s.On.Get().Entity().Path()) }
func (s *DependantSystem) OnStop()          { churnOf(s).mix("off", s.On.Get().Entity().Name()) }

// OnlookerSystem is local.
type OnlookerSystem struct {
	ect.System[Onlooker]
	Above validation.OptionalAncestor[*ActorSystem]
	Seen  scenerefs.Optional[*ActorSystem]

	name       string // the same in each run, which the id of a local entity need not be
	age, score int
	running    bool
}

func (s *OnlookerSystem) note(what ...any) {
	c := churnOf(s)
	if c.world.Away() {
		c.t.Errorf("a local system had %v while the world was away", what)
	}
	c.heard = append(c.heard, fmt.Sprint(100+c.world.Tick(), " ", s.name, s.age, what))
}

func (s *OnlookerSystem) Hear(n int) { s.note("connected", n) }

func (s *OnlookerSystem) OnInit() {
	above := s.Entity()
	for above.Local() {
		above = above.Parent()
	}
	s.name = fmt.Sprint(s.World().Tick(), above.ID().String()[:4], s.Entity().Parent().Local())
	churnOf(s).open++
}

func (s *OnlookerSystem) OnStart() {
	s.setRunning(true)
	if above, ok := s.Above.Get(); ok {
		s.score = above.Score.Get()
		above.Score.Subscribe(s, func(n int) { s.score = n })
		above.Shouted.Subscribe(s, func(n int) { s.note("heard", n) })
	}
}

func (s *OnlookerSystem) OnStop() { s.setRunning(false) }

func (s *OnlookerSystem) setRunning(on bool) {
	s.note("running", on)
	if s.running == on {
		churnOf(s).t.Errorf("%s: OnStart and OnStop do not take turns", s.Entity())
	}
	s.running = on
}

func (s *OnlookerSystem) OnDispose() {
	churnOf(s).open--
	if s.running {
		churnOf(s).t.Errorf("%s: OnDispose came before OnStop", s.Entity())
	}
}

func (s *OnlookerSystem) OnLateUpdate(float64) {
	c := churnOf(s)
	s.age++
	s.note("update")
	above, hasAbove := s.Above.Get()
	if hasAbove && (!above.Entity().Alive() || s.score != above.Score.Get()) {
		c.t.Errorf("%s: it knows the score %d of %s, which is %d", s.Entity(), s.score, above.Entity(), above.Score.Get())
	}
	if seen, ok := s.Seen.Get(); ok && !seen.Entity().Alive() {
		c.t.Errorf("%s: its reference dangles", s.Entity())
	}
	switch r := rand.New(rand.NewPCG(shape.SumOf(s.name).Lo, uint64(s.age))); r.IntN(24) {
	case 0, 1:
		s.Entity().Destroy()
	case 2:
		c.spawn(2, c.anyEntity(r))
	case 3, 4:
		s.Seen.Set(c.anyEntity(r))
	}
}

func newChurn(t *testing.T, catalog *engine.Catalog, seed uint64) *churn {
	c := &churn{t: t}
	c.world = engine.NewWorld(engine.Options{Catalog: catalog, Services: []any{c}, Seed: seed, Log: func(string) {}})
	c.world.GoOnline()
	actor, _ := catalog.Of(reflect.TypeFor[Actor]())
	onlooker, _ := catalog.Of(reflect.TypeFor[Onlooker]())
	acts, looks := []engine.Part{{Kind: actor, Parent: -1, Data: &Actor{}}}, []engine.Part{{Kind: onlooker, Parent: -1, Data: &Onlooker{}}}
	wire := func(to *engine.Kind, entity int) engine.PlanConnection {
		method, _ := to.FindMethod("Hear")
		return engine.PlanConnection{To: engine.PartIndex{Entity: entity}, Wiring: &engine.Wiring{From: actor, To: to, Method: method}}
	}
	c.plans = []*engine.Plan{
		{Entities: []engine.PlanEntity{{Parent: -1, Name: "a", Parts: acts, Groups: []string{"g"}}}},
		{Entities: []engine.PlanEntity{
			{Parent: -1, Name: "b", Parts: acts, Alias: "x"}, {Name: "c", Local: true, Parts: looks, Groups: []string{"g"}}, {Name: "a", Parts: acts},
			{Parent: 1, Name: "d", Parts: looks},
		}, Connections: []engine.PlanConnection{wire(onlooker, 1), wire(actor, 2)}},
		{Entities: []engine.PlanEntity{{Parent: -1, Name: "a", Local: true, Parts: looks}}},
	}
	for i := range 6 {
		c.spawn(i%2, ect.Entity(c.world.Root()))
	}
	c.world.Settle()
	return c
}

func (c *churn) spawn(plan int, under ect.Entity) {
	_, _ = engine.Entity(under).Instantiate(c.plans[plan], engine.Instance{}) // The parent may be dead.
}

func (c *churn) shared() (all []ect.Entity) {
	for e := range c.world.Root().Subtree() {
		if !e.Local() {
			all = append(all, ect.Entity(e))
		}
	}
	return all
}

func (c *churn) anyEntity(r *rand.Rand) ect.Entity {
	all := c.shared()
	return all[r.IntN(len(all))]
}

// step runs a tick, whose course depends on an input.
func (c *churn) step(input uint64) {
	c.budget = 6
	c.world.Step(func() {
		r := rand.New(rand.NewPCG(input, c.world.Tick()))
		for range 2 {
			c.change(r)
		}
		for e := range (*ect.World)(c.world).Group("g") {
			if !e.Local() {
				c.mix(e.ID())
			}
		}
		holder, _ := (*ect.World)(c.world).Find("@x")
		c.mix(holder.ID())
	})
	c.budget = 0
}

func (c *churn) change(r *rand.Rand) {
	e, other, name := c.anyEntity(r), c.anyEntity(r), []string{"a", "b", "c"}[r.IntN(3)]
	isRoot, on := e == ect.Entity(c.world.Root()), r.IntN(4) > 0
	switch r.IntN(20) {
	case 0, 1, 2:
		if len(c.shared()) < 40 {
			c.spawn(r.IntN(3), e)
		}
	case 3:
		if !isRoot {
			e.Destroy()
		}
	case 4:
		_ = e.SetParent(other) // It may be below e.
	case 5:
		siblings := slices.DeleteFunc(slices.Collect(other.Children()), ect.Entity.Local)
		if len(siblings) > 1 {
			siblings[r.IntN(len(siblings))].SetIndex(siblings[r.IntN(len(siblings))].Index())
		}
	case 6:
		e.SetName(name)
	case 7:
		e.SetEnabled(on || isRoot)
	case 8:
		e.SetPaused(!on && !isRoot)
	case 9:
		e.SetAlias([]string{"x", "y", ""}[r.IntN(3)])
	case 10:
		engine.Entity(e).SetInGroup("g", on)
	case 11:
		_ = ect.Add[Dependant](e, nil)
		if d, ok := ect.Lookup[*DependantSystem](e); ok {
			d.On.Set(other)
		}
	case 12:
		if !isRoot {
			c.world.AtTickEnd(func() { _ = ect.Add[Actor](e.NewChild(name), nil) })
		}
	default:
		if s, ok := ect.Lookup[*ActorSystem](e); ok {
			c.changeActor(s, other, r)
		}
	}
}

func (c *churn) changeActor(s *ActorSystem, other ect.Entity, r *rand.Rand) {
	peer, hasPeer := ect.Lookup[*ActorSystem](other)
	switch n := r.IntN(8); r.IntN(16) {
	case 0, 1:
		s.Friend.Set(other)
	case 2:
		address, _ := engine.ParseAddress([]string{"@x", "@y", "../b", "b"}[n%4])
		engine.SystemOf(s).Links()[n/4].SetAddresses(address)
	case 3:
		s.Crowd.Set(other, c.anyEntity(r))
	case 4, 5, 6:
		s.Shouted.Execute(n)
	case 7, 8:
		s.Score.Set(n)
	case 9:
		s.Tally[n] = append(s.Tally[n], n)
		delete(s.Tally, n+1)
	case 10:
		s.Known, s.notes = other, slices.Insert(s.notes, 0, peer)
	case 11:
		s.listen.Cancel()
		s.notes = slices.DeleteFunc(s.notes, func(old *ActorSystem) bool { return old == nil })
	case 12:
		s.SetEnabled(n > 1)
	case 13:
		if hasPeer {
			_, _ = s.Shouted.Connect(peer, "Hear") // Both live.
		}
	case 14:
		_ = ect.AddNested[Actor](s, nil)
	case 15:
		if n == 0 {
			ect.Fail(s, errors.New("on purpose"))
		} else if n < 4 {
			s.Remove()
		}
	}
}

func churnCatalog(t *testing.T) *engine.Catalog {
	catalog, err := worldtest.Catalog(ect.Define(Actor{}), ect.Define(Dependant{}), ect.Define(Onlooker{}))
	if err != nil {
		t.Fatal(err)
	}
	return catalog
}

// churnSeeds is how many games each property test plays.
const churnSeeds = 20

type (
	Crier struct{}
	Crowd struct{}
)

func (Crier) System() CrierSystem { return CrierSystem{} }
func (Crowd) System() CrowdSystem { return CrowdSystem{} }

type CrierSystem struct {
	ect.System[Crier]
	Cried actions.Action[int]
	Last  actions.Value[int]
	next  []int `ect:"local"`
}

func (s *CrierSystem) OnUpdate(float64) {
	for _, n := range s.next {
		s.Cried.Execute(n)
		s.Last.Set(n)
		s.World().Logf("cried %d", n)
	}
}

type CrowdSystem struct {
	ect.System[Crowd]
	Crier       validation.Ancestor[*CrierSystem]
	Hero, Other scenerefs.Optional[*CrierSystem]
}

func (s *CrowdSystem) Quote(n int) { worldtest.Of(s).Note("last %d", n) }

func (s *CrowdSystem) OnStart() {
	s.Crier.Get().Cried.Subscribe(s, func(n int) { worldtest.Of(s).Note("heard %d", n) })
	s.Crier.Get().Cried.SubscribeConfirmed(s, func(n int) { worldtest.Of(s).Note("confirmed %d", n) })
}
