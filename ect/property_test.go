package ect_test

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"weak"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/testkit/worldtest"
)

// trial makes the same random changes to a world and to the model, between ticks and from every hook and handler.
type trial struct {
	t       *testing.T
	world   *worldtest.World
	random  *rand.Rand
	root    *modelEntity
	born    []*modelSystem
	ballast []weak.Pointer[[64]byte]
	alarm   actions.Action[int]

	budget, aliases int
	inTick          bool
	updated, heard  []*modelSystem
}

func TestRandomChangesAgreeWithANaiveModel(t *testing.T) {
	catalog, err := worldtest.Catalog(probeDefinitions()...)
	if err != nil {
		t.Fatal(err)
	}
	var started [speciesCount]int
	for seed := range uint64(40) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			w := worldtest.With(t, catalog)
			tr := &trial{t: t, world: w, random: rand.New(rand.NewPCG(seed, 0)), root: &modelEntity{real: w.Root()}}
			for round := 0; round < 30 && !t.Failed(); round++ {
				tr.budget = 24
				for range 8 {
					tr.change()
				}
				tr.step()
				tr.budget = 0
				tr.step()
				tr.step()
				tr.compare()
			}
			tr.finish()
			for _, s := range tr.born {
				started[s.species] += s.starts
			}
		})
	}
	if i := slices.Index(started[:], 0); i >= 0 {
		t.Errorf("species %d never ran, so the trials prove nothing about it", i)
	}
}

func (tr *trial) step() {
	tr.updated = nil
	tr.world.Engine.Settle()
	tr.inTick = true
	tr.world.Step(1)
	tr.inTick = false
}

func (tr *trial) expect(ok bool, s *modelSystem, what string) {
	if !ok {
		tr.t.Helper()
		tr.t.Errorf("tick %d: species %d on %q: %s", tr.world.Tick(), s.species, s.entity.name, what)
	}
}

func (tr *trial) onInit(s *modelSystem) {
	s.inits++
	tr.expect(s.inits == 1 && s.bound && !s.dead, s, "OnInit came twice, or while it was not bound")
	tr.expect(s.real.target() == s.target(), s, "OnInit saw the wrong target")
	tr.maybeChange()
}

func (tr *trial) onStart(s *modelSystem) {
	s.starts++
	s.startedWith = s.target()
	tr.alarm.Subscribe(s.real, func(int) {
		tr.heard = append(tr.heard, s)
		tr.running(s, "a handler")
	})
	tr.running(s, "OnStart")
}

func (tr *trial) onUpdate(s *modelSystem) {
	tr.expect(s.updatedAt < tr.world.Tick() && s.bornAt < tr.world.Tick(), s, "it was updated twice in a tick, or in the tick of its birth")
	s.updatedAt = tr.world.Tick()
	tr.updated = append(tr.updated, s)
	tr.running(s, "OnUpdate")
}

func (tr *trial) running(s *modelSystem, hook string) {
	tr.expect(s.mayRun(), s, hook+" was called though it may not run")
	tr.expect(s.inits == 1 && s.starts == s.stops+1, s, hook+" was called outside a start and its stop")
	tr.expect(s.real.target() == s.target() && s.target() == s.startedWith, s, hook+" saw the wrong target")
	tr.maybeChange()
}

func (tr *trial) onStop(s *modelSystem) {
	s.stops++
	tr.expect(s.starts == s.stops && s.disposals == 0, s, "OnStop had no OnStart")
	tr.expect(s.real.target() == s.startedWith, s, "OnStop did not see the target that it started with")
	tr.maybeChange()
	tr.expect(s.real.target() == s.startedWith, s, "a change in OnStop took away the target that it started with")
}

func (tr *trial) onDispose(s *modelSystem) {
	s.disposals++
	tr.expect(s.dead && s.disposals == s.inits && s.starts == s.stops, s, "OnDispose came out of turn")
	tr.maybeChange()
}

func (tr *trial) compare() {
	var running []*modelSystem
	for _, s := range tr.root.allSystems() {
		status, reason := ect.StatusOf(s.real)
		tr.expect(status == ect.Running == s.mayRun() && reason == "" == s.mayRun(), s, fmt.Sprintf("it is %s (%s)", status, reason))
		tr.expect(!s.bound || s.inits == 1, s, "it is bound and has had no OnInit")
		if s.mayRun() {
			running = append(running, s)
		}
	}
	var all []*modelSystem
	for s := range ect.All[probed](tr.world.World) {
		all = append(all, s.self().model)
	}
	tr.heard = nil
	tr.alarm.Execute(0)
	if !slices.Equal(tr.updated, running) || !slices.Equal(all, running) || len(tr.heard) != len(running) {
		tr.t.Errorf("%d run in the model; %d were updated, All gave %d and %d heard the action, or their order is wrong",
			len(running), len(tr.updated), len(all), len(tr.heard))
	}
	for _, e := range tr.root.subtree() {
		if found, _ := tr.world.Find(e.real.Path()); found != e.real || e.real.Active() != e.active() {
			tr.t.Errorf("%s is not found at its path, or is wrongly active", e.real)
		}
	}
}

func (tr *trial) finish() {
	for len(tr.root.children) > 0 {
		tr.destroy(tr.root.children[0])
	}
	tr.step()
	for _, s := range tr.born {
		tr.expect(s.starts == s.stops && s.inits == s.disposals, s, "it was left started or undisposed")
	}
	tr.step()
	runtime.GC()
	for _, ballast := range tr.ballast {
		if ballast.Value() != nil {
			tr.t.Fatal("the world still holds a dead system's fields")
		}
	}
	runtime.KeepAlive(tr.world)
}

func pick[T any](random *rand.Rand, from []T) T { return from[random.IntN(len(from))] }

func (tr *trial) maybeChange() {
	if tr.random.IntN(8) == 0 {
		tr.change()
	}
}

func (tr *trial) change() {
	tr.budget--
	if tr.budget < 0 {
		return
	}
	entities, systems := tr.root.subtree(), tr.root.allSystems()
	switch n := tr.random.IntN(20); {
	case n == 0:
		tr.instantiate(pick(tr.random, entities))
	case n < 3 || len(entities) < 4:
		tr.spawn(pick(tr.random, entities))
	case n < 9:
		tr.changeEntity(pick(tr.random, entities[1:]), pick(tr.random, entities))
	case n < 12 || len(systems) == 0:
		tr.add(pick(tr.random, entities[1:]))
	case n < 19:
		tr.changeSystem(pick(tr.random, systems), pick(tr.random, entities))
	default:
		tr.alarm.Execute(0)
	}
	tr.root.validateAll()
}

func (tr *trial) spawn(parent *modelEntity) {
	e := &modelEntity{real: parent.real.NewChild(pick(tr.random, []string{"a", "b"})), parent: parent}
	e.name, parent.children = e.real.Name(), append(parent.children, e)
	tr.root.validateAll()
	for range tr.random.IntN(6) {
		tr.add(e)
	}
}

// instantiate spawns as a prefab does: an entity and its child, each with all its components at once.
func (tr *trial) instantiate(parent *modelEntity) {
	var plan engine.Plan
	for i := range 2 {
		pe := engine.PlanEntity{Parent: i - 1, Name: pick(tr.random, []string{"a", "b"})}
		for range tr.random.IntN(4) {
			kind := tr.world.Engine.Catalog().Kinds()[tr.someSpecies()]
			pe.Parts = append(pe.Parts, engine.Part{Kind: kind, Parent: -1, Data: kind.NewData()})
		}
		plan.Entities = append(plan.Entities, pe)
	}
	top, err := engine.Entity(parent.real).Instantiate(&plan, engine.Instance{})
	if err != nil {
		tr.t.Fatal(err)
	}
	for made := range top.Subtree() {
		e := &modelEntity{real: ect.Entity(made), parent: parent, name: made.Name()}
		for built := range made.Systems() {
			s := &modelSystem{entity: e, species: species(slices.Index(tr.world.Engine.Catalog().Kinds(), built.Kind()))}
			e.systems = append(e.systems, s)
			tr.adopt(s, built.Self().(probed))
		}
		parent.children, parent = append(parent.children, e), e
	}
}

func (tr *trial) someSpecies() species {
	return pick(tr.random, []species{plain, needy, species(tr.random.IntN(int(speciesCount)))})
}

func (tr *trial) adopt(s *modelSystem, system probed) {
	s.real = system
	*system.self() = probe{tr, s, new([64]byte)}
	tr.born, tr.ballast = append(tr.born, s), append(tr.ballast, weak.Make(system.self().ballast))
	if tr.inTick {
		s.bornAt = tr.world.Tick()
	}
}

func (tr *trial) add(e *modelEntity) {
	s := &modelSystem{entity: e, species: tr.someSpecies()}
	level := &e.systems
	if others := flatten(e.systems); len(others) > 0 && tr.random.IntN(3) == 0 {
		s.enclosing = pick(tr.random, others)
		level = &s.enclosing.nested
	}
	if err := s.species.add(e.real, s.enclosing); err != nil {
		tr.t.Fatal(err)
	}
	*level = append(*level, s)
	tr.adopt(s, slices.Collect(e.real.Systems())[slices.Index(flatten(e.systems), s)].(probed))
	if s.species.refers() {
		tr.retarget(s, pick(tr.random, tr.root.subtree()))
	}
	tr.root.validateAll()
}

func without[T comparable](list []T, gone T) []T {
	return slices.DeleteFunc(slices.Clone(list), func(each T) bool { return each == gone })
}

func (tr *trial) destroy(e *modelEntity) {
	e.real.Destroy()
	e.parent.children = without(e.parent.children, e)
	for _, each := range e.subtree() {
		each.dead = true
	}
	for _, s := range e.allSystems() {
		s.dead = true
	}
}

func (tr *trial) changeEntity(e, other *modelEntity) {
	switch tr.random.IntN(7) {
	case 0:
		tr.destroy(e)
	case 1:
		e.off = !e.off && tr.random.IntN(2) == 0
		e.real.SetEnabled(!e.off)
	case 2:
		e.real.SetName(pick(tr.random, []string{"a", "b"}))
		e.name = e.real.Name()
	case 3:
		tr.aliases++
		e.alias, e.aliasTakenOrder = "hero", tr.aliases
		e.real.SetAlias(e.alias)
	case 4:
		index := tr.random.IntN(len(e.parent.children))
		e.real.SetIndex(index)
		e.parent.children = slices.Insert(without(e.parent.children, e), index, e)
	default:
		err := e.real.SetParent(other.real)
		if refused := slices.Contains(e.subtree(), other); refused != (err != nil) {
			tr.t.Errorf("moving %s under %s: %v", e.real, other.real, err)
		} else if !refused && other != e.parent {
			e.parent.children = without(e.parent.children, e)
			e.parent, other.children, e.name = other, append(other.children, e), e.real.Name()
		}
	}
}

func (tr *trial) changeSystem(s *modelSystem, other *modelEntity) {
	switch n := tr.random.IntN(4); {
	case s.species.refers() && n > 0:
		tr.retarget(s, other)
	case n == 0:
		s.real.Remove()
		s.entity.systems = without(s.entity.systems, s)
		if s.enclosing != nil {
			s.enclosing.nested = without(s.enclosing.nested, s)
		}
		for _, each := range flatten([]*modelSystem{s}) {
			each.dead = true
		}
	default:
		s.off = !s.off && tr.random.IntN(2) == 0
		s.real.SetEnabled(!s.off)
	}
}

func (tr *trial) retarget(s *modelSystem, e *modelEntity) {
	s.address, s.points = pick(tr.random, []string{"", "", "@hero", "/a", "/b/a", "../b", "a"}), nil
	if s.address != "" {
		worldtest.Aim(s.real, "target", s.address)
		return
	}
	s.points = e
	s.real.(interface{ set(ect.Entity) }).set(e.real)
}
