package builtin_test

import (
	"strings"
	"testing"

	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
)

const machineOfThree = `
[entity.StateMachine]
"Probe#idle" = {}
"Probe#chase" = {}
"Probe#knocked_out".ticks = 3
`

func TestStateMachineRunsOneStateAtATime(t *testing.T) {
	t.Parallel()
	g, trace := logicGame(t, machineOfThree+`state = "chase"`+"\n[[connect]]\nfrom = 'It:StateMachine.Changed'\nto = 'Log:Probe.Note'")
	machine := apptest.System[*builtin.StateMachineSystem](g, "It")
	g.Step(2)
	for _, name := range []string{"Probe#chase", "KnockedOut"} {
		if err := machine.Switch(name); err != nil {
			t.Fatal(err)
		}
		g.Step(5)
	}
	machine.State = "idle"
	g.Step(2)
	trace.want(t, "1 +chase, 7 -chase, 7 knocked_out, 8 +knocked_out, 13 -knocked_out, 13 idle, 13 +idle")
	want := []int{1, 7, 5}
	for state := range machine.Nested() {
		if probe, ok := state.(*logicProbeSystem); !ok || probe.Updates != want[0] {
			t.Errorf("%s had %d updates, want %d", ect.NameOf(state), probe.Updates, want[0])
		}
		want = want[1:]
	}
}

func TestStateMachineIsSwitchedFromAFile(t *testing.T) {
	t.Parallel()
	g, trace := logicGame(t, `Timer = { after = "100ms", repeat = true }`+machineOfThree+`
		next = { knocked-out = "chase" }
		[[connect]]
		from = "It:Timer.Fired"
		to = "It:StateMachine.Switch"
		arg = "knocked_out"`)
	g.Step(12)
	trace.want(t, "1 +idle, 6 -idle, 6 +knocked_out, 9 -knocked_out, 9 +chase, 12 -chase, 12 +knocked_out")
}

func TestStateMachineFollowsStatesThatComeAndGo(t *testing.T) {
	t.Parallel()
	g, trace := logicGame(t, machineOfThree+`state = "chase"`)
	machine := apptest.System[*builtin.StateMachineSystem](g, "It")
	removeFirst := func() {
		for state := range machine.Nested() {
			state.Remove()
			break
		}
		g.Step(2)
	}
	g.Step(1)
	removeFirst()
	removeFirst()
	if err := ect.AddNested[logicProbe](machine, nil); err != nil {
		t.Fatal(err)
	}
	g.Step(2)
	trace.want(t, "1 +chase, 4 +knocked_out")
}

func TestStateMachineNamesAnUnknownState(t *testing.T) {
	t.Parallel()
	const want = `there is no state "flee"; the states are ["idle" "chase" "knocked_out"]`
	g, _ := logicGame(t, machineOfThree+`state = "flee"`)
	machine := apptest.System[*builtin.StateMachineSystem](g, "It")
	g.Step(1)
	if !strings.Contains(g.Log(), "/It: StateMachine: "+want) {
		t.Errorf("the log is %q", g.Log())
	}
	if err := machine.Switch("flee"); err == nil || err.Error() != want || machine.State != "idle" {
		t.Errorf("got the error %v in the state %q", err, machine.State)
	}
}

func TestStateMachineRefusesANextThatIsNeverFollowed(t *testing.T) {
	t.Parallel()
	g, _ := logicGame(t, `StateMachine = { Timer = {}, Wait = {}, next = { Timer = "Wait", Wait = "Timer" } }`)
	const want = `next: the state "Timer" is not a step, so it is never done; nest it in a Wait, or connect an action to Switch`
	if err := apptest.System[*builtin.StateMachineSystem](g, "It").OnCheck(); err == nil || err.Error() != want {
		t.Errorf("got the error %v", err)
	}
}
