package snapshot_test

import (
	"bytes"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/snapshot"
	"github.com/trellis/trellis/ui"
)

// The saves in testdata stand for players' own, and are never written again. A new format adds two:
// formatN.save is hive after 100 ticks, and formatN-builtins.save is yard after 40.

func yard() app.Config { return app.Config{Files: os.DirFS("testdata/yard"), Scene: "main.toml"} }

// eachFormat runs test with the start of the fixtures' names, for each format up to the one that is written now.
func eachFormat(t *testing.T, test func(t *testing.T, stem string)) {
	t.Helper()
	data, err := snapshot.Take((*engine.World)(apptest.Start(t, app.Config{}).World()))
	must(t, err)
	var newest int
	_, err = fmt.Fscanf(bytes.NewReader(data), "trellis-snapshot %d", &newest)
	must(t, err)
	for format := 1; format <= newest; format++ {
		t.Run(fmt.Sprint(format), func(t *testing.T) { test(t, fmt.Sprint("testdata/format", format)) })
	}
}

func TestEveryFormatOpens(t *testing.T) {
	straight := apptest.Start(t, hive())
	straight.Step(150)
	eachFormat(t, func(t *testing.T, stem string) {
		g := apptest.Start(t, hive(), "--restore", stem+".save")
		g.Step(50)
		if g.Hash() != straight.Hash() {
			t.Fatalf("got\n%s\nwant\n%s", g.Dump(), straight.Dump())
		}
	})
}

// The keys of the built-ins' state, exported or not, are in players' saves too. One that is renamed needs a `was`.
func TestTheBuiltInsGoOnFromEveryFormat(t *testing.T) {
	straight := apptest.Start(t, yard())
	straight.Step(80)
	eachFormat(t, func(t *testing.T, stem string) {
		g := apptest.Start(t, yard(), "--restore", stem+"-builtins.save")
		g.Step(40)
		if visible(g) != visible(straight) {
			t.Errorf("got\n%s\nwant\n%s", visible(g), visible(straight))
		}
	})
}

// visible spells what a player would notice. The hash would not do, as the built-ins may gain state.
func visible(g *apptest.Game) string {
	var b strings.Builder
	for s := range ect.All[*builtin.TransformSystem](g.World()) {
		fmt.Fprintf(&b, "%s at %.3f, %.3f, turned %.3f\n", s.Entity().Path(), s.Position.X, s.Position.Y, s.Rotation)
	}
	fmt.Fprintln(&b, "frame", apptest.System[*builtin.SpriteSystem](g, "@crate").Frame)
	fmt.Fprintln(&b, "timer", apptest.System[*builtin.TimerSystem](g, "Stack/World/Lift").Remaining())
	fmt.Fprintln(&b, "state", apptest.System[*builtin.StateMachineSystem](g, "Stack/World/Play").State)
	fmt.Fprintln(&b, "prize", g.Entity("Stack/World/Prize").Enabled())
	fmt.Fprintln(&b, "progress", apptest.System[*ui.ProgressBarSystem](g, "Stack/UI/Form/Progress").Value)
	fmt.Fprintln(&b, "agreed", apptest.System[*ui.CheckboxSystem](g, "Stack/UI/Form/Agree").Checked)
	return b.String()
}
