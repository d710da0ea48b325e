package apptest_test

import (
	"fmt"
	"image/color"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/builtin/loop"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
	"github.com/trellis/trellis/validation"
)

// Probe does what its data says, and logs the events that it gets.
type Probe struct {
	Does   string
	List   []int
	Table  map[string]int
	Spawns prefab.Ref
	Waves  []struct{ Foes map[string][]int }
}

func (p Probe) System() ProbeSystem { return ProbeSystem{List: p.List} }

type ProbeSystem struct {
	ect.System[Probe]
	Loop validation.Service[*loop.Control]
	List []int
	Roll int
}

func (s *ProbeSystem) OnInit() {
	s.Roll = s.Rand().IntN(1 << 30)
	if s.Component().Does == "write at once" {
		s.Component().List[0]++
	}
}

func (s *ProbeSystem) OnUpdate(float64) {
	switch c := s.Component(); c.Does {
	case "panic":
		panic("boom")
	case "quit":
		s.Loop.Get().Quit()
	case "write map":
		c.Table["a"]++
	case "write deep":
		c.Waves[0].Foes["bat"][1]++
	case "swap a key":
		delete(c.Table, "a")
		c.Table["b"] = 1
	case "write state":
		s.List[0]++
	case "spawn":
		if _, err := c.Spawns.Spawn(s.Entity()); err != nil {
			panic(err)
		}
	}
}

func (s *ProbeSystem) OnDispose() {
	if s.Component().Does == "panic at the end" {
		panic("late")
	}
}

func (s *ProbeSystem) OnEvent(e *input.Event) {
	s.World().Logf("%d %s %s%s at %v,%v by %v", s.World().Tick(), e.Kind, e.Key, e.Text, e.Position.X, e.Position.Y, e.Delta.Y)
}

func probing(keys string) app.Config {
	return game("[[entity]]\npath = \"P\"\nProbe = {" + keys + "}")
}

func game(scene string) app.Config {
	return app.Config{
		Scene: "main.toml", Size: pixel.V(100, 80), Components: []ect.Definition{ect.Define(Probe{})},
		Files: fstest.MapFS{
			"main.toml":   {Data: []byte(scene)},
			"writer.toml": {Data: []byte("[root.Probe]\ndoes = \"write at once\"\nlist = [1]")},
		},
	}
}

// spy is a test whose failures are only noted.
type spy struct {
	testing.TB
	errors []string
}

type fatal struct{}

func (s *spy) Errorf(format string, args ...any) {
	s.errors = append(s.errors, fmt.Sprintf(format, args...))
}

func (s *spy) Fatalf(format string, args ...any) {
	s.Errorf(format, args...)
	panic(fatal{})
}

func failuresOf(t *testing.T, config app.Config, play func(*apptest.Game)) (errors []string) {
	s := &spy{TB: t}
	defer func() {
		if r := recover(); r != nil && r != (fatal{}) {
			panic(r)
		}
		errors = s.errors
	}()
	g := apptest.Start(s, config)
	play(g)
	g.Close()
	return nil
}

func TestWhatFailsATest(t *testing.T) {
	step := func(g *apptest.Game) { g.Step(3) }
	const shared = ", which every instance shares; copy it into the system's state in System(), and change that"
	for name, c := range map[string]struct {
		config app.Config
		play   func(*apptest.Game)
		want   string // empty for no failure
	}{
		"a panic":            {probing(`does = "panic"`), step, "/P: Probe failed: OnUpdate panicked: boom"},
		"an allowed panic":   {probing(`does = "panic"`), func(g *apptest.Game) { g.AllowFailures(); g.Step(1) }, ""},
		"a panic at the end": {probing(`does = "panic at the end"`), step, "/P: Probe failed: OnDispose panicked: late"},
		"a write in OnInit":  {probing(`does = "write at once", list = [1]`), step, "/P: by tick 0, gameplay wrote to Probe.List" + shared},
		"a write to a map":   {probing(`does = "write map", table.a = 1`), step, "/P: by tick 3, gameplay wrote to Probe.Table" + shared},
		"a swapped key":      {probing(`does = "swap a key", table.a = 1`), step, "gameplay wrote to Probe.Table" + shared},
		"a write deep down":  {probing(`does = "write deep", waves = [{foes.bat = [1, 2]}]`), step, "gameplay wrote to Probe.Waves" + shared},
		"a write by a spawn": {probing(`does = "spawn", spawns = "writer.toml"`), step, "/P/writer: by tick 3, gameplay wrote to Probe.List" + shared},
		"a write to state":   {probing(`does = "write state", list = [1]`), step, ""},
		"a fault":            {probing(`lst = []`), step, `main.toml:3:10: Probe has no field "lst"; did you mean "list"?`},
		"a wrong key":        {probing(""), func(g *apptest.Game) { g.Tap("Spcae") }, `there is no key "Spcae"; did you mean "Space"?`},
		"a wrong path":       {probing(""), func(g *apptest.Game) { g.Click("Nowhere") }, `cannot click "Nowhere": there is no such entity`},
		"a missing system":   {game(`entity = [{path = "P"}]`), func(g *apptest.Game) { apptest.System[*ProbeSystem](g, "P") }, `"P" has no *apptest_test.ProbeSystem`},
		"a long wait":        {probing(""), func(g *apptest.Game) { g.StepUntil(5, g.Done) }, "still false after 5 ticks"},
		"a bad Config":       {app.Config{TickRate: -1}, step, "Config.TickRate is -1; give 1 to 10000 ticks a second"},
	} {
		t.Run(name, func(t *testing.T) {
			got := failuresOf(t, c.config, c.play)
			if c.want == "" && len(got) > 0 || c.want != "" && (len(got) != 1 || !strings.Contains(got[0], c.want)) {
				t.Errorf("failed with %q, want %q", got, c.want)
			}
		})
	}
}

func TestAStepAddsNoAllocationsToTheGames(t *testing.T) {
	g := apptest.Start(t, probing(`list = [1], table.a = 1, spawns = "writer.toml", waves = [{foes.bat = [1, 2]}]`))
	g.Step(2)
	if allocations := testing.AllocsPerRun(20, func() { g.Step(1) }); allocations > 0 {
		t.Errorf("a step allocates %v times", allocations)
	}
}

func TestInputReachesTheNextTickOnly(t *testing.T) {
	g := apptest.Start(t, game(`entity = [{path = "P", Probe = {}}, {path = "Box", Transform.position = [30, 40]}]`))
	g.Press("A")
	g.Move(pixel.V(1, 2))
	g.Step(2)
	g.Release("A")
	g.Type("é$")
	g.Scroll(-2)
	g.Click("Box")
	g.Step(2)
	want := []string{
		"1 press A at 0,0 by 0", "1 move  at 1,2 by 2",
		"3 release A at 1,2 by 0", "3 text é at 1,2 by 0", "3 text $ at 1,2 by 0", "3 scroll  at 1,2 by -2",
		"3 move  at 30,40 by 38", "3 press MouseButtonLeft at 30,40 by 0", "3 release MouseButtonLeft at 30,40 by 0", "",
	}
	if got := strings.Split(g.Log(), "\n"); !slices.Equal(got, want) {
		t.Errorf("got\n%s", g.Log())
	}
}

func TestStepStopsWhenTheGameQuits(t *testing.T) {
	g := apptest.Start(t, probing(`does = "quit"`))
	g.Step(10)
	if !g.Done() || g.World().Tick() != 1 {
		t.Errorf("done is %v at tick %d, want true at 1", g.Done(), g.World().Tick())
	}
}

func TestTheSeedDecidesTheHash(t *testing.T) {
	seeded := probing("")
	seeded.Seed = 7
	a, b, other := apptest.Start(t, seeded), apptest.Start(t, probing(""), "--seed", "7"), apptest.Start(t, seeded, "--seed", "0")
	if a.Hash() != b.Hash() || a.Hash() == other.Hash() {
		t.Errorf("seeds 7, 7 and 0 give %s, %s and %s", a.Hash(), b.Hash(), other.Hash())
	}
}

func TestPictureFollowsTheLogicalSize(t *testing.T) {
	g := apptest.Start(t, game(`entity = [{path = "Box", Transform.position = [10, 10], Shape = {size = [20, 20], color = "red"}}]`))
	g.Resize(pixel.V(60, 50))
	g.Step(1)
	p := g.Picture()
	if p.Rect.Dx() != 60 || p.RGBAAt(5, 45) != (color.RGBA{R: 255, A: 255}) || p.RGBAAt(5, 5) != (color.RGBA{A: 255}) {
		t.Errorf("the picture is %v, with %v at the bottom and %v at the top", p.Rect, p.RGBAAt(5, 45), p.RGBAAt(5, 5))
	}
}

func TestASteadyTickAllocatesNothing(t *testing.T) {
	g := apptest.Start(t, game(`entity = [{path = "P", Probe = {}, Transform = {}, Input.bindings.jump = ["Space"]}]`))
	g.Step(2)
	few, many := testing.AllocsPerRun(5, func() { g.Step(1) }), testing.AllocsPerRun(5, func() { g.Step(500) })
	if many > few+5 { // The count is the whole process's, and the runtime makes a stray one now and then.
		t.Errorf("500 ticks allocate %v times, and one %v", many, few)
	}
}
