package rooms_test

import (
	"context"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"testing/fstest"

	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/internal/testkit/proctest"
	"github.com/trellis/trellis/internal/testkit/roomtest"
	"github.com/trellis/trellis/internal/testkit/towertest"
)

func TestAServerThatIsKilledGoesOnFromItsDefaultFolder(t *testing.T) {
	t.Parallel()
	home, c := t.TempDir(), towertest.Config()
	start := func(address string) roomtest.Host {
		cmd := proctest.Self(t, "game", "serve", "--rooms", "--listen", address, "--metrics", ":0")
		cmd.Env = append(cmd.Env, "HOME="+home, "XDG_CONFIG_HOME="+home, "AppData="+home)
		return roomtest.Listening(proctest.Start(t, cmd))
	}
	first := start(":0")
	ann, bob := roomtest.Play(t, c, first.URL+"/rooms/den"), roomtest.Play(t, c, first.URL+"/rooms/den")
	ann.Talk(true)
	bob.Talk(true)
	bob.Step(30)
	for path, want := range map[string]string{"/healthz": "ok\n", "/readyz": "ok\n", "/metrics": "\ntrellis_players 2\n"} {
		if body := get(t, first.Metrics+path); !strings.Contains(body, want) {
			t.Errorf("%s gives %s", path, body)
		}
	}
	dir, _, _ := strings.Cut(strings.TrimPrefix(first.Output(), "rooms are kept in "), "\n")
	if !strings.HasPrefix(dir, home) {
		t.Fatalf("the rooms are in %q", dir)
	}
	if _, err := roomtest.Join(t, c, first.URL+"/rooms/den#code=wrong"); err == nil {
		t.Error("a code opens a public room")
	}
	for _, want := range []string{"rooms 1", "rooms_max 1000", "store_up 1", `refusals_total{reason="wrong_code"} 1`, "tick_seconds_count ", "store_written_bytes_total "} {
		roomtest.Await(t, &ann.Log, func() bool { return strings.Contains(get(t, first.Metrics+"/metrics"), "\ntrellis_"+want) })
	}
	first.Signal(os.Kill)
	first.Wait()
	second := start(strings.TrimPrefix(first.URL, "ws://"))
	second.Await("player 1 is back")
	second.Await("player 2 is back")
	bob.Step(30)
	roomtest.Finish(ann, bob)
	second.Await("sleeps")
	roomtest.Verify(t, c, roomtest.Export(t, c, dir, "den"), ann, bob)
	if !testing.Short() && runtime.GOOS != "windows" { // There, a folder in use cannot be moved.
		if err := os.Rename(dir, dir+"-away"); err != nil {
			t.Fatal(err)
		}
		roomtest.Await(t, &ann.Log, func() bool { return get(t, second.Metrics+"/readyz") != "ok\n" })
	}
	second.Signal(syscall.SIGTERM)
	if status := second.Wait(); status != 0 {
		t.Errorf("status %d:\n%s", status, second.Output())
	}
}

func get(t *testing.T, url string) string {
	t.Helper()
	request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, url, nil)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	body, _ := io.ReadAll(response.Body)
	return string(body)
}

func TestWrongUsage(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	file := filepath.Join(dir, "file")
	if err := os.WriteFile(file, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	config := func(change func(*app.Config)) app.Config {
		c := towertest.Config()
		c.SaveDir = dir
		change(&c)
		return c
	}
	for args, want := range map[string]string{
		"serve --store DIR":                            "--store is for a server with rooms; add --rooms",
		"serve --rooms --ticks 5":                      "--rooms cannot go with --ticks",
		"serve --rooms --max-rooms 0":                  `--max-rooms is "0"; give a whole number, 1 or more`,
		"serve --rooms --room-expiry 3":                `--room-expiry is "3"; give a time`,
		"serve --rooms --metrics 9100":                 `--metrics is "9100"; give host:port`,
		"serve --rooms --advertise example":            `--advertise is "example"; give ws://`,
		"serve --rooms --nats-ca ca.pem":               "--nats-ca is for --store nats://",
		"serve --rooms --store redis://a:secret@box":   `--store is "redis://box"; give a folder, nats://`,
		"serve --rooms --store nats://127.0.0.1:1":     "this game is built without NATS; import actions/netplay/natsstore",
		"serve --rooms --store DIR/file":               "cannot keep rooms in " + file,
		"rooms --store DIR/missing":                    "cannot read rooms from " + filepath.Join(dir, "missing"),
		"rooms den --store DIR":                        "as in: game rooms NAME --export match.replay",
		"serve --rooms --store me:secret@127.0.0.1:1":  "put nats:// before it",
		"serve --rooms --address-header X-Real-IP:":    "give a header's name alone",
		"rooms --store DIR --delete":                   "with a name exports or deletes one",
		"rooms den --store DIR --delete":               `there is no room "den"`,
		"rooms --store nats://me:secret/x@127.0.0.1:1": "--store is not a list of URLs",
		"rooms --store nats://me:1#secret@127.0.0.1:1": "--store is not a list of URLs",
		"rooms --store nats://me:secret,x@127.0.0.1:1": "--store is not a list of URLs",
		"rooms den --store DIR --export DIR/a.toml":    "would write a replay over a TOML file",
		"rooms den --store DIR --export DIR/file":      `there is no room "den"`,
	} {
		words := strings.Fields(args)
		for i, word := range words {
			if rest, ok := strings.CutPrefix(word, "DIR"); ok {
				words[i] = filepath.Join(dir, rest)
			}
		}
		if got := roomtest.Command(config(func(*app.Config) {}), words...); !strings.Contains(got, want) || !strings.Contains(got, "status ") || strings.Contains(got, "secret") {
			t.Errorf("%s: got %s, want %s", args, got, want)
		}
	}
	for want, change := range map[string]func(*app.Config){
		"every room would share Config.Services; make them in Config.NewServices": func(c *app.Config) { c.Services = []any{new(int)} },
		"Config.NewServices returned nil at index 0": func(c *app.Config) {
			c.NewServices = func(context.Context, string) ([]any, error) { return []any{nil}, nil }
		},
		"Config.NewServices: EOF": func(c *app.Config) {
			c.NewServices = func(context.Context, string) ([]any, error) { return nil, io.EOF }
		},
		"Config.Rooms.Max is -1":                          func(c *app.Config) { c.Rooms.Max = -1 },
		"Config.Rooms.Hang is 5ns; give a second or more": func(c *app.Config) { c.Rooms.Hang = 5 },
		"main.toml:1:":                                    func(c *app.Config) { c.Files.(fstest.MapFS)["main.toml"].Data = []byte("=") },
	} {
		if got := roomtest.Command(config(change), "serve", "--rooms", "--listen", ":0"); !strings.Contains(got, want) || !strings.HasSuffix(got, "status 1") {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
