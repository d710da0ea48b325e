package builtin

import (
	"time"

	"github.com/trellis/trellis/ect"
)

// turnHooks are what a [StateMachine] and a [Sequence] call.
type turnHooks interface {
	Step
	Enterer
	Exiter
}

func logicDefinitions() []ect.Definition {
	return []ect.Definition{
		ect.Define(Timer{After: time.Second}),
		ect.Define(Lifetime{After: time.Second}),
		ect.Define(Spawner{Every: time.Second, Count: 1}),
		ect.Define(Tween{Duration: time.Second, Times: 1}),
		ect.Hook[turnHooks](ect.Define(StateMachine{})),
		ect.Hook[turnHooks](ect.Define(Sequence{})),
		ect.Define(Wait{Duration: time.Second}),
		ect.Define(Cue{}),
		ect.Define(Enable{On: true}),
		ect.Define(Together{}),
	}
}
