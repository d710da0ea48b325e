package app_test

import (
	"path/filepath"
	"testing"

	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/ui"
)

func TestAReplayPastesWhatWasPasted(t *testing.T) {
	t.Parallel()
	file := filepath.Join(t.TempDir(), "paste.replay")
	g := apptest.Start(t, displayConfig(""), "--record", file)
	g.Step(1)
	g.Click("Name")
	g.SetClipboard("one\ttwo\xff\n")
	g.Press("LeftControl")
	for _, key := range []string{"V", "A", "X", "V", "V"} {
		g.Tap(key)
		g.Step(1)
	}
	const want = "one twoone two"
	if got := apptest.System[*ui.TextFieldSystem](g, "Name").Text; got != want || g.Clipboard() != "one two" {
		t.Fatalf("the field holds %q, and the clipboard %q", got, g.Clipboard())
	}
	ticks := int(g.World().Tick())
	g.Close()

	g = apptest.Start(t, displayConfig(""), "--replay", file)
	g.SetClipboard("something else")
	g.Step(ticks)
	if got := apptest.System[*ui.TextFieldSystem](g, "Name").Text; got != want {
		t.Errorf("in the replay the field holds %q, want %q", got, want)
	}
}
