package scenesave_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/scene"
	"github.com/trellis/trellis/internal/testkit/worldtest"
	"github.com/trellis/trellis/scenerefs"
)

func pick[T any](r *rand.Rand, from ...T) T { return from[r.IntN(len(from))] }

func anyText(r *rand.Rand) string {
	return pick(r, "", "Eye", "Leg", "B", "a b", `"q"`, "line\nbreak\r\n", "名前", `c\d`, "x.y", "#", "'''", "\x00\x7f", "😀")
}

func anyFloat(r *rand.Rand) float64 {
	return pick(r, 0, math.Copysign(0, -1), 0.1+0.2, 1e300, 5e-324, math.Inf(-1), 1<<53+2, r.NormFloat64())
}

func anyStats(r *rand.Rand) func(*Stats) {
	return func(s *Stats) {
		for range r.IntN(4) {
			pick(r,
				func() { s.HP = pick(r, 0, -1, math.MaxInt, math.MinInt) },
				func() { s.Armed = !s.Armed },
				func() { s.Title = anyText(r) },
				func() { s.Speed, s.Small = anyFloat(r), r.Float32() },
				func() { s.At = pixel.V(anyFloat(r), anyFloat(r)) },
				func() { s.Wait = time.Duration(r.Int64()) },
				func() { s.Items = slices.Repeat([]string{anyText(r)}, r.IntN(3)*r.IntN(9)) },
				func() { s.Odds = pick(r, nil, map[string]int{anyText(r): 0, "x": 1}, map[string]int{"X": 2}) },
				func() { s.Jump.Height = r.IntN(3) },
				func() { s.Bonus = pick(r, nil, new(0)) },
				func() { s.Drop = prefab.NewRef("prefabs/a.toml") },
				func() { s.Road, _ = scenerefs.ParseAddress(pick(r, "", "..", "Eye", "@boss", "/level/Post")) },
			)()
		}
	}
}

func subtree(top ect.Entity) []ect.Entity {
	all := []ect.Entity{top}
	for child := range top.Children() {
		all = append(all, subtree(child)...)
	}
	return all
}

// shake makes one random change to the tree.
func shake(t *testing.T, r *rand.Rand, top ect.Entity) {
	all := subtree(top)
	e, other := pick(r, all...), pick(r, all...)
	system := pick(r, append(slices.Collect(e.Systems()), nil)...)
	switch change := r.IntN(16); {
	case change == 0:
		e.NewChild(anyText(r))
	case change == 1:
		_, err := prefab.NewRef("prefabs/a.toml").Spawn(e)
		must(t, err)
	case change == 2:
		_, err := prefab.NewRef("prefabs/b.toml").Spawn(e, prefab.With(anyStats(r)), prefab.WithText("Stats.jump.count", "3"))
		must(t, err)
	case change == 3:
		must(t, ect.Add(e, anyStats(r)))
	case change == 4:
		e.SetEnabled(!e.Enabled())
	case change == 5:
		pick(r, e.JoinGroup, e.LeaveGroup)(pick(r, "bees", "名前"))
	case change == 6:
		e.SetAlias(fmt.Sprint("alias", r.Uint32()))
	case change == 7:
		if link, ok := ect.Lookup[*LinkSystem](e); ok {
			link.Target.Set(pick(r, other, ect.Entity{}))
			link.Others.Set(all[:r.IntN(2)]...)
		}
	case change == 8:
		from, isFrom := ect.Lookup[*StatsSystem](e)
		if to, isTo := ect.Lookup[*StatsSystem](other); isFrom && isTo {
			_, err := from.Died.Connect(to, "Hurt")
			must(t, err)
		}
	case change <= 11 && system != nil:
		pick(r, system.Remove, func() { system.SetEnabled(false) }, func() { must(t, ect.AddNested[Link](system, nil)) })()
	case e != top:
		pick(r, e.Destroy, func() { e.SetName(anyText(r)) }, func() { e.SetIndex(0) }, func() { _ = e.SetParent(other) })()
	}
}

// describe spells all that a file must keep of a subtree. Connections are sorted: a file lists its prefabs' first.
func describe(top ect.Entity) string {
	var lines, connections []string
	at := func(e engine.Entity) string { return strings.TrimPrefix(e.Path()+"/", top.Path()) }
	for e := range engine.Entity(top).Subtree() {
		groups := slices.Sorted(slices.Values(e.Groups()))
		lines = append(lines, fmt.Sprintf("%q %v %q %q", at(e), e.Enabled(), e.Alias(), groups))
		for s := range e.Systems() {
			line := fmt.Sprint("  ", s.Key(), s.Enabled())
			if data, ok := s.Data().(*Stats); ok {
				c, bonus := *data, "nil"
				road, _ := c.Road.Resolve(ect.Entity(e))
				if c.Bonus != nil {
					bonus = fmt.Sprint(*c.Bonus)
				}
				c.Road, c.Bonus = scenerefs.Address{}, nil
				line += fmt.Sprintf(" %q %s %q", fmt.Sprint(c), bonus, at(engine.Entity(road)))
				for _, sub := range s.Subscribers(0) {
					connections = append(connections, fmt.Sprintf("%q -> %q", at(e)+s.Key(), at(sub.Owner.Entity())+sub.Owner.Key()))
				}
			}
			for i, links := 0, s.Links(); i < len(links); i++ {
				for _, target := range links[i].Targets() {
					if target.Entity.Alive() {
						line += fmt.Sprintf(" %d:%q", i, at(target.Entity))
					}
				}
			}
			lines = append(lines, line)
		}
	}
	slices.Sort(connections)
	return strings.Join(append(lines, connections...), "\n")
}

func TestLoadingWhatWasSavedGivesTheSameTree(t *testing.T) {
	dir := project(t)
	catalog, err := worldtest.Catalog(config(dir).Components...) // once, since it costs more than the rest of a round
	must(t, err)
	load := func(name string) (*engine.World, ect.Entity) {
		w := worldtest.With(t, catalog)
		scene.Attach(w.Engine, os.DirFS(dir))
		e, err := prefab.NewRef(name).Spawn(w.Root())
		must(t, err)
		w.Engine.Settle()
		return w.Engine, e
	}
	for seed := range uint64(80) {
		r := rand.New(rand.NewPCG(seed, 0))
		w, top := load("level.toml")
		for range r.IntN(25) {
			shake(t, r, top)
		}
		w.Settle()
		must(t, prefab.Save(top, dir, "out/level.toml"))
		first := read(t, dir, "out/level.toml")
		_, again := load("out/level.toml")
		if got, want := describe(again), describe(top); got != want {
			t.Fatalf("seed %d: the file\n%s\ngave\n%s\n\nwant\n%s", seed, first, got, want)
		}
		must(t, prefab.Save(again, dir, "out/level.toml"))
		if _, third := load("out/level.toml"); describe(third) != describe(top) {
			t.Fatalf("seed %d: saving\n%s\nagain gave\n%s", seed, first, read(t, dir, "out/level.toml"))
		}
	}
}
