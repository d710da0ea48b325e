package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Each page posts its result to the server that gave it.
const (
	firstFrameScript = `<script>
const poll = setInterval(() => {
	const [compiled, ready] = ["trellis-compiled", "trellis-ready"].map((name) => performance.getEntriesByName(name)[0]?.startTime);
	if (!ready && document.getElementById("again").hidden) return;
	clearInterval(poll);
	fetch("/result", { method: "POST", body: ready ? compiled + " " + ready : document.body.innerText });
}, 50);
</script>`
	tickPage = `<script src="go/wasm_exec.js"></script><script>
let body = "";
console.log = (line) => (body += line + "\n");
fs.mkdir = fs.unlink = (...args) => args.at(-1)(null); // for the test's temporary folder
const folder = Object.fromEntries("dev ino nlink uid gid rdev size blksize blocks atimeMs mtimeMs ctimeMs".split(" ").map((key) => [key, 0]));
fs.stat = (path, done) => done(null, { ...folder, mode: 0o40700 });
const go = new Go();
go.argv.push("-test.run=^$", "-test.bench=BENCHMARK", "-test.benchtime=TIMES");
WebAssembly.instantiateStreaming(fetch("horde.wasm"), go.importObject).then((program) => go.run(program.instance))
	.catch(console.log).then(() => fetch("/result", { method: "POST", body }));
</script>`
)

// runBrowser measures in Chromium the time to a shipped game's first frame, and the horde's ticks and rollbacks against the native ones.
func runBrowser() error {
	fmt.Println("\nbrowser")
	if _, err := exec.LookPath("chromium"); err != nil {
		fmt.Println("skipped: it needs chromium on PATH")
		return nil // The other benchmarks need no browser.
	}
	dir, err := os.MkdirTemp("", "trellis-bench-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }() // The system clears what is left.
	for _, example := range []string{"hello", "platformer"} {
		if err := printFirstFrame(filepath.Join(dir, example), example); err != nil {
			return err
		}
	}
	return printHorde(dir)
}

func inCheckout(env []string, program string, args ...string) (string, error) {
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Env = "../..", slices.Concat(os.Environ(), []string{"CGO_ENABLED=0"}, env)
	out, err := cmd.CombinedOutput()
	if err != nil {
		err = fmt.Errorf("%s %q: %w\n%s", program, args, err, out)
	}
	return strings.TrimSpace(string(out)), err
}

func middle(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

func printFirstFrame(dir, example string) error {
	if _, err := inCheckout(nil, "go", "run", "./cmd/trellis", "build", "--target", "web", "--output", dir, "examples/"+example); err != nil {
		return err
	}
	page, pageErr := os.ReadFile(filepath.Join(dir, "index.html"))
	program, programErr := os.Stat(filepath.Join(dir, "game.wasm.gz"))
	if err := errors.Join(pageErr, programErr); err != nil {
		return err
	}
	var compiled, ready [5]float64
	for i := range ready {
		result, err := visit(dir, string(page)+firstFrameScript, http.NewServeMux())
		if err != nil {
			return err
		}
		if _, err := fmt.Sscan(result, &compiled[i], &ready[i]); err != nil {
			return fmt.Errorf("%s: %s", example, result)
		}
	}
	fmt.Printf("%-10s  %.2f MB, compiled after %.0f ms, first frame after %.0f ms\n", example, float64(program.Size())/1e6, middle(compiled[:]), middle(ready[:]))
	return nil
}

func printHorde(dir string) error {
	native := filepath.Join(dir, "horde.exe")
	goRoot, rootErr := inCheckout(nil, "go", "env", "GOROOT")
	_, nativeErr := inCheckout(nil, "go", "test", "-c", "-vet=off", "-o", native, "./examples/horde")
	_, wasmErr := inCheckout([]string{"GOOS=js", "GOARCH=wasm"}, "go", "test", "-c", "-vet=off", "-trimpath", "-o", filepath.Join(dir, "horde.wasm"), "./examples/horde")
	if err := errors.Join(rootErr, nativeErr, wasmErr); err != nil {
		return err
	}
	for _, b := range []struct{ name, pattern, times, unit string }{
		{"a rollback with 150 monsters", "^BenchmarkRollback$/150", "40x", "ms/rollback"},
		{"a tick of 2,000 monsters", "^BenchmarkTick$/2000", "1x", "ms/tick"},
	} {
		routes := http.NewServeMux()
		routes.Handle("/go/", http.StripPrefix("/go/", http.FileServer(http.Dir(filepath.Join(goRoot, "lib", "wasm")))))
		nativeOut, hereErr := inCheckout(nil, native, "-test.run=^$", "-test.bench="+b.pattern, "-test.benchtime="+b.times)
		wasmOut, thereErr := visit(dir, strings.NewReplacer("BENCHMARK", b.pattern, "TIMES", b.times).Replace(tickPage), routes)
		var times [2]float64
		for side, out := range []string{nativeOut, wasmOut} {
			match := regexp.MustCompile(`([\d.]+) ` + b.unit).FindStringSubmatch(out)
			if match == nil {
				return errors.Join(hereErr, thereErr, errors.New(out))
			}
			times[side], _ = strconv.ParseFloat(match[1], 64) // It matched.
		}
		here, there := times[0], times[1]
		fmt.Printf("%s: %.1f ms natively, %.1f ms in wasm, %.1f times as long\n", b.name, here, there, there/here)
	}
	return nil
}

// visit opens a page in a new Chromium with an empty cache, and returns what that posts.
func visit(dir, page string, routes *http.ServeMux) (string, error) {
	results := make(chan string, 1)
	routes.Handle("/", http.FileServer(http.Dir(dir)))
	// The first page gives the browser time to finish starting.
	routes.HandleFunc("/start", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `<script>setTimeout(() => (location = "/"), 2000)</script>`)
	})
	routes.HandleFunc("/{$}", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, page) })
	routes.HandleFunc("/result", func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body) // A cut result does not parse.
		results <- string(body)
	})
	server := httptest.NewServer(routes)
	defer server.Close()
	profile, err := os.MkdirTemp(dir, "profile")
	if err != nil {
		return "", err
	}
	args := strings.Fields(`--headless --use-angle=swiftshader --enable-unsafe-swiftshader --no-first-run --disable-quic --window-size=960,540
		--disable-background-networking --disable-component-update --disable-sync --disable-dev-shm-usage`)
	if os.Getuid() == 0 {
		args = append(args, "--no-sandbox")
	}
	ctx, stop := context.WithTimeout(context.Background(), 5*time.Minute)
	defer stop()
	browser := exec.CommandContext(ctx, "chromium", append(args, "--user-data-dir="+profile, server.URL+"/start")...)
	browser.Cancel, browser.WaitDelay = func() error { return browser.Process.Signal(os.Interrupt) }, 5*time.Second
	if err := browser.Start(); err != nil {
		return "", err
	}
	defer func() {
		stop()
		_ = browser.Wait() // It was interrupted.
	}()
	select {
	case result := <-results:
		return result, nil
	case <-ctx.Done():
		return "", errors.New("the page gave no result")
	}
}
