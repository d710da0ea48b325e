package repotest_test

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const (
	module = "github.com/trellis/trellis"
	root   = "../../.."
)

// floors lists every package from the bottom up. A package imports only from the lines before its own. A name that ends
// in "/*" stands for what is below it and not named on another line; those packages may import each other.
var floors = []string{
	"internal/names internal/graphemes internal/leftout internal/files/*",
	"internal/roomstore internal/roomstore/*",
	"internal/shape internal/toml/*",
	"internal/engine",
	"ect",
	"validation scenerefs actions",
	"internal/codec internal/viewpoint",
	"internal/scene/syntax",
	"internal/scene",
	"internal/scene/* internal/snapshot",
	"ect/prefab",
	"internal/prefs internal/messages",
	"internal/command/journal",
	"actions/command",
	"actions/netplay",
	"internal/command/executor actions/netplay/natsstore",
	"internal/gfx",
	"internal/gfx/*",
	"builtin/internal/assetfile",
	"builtin/internal/sheets",
	"builtin/internal/sheets/*",
	"builtin/internal/imagefile builtin/internal/plainfont",
	"builtin/internal/bmfont",
	"builtin/input",
	"builtin/audio builtin/audio/* builtin/display builtin/lang builtin/settings builtin/loop builtin/portable builtin/render builtin/render/*",
	"internal/net/*",
	"builtin/internal/*",
	"builtin",
	"ui/internal/*",
	"ui",
	"internal/platform",
	"internal/platform/*",
	"app/window",
	"internal/host",
	"internal/rooms",
	"internal/tools/*",
	"ui/inspector",
	"internal/tools/attach",
	"internal/cli",
	"app",
	"app/apptest",
	"cmd/* examples/* docs/* internal/bench internal/bench/* internal/cluster internal/testkit/*",
}

// floorOf finds a package in floors, and returns the name that stands for it there.
func floorOf(pkg string) (floor int, name string) {
	for dir, name := pkg, pkg; dir != "."; dir, name = path.Dir(dir), path.Dir(dir)+"/*" {
		if i := slices.IndexFunc(floors, func(l string) bool { return slices.Contains(strings.Fields(l), name) }); i >= 0 {
			return i, name
		}
	}
	return -1, ""
}

// files returns the paths of the repository's files with a suffix.
func files(t *testing.T, suffix string) (paths []string) {
	t.Helper()
	err := fs.WalkDir(os.DirFS(root), ".", func(name string, d fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case d.IsDir() && name != "." && (d.Name()[0] == '.' || d.Name() == "testdata"):
			return fs.SkipDir
		case !d.IsDir() && strings.HasSuffix(name, suffix):
			paths = append(paths, name)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return paths
}

// imports maps each package to what it imports, under any build tag, tests aside.
func imports(t *testing.T) map[string][]string {
	t.Helper()
	graph := map[string][]string{}
	for _, name := range files(t, ".go") {
		if strings.HasSuffix(name, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), path.Join(root, name), nil, parser.ImportsOnly)
		if err != nil {
			t.Fatal(err)
		}
		list := graph[path.Dir(name)]
		for _, spec := range file.Imports {
			if imported, _ := strconv.Unquote(spec.Path.Value); !slices.Contains(list, imported) {
				list = append(list, imported)
			}
		}
		graph[path.Dir(name)] = list
	}
	return graph
}

func TestEachFloorImportsOnlyThoseBelowIt(t *testing.T) {
	for pkg, list := range imports(t) {
		floor, name := floorOf(pkg)
		if floor < 0 {
			t.Errorf("%s has no floor; give it one in this test and in docs/architecture.md", pkg)
			continue
		}
		for _, imported := range list {
			imported, ours := strings.CutPrefix(imported, module+"/")
			other, otherName := floorOf(imported)
			family := strings.TrimSuffix(name, "/*") == strings.TrimSuffix(otherName, "/*")
			if ours && (other > floor || other == floor && !family) {
				t.Errorf("%s must not import %s", pkg, imported)
			}
		}
	}
}

func TestRestrictedImports(t *testing.T) {
	has := func(s string, prefixes ...string) bool {
		return slices.ContainsFunc(prefixes, func(p string) bool { return strings.HasPrefix(s+"/", p+"/") })
	}
	graph := imports(t)
	for pkg, list := range graph {
		for _, imported := range list {
			native := has(imported, "C", "github.com/faiface/pixel/pixelgl", "github.com/go-gl", "github.com/ebitengine/oto", "github.com/gopxl/beep/v2/speaker")
			if native && !has(pkg, "internal/platform/desktop", "internal/platform/speaker") {
				t.Errorf("%s imports %s, which only internal/platform/desktop and speaker may", pkg, imported)
			}
			if has(pkg, "examples") && has(imported, module+"/internal") {
				t.Errorf("%s imports %s, which a game cannot", pkg, imported)
			}
			if has(pkg, "builtin", "ui") && !has(pkg, "ui/inspector", "builtin/audio") && imported == module+"/internal/engine" {
				t.Errorf("%s imports the engine; built-ins use only the API that a game has", pkg)
			}
		}
	}
	for todo := []string{"internal/engine"}; len(todo) > 0; todo = todo[1:] {
		for _, imported := range graph[todo[0]] {
			if leaf, ours := strings.CutPrefix(imported, module+"/"); ours {
				todo = append(todo, leaf)
			} else if strings.Contains(strings.Split(imported, "/")[0], ".") && imported != "github.com/google/uuid" {
				t.Errorf("%s imports %s; the engine takes only the standard library and uuid", todo[0], imported)
			}
		}
	}
}
