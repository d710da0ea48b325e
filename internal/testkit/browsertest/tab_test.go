package browsertest

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/chromedp"
)

//go:embed page.html
var page string

// patience is how long anything may take, on a loaded machine.
const patience = 2 * time.Minute

// setup is what the test's page gives a game.
type setup struct {
	Game    string
	Args    []string
	Files   map[string]string
	Before  string // a script that runs before the game
	Plain   bool   // the page has no globalThis.trellis
	Stepped bool   // the game runs only as far as run lets it
}

// tab is a Chromium of the test's own, and a server for one game's page.
type tab struct {
	t      *testing.T
	ctx    context.Context
	url    string
	panics bool // the test has the game panic

	mu   sync.Mutex
	log  string // the game's, with the page's errors
	read int    // how much of it await has passed
}

type params = map[string]any

// findChromium skips the test under -short and where there is none. It fails the latter if TRELLIS_WINDOW_TESTS is "required".
func findChromium(t *testing.T) string {
	t.Helper()
	if testing.Short() {
		t.Skip("it runs a browser")
	}
	chromium, err := exec.LookPath("chromium")
	if err != nil && os.Getenv("TRELLIS_WINDOW_TESTS") == "required" {
		t.Fatal(err)
	} else if err != nil {
		t.Skip(err)
	}
	return chromium
}

// newTab returns a tab for a game on the test's page.
func newTab(t *testing.T, s setup) *tab {
	t.Helper()
	findChromium(t)
	return newTabFor(t, serve(t, s))
}

// newTabFor returns a tab for the pages of a server.
func newTabFor(t *testing.T, url string) *tab {
	t.Helper()
	b := &tab{t: t, url: url}
	// The library's own flags would keep a hidden tab from being slowed.
	ctx, stop := chromedp.NewExecAllocator(context.Background(), chromedp.ExecPath(findChromium(t)), chromedp.UserDataDir(profile(t)),
		chromedp.Headless, chromedp.NoFirstRun, chromedp.WSURLReadTimeout(patience), chromedp.Flag("no-sandbox", os.Getuid() == 0),
		chromedp.Flag("use-angle", "swiftshader"), chromedp.Flag("enable-unsafe-swiftshader", true), chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-background-networking", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-sync", true),
		chromedp.Flag("force-color-profile", "srgb"), chromedp.Flag("disable-dev-shm-usage", true))
	ctx, closeTab := chromedp.NewContext(ctx)
	b.ctx = ctx
	messages := chromedp.Console(ctx)
	var reading sync.WaitGroup
	reading.Go(func() {
		for m, err := range messages {
			if err == nil {
				b.mu.Lock()
				b.log += strings.TrimSuffix(m.Text, "\n") + "\n"
				b.mu.Unlock()
			}
		}
	})
	t.Cleanup(func() {
		closeTab()
		stop()
		reading.Wait()
		if t.Failed() || strings.Contains(b.log, "page error") || strings.Contains(b.log, "panic") && !b.panics {
			t.Errorf("the log ends:\n%s", b.log[max(0, len(b.log)-3000):])
		}
	})
	b.resize(640, 360, 1)
	return b
}

// profile returns a folder that is removed without complaint, since Chromium's helpers may write to it after it has gone.
func profile(t *testing.T) string {
	t.Helper()
	dir, err := os.MkdirTemp(builds.dir, "profile") //nolint:usetesting // Chromium's children may still write there when the test ends.
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

// serve serves the page at /, and in a frame at /framed, with any sandbox that the query gives.
func serve(t *testing.T, s setup) (url string) {
	t.Helper()
	wasm := build(t, s.Game, true)
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		t.Fatal(err)
	}
	encoded, _ := json.Marshal(s)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Access-Control-Allow-Origin", "*")
		switch r.URL.Path {
		case "/wasm_exec.js":
			http.ServeFile(w, r, filepath.Join(strings.TrimSpace(string(root)), "lib/wasm/wasm_exec.js"))
		case "/" + s.Game + ".wasm":
			http.ServeFile(w, r, wasm)
		case "/framed":
			fmt.Fprint(w, `<!doctype html><body style="margin:0"><input style="position:fixed;bottom:0">`+
				`<iframe sandbox="allow-scripts" src="/" style="border:0;width:640px;height:320px"></iframe>`)
		default:
			fmt.Fprint(w, strings.Replace(page, "SETUP", string(encoded), 1))
		}
	}))
	t.Cleanup(server.Close)
	return server.URL
}

// probe opens the probe and waits for it to run.
func probe(t *testing.T, before string) *tab {
	t.Helper()
	b := newTab(t, setup{Game: "probe", Before: before})
	b.open("/")
	b.await("tick 10")
	return b
}

func (b *tab) must(err error) {
	b.t.Helper()
	if err != nil {
		b.t.Fatal(err)
	}
}

// call sends a command of the DevTools protocol.
func (b *tab) call(method string, p params) params {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	result, err := chromedp.Call(ctx, cdp.Command[params, params]{Method: method}, p)
	b.must(err)
	return result
}

func (b *tab) open(path string) {
	b.t.Helper()
	b.must(chromedp.Do(b.ctx, chromedp.Navigate(b.url+path)))
}

func (b *tab) resize(width, height int, ratio float64) {
	b.t.Helper()
	b.call("Emulation.setDeviceMetricsOverride", params{"width": width, "height": height, "deviceScaleFactor": ratio, "mobile": false})
}

// eval returns the value of a script as text.
func (b *tab) eval(script string) string {
	b.t.Helper()
	result := b.call("Runtime.evaluate", params{"expression": script, "returnByValue": true, "awaitPromise": true})
	if thrown := result["exceptionDetails"]; thrown != nil {
		b.t.Fatalf("%s: %v", script, thrown)
	}
	return fmt.Sprint(result["result"].(params)["value"])
}

func (b *tab) until(what string, done func() bool) {
	b.t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			b.t.Fatalf("it never came: %s", what)
		}
	}
}

// holds waits for a script to be true.
func (b *tab) holds(script string) {
	b.t.Helper()
	b.until(script, func() bool { return b.eval(script) == "true" })
}

func (b *tab) logged() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.log
}

// await waits for texts in the log, in order and after the last that was awaited.
func (b *tab) await(texts ...string) {
	b.t.Helper()
	for _, text := range texts {
		b.until(text, func() bool { return strings.Contains(b.logged()[b.read:], text) })
		b.read += strings.Index(b.logged()[b.read:], text) + len(text)
	}
}

// key sends "keyDown" or "keyUp". A label of one character types it.
func (b *tab) key(kind, code, label string, modifiers int) {
	b.t.Helper()
	// The browser's own actions go by these numbers.
	numbers := map[string]int{"Space": 32, "ArrowDown": 40, "Backspace": 8, "KeyV": 86, "KeyC": 67, "KeyA": 65}
	p := params{"type": kind, "code": code, "key": label, "modifiers": modifiers, "windowsVirtualKeyCode": numbers[code]}
	if len([]rune(label)) == 1 && kind == "keyDown" && modifiers == 0 {
		p["text"] = label
	}
	b.call("Input.dispatchKeyEvent", p)
}

func (b *tab) tapWith(code, label string, modifiers int) {
	b.t.Helper()
	b.key("keyDown", code, label, modifiers)
	b.key("keyUp", code, label, modifiers)
}

func (b *tab) tap(code string) {
	b.t.Helper()
	b.tapWith(code, strings.Replace(code, "Space", " ", 1), 0)
}

// click takes CSS pixels from the top left, as touch does.
func (b *tab) click(x, y int, button string) {
	b.t.Helper()
	for _, kind := range []string{"mousePressed", "mouseReleased"} {
		b.call("Input.dispatchMouseEvent", params{"type": kind, "x": x, "y": y, "button": button, "clickCount": 1})
	}
}

// touch sends "touchStart" or "touchMove" with all the fingers that are down, or "touchEnd" with those that lift.
// Each is its identifier, x and y.
func (b *tab) touch(kind string, fingers ...[3]int) {
	b.t.Helper()
	points := []params{}
	for _, f := range fingers {
		points = append(points, params{"id": f[0], "x": f[1], "y": f[2]})
	}
	b.call("Input.dispatchTouchEvent", params{"type": kind, "touchPoints": points})
}

// hide opens another tab in front, until show is called.
func (b *tab) hide() (show func()) {
	b.t.Helper()
	b.call("Target.createTarget", params{"url": "about:blank"})
	b.holds("document.hidden")
	return func() {
		b.call("Page.bringToFront", params{})
		b.holds("!document.hidden")
	}
}
