package scaffold

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
	"golang.org/x/mod/sumdb/dirhash"
)

const trellis = "github.com/trellis/trellis"

// source is the copy of Trellis that a new game builds against: a checkout, or a version in Go's module cache.
type source struct {
	dir          string
	version, sum string // both empty for a checkout
}

func (s source) String() string {
	if s.version != "" {
		return "Trellis " + s.version
	}
	return "the Trellis in " + s.dir
}

func findSource(ctx context.Context, checkout string) (source, error) {
	if checkout != "" {
		dir, err := filepath.Abs(checkout)
		if err != nil || !holdsTrellis(dir) {
			return source{}, fmt.Errorf("--trellis %s is not a checkout of Trellis; give the folder that holds its go.mod", checkout)
		}
		return source{dir: dir}, nil
	}
	var s source
	if info, ok := debug.ReadBuildInfo(); ok {
		// Only a module that Go has downloaded has a sum. A checkout's version may never have been published.
		for _, m := range append(info.Deps, &info.Main) {
			if m.Path == trellis && m.Sum != "" {
				s.version, s.sum = m.Version, m.Sum
			}
		}
	}
	if _, file, _, _ := runtime.Caller(0); filepath.IsAbs(file) {
		s.dir = enclosingTrellis(file)
	}
	if s.dir == "" && s.version != "" {
		err := s.download(ctx)
		return s, err
	}
	if here, err := os.Getwd(); s.dir == "" && err == nil {
		s.dir = cmp.Or(enclosingTrellis(here), onlyTrellisIn(here)) // -trimpath has left no trace of the checkout
	}
	if s.dir == "" {
		return s, errors.New("cannot find the checkout that this tool was built from; name it with --trellis DIR")
	}
	return s, nil
}

func enclosingTrellis(path string) string {
	for ; path != filepath.Dir(path); path = filepath.Dir(path) {
		if holdsTrellis(path) {
			return path
		}
	}
	return ""
}

// onlyTrellisIn returns the checkout among the folders in dir, unless there are several.
func onlyTrellisIn(dir string) (found string) {
	entries, _ := os.ReadDir(dir) // Without them, none is found.
	for _, entry := range entries {
		if path := filepath.Join(dir, entry.Name()); holdsTrellis(path) {
			if found != "" {
				return ""
			}
			found = path
		}
	}
	return found
}

func holdsTrellis(dir string) bool {
	text, err := os.ReadFile(filepath.Join(dir, "go.mod"))
	return err == nil && modfile.ModulePath(text) == trellis
}

// download finds the version in the module cache, and fetches it only if the cache has lost it: that takes the settings,
// such as GOPRIVATE, with which the tool was installed.
func (s *source) download(ctx context.Context) error {
	cache, err := exec.CommandContext(ctx, "go", "env", "GOMODCACHE").Output()
	version, _ := module.EscapeVersion(s.version) // Go has accepted it before.
	s.dir = filepath.Join(strings.TrimSpace(string(cache)), trellis+"@"+version)
	if err == nil && holdsTrellis(s.dir) {
		return nil
	}
	cmd := exec.CommandContext(ctx, "go", "mod", "download", "-json", trellis+"@"+s.version)
	cmd.Dir = os.TempDir() // outside any module, whose go.sum it would change
	out, err := cmd.Output()
	var answer struct{ Dir, Error string }
	if json.Unmarshal(out, &answer) == nil && answer.Error != "" {
		err = errors.New(answer.Error)
	}
	s.dir = answer.Dir
	if err != nil {
		return fmt.Errorf("cannot fetch Trellis %s: %w; name a checkout with --trellis DIR", s.version, err)
	}
	return nil
}

// moduleFiles returns a game's go.mod and go.sum. They carry over all that Trellis requires, so that the game builds
// with no `go mod tidy`, from what installing this tool has already fetched.
func (s source) moduleFiles(path string) (mod, sum []byte, err error) {
	text, err := os.ReadFile(filepath.Join(s.dir, "go.mod"))
	if err != nil {
		return nil, nil, err
	}
	own, err := modfile.Parse(filepath.Join(s.dir, "go.mod"), text, nil)
	if err != nil {
		return nil, nil, err
	}
	sum, err = os.ReadFile(filepath.Join(s.dir, "go.sum"))
	if err != nil {
		return nil, nil, err
	}
	game := &modfile.File{}
	err = errors.Join(game.AddModuleStmt(path), game.AddGoStmt(own.Go.Version))
	direct := &modfile.Require{}
	direct.Mod.Path, direct.Mod.Version = trellis, s.version
	if s.version == "" {
		direct.Mod.Version = "v0.0.0"
	}
	requirements := []*modfile.Require{direct}
	for _, r := range own.Require {
		requirements = append(requirements, &modfile.Require{Mod: r.Mod, Indirect: true})
	}
	game.SetRequireSeparateIndirect(requirements)
	if s.version == "" {
		err = errors.Join(err, game.AddReplace(trellis, "", filepath.ToSlash(s.dir), ""))
	} else {
		open := func(string) (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(text)), nil }
		modSum, hashErr := dirhash.Hash1([]string{"go.mod"}, open)
		sum, err = fmt.Appendf(sum, "%s %s %s\n%[1]s %[2]s/go.mod %[4]s\n", trellis, s.version, s.sum, modSum), errors.Join(err, hashErr)
	}
	game.Cleanup()
	return modfile.Format(game.Syntax), sum, err
}
