package validation_test

import (
	"io"
	"slices"
	"testing"

	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/testkit/worldtest"
	"github.com/trellis/trellis/validation"
)

type Engine struct{}

func (Engine) System() EngineSystem { return EngineSystem{} }

type EngineSystem struct{ ect.System[Engine] }

func (s *EngineSystem) Rev() {}

type Revver interface {
	ect.AnySystem
	Rev()
}

// Needs is a component with the one validation V.
type Needs[V any] struct{}

func (Needs[V]) System() NeedsSystem[V] { return NeedsSystem[V]{} }

type NeedsSystem[V any] struct {
	ect.System[Needs[V]]
	needed V
}

func waitsFor[V any](t *testing.T, reason string) {
	t.Helper()
	w := worldtest.New(t, ect.Define(Engine{}), ect.Define(Needs[V]{}).Named("Car"))
	s := worldtest.Add(t, w.Root().NewChild("car"), Needs[V]{})
	w.Step(3)
	worldtest.WantStatus(t, s, ect.Waiting, reason)
	if want := []string{"/car: Car is waiting: " + reason}; !slices.Equal(w.Log, want) {
		t.Errorf("the log is %q, want %q", w.Log, want)
	}
}

func TestAnUnmetValidationExplainsItselfOnce(t *testing.T) {
	waitsFor[validation.Sibling[*EngineSystem]](t, "it needs an Engine on the same entity")
	waitsFor[validation.Sibling[Revver]](t, "it needs a Revver on the same entity")
	waitsFor[validation.Parent[*EngineSystem]](t, "it needs to be nested in an Engine")
	waitsFor[validation.Child[*EngineSystem]](t, "it needs an Engine nested in it")
	waitsFor[validation.Ancestor[*EngineSystem]](t, "it needs an Engine on an entity above")
	waitsFor[validation.Service[io.Reader]](t, "it needs the service io.Reader; add one to Config.Services")
}

func TestADisabledTargetCountsAndAnInterfaceFindsIt(t *testing.T) {
	type car = Needs[validation.Sibling[Revver]]
	w := worldtest.New(t, ect.Define(Engine{}), ect.Define(car{}).Named("Car"))
	s := worldtest.Add(t, w.Root().NewChild("car"), car{})
	engine := worldtest.Add(t, s.Entity(), Engine{})
	engine.SetEnabled(false)
	w.Step(1)
	if !ect.IsRunning(s) || s.needed.Get() != Revver(engine) {
		t.Error("the car does not run on its engine")
	}
}

func TestAServiceIsFoundByItsType(t *testing.T) {
	type car = Needs[validation.Service[*worldtest.World]]
	w := worldtest.New(t, ect.Define(car{}).Named("Car"))
	if s := worldtest.Add(t, w.Root().NewChild("car"), car{}); s.needed.Get() != w {
		t.Error("it got another service")
	}
}

func TestAServiceMayBeAZeroValue(t *testing.T) {
	type car = Needs[validation.Service[int]]
	w := worldtest.New(t, ect.Define(car{}).Named("Car"))
	(*engine.World)(w.World).AddService(0)
	s := worldtest.Add(t, w.Root().NewChild("car"), car{})
	w.Step(1)
	if !ect.IsRunning(s) || s.needed.Get() != 0 {
		t.Error("the car does not run on its service")
	}
}

func TestGetOutsideAWorldSaysSo(t *testing.T) {
	defer func() {
		if got, want := recover(), "trellis: Get was called on a system that is in no world; use it from OnInit on"; got != want {
			t.Errorf("it panics with %v, want %s", got, want)
		}
	}()
	new(validation.Sibling[*EngineSystem]).Get()
}
