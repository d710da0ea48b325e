package ect_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/testkit/worldtest"
)

type Member struct{}

func (Member) System() MemberSystem { return MemberSystem{} }

type MemberSystem struct{ ect.System[Member] }

func (s *MemberSystem) OnUpdate(float64) { worldtest.Of(s).Note("%s", s.Entity().ID()) }

// family makes the same changes to two large lists of siblings and to plain slices.
type family struct {
	t        *testing.T
	world    *worldtest.World
	random   *rand.Rand
	parents  [2]ect.Entity
	children [2][]ect.Entity
	inGroup  map[ect.Entity]bool
}

func (f *family) add(side int) {
	e := f.parents[side].NewChild("M")
	worldtest.Add(f.t, e, Member{})
	f.children[side] = append(f.children[side], e)
}

func (f *family) members() []ect.Entity {
	return slices.DeleteFunc(slices.Concat(f.children[:]...), func(e ect.Entity) bool { return !f.inGroup[e] })
}

func (f *family) change() {
	side := f.random.IntN(2)
	list := &f.children[side]
	if len(*list) == 0 {
		f.add(side)
	}
	at := f.random.IntN(len(*list))
	e := (*list)[at]
	switch f.random.IntN(10) {
	case 0, 1:
		f.add(side)
	case 2:
		e.Destroy()
		*list = slices.Delete(*list, at, at+1)
	case 3:
		_ = e.SetParent(f.parents[1-side])
		*list, f.children[1-side] = slices.Delete(*list, at, at+1), append(f.children[1-side], e)
	case 4, 5:
		e.JoinGroup("g")
		f.inGroup[e] = true
	case 6:
		e.LeaveGroup("g")
		f.inGroup[e] = false
	case 7:
		if got := e.Index(); got != at {
			f.t.Fatalf("Index is %d, want %d", got, at)
		}
	default:
		to := pick(f.random, []int{-1, 0, f.random.IntN(len(*list)), len(*list) + 5})
		e.SetIndex(to)
		*list = slices.Delete(*list, at, at+1)
		*list = slices.Insert(*list, min(max(to, 0), len(*list)), e)
	}
}

// readGroup changes the tree, and reads the group again, from inside the loop.
func (f *family) readGroup(nested bool) {
	want := f.members()
	dropLeavers := func() {
		for len(want) > 0 && (!want[0].Alive() || !f.inGroup[want[0]]) {
			want = want[1:]
		}
	}
	for e := range f.world.Group("g") {
		dropLeavers()
		if len(want) == 0 || e != want[0] {
			f.t.Fatalf("the group gave %s out of turn", e)
		}
		want = want[1:]
		if !nested && f.random.IntN(8) == 0 {
			f.change()
			f.readGroup(true)
		}
	}
	dropLeavers()
	if len(want) > 0 {
		f.t.Fatalf("the group left out %v", want)
	}
}

func TestManySiblingsKeepTheirOrderThroughRandomChanges(t *testing.T) {
	for seed := range uint64(6) {
		w := worldtest.New(t, ect.Define(Member{}))
		f := &family{t: t, world: w, random: rand.New(rand.NewPCG(seed, 1)), inGroup: map[ect.Entity]bool{}}
		f.parents = [2]ect.Entity{w.Root().NewChild("A"), w.Root().NewChild("B")}
		for i := range 100 {
			f.add(i % 2)
		}
		for range 4 {
			for range 20 {
				for range f.random.IntN(40) {
					f.change()
				}
				if side := f.random.IntN(2); !slices.Equal(slices.Collect(f.parents[side].Children()), f.children[side]) {
					t.Fatalf("seed %d: the children are out of order", seed)
				}
				f.readGroup(f.random.IntN(4) > 0)
			}
			w.Step(1)
			var want []string
			for _, e := range slices.Concat(f.children[:]...) {
				want = append(want, e.ID().String())
			}
			w.Want(want...)
		}
	}
}

type Mourner struct{}

func (Mourner) System() MournerSystem { return MournerSystem{} }

type MournerSystem struct{ ect.System[Mourner] }

func (s *MournerSystem) OnStop() { worldtest.Of(s).Note("stop %s", s.Entity().Name()) }

// The engine indexes siblings once a pass has walked them often. One machine may have done that, in a menu, and another not.
func TestIndexingSiblingsChangesNothingThatAGameSees(t *testing.T) {
	play := func(seed uint64, indexed bool) []string {
		w, random := worldtest.New(t, ect.Define(Mourner{})), rand.New(rand.NewPCG(seed, 2))
		var all []ect.Entity
		for i := range 30 {
			all = append(all, w.Root().NewChild(fmt.Sprint(i)))
			worldtest.Add(t, all[i], Mourner{})
		}
		w.Step(1)
		var padding []ect.Entity // so that the list is long for a moment
		for range 10 {
			padding = append(padding, w.Root().NewChild("Padding"))
		}
		for _, e := range padding {
			if indexed {
				e.Index()
			}
		}
		for _, e := range padding {
			e.Destroy()
		}
		for child := range w.Root().Children() {
			w.Note("visit %s", child.Name())
			if e := pick(random, all); random.IntN(3) == 0 {
				e.Destroy()
			} else {
				e.SetIndex(random.IntN(30))
			}
		}
		w.Root().Destroy()
		w.Step(1)
		return w.Trace()
	}
	for seed := range uint64(50) {
		if plain, indexed := play(seed, false), play(seed, true); !slices.Equal(plain, indexed) {
			t.Fatalf("seed %d:\n%v\nand with an index\n%v", seed, plain, indexed)
		}
	}
}

func TestSiblingsCanAllBeMovedAndThenAllDestroyedInOnePass(t *testing.T) {
	w, random := worldtest.New(t), rand.New(rand.NewPCG(3, 4))
	var want []ect.Entity
	for range 2 {
		for range 500 {
			at := pick(random, []int{0, len(want) / 2, len(want)})
			e := w.Root().NewChild("E")
			e.SetIndex(at)
			want = slices.Insert(want, at, e)
		}
		if !slices.Equal(slices.Collect(w.Root().Children()), want) {
			t.Fatal("the children are out of order")
		}
		for len(want) > 0 {
			at := pick(random, []int{0, len(want) / 2, len(want) - 1})
			if got := want[at].Index(); got != at {
				t.Fatalf("Index is %d, want %d", got, at)
			}
			want[at].Destroy()
			want = slices.Delete(want, at, at+1)
		}
	}
}
