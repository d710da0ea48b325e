package snapshot_test

import (
	"fmt"
	"math"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
	"github.com/trellis/trellis/scenerefs"
)

// This game wrote testdata/format1.save. It may gain fields, but what it does must not change.

type Hive struct {
	Bee   prefab.Ref
	Every uint64
	Homes []scenerefs.Address
}

func (Hive) System() HiveSystem { return HiveSystem{Best: math.Inf(1), empty: []int{}} }

type HiveSystem struct {
	ect.System[Hive]
	Newest  scenerefs.Optional[*BeeSystem]
	Hatched actions.Action[ect.Entity]
	Honey   actions.Value[int]
	Best    float64

	inits       int
	bees        []ect.Entity
	born        map[ect.Entity]uint64
	cells       map[[2]int]string
	empty, none []int
	odd         [3]float64
	huge        uint64
	waited      time.Duration
	next        prefab.Ref
}

func (s *HiveSystem) OnInit() {
	s.inits++
	s.born, s.cells = map[ect.Entity]uint64{}, map[[2]int]string{{1, -1}: "\"蜂\"\n\xff"}
	s.odd, s.huge, s.next = [3]float64{math.NaN(), math.Inf(-1), math.Copysign(0, -1)}, math.MaxUint64, s.Component().Bee
}

func (s *HiveSystem) OnUpdate(float64) {
	s.waited += time.Millisecond
	if s.World().Tick()%s.Component().Every != 0 {
		return
	}
	home, _ := s.Component().Homes[s.Rand().IntN(2)].Resolve(s.Entity())
	bee, err := s.next.Spawn(home, prefab.With(func(b *Bee) { b.Life += s.Rand().IntN(40) }))
	if err != nil {
		panic(err)
	}
	system, _ := ect.Lookup[*BeeSystem](bee)
	if _, err := system.Landed.Connect(s, "Store"); err != nil {
		panic(err)
	}
	s.bees, s.born[bee] = append(s.bees, bee), s.World().Tick()
	s.Newest.Set(bee)
	s.Hatched.Execute(bee)
}

func (s *HiveSystem) Store(amount int) { s.Honey.Set(s.Honey.Get()*3%1009 + amount) }

type Bee struct{ Life int }

func (Bee) System() BeeSystem { return BeeSystem{} }

type BeeSystem struct {
	ect.System[Bee]
	Hive   scenerefs.Ref[*HiveSystem]
	Landed actions.Action[int]
	At     pixel.Vec
	age    int
}

func (s *BeeSystem) OnStart() {
	s.Hive.Get().Honey.Subscribe(s, func(honey int) { s.At.Y += float64(honey) / 7 })
}

func (s *BeeSystem) OnUpdate(float64) {
	s.At.X += s.Rand().Float64()
	s.age++
	if s.age >= s.Component().Life {
		s.Landed.Execute(s.age)
		s.Entity().Destroy()
	}
}

type Note struct{ Text string }

func (Note) System() NoteSystem { return NoteSystem{} }

type NoteSystem struct {
	ect.System[Note]
	Inits, Ticks int
}

func (s *NoteSystem) OnInit()          { s.Inits++ }
func (s *NoteSystem) OnUpdate(float64) { s.Ticks++ }

const hiveScene = `
[[entity]]
path = "Hive"
alias = "hive"
groups = ["homes"]
Hive = { bee = "prefabs/bee.toml", every = 7, homes = [".", "/Meadow"] }

[[entity]]
path = "Hud"
local = true
Note.text = "honey"

[[entity]]
path = "Meadow"
"Note#sign" = { text = "keep off", enabled = false, Note = {} }

[[connect]]
from = "Hive:Hive.Hatched"
to = "Hive:Hive.Store"
arg = 5
`

func files(nameAndText ...string) fstest.MapFS {
	fsys := fstest.MapFS{}
	for i := 0; i < len(nameAndText); i += 2 {
		fsys[nameAndText[i]] = &fstest.MapFile{Data: []byte(nameAndText[i+1])}
	}
	return fsys
}

func hive() app.Config {
	return app.Config{
		Title: "Hive", Scene: "main.toml", Seed: 7,
		Files:      files("main.toml", hiveScene, "prefabs/bee.toml", "[root]\nBee = { life = 20, hive = '@hive' }\n"),
		Components: []ect.Definition{ect.Define(Hive{}), ect.Define(Bee{}), ect.Define(Note{})},
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func save(t testing.TB, g *apptest.Game, slot string) {
	t.Helper()
	outcome := fmt.Errorf("SaveGame did not tell its outcome for %q", slot)
	prefab.SaveGame(g.World(), slot, func(err error) { outcome = err })
	must(t, outcome)
}

func wantError(t testing.TB, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Fatalf("got the error %v, want %q in it", err, part)
		}
	}
}
