package ect_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/testkit/worldtest"
)

func limited(t *testing.T, limits ect.Limits) (*engine.World, *[]string) {
	catalog, err := worldtest.Catalog(ect.Define(Member{}))
	if err != nil {
		t.Fatal(err)
	}
	var log []string
	return engine.NewWorld(engine.Options{Catalog: catalog, Limits: engine.Limits(limits), Log: func(line string) { log = append(log, line) }}), &log
}

// room returns how many more entities fit under parent, and leaves none of them there.
func room(parent engine.Entity) int {
	var made []engine.Entity
	for len(made) < 100 && worldtest.Panic(func() { made = append(made, parent.NewChild("E")) }) == "" {
		continue
	}
	for _, e := range made {
		e.Destroy()
	}
	return len(made)
}

func TestSharedAndLocalEntitiesEachHaveTheLimit(t *testing.T) {
	w, _ := limited(t, ect.Limits{Entities: 5})
	menu, err := w.Root().Instantiate(&engine.Plan{Entities: []engine.PlanEntity{{Parent: -1, Name: "Menu", Local: true}}}, engine.Instance{})
	if err != nil {
		t.Fatal(err)
	}
	want := func(when string, shared, local int) {
		t.Helper()
		if s, l := room(w.Root()), room(menu); s != shared || l != local {
			t.Errorf("%s there is room for %d shared and %d local entities, want %d and %d", when, s, l, shared, local)
		}
	}
	want("at first", 5, 4)
	a := w.Root().NewChild("A")
	a.NewChild("B")
	want("with two more", 3, 4)

	four := &engine.Plan{Entities: []engine.PlanEntity{{Parent: -1, Name: "P"}, {Name: "Q"}, {Name: "R"}, {Name: "S"}}}
	const full = "the world is full: it may hold 5 entities; look for what spawns without end, or raise Config.Limits.Entities"
	if _, err := w.Root().Instantiate(four, engine.Instance{}); !errors.Is(err, ect.ErrFull) || err.Error() != full {
		t.Errorf("a spawn that does not fit gives %v", err)
	}
	want("after the refusal", 3, 4)

	image := w.Capture()
	if err := a.SetParent(menu); err != nil {
		t.Fatal(err)
	}
	want("after they move into the menu", 5, 2)
	if err := w.Restore(image); err != nil {
		t.Fatal(err)
	}
	menu, _ = w.Root().Find("Menu")
	want("after a restore", 3, 4)

	smaller, _ := limited(t, ect.Limits{Entities: 1})
	if err := smaller.Restore(image); !errors.Is(err, ect.ErrFull) {
		t.Errorf("restoring too many gives %v", err)
	}
}

func TestTheSameFailureIsLoggedAFewTimesAndThenCounted(t *testing.T) {
	w, log := limited(t, ect.Limits{Failures: 2})
	fail := func(cause string) {
		e := ect.Entity(w.Root().NewChild("Bat"))
		ect.Fail(worldtest.Add(t, e, Member{}), errors.New(cause))
		e.Destroy()
	}
	for range 150 {
		fail("no wings")
	}
	fail("no sonar")
	want := []string{
		"/Bat: Member failed: no wings",
		"/Bat: Member failed: no wings (from now on this is only counted)",
		"/Bat: Member failed: no wings (10 times so far)",
		"/Bat: Member failed: no wings (100 times so far)",
		"/Bat: Member failed: no sonar",
	}
	if !slices.Equal(*log, want) {
		t.Errorf("the log is\n%s", strings.Join(*log, "\n"))
	}
	for i := range 5000 {
		fail(fmt.Sprint("index ", i))
	}
	if systems, _ := w.FailureCount(); systems != 5151 || len(*log) > 50 || len(w.Failures()) > 50 {
		t.Errorf("%d failures with as many causes left %d lines and %d records", systems, len(*log), len(w.Failures()))
	}
}

func TestAnAliasOrGroupThatIsNotUTF8IsRepairedAndStillFound(t *testing.T) {
	w := worldtest.New(t)
	e := w.Root().NewChild("A")
	e.SetAlias("a\xff")
	e.JoinGroup("g\xff\xfe")
	if alias, groups := engine.Entity(e).Alias(), engine.Entity(e).Groups(); alias != "a\ufffd" || !slices.Equal(groups, []string{"g\ufffd\ufffd"}) {
		t.Errorf("it holds %q and %q, which a saved game would change", alias, groups)
	}
	if found, _ := w.Find("@a\xff"); found != e || !e.InGroup("g\xff\xfe") || len(slices.Collect(w.Group("g\xff\xfe"))) != 1 {
		t.Error("it is not found by the names that it was given")
	}
	e.LeaveGroup("g\xff\xfe")
	if len(engine.Entity(e).Groups()) > 0 {
		t.Error("it cannot leave the group")
	}
}
