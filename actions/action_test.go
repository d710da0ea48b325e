package actions_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/testkit/worldtest"
)

type Bell struct{}

func (Bell) System() BellSystem { return BellSystem{Volume: actions.NewValue(5)} }

type BellSystem struct {
	ect.System[Bell]
	Rang   actions.Action[int]
	Lit    actions.Action[bool]
	Volume actions.Value[int]
	heard  int
}

func (s *BellSystem) Hear(n int) { s.heard += n }
func (s *BellSystem) Nod()       { s.heard += 100 }
func (s *BellSystem) Echo(n int) { s.Rang.Execute(n) }
func (s *BellSystem) Say(string) {}

func bells(t *testing.T) (w *worldtest.World, a, b *BellSystem) {
	t.Helper()
	w = worldtest.New(t, ect.Define(Bell{}))
	a, b = worldtest.Add(t, w.Root().NewChild("a"), Bell{}), worldtest.Add(t, w.Root().NewChild("b"), Bell{})
	w.Step(1)
	return w, a, b
}

func connect(t *testing.T, from, to *BellSystem, method string) actions.Subscription {
	t.Helper()
	s, err := from.Rang.Connect(to, method)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestHandlersMayChangeDuringAnExecution(t *testing.T) {
	w, a, b := bells(t)
	var first, third actions.Subscription
	first = a.Rang.Subscribe(b, func(n int) {
		w.Note("first %d", n)
		first.Cancel()
		third.Cancel()
		a.Rang.Subscribe(b, func(n int) { w.Note("added %d", n) })
	})
	a.Rang.Subscribe(b, func(n int) { w.Note("second %d", n) })
	third = a.Rang.Subscribe(nil, func(n int) { w.Note("third %d", n) })
	a.Rang.Execute(1)
	a.Rang.Execute(2)
	w.Want("first 1", "second 1", "second 2", "added 2")
}

func TestASubscriptionEndsWithAStopAndAConnectionSleepsThroughIt(t *testing.T) {
	w, a, b := bells(t)
	a.Rang.Subscribe(b, func(n int) { w.Note("heard %d", n) })
	connection := connect(t, a, b, "Hear")
	connect(t, a, b, "Hear")
	a.Rang.Execute(1)
	b.SetEnabled(false)
	a.Rang.Execute(2)
	b.SetEnabled(true)
	w.Step(1)
	a.Rang.Execute(4)
	connection.Cancel()
	a.Rang.Execute(8)
	w.Want("heard 1")
	if b.heard != 1+4 {
		t.Errorf("the connection carried %d, want 5", b.heard)
	}
}

func TestAConnectionToSetEnabledWakesItsReceiver(t *testing.T) {
	w, a, b := bells(t)
	if _, err := a.Lit.Connect(b, "SetEnabled"); err != nil {
		t.Fatal(err)
	}
	for _, on := range []bool{false, true} {
		a.Lit.Execute(on)
		w.Step(1)
		if ect.IsRunning(b) != on {
			t.Errorf("after SetEnabled(%v) it is the other way", on)
		}
	}
}

func TestConnectSaysWhatDoesNotFit(t *testing.T) {
	_, a, b := bells(t)
	for method, want := range map[string]string{
		"Heer": `cannot connect /a:Bell.Rang: Bell has no method "Heer"; did you mean "Hear"?`,
		"Say":  "cannot connect /a:Bell.Rang: Bell.Say takes string, but Bell.Rang carries int; give a constant as arg, or connect to another method",
	} {
		if _, err := a.Rang.Connect(b, method); fmt.Sprint(err) != want {
			t.Errorf("got  %v\nwant %s", err, want)
		}
	}
}

func TestAPanickingHandlerFailsItsOwnerAlone(t *testing.T) {
	w, a, b := bells(t)
	a.Rang.Subscribe(b, func(int) { panic("oh no") })
	a.Rang.Subscribe(a, func(int) { w.Note("next") })
	a.Rang.Execute(1)
	w.Want("next")
	worldtest.WantStatus(t, b, ect.Failed, "a handler panicked: oh no")
	if failures := w.TakeFailures(); len(failures) != 1 {
		t.Errorf("the failures are %q", failures)
	}
}

func TestEndlessRecursionShowsItsChain(t *testing.T) {
	w, a, b := bells(t)
	connect(t, a, b, "Echo")
	connect(t, b, a, "Echo")
	a.Rang.Execute(1)
	const want = "endless recursion of actions: /a:Bell.Rang -> /b:Bell.Rang -> /a:Bell.Rang; break the loop"
	if failures := w.TakeFailures(); len(failures) != 1 || !strings.Contains(failures[0], want) {
		t.Errorf("the failures are %.300q", failures)
	}
}

func TestAValueTellsOnlyOfChanges(t *testing.T) {
	w, a, b := bells(t)
	view := a.Volume.View()
	view.Subscribe(b, func(n int) { w.Note("%d, and Get gives %d", n, view.Get()) })
	for _, n := range []int{5, 0, 0, 7} {
		a.Volume.Set(n)
	}
	w.Want("0, and Get gives 0", "7, and Get gives 7")
}

func TestExecuteAllocatesNothing(t *testing.T) {
	_, a, b := bells(t)
	connect(t, a, b, "Hear")
	connect(t, a, b, "Nod")
	a.Rang.Subscribe(b, b.Hear)
	if allocations := testing.AllocsPerRun(9, func() { a.Rang.Execute(1000) }); allocations != 0 || b.heard != 10*2100 {
		t.Errorf("it makes %v allocations, and %d was heard", allocations, b.heard)
	}
}
