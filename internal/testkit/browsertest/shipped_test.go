package browsertest

import (
	"image"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// ship builds a game with trellis build, and returns a tab for a plain file server that has it at /game/.
func ship(t *testing.T, game string) *tab {
	t.Helper()
	findChromium(t)
	root := t.TempDir()
	cmd := exec.Command(build(t, "trellis", false), "build", "--target", "web", "--output", filepath.Join(root, "game"))
	cmd.Dir, cmd.Env = sourceOf(game), append(os.Environ(), "CGO_ENABLED=0")
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v:\n%s", err, out)
	}
	server := httptest.NewServer(http.FileServer(http.Dir(root)))
	t.Cleanup(server.Close)
	return newTabFor(t, server.URL)
}

func TestTheShippedHordeTakesTaps(t *testing.T) {
	b := ship(t, "horde")
	paused := runNatively(t, "horde", map[string]string{"script.toml": `event = [{ tick = 3, tap = "Enter" }, { tick = 20, tap = "Escape" }]`},
		"--ticks", "50", "--input", "script.toml")
	title := runNatively(t, "horde", nil, "--ticks", "5")
	// Only the menus are compared, since the world behind them has run for as long as the machine took.
	awaitPart := func(name string, want outcome, part image.Rectangle) {
		t.Helper()
		b.until(name, func() bool { return difference(cut(b.picture(name), part), cut(want.picture, part)) < 0.02 })
	}
	tap := func(x, y int) {
		b.touch("touchStart", [3]int{1, x / 2, y / 2})
		b.touch("touchEnd")
	}
	b.call("Emulation.setDeviceMetricsOverride", params{"width": 640, "height": 360, "deviceScaleFactor": 2, "mobile": true})
	b.call("Emulation.setTouchEmulationEnabled", params{"enabled": true, "maxTouchPoints": 5})
	b.open("/game/")
	quit := image.Rect(520, 608, 760, 644)
	awaitPart("shipped-title", title, quit)
	tap(640, 506) // Play
	b.until("the game", func() bool { return difference(cut(b.picture("shipped-game"), quit), cut(title.picture, quit)) > 0.5 })
	tap(1216, 140)
	awaitPart("shipped-pause", paused, image.Rect(470, 220, 810, 300))
	tap(640, 452) // Give up
	awaitPart("shipped-title", title, quit)
	tap(640, 626)
	b.holds(`document.body.innerText.includes("The game has ended.")`)
}

func TestAShippedGameSavesAndJoins(t *testing.T) {
	b := ship(t, "probe")
	b.open("/game/")
	b.await("tick 10\n")
	b.tap("F1")
	b.await("saved: <nil>")
	b.open("/game/?again")
	b.await("tick 10\n")
	b.tap("F3")
	b.await("1 games: <nil>")

	server, url := startServer(t)
	b.open("/game/?join=" + url)
	b.holds(`document.body.innerText.includes("the server refuses")`)
	b.open("/game/?again&join=" + url + "#token=a%26b")
	b.await("joined as player 1", "tick ")
	b.tap("Space")
	server.Await("jump 1")
}
