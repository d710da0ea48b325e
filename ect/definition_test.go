package ect_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/testkit/worldtest"
	"github.com/trellis/trellis/scenerefs"
	"github.com/trellis/trellis/validation"
)

// With is a component whose system is S, so that each mistake below takes only a system.
type With[S any] struct{}

func (With[S]) System() (s S) { return s }

type (
	signature struct{ ect.System[With[signature]] }
	wrongCase struct{ ect.System[With[wrongCase]] }
	byValue   struct{ ect.System[With[byValue]] }
	newHook   struct{ ect.System[With[newHook]] }
	hiding    struct {
		ect.System[With[hiding]]
		Entity int
	}
	buried struct {
		ect.System[With[buried]]
		Bodies []validation.Sibling[*ScriptSystem]
	}
	heir struct {
		ect.System[With[heir]]
		BagSystem
	}
	Base  struct{ ect.System[With[twice]] }
	twice struct {
		ect.System[With[twice]]
		Base
	}
	Walking   struct{}
	Swimming  struct{}
	amphibian struct {
		ect.System[With[amphibian]]
		Walking
		Swimming
	}
	Roster struct{}
	listed struct {
		ect.System[With[listed]]
		Roster
	}

	Clash struct {
		Target  string
		Enabled bool
	}
	ClashSystem struct {
		ect.System[Clash]
		Target scenerefs.Entity
	}

	Unfit struct {
		Who  ect.Entity
		Name string `min:"1"`
	}
	UnfitSystem struct{ ect.System[Unfit] }
)

func (*signature) OnUpdate()       {}
func (*Walking) OnUpdate(float64)  {}
func (*Swimming) OnUpdate(float64) {}
func (*Roster) Remove(int)         {}
func (*wrongCase) Onstart()        {}
func (byValue) OnUpdate(float64)   {}
func (*newHook) OnRing(string)     {}
func (Clash) System() ClashSystem  { return ClashSystem{} }
func (Unfit) System() UnfitSystem  { return UnfitSystem{} }

type ringer interface {
	ect.AnySystem
	OnRing()
}

func TestStartUpRefusesMistakes(t *testing.T) {
	for _, test := range []struct {
		definition ect.Definition
		want       string
	}{
		{ect.Define(With[signature]{}).Named("A"), "signature.OnUpdate is func(); a hook of that name must be func(float64)"},
		{ect.Define(With[wrongCase]{}).Named("A"), "wrongCase.Onstart would never be called; rename it to OnStart"},
		{ect.Define(With[byValue]{}).Named("A"), "byValue.OnUpdate has a value receiver, so its changes would be lost; use (s *byValue)"},
		{ect.Hook[ringer](ect.Define(With[newHook]{}).Named("A")), "newHook.OnRing is func(string); a hook of that name must be func()"},
		{ect.Define(With[hiding]{}).Named("A"), "hiding.Entity hides the method Entity of ect.System; rename the field"},
		{ect.Define(With[buried]{}).Named("A"), "buried.Bodies holds a validation or reference that would never be bound; " +
			"make it a field of the system or of a struct embedded by value, or use scenerefs.List"},
		{ect.Define(With[heir]{}).Named("A"), "heir embeds BagSystem, the system of another component; nest that component and reach it with " +
			"validation.Child, or move what they share into a plain struct that both embed"},
		{ect.Define(With[amphibian]{}).Named("A"), "amphibian embeds more than one OnUpdate, so it has none; rename one, or give it a method OnUpdate of its own"},
		{ect.Define(With[listed]{}).Named("A"), "listed embeds more than one Remove, so it has none; rename one, or give it a method Remove of its own"},
		{ect.Define(With[twice]{}).Named("A"), "twice embeds ect.System twice; remove one"},
		{ect.Define(Clash{}), `Clash: the field Enabled has the key "enabled", which every component has already; rename it` + "\n" +
			`Clash: the fields Target and Target both have the key "target"; rename one, or give it a toml tag`},
		{ect.Define(Unfit{}), "Unfit.Name: it has a min tag but string holds no number; remove the tag\n" +
			"Unfit.Who: a component is shared by its instances and cannot hold ect.Entity; move the field to the system"},
		{ect.Define(Chase{}).Named("script"), `the components ect_test.Script and ect_test.Chase are both named "script"; define each once, or rename one with Named`},
		{ect.Definition{}, "a component's Definition is empty; make it with ect.Define"},
	} {
		if _, err := worldtest.Catalog(ect.Define(Script{}), test.definition); fmt.Sprint(err) != test.want {
			t.Errorf("got  %v\nwant %s", err, test.want)
		}
	}
}

type Bag struct{ Items []string }

func (c Bag) System() BagSystem { return BagSystem{Items: c.Items} }

type BagSystem struct {
	ect.System[Bag]
	Items []string
}

func TestStateDoesNotShareTheComponentsList(t *testing.T) {
	w := worldtest.New(t, ect.Define(Bag{}))
	bag := worldtest.Add(t, w.Root().NewChild("a"), Bag{Items: []string{"key"}})
	bag.Items[0] = "sword"
	if bag.Component().Items[0] != "key" {
		t.Error("a write to the state changed the component")
	}
}

type Fan struct{ Speed int }

func (c Fan) System() FanSystem { return FanSystem{Fan: c} }

func (c Fan) Validate() error {
	if c.Speed == 0 {
		return errors.New("give it a speed")
	}
	return nil
}

type FanSystem struct {
	ect.System[Fan]
	Fan
}

func TestAnEmbeddedComponentsValidateIsNotTheSystems(t *testing.T) {
	w := worldtest.New(t, ect.Define(Fan{}))
	fan := worldtest.Add(t, w.Root().NewChild("a"), Fan{Speed: 1})
	fan.Speed = 0
	w.Step(2)
	worldtest.WantStatus(t, fan, ect.Running, "")
}
