package scenerefs_test

import (
	"testing"

	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/testkit/worldtest"
	"github.com/trellis/trellis/scenerefs"
)

type Post struct{}

func (Post) System() PostSystem { return PostSystem{} }

type PostSystem struct{ ect.System[Post] }

type Patrol struct{}

func (Patrol) System() PatrolSystem { return PatrolSystem{} }

type PatrolSystem struct {
	ect.System[Patrol]
	Home  scenerefs.Entity `ect:"late"`
	Route scenerefs.List[*PostSystem]
}

func (s *PatrolSystem) note(hook string) {
	var route []string
	for _, post := range s.Route.Get() {
		route = append(route, post.Entity().Name())
	}
	worldtest.Of(s).Note("%s %s %v", hook, s.Home.Get().Name(), route)
}

func (s *PatrolSystem) OnStart() { s.note("start") }
func (s *PatrolSystem) OnStop()  { s.note("stop") }

func town(t *testing.T) (w *worldtest.World, patrol *PatrolSystem, post func(name string) ect.Entity) {
	t.Helper()
	w = worldtest.New(t, ect.Define(Post{}), ect.Define(Patrol{}))
	return w, worldtest.Add(t, w.Root().NewChild("guard"), Patrol{}), func(name string) ect.Entity {
		return worldtest.Add(t, w.Root().NewChild(name), Post{}).Entity()
	}
}

func TestAnAddressFollowsItsEntityAndBindsAgainAfterItsDeath(t *testing.T) {
	w, patrol, post := town(t)
	worldtest.WantStatus(t, patrol, ect.Waiting, "Patrol.home: it is not set")
	worldtest.Aim(patrol, "home", "../hut")
	w.Step(1)
	worldtest.WantStatus(t, patrol, ect.Waiting, `Patrol.home: "../hut" was not found`)
	hut := post("hut")
	w.Step(1)
	hut.SetName("castle")
	post("hut")
	w.Step(1)
	w.Want("start hut []")
	hut.Destroy()
	w.Step(1)
	w.Want("stop castle []", "start hut []")
	if len(w.Log) > 0 {
		t.Errorf("a late reference was logged: %q", w.Log)
	}
}

func TestSetBindsOneEntityAndNeverAnother(t *testing.T) {
	w, patrol, post := town(t)
	hut := post("hut")
	patrol.Home.Set(hut)
	w.Step(1)
	patrol.Home.Set(hut)
	hut.Destroy()
	post("hut")
	w.Step(1)
	w.Want("start hut []", "stop hut []")
	worldtest.WantStatus(t, patrol, ect.Waiting, `Patrol.home: "/hut" was destroyed`)
}

func TestAnIDIsAnAddress(t *testing.T) {
	w, patrol, post := town(t)
	worldtest.Aim(patrol, "home", post("hut").ID().String())
	w.Step(1)
	w.Want("start hut []")
}

func TestAListHoldsTheMembersThatAreThere(t *testing.T) {
	w, patrol, post := town(t)
	patrol.Home.Set(post("hut"))
	worldtest.Aim(patrol, "route", "/b", "/a", "@c")
	a := post("a")
	w.Step(1)
	post("b")
	post("gate").SetAlias("c")
	w.Step(1)
	a.Destroy()
	w.Step(1)
	patrol.Route.Set(post("z"), a)
	w.Step(1)
	w.Want("start hut [a]", "stop hut [a]", "start hut [b a gate]", "stop hut [b a gate]", "start hut [b gate]", "stop hut [b gate]", "start hut [z]")
}

func TestAnAddressInDataIsResolvedFromItsHolder(t *testing.T) {
	w, _, post := town(t)
	address, err := scenerefs.ParseAddress("road")
	if err != nil {
		t.Fatal(err)
	}
	for _, holder := range []ect.Entity{post("a"), post("b")} {
		road := holder.NewChild("road")
		if got, _ := address.Resolve(holder); got != road {
			t.Errorf("from %s it leads to %s", holder, got)
		}
	}
	if got, ok := address.Resolve(w.Root()); ok {
		t.Errorf("from the root it leads to %s", got)
	}
}
