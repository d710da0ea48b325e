package builtin_test

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
)

// stackModel is the layer stack as two plain lists, changed in step with the real one.
type stackModel struct {
	g                *stageGame
	random           *rand.Rand
	pool             []ect.Entity
	layers, overlays []ect.Entity
	paused, attached map[ect.Entity]bool
	budget           int // changes that hooks may still make
}

func (m *stackModel) order() []ect.Entity { return slices.Concat(m.layers, m.overlays) }

func (m *stackModel) drop(e ect.Entity) {
	is := func(other ect.Entity) bool { return other == e }
	m.layers, m.overlays = slices.DeleteFunc(m.layers, is), slices.DeleteFunc(m.overlays, is)
}

func (m *stackModel) pick() ect.Entity {
	i := m.random.IntN(len(m.pool))
	if !m.pool[i].Alive() {
		m.pool[i] = m.g.World().Root().NewChild("L")
		m.pool[i].SetEnabled(false)
		_ = ect.Add[Witness](m.pool[i], nil) // It fails at shutdown, when nothing more can be made.
	}
	return m.pool[i]
}

func (m *stackModel) change() {
	stage, e := m.g.stage, m.pick()
	switch n := m.random.IntN(40); {
	case n < 18:
		push, onto := stage.PushLayer, &m.layers
		if n < 7 {
			push, onto = stage.PushOverlay, &m.overlays
		}
		m.g.must(push(e))
		m.drop(e)
		*onto = append(*onto, e)
	case n < 33:
		pop, from := stage.PopLayer, m.layers
		if n < 24 {
			pop, from = stage.PopOverlay, m.overlays
		}
		want := slices.Contains(from, e)
		if pop(e) != want {
			m.g.t.Errorf("popping %v did not return %v", e, want)
		}
		if want {
			m.drop(e)
		}
	case n < 37:
		if layer, ok := ect.Lookup[*builtin.LayerSystem](e); ok {
			m.paused[e] = !m.paused[e]
			layer.SetPaused(m.paused[e])
		}
	case n < 39:
		e.Destroy()
		m.drop(e)
	default:
		stage.DeleteAllLayers()
		m.layers, m.overlays = nil, nil
	}
}

func (m *stackModel) onHook(s *WitnessSystem, hook string) {
	e, t := s.Entity(), m.g.t
	if m.attached[e] == (hook == "attach") {
		t.Errorf("%v got %s while attached was %v", e, hook, m.attached[e])
	}
	m.attached[e] = hook != "detach"
	if hook != "detach" && !slices.Contains(m.order(), e) {
		t.Errorf("%v got %s off the stack", e, hook)
	}
	if m.paused[e] && (hook == "update" || hook == "press") {
		t.Errorf("%v got %s while paused", e, hook)
	}
	for m.budget > 0 && m.random.IntN(3) == 0 {
		m.budget--
		m.change()
	}
}

func (m *stackModel) tick(budget int) {
	m.budget, m.g.log.lines = budget, nil
	m.g.Press("A")
	m.g.Release("A")
	m.g.Step(1)
	m.g.draw()
}

// calmTrace is what a tick and a frame without changes must write.
func (m *stackModel) calmTrace() string {
	awake := slices.DeleteFunc(m.order(), func(e ect.Entity) bool { return m.paused[e] })
	downwards := slices.Clone(awake)
	slices.Reverse(downwards)
	var lines []string
	for i, entities := range [][]ect.Entity{downwards, downwards, awake, m.order()} {
		for _, e := range entities {
			lines = append(lines, e.Name()+[]string{" press", " release", " update", " draw"}[i])
		}
	}
	return strings.Join(lines, ", ")
}

func TestPushesAndPopsFromAnyHookMatchAModel(t *testing.T) {
	for seed := range uint64(60) {
		g := startStage(t, pixel.V(1, 1), stageScene("S: LayerStack = {}"))
		m := &stackModel{
			g: g, random: rand.New(rand.NewPCG(seed, 0)), pool: make([]ect.Entity, 6),
			paused: map[ect.Entity]bool{}, attached: map[ect.Entity]bool{},
		}
		g.log.react = m.onHook
		for range 25 {
			m.change()
			m.tick(8)
			m.tick(0) // What a frame changed settles here.
			m.tick(0)
			g.wantTrace(m.calmTrace())
			if got := onStage[*builtin.LayerStackSystem](g, "S").Layers(); !slices.Equal(got, m.order()) {
				t.Errorf("the stack is %v, want %v", got, m.order())
			}
			if t.Failed() {
				t.Fatalf("seed %d, tick %d", seed, g.World().Tick())
			}
		}
		g.Close()
		if slices.Contains(slices.Collect(maps.Values(m.attached)), true) {
			t.Fatalf("seed %d: an attach got no detach at shutdown", seed)
		}
	}
}
