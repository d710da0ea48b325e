package main

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/trellis/trellis"

// shell runs programs as a user outside the checkout would, with no cgo.
type shell struct {
	t   *testing.T
	env []string
}

func newShell(t *testing.T, env ...string) shell {
	if testing.Short() {
		t.Skip("it builds programs")
	}
	t.Parallel()
	return shell{t, slices.Concat(os.Environ(), []string{"CGO_ENABLED=0", "GOWORK=off", "GOFLAGS=-buildvcs=false", "GOBIN=" + t.TempDir()}, env)}
}

func (s shell) with(env ...string) shell { return shell{s.t, slices.Concat(s.env, env)} }

func (s shell) run(dir, program string, args ...string) string {
	s.t.Helper()
	cmd := exec.CommandContext(s.t.Context(), program, args...)
	cmd.Dir, cmd.Env = dir, s.env
	var log strings.Builder
	cmd.Stderr = &log
	out, err := cmd.Output()
	if err != nil {
		s.t.Fatalf("%s %q: %v\n%s%s", program, args, err, out, log.String())
	}
	return strings.TrimSpace(string(out))
}

// startAGame does what a newcomer does with the installed tool, and returns the game's folder.
func (s shell) startAGame() string {
	s.t.Helper()
	home := s.t.TempDir()
	tool, game := filepath.Join(s.run(home, "go", "env", "GOBIN"), "trellis"), filepath.Join(home, "my game")
	s = s.with("GOPROXY=off", "GOPRIVATE=", "GONOSUMDB=") // all that it needs came with the tool
	s.run(home, tool, "new", "my game")
	if written, _ := os.ReadFile(filepath.Join(game, "schema.json")); strings.TrimSpace(string(written)) != s.run(game, "go", "run", ".", "schema") {
		s.t.Error("schema.json is not the game's schema")
	}
	s.run(game, tool, "add", "health")
	if out := s.run(game, "go", "test", "-v"); strings.Count(out, "--- PASS") != 2 {
		s.t.Errorf("want two passing tests:\n%s", out)
	}
	write(s.t, filepath.Join(game, "prefabs/heart.toml"), "[root.Health]\nrate = 2")
	write(s.t, filepath.Join(game, "prefabs/_base.toml"), "[root]")
	if err := os.MkdirAll(filepath.Join(game, ".unsaved/prefabs"), 0o700); err != nil {
		s.t.Fatal(err)
	}
	write(s.t, filepath.Join(game, ".unsaved/prefabs/heart.toml.5f3a09c1.unsaved"), "[root]")
	const embedded = "[main.toml prefabs/_base.toml prefabs/heart.toml prefabs/player.toml]"
	if got := s.run(game, "go", "list", "-f", "{{.EmbedFiles}}"); got != embedded {
		s.t.Errorf("the game embeds %s, want %s", got, embedded)
	}
	s.run(game, "go", "build", "-o", "game.exe")
	s.run(game, "./game.exe", "check")
	s.wantPlays(game)
	return game
}

func (s shell) wantPlays(game string) {
	s.t.Helper()
	dump := s.run(s.t.TempDir(), filepath.Join(game, "game.exe"), "--headless", "--ticks", "5", "--dump", "-")
	if !strings.Contains(dump, `"Player": {"status":"running"`) {
		s.t.Errorf("the player does not run:\n%s", dump)
	}
}

func TestAGameBuildsAgainstACheckout(t *testing.T) {
	s := newShell(t)
	s.run(".", "go", "install", ".")
	if mod, _ := os.ReadFile(filepath.Join(s.startAGame(), "go.mod")); !strings.Contains(string(mod), "replace "+module+" => ") {
		t.Errorf("go.mod is\n%s", mod)
	}
}

// The tutorial installs the tool, goes up a folder, and starts a game there.
func TestAToolBuiltWithTrimpathFindsTheCheckoutBesideTheGame(t *testing.T) {
	s, home := newShell(t, "GOFLAGS=-trimpath -buildvcs=false"), t.TempDir()
	s.run(".", "go", "install", ".")
	tool := filepath.Join(s.run(home, "go", "env", "GOBIN"), "trellis")
	copyCheckout(t, filepath.Join(home, "clone"))
	if out := s.run(home, tool, "new", "game"); !strings.Contains(out, "clone. In that folder") {
		t.Errorf("it says\n%s", out)
	}

	copyCheckout(t, filepath.Join(home, "fork"))
	cmd := exec.CommandContext(t.Context(), tool, "new", "other")
	cmd.Dir = home
	if out, err := cmd.CombinedOutput(); err == nil || !strings.Contains(string(out), "name it with --trellis DIR") {
		t.Errorf("with two checkouts: %v\n%s", err, out)
	}
}

func TestAGameBuildsAgainstALocalGitURL(t *testing.T) {
	repository := t.TempDir()
	s := newShell(t, "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1")
	copyCheckout(t, repository)
	s.run(repository, "git", "init", "--quiet")
	s.run(repository, "git", "add", ".")
	s.run(repository, "git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "--quiet", "--message", "Test")
	s.run(repository, "git", "tag", "v0.0.1")

	// The made-up version goes into a module cache of its own, which the real one feeds as a proxy.
	// With -trimpath, what is built from it is still found in the build cache.
	s.run(repository, "go", "mod", "download")
	s = s.with("GOPROXY="+fileURL(filepath.Join(s.run(".", "go", "env", "GOMODCACHE"), "cache/download")),
		"GOMODCACHE="+t.TempDir(), "GOFLAGS=-modcacherw -trimpath -buildvcs=false", "GOPRIVATE="+module, "GONOPROXY=", "GONOSUMDB=*",
		"GIT_ALLOW_PROTOCOL=file", "GIT_CONFIG_COUNT=1",
		"GIT_CONFIG_KEY_0=url."+fileURL(repository)+".insteadOf", "GIT_CONFIG_VALUE_0=https://"+module)
	s.run(t.TempDir(), "go", "install", module+"/cmd/trellis@v0.0.1")
	game := s.startAGame()
	if mod, _ := os.ReadFile(filepath.Join(game, "go.mod")); !strings.Contains(string(mod), module+" v0.0.1\n") || strings.Contains(string(mod), "replace") {
		t.Errorf("go.mod is\n%s", mod)
	}

	// A module that the tool did not write.
	for _, name := range []string{"go.mod", "go.sum", "game.exe"} {
		if err := os.Remove(filepath.Join(game, name)); err != nil {
			t.Fatal(err)
		}
	}
	s.run(game, "go", "mod", "init", "mine")
	s.run(game, "go", "get", module+"/app@v0.0.1")
	s.run(game, "go", "build", "-o", "game.exe")
	s.wantPlays(game)
}

func fileURL(path string) string { return "file:///" + strings.TrimPrefix(filepath.ToSlash(path), "/") }

// copyCheckout copies the files as they are now, committed or not, without the hidden folders.
func copyCheckout(t *testing.T, to string) {
	t.Helper()
	checkout := os.DirFS("../..")
	err := fs.WalkDir(checkout, ".", func(name string, d fs.DirEntry, err error) error {
		hidden := name != "." && strings.HasPrefix(filepath.Base(name), ".")
		switch {
		case err != nil:
			return err
		case d.IsDir() && hidden:
			return fs.SkipDir
		case d.IsDir():
			return os.MkdirAll(filepath.Join(to, name), 0o700)
		case hidden || !d.Type().IsRegular():
			return nil
		}
		content, err := fs.ReadFile(checkout, name)
		if err != nil {
			return err
		}
		return os.WriteFile(filepath.Join(to, name), content, 0o600)
	})
	if err != nil {
		t.Fatal(err)
	}
}
