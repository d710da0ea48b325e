package cputest

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/trellis/trellis/internal/testkit/proctest"
)

func serve(t *testing.T, args ...string) (server *proctest.Process, url string) {
	t.Helper()
	server = proctest.Start(t, amd64.command(t, "probe", append([]string{"serve", "--listen", "127.0.0.1:0"}, args...)...))
	server.Await("listening on ")
	return server, regexp.MustCompile(`ws://\S+`).FindString(server.Output())
}

func TestEveryCPUSharesOneGame(t *testing.T) {
	need(t, exact...)
	if node(t, "--eval", "WebSocket").Run() != nil {
		lack(t, "the package ws of Node.js")
	}
	dir := t.TempDir()
	keys := filepath.Join(dir, "keys.toml")
	const script = `event = [{tick = 60, press = "Right"}, {tick = 90, release = "Right"}, {tick = 150, press = "Right"}]`
	if err := os.WriteFile(keys, []byte(script), 0o600); err != nil {
		t.Fatal(err)
	}
	server, url := serve(t, "--dump", filepath.Join(dir, "server"))
	var clients []*proctest.Process
	for _, m := range exact {
		client := proctest.Start(t, m.command(t, "probe", "--headless", "--join", url, "--input", keys, "--dump", filepath.Join(dir, m.name)))
		client.Await("joined as player")
		clients = append(clients, client)
	}
	clients[len(clients)-1].Await(strings.Repeat("a second has passed\n", 5))
	server.Signal(os.Interrupt)
	if server.Wait() != 0 || strings.Contains(server.Output(), "drift") {
		t.Errorf("the server says:\n%s", server.Output())
	}

	want, err := os.ReadFile(filepath.Join(dir, "server"))
	if pushed := regexp.MustCompile(`"pushed": ?true`).FindAll(want, -1); err != nil || len(pushed) != len(exact) {
		t.Errorf("%v; the keys of %d players have reached the server", err, len(pushed))
	}
	wantHash, _, _ := strings.Cut(string(want), "\n")
	for i, m := range exact {
		if clients[i].Wait() != 0 || strings.Contains(clients[i].Output(), "drift") {
			t.Errorf("%s says:\n%s", m.name, clients[i].Output())
		}
		got, err := os.ReadFile(filepath.Join(dir, m.name))
		if gotHash, _, _ := strings.Cut(string(got), "\n"); gotHash != wantHash || !strings.Contains(gotHash, "hash") {
			t.Errorf("%v; %s ends with %s, and the server with %s", err, m.name, gotHash, wantHash)
		}
	}
}

func TestAClientThatFusesIsToldHowToMendIt(t *testing.T) {
	need(t, amd64, fused)
	server, url := serve(t)
	client := proctest.Start(t, fused.command(t, "probe", "--headless", "--join", url))
	for _, p := range []*proctest.Process{server, client} {
		p.Await("the build on the client (arm64/v8.0) fuses multiply-add and the one on the server (amd64/v1) does not; to turn that off, " + mend)
		p.Await("has drifted")
	}
}
