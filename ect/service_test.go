package ect_test

import (
	"fmt"
	"testing"

	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/testkit/exampletest"
)

type Asker struct{}

func (Asker) System() AskerSystem { return AskerSystem{} }

type AskerSystem struct {
	ect.System[Asker]
	Caller ect.Caller
	then   func()
}

func (s *AskerSystem) OnUpdate(float64) {
	s.Caller = s.World().Caller()
	if s.then != nil {
		s.then()
	}
}

func TestWhatAServiceCanAskOfTheWorld(t *testing.T) {
	g := apptest.Start(t, exampletest.Config("[[entity]]\npath = 'Shared'\nAsker = {}\n[[entity]]\npath = 'Local'\nlocal = true\nAsker = {}", ect.Define(Asker{})))
	w, shared := g.World(), apptest.System[*AskerSystem](g, "Shared")
	var mark ect.StartMark
	var seen []string
	shared.then = func() {
		for _, name := range []string{"A", "B", ""} {
			if name != "" {
				_ = ect.Add[Asker](w.Root().NewChild(name), nil)
			}
			for s := range ect.StartingSince[*AskerSystem](w, &mark) {
				seen = append(seen, s.Entity().Name())
			}
		}
	}
	g.Step(1)
	if fmt.Sprint(seen) != "[A B]" {
		t.Errorf("the starting systems were %v", seen)
	}
	if local := apptest.System[*AskerSystem](g, "Local"); shared.Caller != ect.CallerShared || local.Caller != ect.CallerLocal || w.Caller() != ect.CallerNone {
		t.Errorf("the callers are %v, %v and %v", shared.Caller, local.Caller, w.Caller())
	}
	before := w.Moves()
	g.Entity("B").SetIndex(0)
	if err := g.Entity("A").SetParent(g.Entity("B")); err != nil || w.Moves() != before+2 {
		t.Errorf("two moves count as %d: %v", w.Moves()-before, err)
	}
}
