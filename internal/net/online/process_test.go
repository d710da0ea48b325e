package online_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/trellis/trellis/internal/testkit/proctest"
)

func TestProcessesEndWithTheServersHash(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	path := func(name string) string { return filepath.Join(dir, name) }
	read := func(name string) []byte {
		data, err := os.ReadFile(path(name))
		if err != nil {
			t.Fatal(err)
		}
		return data
	}
	server := proctest.Start(t, proctest.Self(t, "game", "serve", "--listen", "127.0.0.1:0", "--log-commands",
		"--dump", path("server.json"), "--record", path("server.replay")))
	server.Await("listening on ")
	url := listening.FindStringSubmatch(server.Output())[1]

	// Each client walks, builds, and says its text at a character a tick.
	texts := []string{
		`$HOME ${x} "double" 'single' \n <&> %s Привет ① مرحبا 日本語 ② 🙂 and a good deal more after that ③`,
		"through a slow line ④",
		"killed ⑤ before it has said all that it had to say",
		"late ⑥",
	}
	start := func(player int, url string) *proctest.Process {
		name := fmt.Sprint(player)
		script := `event = [{tick = 2, press = "Right"}, {tick = 3, tap = "B"}, {tick = 4, tap = "G"}, {tick = 9, release = "Right"}`
		for i, r := range []rune(texts[player-1]) {
			script += fmt.Sprintf(`, {tick = %d, text = "\U%08X"}`, i+10, r)
		}
		if err := os.WriteFile(path(name+".toml"), []byte(script+"]"), 0o600); err != nil {
			t.Fatal(err)
		}
		p := proctest.Start(t, proctest.Self(t, "game", "--headless", "--join", url, "--log-commands", "--input", path(name+".toml"),
			"--dump", path(name+".json"), "--record", path(name+".replay")))
		p.Await("joined as player " + name)
		return p
	}
	flaky := newRelay(t, url, 20*time.Millisecond)
	clients := map[string]*proctest.Process{"1": start(1, flaky.url)}
	for _, mark := range []string{"①", "②"} {
		server.Await(mark)
		flaky.setDown(false)
	}
	clients["2"] = start(2, newRelay(t, url, 80*time.Millisecond).url)
	killed := start(3, url)
	server.Await("⑤")
	killed.Signal(os.Kill)
	server.Await("player 3 lost the connection")
	clients["4"] = start(4, url)
	for _, mark := range []string{"③", "④", "⑥"} {
		server.Await(mark)
	}
	// Only a client that is connected hears that the game is over. The last to have been cut is, once it has seen the late one.
	clients["1"].Await("back as player 1")
	clients["1"].Await("⑥")
	server.Signal(os.Interrupt)
	if status := server.Wait(); status != 0 || strings.Contains(server.Output(), "drift") {
		t.Fatalf("the server ended with status %d:\n%s", status, server.Output())
	}

	want := readDump(t, read("server.json"))
	for name, p := range clients {
		if status := p.Wait(); status != 0 || readDump(t, read(name+".json")) != want {
			t.Errorf("player %s ended with status %d, and not with %v:\n%s", name, status, want, p.Output())
		}
	}
	said := saidBy(t, read("4.json"))
	for _, player := range []int{1, 2, 4} {
		if got := said[fmt.Sprint(player)]; got != texts[player-1] {
			t.Errorf("player %d said %q, want %q", player, got, texts[player-1])
		}
	}
	for _, name := range []string{"server", "1"} {
		p := proctest.Start(t, proctest.Self(t, "game", "--headless", "--replay", path(name+".replay"), "--dump", path("again.json")))
		if p.Wait() != 0 || readDump(t, read("again.json")) != want {
			t.Errorf("%s.replay does not end with %v:\n%s", name, want, p.Output())
		}
	}
}

// saidBy returns all that each player has said, from a dump.
func saidBy(t *testing.T, data []byte) map[string]string {
	t.Helper()
	var dump struct {
		Entities []struct {
			Components struct {
				Town struct{ State struct{ Said []string } }
			}
		}
	}
	if err := json.Unmarshal(data, &dump); err != nil {
		t.Fatal(err)
	}
	said := map[string]string{}
	for _, e := range dump.Entities {
		for _, line := range e.Components.Town.State.Said {
			player, text, _ := strings.Cut(line, ": ")
			said[player] += text
		}
	}
	return said
}
