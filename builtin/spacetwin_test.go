package builtin_test

import (
	"flag"
	"fmt"
	"iter"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
	"github.com/trellis/trellis/validation"
)

// witness keeps a digest of all that is told to the systems below it, in order, so that the world's hash holds it.
type witness struct{}

func (witness) System() witnessSystem { return witnessSystem{} }

type witnessSystem struct {
	ect.System[witness]
	Digest uint64
}

func (s *witnessSystem) note(e ect.Entity, number float64) {
	s.Digest = (s.Digest^math.Float64bits(number))*0x9e3779b97f4a7c15 + 1
	for _, b := range e.ID() {
		s.Digest = s.Digest*31 + uint64(b)
	}
}

func (s *witnessSystem) noteAll(found iter.Seq[ect.Entity]) {
	for e := range found {
		s.note(e, 0)
	}
}

// brawler tells its witness of its contacts, and now and then destroys, disables or reorders itself in a handler.
type brawler struct{}

func (brawler) System() brawlerSystem { return brawlerSystem{} }

type brawlerSystem struct {
	ect.System[brawler]
	Witness  validation.Ancestor[*witnessSystem]
	Collider validation.Sibling[*builtin.ColliderSystem]
}

func (s *brawlerSystem) OnStart() {
	w, e := s.Witness.Get(), s.Entity()
	react := func(other ect.Entity) {
		w.note(e, 1)
		w.note(other, 2)
		switch w.Digest >> 32 % 150 {
		case 0:
			e.Destroy()
		case 1:
			e.SetEnabled(false)
		case 2:
			e.SetIndex(0)
		}
	}
	s.Collider.Get().Entered.Subscribe(s, react)
	s.Collider.Get().Exited.Subscribe(s, func(other ect.Entity) { w.note(other, 3) })
	if body, ok := ect.Lookup[*builtin.BodySystem](e); ok && e.Local() {
		body.Bumped.Subscribe(s, func(hit builtin.Hit) { react(hit.Entity) })
	}
}

// brawlKinds is the prefabs of a brawl. Those that stand still come first.
var brawlKinds = []string{
	"Collider.size = [14, 10]",
	"Collider = {radius = 12, trigger = true}",
	"Collider = {size = [30, 3], one_way = true}",
	"Collider.size = [9, 9]; Body.gravity = 300",
	"Collider.radius = 5; Body = {}",
	"Collider = {radius = 1, trigger = true}; Body.velocity = [300, 40]",
	"Collider.radius = 5; Body = {mass = 1, drag = 1}",
	"Collider.size = [8, 8]; Body = {mass = 3, gravity = 200, bounce = 0.3}",
	"Collider.radius = 4; Body.mass = 1; Navigator.speed = 70",
}

// brawl is a game that does random things to the space. What it does in a tick follows from its seed, the tick and the world.
type brawl struct {
	*physicsGame
	seed uint64
}

func startBrawl(t *testing.T, seed uint64, meddled bool, args ...string) *brawl {
	files := levelFiles(maze(rand.New(rand.NewPCG(seed, 0)), 1, 1), "Mine 0 0 local = true; Script = {}; Witness = {}", "Ours 0 0 Script = {}; Witness = {}",
		"Ours/Goal 100 100 Collider.size = [10, 10]", "Ours/Floor 150 -10 Collider.size = [900, 20]")
	for i, keys := range brawlKinds {
		files[fmt.Sprint(i, ".toml")] = prefabFile("Brawler = {};" + keys)
	}
	files["map.toml"] = prefabFile(`Tilemap.map = "level.tmx"`)
	config := physicsConfig(files)
	config.Components = append(config.Components, ect.Define(witness{}).Named("Witness"), ect.Define(brawler{}).Named("Brawler"))
	g := &brawl{asPhysics(t, apptest.Start(t, config, args...)), seed}
	g.direct("Ours", 0)
	if meddled {
		g.direct("Mine", 2)
	}
	return g
}

// direct has the script of an entity act on what is below it.
func (g *brawl) direct(path string, stream uint64) {
	top, w := g.Entity(path), apptest.System[*witnessSystem](g.Game, path)
	act := func(stream uint64) {
		tick := g.World().Tick()
		r := rand.New(rand.NewPCG(g.seed, 4*tick+stream))
		if tick == 1 && stream%2 == 0 {
			for i := range []int{40, 330}[g.seed%2] {
				g.spawn(r, top, r.IntN(3+6*min(1, 40/(i+1))))
			}
		}
		for range r.IntN(14) {
			g.act(r, top, w)
		}
	}
	g.scriptAt(path).update, g.scriptAt(path).late = func() { act(stream) }, func() { act(stream + 1) }
}

func (g *brawl) spot(r *rand.Rand) pixel.Vec {
	return pixel.V(r.Float64(), r.Float64()).Scaled([]float64{160, 420}[g.seed%2])
}

func (g *brawl) spawn(r *rand.Rand, parent ect.Entity, kind int) {
	if _, err := prefab.NewRef(fmt.Sprint(kind, ".toml")).Spawn(parent, builtin.At(g.spot(r))); err != nil {
		g.t.Fatal(err)
	}
}

// brawlersBelow appends the brawlers below an entity, the disabled ones too.
func brawlersBelow(all []ect.Entity, top ect.Entity) []ect.Entity {
	for e := range top.Children() {
		if _, ok := ect.Lookup[*brawlerSystem](e); ok {
			all = append(all, e)
		}
		all = brawlersBelow(all, e)
	}
	return all
}

func (g *brawl) act(r *rand.Rand, top ect.Entity, w *witnessSystem) {
	all := brawlersBelow(nil, top)
	if len(all) == 0 {
		return
	}
	e, goal, step := all[r.IntN(len(all))], g.Entity("Ours/Goal"), pixel.Unit(7*r.Float64()).Scaled(12)
	transform, _ := ect.Lookup[*builtin.TransformSystem](e)
	collider, _ := ect.Lookup[*builtin.ColliderSystem](e)
	filter := builtin.Filter{Triggers: true, Fresh: r.IntN(4) == 0, Local: top.Local()}
	switch r.IntN(20) {
	case 0:
		g.spawn(r, top, r.IntN(len(brawlKinds)))
	case 1:
		e.SetEnabled(!e.Enabled())
		e.SetEnabled(e.Enabled() || r.IntN(2) == 0)
	case 2:
		e.SetIndex(r.IntN(9))
	case 3:
		parent := []ect.Entity{top, goal, all[r.IntN(len(all))]}[r.IntN(3)]
		if parent.Local() == top.Local() {
			_ = e.SetParent(parent) // It refuses one below e.
		}
	case 4:
		transform.Position = g.spot(r)
	case 5:
		transform.Position = transform.Position.Add(step)
	case 6:
		collider.Layers, collider.Mask = [][]string{nil, {"a"}}[r.IntN(2)], [][]string{nil, nil, {"default"}}[r.IntN(3)]
	case 7:
		if !top.Local() {
			_ = g.tilemap().SetTile("Ground", builtin.Cell{X: r.IntN(3), Y: r.IntN(3)}, builtin.Tile(r.IntN(2)))
		} else if old, ok := top.Find("map"); ok {
			old.Destroy()
		} else if made, err := prefab.NewRef("map.toml").Spawn(top); err == nil {
			made.SetName("map")
		}
	case 8:
		points, _ := g.space.Path(g.spot(r), g.spot(r), 3, builtin.Filter{Ignore: goal})
		w.note(e, pathLength(points))
	case 9, 10:
		hit, _ := g.space.Ray(g.spot(r), g.spot(r), filter)
		w.note(hit.Entity, hit.Distance)
	case 11, 12, 13, 14, 15:
		w.noteAll(g.space.Circle(transform.WorldPosition(), 40, filter))
	default:
		bodies := slices.Collect(ect.Under[*builtin.BodySystem](top))
		if len(bodies) == 0 {
			return
		}
		body := bodies[r.IntN(len(bodies))]
		if navigator, ok := ect.Lookup[*builtin.NavigatorSystem](body.Entity()); ok {
			navigator.Target.Set(goal)
		}
		body.Impulse(step.Scaled(4))
		w.note(e, body.Move(step).X)
	}
}

func (g *brawl) hashes(ticks int) (hashes []string) {
	defer g.Close()
	for range ticks {
		g.Step(1)
		hashes = append(hashes, g.Hash())
	}
	return hashes
}

func TestARandomGameGoesOnAsItsTwinWhateverIsLocalAndAfterARestore(t *testing.T) {
	if testing.Short() {
		t.Skip("it plays each game four times")
	}
	const ticks = 90
	for seed := range uint64(*twinSeeds) {
		want, at := startBrawl(t, seed, false).hashes(ticks), 2+int(seed*37%60)
		saved := filepath.Join(t.TempDir(), "save")
		startBrawl(t, seed, false, "--snapshot", saved).hashes(at)
		for name, got := range map[string][]string{
			"with local systems at work": startBrawl(t, seed, true).hashes(ticks),
			"restored":                   slices.Concat(want[:at], startBrawl(t, seed, false, "--restore", saved).hashes(ticks-at)),
		} {
			for i := range want {
				if got[i] != want[i] {
					t.Errorf("seed %d, saved at tick %d: %s, it differs from tick %d on", seed, at, name, i+1)
					break
				}
			}
		}
	}
}

var twinSeeds = flag.Int("twins", 4, "how many random games to compare with their twins")
