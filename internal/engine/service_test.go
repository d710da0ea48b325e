package engine_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/snapshot"
	"github.com/trellis/trellis/internal/testkit/worldtest"
)

// clock is a service that panics in the hook of that name.
type clock struct {
	world  *worldtest.World
	name   string
	panics string
}

func (c *clock) BeforeUpdate()       { c.call("before") }
func (c *clock) AfterUpdate(float64) { c.call("after") }

func (c *clock) call(hook string) {
	c.world.Note("%s %s", c.name, hook)
	if hook == c.panics {
		panic("out of order")
	}
}

func TestAPanicFailsOneServiceAndTheGameGoesOn(t *testing.T) {
	w := worldtest.New(t)
	for _, c := range []*clock{{w, "a", "before"}, {w, "b", "after"}, {w, "c", ""}} {
		w.Engine.AddService(c)
	}
	w.Step(2)
	w.Want("a before", "b before", "c before", "b after", "c after", "c before", "c after")
	var got []string
	for _, failure := range w.TakeFailures() {
		line, stack, _ := strings.Cut(failure, "\n")
		got = append(got, line)
		if !strings.Contains(stack, "service_test.go") {
			t.Errorf("the stack does not show the hook:\n%s", stack)
		}
	}
	const failed = "the service *engine_test.clock failed: "
	if want := []string{failed + "BeforeUpdate panicked: out of order", failed + "AfterUpdate panicked: out of order"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

type notebook struct{ text string }

func (n *notebook) Keep() []byte { return []byte(n.text) }

func (n *notebook) Restore(kept []byte) error {
	n.text = string(kept)
	return nil
}

func TestSeveralPartiesKeepStateAcrossARestore(t *testing.T) {
	w := worldtest.New(t)
	commands, weather, later := &notebook{"jump"}, &notebook{"rain"}, &notebook{}
	w.Engine.AddKeeper(engine.CommandKeeper, commands)
	w.Engine.AddKeeper("weather", weather)
	before, recorded := w.Engine.Hash(), w.Engine.Catalog().Hasher(w.Engine.Layout())
	saved, err := snapshot.Take(w.Engine)
	if err != nil {
		t.Fatal(err)
	}

	w.Engine.AddKeeper("later", later)
	later.text = "new"
	if w.Engine.Hash() == before || recorded.Hash(w.Engine) != before {
		t.Error("a new keeper must count in the hash, and not in that of an older layout")
	}
	commands.text, weather.text = weather.text, commands.text
	if recorded.Hash(w.Engine) == before {
		t.Error("the hash does not tell the keepers apart")
	}
	err = snapshot.Restore(w.Engine, "x.save", saved)
	if got := []string{commands.text, weather.text, later.text}; err != nil || !slices.Equal(got, []string{"jump", "rain", ""}) || w.Engine.Hash() != before {
		t.Errorf("they have %q; the error is %v", got, err)
	}
}
