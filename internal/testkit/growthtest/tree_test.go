package growthtest_test

import (
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/scenerefs"
)

// Unit is what the rows of the tree are made of.
type Unit struct{ Leads bool }

func (u Unit) System() UnitSystem { return UnitSystem{} }

type UnitSystem struct {
	ect.System[Unit]
	Others scenerefs.List[*UnitSystem]
	Called actions.Action[struct{}]
}

func (s *UnitSystem) OnStart() {
	if s.Component().Leads {
		s.Entity().SetIndex(0)
	}
}

func (*UnitSystem) OnUpdate(float64) {}

func (*UnitSystem) Answer() {}

// Follower waits for the next in a line.
type Follower struct{}

func (Follower) System() FollowerSystem { return FollowerSystem{} }

type FollowerSystem struct {
	ect.System[Follower]
	Next scenerefs.Ref[*FollowerSystem] `ect:"late"`
}

func addTo[C any, S ect.AnySystem](tb testing.TB, parent ect.Entity, edit func(*C)) S {
	e := parent.NewChild("E")
	if err := ect.Add(e, edit); err != nil {
		tb.Fatal(err)
	}
	s, _ := ect.Lookup[S](e)
	return s
}

// crowd is a game with n running units under the root.
type crowd struct {
	*apptest.Game
	root   ect.Entity
	all    []ect.Entity
	units  []*UnitSystem
	random *rand.Rand
}

// withCrowd times work and the tick after it. Its prepare may be nil.
func withCrowd(name string, prepare, work func(tb testing.TB, c *crowd)) row {
	return row{name, 2000, func(tb testing.TB, n int) func() {
		g := start(tb, "", ect.Define(Unit{}), ect.Define(Follower{}))
		c := &crowd{Game: g, root: g.World().Root(), random: rand.New(rand.NewPCG(1, 2))}
		for i := range n {
			c.units = append(c.units, addTo[Unit, *UnitSystem](tb, c.root, nil))
			c.all = append(c.all, c.units[i].Entity())
		}
		if prepare != nil {
			prepare(tb, c)
		}
		g.Step(1)
		return func() {
			work(tb, c)
			g.Step(1)
		}
	}}
}

func forEach(f func(c *crowd, e ect.Entity)) func(testing.TB, *crowd) {
	return func(_ testing.TB, c *crowd) {
		for _, e := range c.all {
			f(c, e)
		}
	}
}

func (c *crowd) firstInGroup() ect.Entity {
	for e := range c.World().Group("all") {
		return e
	}
	return ect.Entity{}
}

var (
	destroyAll = forEach(func(_ *crowd, e ect.Entity) { e.Destroy() })
	joinAll    = forEach(func(_ *crowd, e ect.Entity) { e.JoinGroup("all") })
)

// lengthen adds followers to the end of a waiting line, in pieces of that length.
func lengthen(piece int) func(testing.TB, *crowd) {
	return func(tb testing.TB, c *crowd) {
		last := addTo[Follower, *FollowerSystem](tb, c.root, nil)
		for range len(c.all) / piece {
			end := addTo[Follower, *FollowerSystem](tb, c.root, nil)
			first := end
			for range piece - 1 {
				before := addTo[Follower, *FollowerSystem](tb, c.root, nil)
				before.Next.Set(first.Entity())
				first = before
			}
			last.Next.Set(first.Entity())
			last = end
		}
	}
}

var treeRows = []row{
	{"loading entities", 2000, func(tb testing.TB, n int) func() {
		scene := numbered(n, "[[entity]]\npath = 'E$'\nTransform = {}")
		return func() { start(tb, scene) }
	}},
	{"saving and restoring local siblings", 1000, func(tb testing.TB, n int) func() {
		scene := numbered(n, "[[entity]]\npath = 'S$'\nalias = 'a$'\n[[entity]]\npath = 'L$'\nlocal = true")
		config := app.Config{Files: fstest.MapFS{"main.toml": {Data: []byte(scene)}}, Scene: "main.toml"}
		save := filepath.Join(tb.TempDir(), "game.save")
		g := apptest.Start(tb, config, "--snapshot", save)
		return func() {
			g.Close()
			apptest.Start(tb, config, "--restore", save)
		}
	}},
	withCrowd("destroying the targets of a List", func(tb testing.TB, c *crowd) {
		addTo[Unit, *UnitSystem](tb, c.root, nil).Others.Set(c.all...)
	}, destroyAll),
	withCrowd("destroying the holders of an alias", forEach(func(_ *crowd, e ect.Entity) { e.SetAlias("bat") }), destroyAll),
	withCrowd("lengthening a waiting line", nil, lengthen(1)),
	withCrowd("lengthening a waiting line by twenties", nil, lengthen(20)),
	withCrowd("connecting to one receiver", nil, func(tb testing.TB, c *crowd) {
		for _, unit := range c.units {
			if _, err := unit.Called.Connect(c.units[0], "Answer"); err != nil {
				tb.Fatal(err)
			}
		}
	}),
	withCrowd("joining and reading a group", func(_ testing.TB, c *crowd) {
		c.random.Shuffle(len(c.all), func(i, j int) { c.all[i], c.all[j] = c.all[j], c.all[i] })
	}, forEach(func(c *crowd, e ect.Entity) {
		e.JoinGroup("all")
		c.firstInGroup()
	})),
	withCrowd("destroying the first of a group", joinAll, forEach(func(c *crowd, _ ect.Entity) { c.firstInGroup().Destroy() })),
	withCrowd("moving the first of a group", joinAll, func(_ testing.TB, c *crowd) {
		bag := c.root.NewChild("Bag")
		for range c.all {
			_ = c.firstInGroup().SetParent(bag)
		}
	}),
	withCrowd("Index", nil, forEach(func(_ *crowd, e ect.Entity) { e.Index() })),
	withCrowd("SetIndex to the front", nil, forEach(func(_ *crowd, e ect.Entity) { e.SetIndex(0) })),
	withCrowd("SetIndex at random", nil, forEach(func(c *crowd, e ect.Entity) { e.SetIndex(c.random.IntN(len(c.all))) })),
	withCrowd("SetIndex from OnStart", nil, func(tb testing.TB, c *crowd) {
		for range c.all {
			addTo[Unit, *UnitSystem](tb, c.root, func(u *Unit) { u.Leads = true })
		}
	}),
	withCrowd("destroying the next child in a loop", nil, func(_ testing.TB, c *crowd) {
		rest := slices.Clone(c.all)
		for range c.root.Children() {
			rest[1].Destroy()
			rest = rest[2:]
		}
	}),
}
