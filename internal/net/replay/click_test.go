package replay_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/trellis/trellis/actions/command"
	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/testkit/towertest"
	"github.com/trellis/trellis/validation"
)

type Shop struct{}

func (Shop) System() ShopSystem { return ShopSystem{} }

type ShopSystem struct {
	ect.System[Shop]
	Commands validation.Service[command.Executor]
}

func (s *ShopSystem) Buy() { s.Commands.Get().Submit(towertest.Build{}) }

// A replay clicks the button again. If that is local, the replay holds its command too; if it is shared, it must not.
func TestARecordedClickOnAButtonRunsItsCommandOnce(t *testing.T) {
	for local, recorded := range map[bool]int{true: 1, false: 0} {
		config := towertest.Config()
		config.Components = append(config.Components, ect.Define(Shop{}))
		scene := config.Files.(fstest.MapFS)["main.toml"]
		scene.Data = fmt.Appendf(scene.Data, `
[[entity]]
path = "Shop"
local = %v
Button.text = "Buy"
Shop = {}
[[connect]]
from = "Shop:Button.Clicked"
to = "Shop:Shop.Buy"
`, local)
		file := filepath.Join(t.TempDir(), "run.replay")
		for _, flag := range []string{"--record", "--replay"} {
			g := apptest.Start(t, config, flag, file)
			g.Step(1)
			if flag == "--record" {
				g.Click("Shop")
			}
			g.Step(5)
			if gold := apptest.System[*towertest.TownSystem](g, "Town").Gold.Get(); gold != 70 {
				t.Errorf("local = %v, %s: %d gold is left of 100, and a tower costs 30", local, flag, gold)
			}
			g.Close()
		}
		text, err := os.ReadFile(file)
		if got := strings.Count(string(text), `"type":"Build"`); err != nil || got != recorded {
			t.Errorf("local = %v: %d commands are recorded, want %d; error %v", local, got, recorded, err)
		}
	}
}
