package ect_test

import (
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/scenerefs"
	"github.com/trellis/trellis/validation"
)

// This file has one component for each species of the model. Their hooks report to the trial.

type probed interface {
	ect.AnySystem
	self() *probe
	target() *modelSystem
}

type probe struct {
	trial   *trial
	model   *modelSystem
	ballast *[64]byte // collected only when the world has let go of the system
}

func (p *probe) self() *probe     { return p }
func (p *probe) OnInit()          { p.trial.onInit(p.model) }
func (p *probe) OnStart()         { p.trial.onStart(p.model) }
func (p *probe) OnUpdate(float64) { p.trial.onUpdate(p.model) }
func (p *probe) OnStop()          { p.trial.onStop(p.model) }
func (p *probe) OnDispose()       { p.trial.onDispose(p.model) }

func (p *probe) OnLateUpdate(float64) { p.trial.running(p.model, "OnLateUpdate") }

func modelOf[T probed](s T, ok bool) *modelSystem {
	if !ok {
		return nil
	}
	return s.self().model
}

type (
	Plain    struct{}
	Needy    struct{}
	Hopeful  struct{}
	RingA    struct{}
	RingB    struct{}
	Lower    struct{}
	Inner    struct{}
	Outer    struct{}
	Follower struct{}
	Chained  struct{}
	Watcher  struct{}

	PlainSystem struct {
		ect.System[Plain]
		probe
	}
	NeedySystem struct {
		ect.System[Needy]
		probe
		Target validation.Sibling[*PlainSystem]
	}
	HopefulSystem struct {
		ect.System[Hopeful]
		probe
		Target validation.Optional[*NeedySystem]
	}
	RingASystem struct {
		ect.System[RingA]
		probe
		Target validation.Sibling[*RingBSystem]
	}
	RingBSystem struct {
		ect.System[RingB]
		probe
		Target validation.Sibling[*RingASystem]
	}
	LowerSystem struct {
		ect.System[Lower]
		probe
		Target validation.Ancestor[*NeedySystem]
	}
	InnerSystem struct {
		ect.System[Inner]
		probe
		Target validation.Parent[*PlainSystem]
	}
	OuterSystem struct {
		ect.System[Outer]
		probe
		Target validation.Child[*NeedySystem]
	}
	FollowerSystem struct {
		ect.System[Follower]
		probe
		Target scenerefs.Ref[*NeedySystem]
	}
	ChainedSystem struct {
		ect.System[Chained]
		probe
		Target scenerefs.Ref[*ChainedSystem]
	}
	WatcherSystem struct {
		ect.System[Watcher]
		probe
		Target scenerefs.Optional[*FollowerSystem]
	}
)

func (Plain) System() PlainSystem       { return PlainSystem{} }
func (Needy) System() NeedySystem       { return NeedySystem{} }
func (Hopeful) System() HopefulSystem   { return HopefulSystem{} }
func (RingA) System() RingASystem       { return RingASystem{} }
func (RingB) System() RingBSystem       { return RingBSystem{} }
func (Lower) System() LowerSystem       { return LowerSystem{} }
func (Inner) System() InnerSystem       { return InnerSystem{} }
func (Outer) System() OuterSystem       { return OuterSystem{} }
func (Follower) System() FollowerSystem { return FollowerSystem{} }
func (Chained) System() ChainedSystem   { return ChainedSystem{} }
func (Watcher) System() WatcherSystem   { return WatcherSystem{} }

func (s *PlainSystem) target() *modelSystem    { return nil }
func (s *NeedySystem) target() *modelSystem    { return s.Target.Get().model }
func (s *HopefulSystem) target() *modelSystem  { return modelOf(s.Target.Get()) }
func (s *RingASystem) target() *modelSystem    { return s.Target.Get().model }
func (s *RingBSystem) target() *modelSystem    { return s.Target.Get().model }
func (s *LowerSystem) target() *modelSystem    { return s.Target.Get().model }
func (s *InnerSystem) target() *modelSystem    { return s.Target.Get().model }
func (s *OuterSystem) target() *modelSystem    { return s.Target.Get().model }
func (s *FollowerSystem) target() *modelSystem { return s.Target.Get().model }
func (s *ChainedSystem) target() *modelSystem  { return s.Target.Get().model }
func (s *WatcherSystem) target() *modelSystem  { return modelOf(s.Target.Get()) }

func (s *FollowerSystem) set(e ect.Entity) { s.Target.Set(e) }
func (s *ChainedSystem) set(e ect.Entity)  { s.Target.Set(e) }
func (s *WatcherSystem) set(e ect.Entity)  { s.Target.Set(e) }

func probeDefinitions() []ect.Definition {
	return []ect.Definition{
		ect.Define(Plain{}), ect.Define(Needy{}), ect.Define(Hopeful{}), ect.Define(RingA{}), ect.Define(RingB{}), ect.Define(Lower{}),
		ect.Define(Inner{}), ect.Define(Outer{}), ect.Define(Follower{}), ect.Define(Chained{}), ect.Define(Watcher{}),
	}
}

func addProbe[C any](e ect.Entity, enclosing *modelSystem) error {
	if enclosing != nil {
		return ect.AddNested[C](enclosing.real, nil)
	}
	return ect.Add[C](e, nil)
}

func (s species) add(e ect.Entity, enclosing *modelSystem) error {
	return [...]func(ect.Entity, *modelSystem) error{
		addProbe[Plain], addProbe[Needy], addProbe[Hopeful], addProbe[RingA], addProbe[RingB], addProbe[Lower],
		addProbe[Inner], addProbe[Outer], addProbe[Follower], addProbe[Chained], addProbe[Watcher],
	}[s](e, enclosing)
}
