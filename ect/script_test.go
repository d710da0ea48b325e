package ect_test

import (
	"errors"
	"testing"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/testkit/worldtest"
	"github.com/trellis/trellis/scenerefs"
	"github.com/trellis/trellis/validation"
)

// Script notes each of its hooks in the trace, and then runs what the test has put in on.
type Script struct{ Name string }

func (c Script) System() ScriptSystem { return ScriptSystem{on: map[string]func(){}} }

type ScriptSystem struct {
	ect.System[Script]
	Invalid bool
	Hit     actions.Action[ect.Entity]
	on      map[string]func()
}

func (s *ScriptSystem) hook(name string) {
	worldtest.Of(s).Note("%s %s", s.Component().Name, name)
	if f := s.on[name]; f != nil {
		f()
	}
}

func (s *ScriptSystem) OnInit()          { s.hook("init") }
func (s *ScriptSystem) OnStart()         { s.hook("start") }
func (s *ScriptSystem) OnUpdate(float64) { s.hook("update") }
func (s *ScriptSystem) OnStop()          { s.hook("stop") }
func (s *ScriptSystem) OnDispose()       { s.hook("dispose") }

func (s *ScriptSystem) Validate() error {
	if s.Invalid {
		return errors.New("it has no ammunition")
	}
	return nil
}

// Chase needs a Script beside it and one elsewhere.
type Chase struct {
	Speed float64 `min:"0"`
}

func (Chase) System() ChaseSystem { return ChaseSystem{} }

func (c Chase) Validate() error {
	if c.Speed == 13 {
		return errors.New("that speed is unlucky")
	}
	return nil
}

type ChaseSystem struct {
	ect.System[Chase]
	Body   validation.Sibling[*ScriptSystem]
	Target scenerefs.Ref[*ScriptSystem]
	Steps  int
}

func (s *ChaseSystem) OnStart() {
	worldtest.Of(s).Note("chase start %s", s.Target.Get().Component().Name)
}
func (s *ChaseSystem) OnStop() {
	worldtest.Of(s).Note("chase stop %s", s.Target.Get().Component().Name)
}

func (s *ChaseSystem) OnUpdate(float64) { s.Steps++ }

func newWorld(t *testing.T, more ...ect.Definition) *worldtest.World {
	t.Helper()
	return worldtest.New(t, append(more, ect.Define(Script{}), ect.Define(Chase{Speed: 60}))...)
}

// spawn makes a child with a Script of the same name.
func spawn(t *testing.T, parent ect.Entity, name string) *ScriptSystem {
	t.Helper()
	return worldtest.Add(t, parent.NewChild(name), Script{name})
}

// settled runs what is due and forgets the trace.
func settled(w *worldtest.World) {
	w.Engine.Settle()
	w.Trace()
}

func exampleWorld(definitions ...ect.Definition) (world *ect.World, tick func()) {
	catalog, err := worldtest.Catalog(definitions...)
	if err != nil {
		panic(err)
	}
	w := engine.NewWorld(engine.Options{Catalog: catalog})
	return (*ect.World)(w), func() { w.Step() }
}
