package main

import (
	"slices"
	"testing"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
)

func monsterPrefab(name string) prefab.Ref {
	return prefab.NewRef("prefabs/monsters/" + name + ".toml")
}

func (b *bot) waves() ect.Entity { return b.Entity(b.Entity("@night").Path() + "/Waves") }

func (b *bot) clearWaves() {
	for _, wave := range slices.Collect(b.waves().Children()) {
		wave.Destroy()
	}
}

// arm sets the rank of every weapon.
func (b *bot) arm(rank int) {
	for weapon := range ect.All[*WeaponSystem](b.World()) {
		weapon.Upgrade.Get().Rank = rank
	}
}

func (b *bot) upgrade(name string) *UpgradeSystem {
	return apptest.System[*UpgradeSystem](b.Game, b.Entity("@hero").Path()+"/"+name)
}

// quiet is a night with no monsters, and an unarmed hero.
func quiet(t *testing.T) *bot {
	t.Helper()
	t.Parallel()
	b := play(t, config())
	b.clearWaves()
	b.arm(0)
	for _, monster := range slices.Collect(ect.All[*MonsterSystem](b.World())) {
		monster.Entity().Destroy()
	}
	b.night().Alive = 0
	return b
}

// put spawns a prefab at an offset from the hero.
func (b *bot) put(what prefab.Ref, offset pixel.Vec) ect.Entity {
	b.tb.Helper()
	e, err := what.Spawn(b.night().Monsters.Get(), builtin.At(b.place().Add(offset)))
	if err != nil {
		b.tb.Fatal(err)
	}
	b.Step(0)
	return e
}

func (b *bot) monster(kind string, offset pixel.Vec) *MonsterSystem {
	monster, _ := ect.Lookup[*MonsterSystem](b.put(monsterPrefab(kind), offset))
	return monster
}

func TestEachMonsterComesAndBites(t *testing.T) {
	for _, kind := range []string{"ghoul", "skeleton", "bat", "ghost", "gourd", "reaper"} {
		t.Run(kind, func(t *testing.T) {
			b := quiet(t)
			want := 100 - b.monster(kind, pixel.V(60, 20)).Component().Bite
			b.StepUntil(300, func() bool { return b.life() < 100 })
			b.Step(10)
			if b.life() != want {
				t.Errorf("the hero has %v life, want %v after one bite", b.life(), want)
			}
		})
	}
}

func TestEachWeaponKills(t *testing.T) {
	for _, name := range []string{"Wand", "Wisps", "Bell", "Storm", "Witchfire"} {
		t.Run(name, func(t *testing.T) {
			b := quiet(t)
			for i := range 12 {
				b.monster("bat", pixel.Unit(float64(i)).Scaled(55))
			}
			b.upgrade(name).Take()
			b.StepUntil(300, func() bool { return b.night().Slain > 0 })
			if night := b.night(); night.Alive+night.Slain != 12 {
				t.Errorf("of 12 monsters, %d are alive and %d slain", night.Alive, night.Slain)
			}
		})
	}
}

func TestAHitKnocksTheLightFartherBack(t *testing.T) {
	b := quiet(t)
	light, heavy := b.monster("skeleton", pixel.V(40, 0)), b.monster("gourd", pixel.V(-40, 0))
	b.upgrade("Bell").Take()
	b.Step(12)
	if l, h := light.Transform.Get().Position.Len(), heavy.Transform.Get().Position.Len(); l < 50 || h > l-10 {
		t.Errorf("from 40 pixels, the skeleton went to %.0f and the gourd to %.0f", l, h)
	}
}

func TestGemsMergeAndALodestoneFetchesThem(t *testing.T) {
	b := quiet(t)
	for _, at := range []pixel.Vec{{X: 70}, {X: 73}, {X: -70}} {
		b.monster("bat", at).Hurt(100, pixel.ZV)
		b.Step(2)
	}
	b.Step(60)
	if lying := len(slices.Collect(b.night().Pickups.Get().Children())); lying != 2 {
		t.Errorf("%d gems lie about, want 2", lying)
	}
	b.put(prefab.NewRef("prefabs/pickups/lodestone.toml"), pixel.V(20, 0))
	b.Step(90)
	if points := apptest.System[*ExperienceSystem](b.Game, "@hero").Points; points != 3 {
		t.Errorf("the hero has %d points, want 3", points)
	}
}

func TestAHeartHealsUpToFull(t *testing.T) {
	b := quiet(t)
	apptest.System[*HealthSystem](b.Game, "@hero").Left = 70
	for _, want := range []float64{95, 100} {
		b.put(prefab.NewRef("prefabs/pickups/heart.toml"), pixel.V(20, 0))
		b.Step(60)
		if b.life() != want {
			t.Errorf("the hero has %v life, want %v", b.life(), want)
		}
	}
}

func TestTheReaperChargesAndCallsBats(t *testing.T) {
	b := quiet(t)
	boss, fastest := b.monster("reaper", pixel.V(380, 0)), 0.0
	b.StepUntil(600, func() bool {
		fastest = max(fastest, boss.Body.Get().Velocity.Len())
		return b.night().Alive > 1
	})
	if fastest < 150 || !b.shows("HUD/View/Boss") {
		t.Errorf("its top speed was %.0f, and its bar shows: %v", fastest, b.shows("HUD/View/Boss"))
	}
	boss.Hurt(boss.Health, pixel.ZV)
	b.Step(2)
	if b.shows("HUD/View/Boss") {
		t.Error("its bar outlives it")
	}
}
