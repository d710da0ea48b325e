package ect_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/testkit/worldtest"
)

func TestATickGoesInTreeOrderAndShutdownInReverse(t *testing.T) {
	w := newWorld(t)
	a := spawn(t, w.Root(), "a")
	spawn(t, w.Root(), "b")
	spawn(t, a.Entity(), "child")
	worldtest.Add(t, a.Entity(), Script{"second"})
	worldtest.Nest(t, a.Entity(), a, Script{"nested"})
	w.Step(1)
	w.Engine.Close()
	var want []string
	names := []string{"a", "nested", "second", "child", "b"}
	for _, hook := range []string{"init", "start", "update", "stop", "dispose"} {
		if hook == "stop" {
			slices.Reverse(names)
		}
		for _, name := range names {
			want = append(want, name+" "+hook)
		}
	}
	w.Want(want...)
}

func TestASystemThatIsInvalidAtFirstGetsOnInitBeforeItsFirstUpdate(t *testing.T) {
	w := newWorld(t)
	gun := spawn(t, w.Root(), "gun")
	gun.Invalid = true
	w.Step(2)
	w.Want("gun init")
	worldtest.WantStatus(t, gun, ect.Waiting, "it has no ammunition")
	gun.Invalid = false
	w.Step(1)
	w.Want("gun start", "gun update")
	gun.Invalid = true
	w.Step(1)
	w.Want("gun stop")
}

func TestADisabledSystemGetsOnInitAlone(t *testing.T) {
	w := newWorld(t)
	s := spawn(t, w.Root(), "a")
	s.SetEnabled(false)
	w.Step(1)
	worldtest.WantStatus(t, s, ect.Disabled, "Script is disabled")
	s.Remove()
	w.Step(1)
	w.Want("a init", "a dispose")
}

func TestAChildDestroysItselfInOnStartAndItsSiblingStartsOnce(t *testing.T) {
	w := newWorld(t)
	first := spawn(t, w.Root(), "first")
	spawn(t, w.Root(), "second")
	first.on["start"] = first.Entity().Destroy
	w.Step(1)
	w.Want("first init", "second init", "first start", "second start", "first stop", "first dispose", "second update")
}

func TestOnStartSpawnsASibling(t *testing.T) {
	w := newWorld(t)
	a := spawn(t, w.Root(), "a")
	a.on["start"] = func() { spawn(t, w.Root(), "b") }
	w.Step(1)
	w.Want("a init", "a start", "b init", "b start", "a update", "b update")
}

func TestWhatIsSpawnedInATickIsFoundAtOnceAndUpdatedInTheNext(t *testing.T) {
	w := newWorld(t)
	a := spawn(t, w.Root(), "a")
	settled(w)
	a.on["update"] = func() {
		delete(a.on, "update")
		b := spawn(t, w.Root(), "b")
		if found, _ := w.Find("b"); found != b.Entity() || !slices.Equal(slices.Collect(ect.Starting[*ScriptSystem](w.World)), []*ScriptSystem{b}) {
			t.Error("b cannot be found")
		}
	}
	w.Step(2)
	w.Want("a update", "b init", "b start", "a update", "b update")
}

func TestAChildThatOnStopDisablesStaysOffWhenItsParentReturns(t *testing.T) {
	w := newWorld(t)
	parent := spawn(t, w.Root(), "parent")
	child := spawn(t, parent.Entity(), "child")
	parent.on["stop"] = func() { child.Entity().SetEnabled(false) }
	settled(w)
	parent.Entity().SetEnabled(false)
	w.Step(1)
	parent.Entity().SetEnabled(true)
	w.Step(1)
	w.Want("child stop", "parent stop", "parent start", "parent update")
	worldtest.WantStatus(t, child, ect.Disabled, `"/parent/child" is disabled`)
}

func TestAProjectileThatHitsTwiceIsDeadForTheSecondHandler(t *testing.T) {
	w := newWorld(t)
	left, right, shot := spawn(t, w.Root(), "left"), spawn(t, w.Root(), "right"), spawn(t, w.Root(), "shot")
	for _, target := range []*ScriptSystem{left, right} {
		target.on["start"] = func() {
			target.Hit.Subscribe(target, func(by ect.Entity) {
				w.Note("%s is hit by %s", target.Entity().Name(), by)
				by.Destroy()
			})
		}
	}
	shot.on["update"] = func() {
		left.Hit.Execute(shot.Entity())
		right.Hit.Execute(shot.Entity())
	}
	settled(w)
	w.Step(1)
	w.Want("left update", "right update", "shot update", "left is hit by /shot", "right is hit by (dead)", "shot stop", "shot dispose")
}

func TestAHandleStaysDeadAfterItsMemoryIsReused(t *testing.T) {
	w := newWorld(t)
	old := spawn(t, w.Root(), "old")
	handle, id := old.Entity(), old.Entity().ID()
	handle.Destroy()
	w.Step(2)
	fresh := spawn(t, w.Root(), "old")
	if fresh != old {
		t.Fatal("the memory was not reused, so this test proves nothing")
	}
	handle.SetEnabled(false)
	handle.Destroy()
	_, looked := ect.Lookup[*ScriptSystem](handle)
	_, byID := w.ByID(id)
	if handle.Alive() || looked || byID || handle.Name() != "" || handle.NewChild("x").Alive() || handle == fresh.Entity() {
		t.Error("the dead handle answers")
	}
	if !fresh.Entity().Active() || fresh.Entity().ID() == id {
		t.Error("the dead handle reached the new entity")
	}
}

func TestAReferenceWaitsForItsAliasAndResumesWithItsState(t *testing.T) {
	w := newWorld(t)
	bat := spawn(t, w.Root(), "bat")
	chase := worldtest.Add(t, bat.Entity(), Chase{})
	worldtest.Aim(chase, "target", "@player")
	hero := spawn(t, w.Root(), "hero")
	hero.Entity().SetAlias("player")
	w.Engine.Settle()
	w.Want("bat init", "hero init", "bat start", "hero start", "chase start hero")

	bat.on["update"] = func() {
		if w.Tick() == 2 {
			hero.Entity().Destroy()
		}
	}
	w.Step(3)
	w.Want("bat update", "hero update", "bat update", "hero stop", "chase stop hero", "hero dispose", "bat update")
	const reason = `Chase.target: "@player" was destroyed`
	worldtest.WantStatus(t, chase, ect.Waiting, reason)
	if want := []string{"/bat: Chase is waiting: " + reason}; !slices.Equal(w.Log, want) {
		t.Errorf("the log is %q, want %q", w.Log, want)
	}
	if got, want := worldtest.Panic(func() { chase.Target.Get() }), "trellis: /bat: Chase is waiting: "+reason; got != want {
		t.Errorf("Get panics with %q, want %q", got, want)
	}

	spawn(t, w.Root(), "heir").Entity().SetAlias("player")
	w.Step(1)
	w.Want("heir init", "heir start", "chase start heir", "bat update", "heir update")
	if chase.Steps != 2 {
		t.Errorf("it took %d steps, want one before the wait and one after", chase.Steps)
	}
}

func TestAPanicFailsOneSystemAndTheGameGoesOn(t *testing.T) {
	for hook, name := range map[string]string{"init": "OnInit", "start": "OnStart", "update": "OnUpdate"} {
		w := newWorld(t)
		bad := spawn(t, w.Root(), "bad")
		spawn(t, w.Root(), "good")
		bad.on[hook] = func() { panic("oh no") }
		w.Step(1)
		w.Trace()
		w.Step(1)
		w.Want("good update")
		worldtest.WantStatus(t, bad, ect.Failed, name+" panicked: oh no")
		failures := w.TakeFailures()
		if len(failures) != 1 || !strings.HasPrefix(failures[0], "/bad: Script failed: "+name+" panicked: oh no\n") ||
			!strings.Contains(failures[0], "lifecycle_test.go") {
			t.Errorf("the failures are %q", failures)
		}
	}
}

func TestCallGivesAPanicToTheCallee(t *testing.T) {
	w := newWorld(t)
	caller, callee := spawn(t, w.Root(), "caller"), spawn(t, w.Root(), "callee")
	caller.on["update"] = func() { w.Note("returned %v", ect.Call(callee, func() { panic("oh no") })) }
	settled(w)
	w.Step(1)
	w.Want("caller update", "returned false", "callee stop")
	if failures := w.TakeFailures(); len(failures) != 1 || !ect.IsRunning(caller) {
		t.Errorf("the failures are %q", failures)
	}
}

func TestAChainOfSpawnsFailsAtDepth256(t *testing.T) {
	w := newWorld(t)
	starts := 0
	var breed func()
	breed = func() { spawn(t, w.Root(), "rabbit").on["start"] = func() { starts++; breed() } }
	breed()
	w.Step(1)
	if failures := w.TakeFailures(); starts != 256 || len(failures) != 1 || !strings.Contains(failures[0], "256 deep") {
		t.Errorf("%d started, and the failures are %q", starts, failures)
	}
}

func TestASystemThatRestartsItselfStartsOnceAPass(t *testing.T) {
	w := newWorld(t)
	s := spawn(t, w.Root(), "a")
	s.on["start"] = func() {
		s.SetEnabled(false)
		s.SetEnabled(true)
	}
	w.Engine.Settle()
	w.Want("a init", "a start", "a stop")
}

func TestAPausedSubtreeRunsWithoutUpdates(t *testing.T) {
	w := newWorld(t)
	a := spawn(t, w.Root(), "a")
	child := spawn(t, a.Entity(), "child")
	settled(w)
	a.Entity().SetPaused(true)
	w.Step(1)
	w.Want()
	worldtest.WantStatus(t, child, ect.Running, "")
	a.Entity().SetPaused(false)
	w.Step(1)
	w.Want("a update", "child update")
}

func TestAfterPassFollowsTheStartsAndCannotHangTheGame(t *testing.T) {
	w := newWorld(t)
	a := spawn(t, w.Root(), "a")
	settled(w)
	ect.AfterPass(a, func() { w.Note("after") })
	spawn(t, w.Root(), "b")
	w.Engine.Settle()
	w.Want("b init", "b start", "after")
	var again func()
	again = func() { ect.AfterPass(a, again) }
	again()
	w.Engine.Settle()
	if failures := w.TakeFailures(); len(failures) != 1 || !strings.Contains(failures[0], "256 deep") {
		t.Errorf("the failures are %q", failures)
	}
	c := spawn(t, w.Root(), "c")
	var branch func()
	branch = func() { ect.AfterPass(c, branch); ect.AfterPass(c, branch) }
	branch()
	w.Engine.Settle()
	if failures := w.TakeFailures(); len(failures) != 1 || !strings.Contains(failures[0], "15 deep") {
		t.Errorf("the failures of a chain that branches are %q", failures)
	}
}

func TestFailStopsASystemAndNamesOnlyTheError(t *testing.T) {
	w := newWorld(t)
	a := spawn(t, w.Root(), "a")
	settled(w)
	ect.Fail(a, nil)
	a.on["update"] = func() {
		ect.Fail(a, errors.New("the map has no exit"))
		ect.Fail(a, errors.New("nor an entrance"))
	}
	w.Step(2)
	w.Want("a update", "a stop")
	worldtest.WantStatus(t, a, ect.Failed, "the map has no exit")
	if stack := w.Engine.Failures()[0].Stack; stack != "" {
		t.Errorf("it has the stack %s", stack)
	}
	if failures := w.TakeFailures(); !slices.Equal(failures, []string{"/a: Script failed: the map has no exit"}) {
		t.Errorf("the failures are %q", failures)
	}
}

// Shy breaks the rule that Validate changes nothing.
type Shy struct{}

func (Shy) System() ShySystem { return ShySystem{} }

type ShySystem struct{ ect.System[Shy] }

func (s *ShySystem) Validate() error {
	s.Entity().SetEnabled(false)
	return nil
}

func TestASystemWhoseValidateDisablesItsEntityDoesNotStart(t *testing.T) {
	w := newWorld(t, ect.Define(Shy{}))
	shy := worldtest.Add(t, w.Root().NewChild("a"), Shy{})
	w.Step(1)
	worldtest.WantStatus(t, shy, ect.Disabled, `"/a" is disabled`)
}

func TestInactiveChildrenKeepTheirOwnFlags(t *testing.T) {
	w := newWorld(t)
	window := spawn(t, w.Root(), "window")
	view := spawn(t, window.Entity(), "view")
	settled(w)
	window.Entity().SetChildrenActive(false)
	w.Step(1)
	if !view.Entity().Enabled() {
		t.Error("the child's own flag changed")
	}
	worldtest.WantStatus(t, view, ect.Disabled, `"/window" hides its children`)
	window.Entity().SetChildrenActive(true)
	w.Step(1)
	w.Want("view stop", "window update", "view start", "window update", "view update")
}
