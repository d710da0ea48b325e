package browsertest

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

// The game has an odd title, and crashes soon after its first frame in a method that only its scene names.
func TestTheShippedPageOnGoodAndBadHosts(t *testing.T) {
	findChromium(t)
	dir := t.TempDir()
	cmd := exec.Command(build(t, "trellis", false), "build", "--target", "web", "--output", dir, "../../tools/build/testdata/crash")
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0")
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v:\n%s", err, out)
	}
	server := httptest.NewServer(oddHosts(dir))
	t.Cleanup(server.Close)
	b := newTabFor(t, server.URL)
	b.panics = true
	shows := func(document string, texts ...string) {
		t.Helper()
		for _, text := range texts {
			b.holds(document + ".body?.innerText.includes(" + strconv.Quote(text) + ")")
		}
	}

	for _, host := range []string{"typeless", "encoding", "unpacking"} {
		b.open("/" + host + "/")
		shows("document", "<b>Crash</b> & burn", "The game has crashed", "negative Repeat count", "strings.Repeat(", "main.repeat(", "main.blast[...](", "?:0", "crash/main.go:")
		b.holds(`performance.getEntriesByName("trellis-ready").length == 1 && document.title == "<b>Crash</b> & burn"`)
	}
	b.picture("page-crash")
	b.open("/framed/")
	shows("frames[0].document", "negative Repeat count")

	for host, text := range map[string]string{"missing": "404", "rewriting": "something other than the game", "cutting": "game.wasm.gz"} {
		b.open("/" + host + "/")
		shows("document", "could not be downloaded", text)
	}
	b.open("/stalling/")
	shows("document", "Loading: 50%")
	b.picture("page-loading")

	b.call("Page.addScriptToEvaluateOnNewDocument", params{"source": "HTMLCanvasElement.prototype.getContext = () => null"})
	b.open("/typeless/")
	shows("document", "needs WebGL2")
}

// oddHosts serves a build under folders that each treat the program in their own way.
func oddHosts(dir string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		host, name := path.Split(r.URL.Path)
		host = strings.Trim(host, "/")
		if host == "framed" { // as itch.io does
			fmt.Fprint(w, `<!doctype html><iframe sandbox="allow-scripts allow-same-origin" src="/typeless/"></iframe>`)
			return
		}
		if name == "" {
			http.ServeFile(w, r, filepath.Join(dir, "index.html"))
			return
		}
		data, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil || host == "missing" {
			http.NotFound(w, r)
			return
		}
		w.Header().Set("Content-Type", "text/plain")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		switch host {
		case "encoding":
			w.Header().Set("Content-Encoding", "gzip")
		case "unpacking":
			packed, _ := gzip.NewReader(bytes.NewReader(data))
			data, _ = io.ReadAll(packed)
		case "rewriting":
			data = []byte("<!doctype html>")
		case "cutting", "stalling":
			data = data[:len(data)/2+1]
		}
		_, _ = w.Write(data)
		if host == "stalling" {
			_ = http.NewResponseController(w).Flush()
			<-r.Context().Done()
		}
	}
}
