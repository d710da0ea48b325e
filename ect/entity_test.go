package ect_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/google/uuid"

	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/testkit/worldtest"
)

func TestEveryNameIsRepairedSoThatItsPathFindsIt(t *testing.T) {
	w := newWorld(t)
	names := []string{"", ".", "..", "@hero", "a/b", "a:b", "a_b", uuid.NameSpaceDNS.String(), "Bat", "Bat", "Bat#10", "Bat#13", "Bat", "Bat#14", "勇者 1"}
	var made []ect.Entity
	for _, name := range slices.Concat(names, names) {
		made = append(made, w.Root().NewChild(name))
	}
	for _, e := range made {
		byPath, _ := w.Find(e.Path())
		byID, _ := w.ByID(e.ID())
		if byPath != e || byID != e {
			t.Errorf("%s is not found", e)
		}
	}
}

func TestANameCutInTheMiddleOfACharacterIsRepaired(t *testing.T) {
	if got := newWorld(t).Root().NewChild("勇者"[:4]).Name(); got != "勇_" {
		t.Errorf("the name is %q, which a saved game would not keep", got)
	}
}

func TestSetAliasTakesAnAliasWithItsMark(t *testing.T) {
	w := newWorld(t)
	hero := w.Root().NewChild("hero")
	hero.SetAlias("@player")
	if found, _ := w.Find("@player"); found != hero {
		t.Errorf("@player is %s", found)
	}
}

func TestIDsAreTheSameInEveryRunAndNeverReused(t *testing.T) {
	w := newWorld(t)
	first := w.Root().NewChild("a")
	ids := []uuid.UUID{first.ID()}
	first.Destroy()
	w.Step(2)
	ids = append(ids, w.Root().NewChild("a").ID())
	// Replays hold these, so they must never change.
	if got, want := fmt.Sprint(ids), "[910a2dec-8902-8cc1-b739-08ff20b0356e 975835de-1c97-86ce-b982-eefdb28253cf]"; got != want {
		t.Errorf("the ids are %s, want %s", got, want)
	}
}

func TestSetParentRefusesWhatWouldBreakTheTree(t *testing.T) {
	w := newWorld(t)
	a := w.Root().NewChild("a")
	b := a.NewChild("b")
	for want, err := range map[string]error{
		"cannot move /a under /a/b, which is part of it":        a.SetParent(b),
		"cannot move /a under /a, which is part of it":          a.SetParent(a),
		"cannot move the root":                                  w.Root().SetParent(a),
		"cannot move /a to a new parent: it has been destroyed": a.SetParent(ect.Entity{}),
		"cannot move /a into another world":                     a.SetParent(newWorld(t).Root()),
	} {
		if fmt.Sprint(err) != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	if b.Path() != "/a/b" {
		t.Errorf("b is at %s", b)
	}
}

func TestChildrenMayChangeDuringTheLoop(t *testing.T) {
	w := newWorld(t)
	root := w.Root()
	a, b, c := root.NewChild("a"), root.NewChild("b"), root.NewChild("c")
	root.NewChild("d")
	for child := range root.Children() {
		w.Note("%s", child)
		if child == a {
			a.Destroy()
			b.Destroy()
			root.NewChild("late")
			if err := c.SetParent(root.NewChild("box")); err != nil {
				t.Fatal(err)
			}
		}
	}
	w.Want("/a", "/d")
}

func TestAGroupYieldsItsLivingMembersInTreeOrder(t *testing.T) {
	w := newWorld(t)
	a, b := w.Root().NewChild("a"), w.Root().NewChild("b")
	inner, gone, left := a.NewChild("inner"), a.NewChild("gone"), a.NewChild("left")
	for _, e := range []ect.Entity{b, gone, inner, left, a, a} {
		e.JoinGroup("bats")
	}
	gone.Destroy()
	left.LeaveGroup("bats")
	if got := slices.Collect(w.Group("bats")); !slices.Equal(got, []ect.Entity{a, inner, b}) {
		t.Errorf("the group is %v", got)
	}
	b.SetIndex(0)
	if got := slices.Collect(w.Group("bats")); !slices.Equal(got, []ect.Entity{b, a, inner}) {
		t.Errorf("after a move the group is %v", got)
	}
}

func TestUnderYieldsTheRunningSystemsOfASubtree(t *testing.T) {
	w := newWorld(t)
	var tops []*ScriptSystem
	for i := range 3 {
		tops = append(tops, spawn(t, w.Root(), "top"))
		for range 100 * i {
			spawn(t, tops[i].Entity(), "leaf")
		}
	}
	spawn(t, tops[1].Entity(), "off").SetEnabled(false)
	settled(w)
	for i, top := range tops {
		if got := slices.Collect(ect.Under[*ScriptSystem](top.Entity())); len(got) != 100*i+1 || got[0] != top {
			t.Errorf("top %d has %d under it", i, len(got))
		}
	}
}

func TestAddChecksTheData(t *testing.T) {
	w := newWorld(t)
	e := w.Root().NewChild("Bat")
	for want, err := range map[string]error{
		"/Bat: Chase.speed must be at least 0, not -1":                                                    ect.Add(e, func(c *Chase) { c.Speed = -1 }),
		"/Bat: Chase: that speed is unlucky":                                                              ect.Add(e, func(c *Chase) { c.Speed = 13 }),
		"/Bat: cannot add Plain: it is not defined; list ect.Define(Plain{}) among the game's components": ect.Add[Plain](e, nil),
		"cannot add Chase to an entity: it has been destroyed":                                            ect.Add[Chase](ect.Entity{}, nil),
	} {
		if fmt.Sprint(err) != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	if err := ect.Add[Chase](e, nil); err != nil {
		t.Fatal(err)
	}
	chase, _ := ect.Lookup[*ChaseSystem](e)
	if systems := slices.Collect(e.Systems()); len(systems) != 1 || chase.Component().Speed != 60 {
		t.Errorf("it has %d systems and the speed %v", len(systems), chase.Component().Speed)
	}
	worldtest.WantStatus(t, chase, ect.Waiting, "it needs a Script on the same entity")
}
