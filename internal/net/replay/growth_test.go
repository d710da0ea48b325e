package replay_test

import (
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/scenerefs"
)

// These are versions of one component, Purse. testdata/format1-purse.replay is a recording of the first.

type Purse1 struct{}

func (Purse1) System() Purse1System { return Purse1System{} }

type Purse1System struct {
	ect.System[Purse1]
	Coins int
	Bag   struct {
		Items []int `toml:"-"`
		Count int
	}
	Plan struct {
		Goal  int
		cache *int `ect:"-"`
	}
	Owner scenerefs.Entity
}

func (s *Purse1System) OnUpdate(float64) {
	s.Coins, s.Bag.Items, s.Bag.Count = s.Coins+1, append(s.Bag.Items, 1), s.Bag.Count+2
	s.Plan.Goal, s.Plan.cache = s.Coins, &s.Coins
}

// Purse2 has renamed fields, and a step that the test can spoil.
type Purse2 struct {
	step int
}

func (Purse2) System() Purse2System { return Purse2System{} }

type Purse2System struct {
	ect.System[Purse2]
	Gold int `ect:"was=coins"`
	Bag  struct {
		Items []int `toml:"-"`
		Count int
	}
	Plan struct {
		Goal  int
		cache *int `ect:"-"`
	}
	Holder scenerefs.Entity `ect:"was=owner"`
}

func (s *Purse2System) OnUpdate(float64) {
	s.Gold, s.Bag.Items, s.Bag.Count = s.Gold+1, append(s.Bag.Items, 1), s.Bag.Count+s.Component().step
	s.Plan.Goal, s.Plan.cache = s.Gold, &s.Gold
}

// Purse3 has more state and references too, in another order.
type Purse3 struct {
	step int
}

func (Purse3) System() Purse3System { return Purse3System{Weight: 5} }

type Purse3System struct {
	ect.System[Purse3]
	Thief  scenerefs.Optional[*Purse3System]
	Weight float64
	Plan   struct{ Tries, Goal int8 }
	Bag    struct {
		Total int `ect:"was=count"`
		Torn  bool
		Items []int
	}
	Owner scenerefs.Entity
	Money int `ect:"was=coins,was=gold"`
}

func (s *Purse3System) OnInit() { s.Thief.Set(s.Entity()) }

func (s *Purse3System) OnUpdate(float64) {
	s.Money, s.Bag.Items, s.Bag.Total, s.Bag.Torn = s.Money+1, append(s.Bag.Items, 1), s.Bag.Total+s.Component().step, true
	s.Plan.Goal, s.Plan.Tries = int8(s.Money), 9
}

func purseGame(d ect.Definition) app.Config {
	scene := "[[entity]]\npath = 'A'\nPurse.owner = '.'\n"
	return app.Config{Scene: "main.toml", Files: fstest.MapFS{"main.toml": {Data: []byte(scene)}}, Components: []ect.Definition{d}}
}

func recordPurse(t *testing.T, d ect.Definition) string {
	t.Helper()
	file := filepath.Join(t.TempDir(), "purse.replay")
	g := apptest.Start(t, purseGame(d), "--record", file)
	g.Step(3)
	g.Close()
	return file
}

func TestAReplayChecksTheFieldsThatItKnew(t *testing.T) {
	first := ect.Define(Purse1{}).Named("Purse")
	renamed := func(step int) ect.Definition { return ect.Define(Purse2{step}).Named("Wallet").Was("Purse") }
	grown := func(step int) ect.Definition { return ect.Define(Purse3{step}).Named("Bank").Was("Purse", "Wallet") }
	const old = "testdata/format1-purse.replay"
	for i, c := range []struct {
		file   string
		game   ect.Definition
		status int
		log    string
	}{
		{recordPurse(t, first), renamed(2), 0, ""},
		{recordPurse(t, first), grown(2), 0, ""},
		{recordPurse(t, renamed(2)), grown(2), 0, ""},
		{recordPurse(t, first), grown(3), 1, "first differs from the replay at tick 1"},
		{old, first, 0, ""},
		{old, renamed(2), 0, ""},
		{old, renamed(3), 1, "recorded with release 1 of Trellis and this is release 2"},
	} {
		status, log, end := run(purseGame(c.game), "--replay", c.file)
		if status != c.status || !strings.Contains(log, c.log) || status == 0 && end.Tick != 3 {
			t.Errorf("case %d: status %d at tick %d, log %q", i, status, end.Tick, log)
		}
	}
}

func TestAnOldReplayOfTheSameGameIsNotWarnedOfItsDefinitions(t *testing.T) {
	for file, config := range map[string]app.Config{"purse": purseGame(ect.Define(Purse1{}).Named("Purse")), "alone": ledgerGame()} {
		if _, log, _ := run(config, "--replay", "testdata/format1-"+file+".replay"); strings.Contains(log, "component") || strings.Contains(log, "command") {
			t.Errorf("%s: the log is %q", file, log)
		}
	}
}

func TestARenameWithWasKeepsTheHash(t *testing.T) {
	hash := func(d ect.Definition) string {
		g := apptest.Start(t, purseGame(d))
		g.Step(2)
		return g.Hash()
	}
	if a, b := hash(ect.Define(Purse1{}).Named("Purse")), hash(ect.Define(Purse2{2}).Named("Wallet").Was("Purse")); a != b {
		t.Errorf("the hash was %s, and is %s", a, b)
	}
}
