package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"
)

func trellis(t *testing.T, wantStatus int, wantText string, args ...string) {
	t.Helper()
	var out strings.Builder
	if status := program(&out, &out).Main(t.Context(), args); status != wantStatus || !strings.Contains(out.String(), wantText) {
		t.Fatalf("trellis %q: status %d, want %d and %q:\n%s", args, status, wantStatus, wantText, out.String())
	}
}

// contents returns the texts of the files under the working directory.
func contents(t *testing.T) map[string]string {
	t.Helper()
	files := map[string]string{}
	err := fs.WalkDir(os.DirFS("."), ".", func(name string, d fs.DirEntry, err error) error {
		files[name] = ""
		if err != nil || d.IsDir() {
			return err
		}
		text, err := os.ReadFile(name)
		files[name] = string(text)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func write(t *testing.T, name, text string) {
	t.Helper()
	if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

// inNewFolder moves to an empty folder, and returns the checkout's.
func inNewFolder(t *testing.T) (checkout string) {
	checkout, _ = filepath.Abs("../..")
	t.Chdir(t.TempDir())
	return checkout
}

func TestAUsersTextStaysText(t *testing.T) {
	checkout := inNewFolder(t)
	const title = "\"); os.Exit(3) // `{{.Speed}}` $HOME \\ \n[[entity]] ゲーム"
	trellis(t, 0, "Wrote a game", "new", "My $Game ゲーム", "--title", title, "--trellis", checkout)
	t.Chdir("My $Game ゲーム")
	files := contents(t)
	if _, err := parser.ParseFile(token.NewFileSet(), "main.go", nil, 0); err != nil || !strings.Contains(files["main.go"], strconv.Quote(title)+",\n") {
		t.Errorf("%v:\n%s", err, files["main.go"])
	}
	var scene struct {
		Entity []struct{ Text struct{ Text string } }
	}
	if err := toml.Unmarshal([]byte(files["main.toml"]), &scene); err != nil || len(scene.Entity) != 4 || scene.Entity[1].Text.Text != title {
		t.Errorf("%v:\n%s", err, files["main.toml"])
	}
	if !strings.HasPrefix(files["go.mod"], "module example.com/my-game\n") {
		t.Errorf("go.mod is\n%s", files["go.mod"])
	}
}

func TestARefusalChangesNothing(t *testing.T) {
	checkout := inNewFolder(t)
	trellis(t, 1, "no Go file in this folder lists components", "add", "Health")
	trellis(t, 0, "", "new", ".", "--trellis", checkout)
	write(t, "health_test.go", "package main\n\nvar ShieldSystem int\n")
	before := contents(t)
	trellis(t, 1, "nothing was written, because it would overwrite .gitignore, Makefile, README.md, go.mod", "new", ".", "--trellis", checkout)
	trellis(t, 1, "nothing was written", "new", "main.go/game", "--trellis", checkout)
	trellis(t, 1, "is not a checkout of Trellis", "new", "game", "--trellis", ".")
	trellis(t, 2, "cannot be a game's module", "new", "game", "--module", "a b\nreplace")
	trellis(t, 2, "new takes one folder", "new")
	trellis(t, 2, "add takes one name", "add", "a", "b")
	trellis(t, 1, "it would overwrite health_test.go", "add", "Health")
	trellis(t, 1, "Player is declared already", "add", "player")
	trellis(t, 1, "health_test.go:3:5: ShieldSystem is declared already", "add", "Shield")
	for _, name := range []string{"", "2D", "../Up", "A{}); os.Exit(1", "_"} {
		trellis(t, 2, "cannot name a component", "add", name)
	}
	if after := contents(t); !maps.Equal(before, after) {
		t.Errorf("the folder had %d files, and now has %d or other texts", len(before), len(after))
	}
}

func TestTheToolSaysWhatANewcomerWouldMiss(t *testing.T) {
	checkout := inNewFolder(t)
	if note := ownGameNote([]string{"check"}); note != "" {
		t.Errorf("outside a game, the note is %q", note)
	}
	trellis(t, 0, "which builds against the Trellis in "+checkout, "new", ".", "--trellis", checkout, "--module", "example.com/keep/v2")
	if ignored := contents(t)[".gitignore"]; !strings.HasPrefix(ignored, "/keep\n") {
		t.Errorf(".gitignore is\n%s", ignored)
	}
	trellis(t, 0, `It hides the built-in Timer, which this game's files must now write as "builtin.Timer".`, "add", "timer")
	if note := ownGameNote([]string{"check", "."}); !strings.HasSuffix(note, "use: go run . check\n") {
		t.Errorf("the note for check is %q", note)
	}
	if note := ownGameNote([]string{"add", "Health"}); note != "" {
		t.Errorf("the note for add is %q", note)
	}
}

func TestAddRegistersInAnyList(t *testing.T) {
	const head = "package main\n\nimport e \"github.com/trellis/trellis/ect\"\n\n"
	for list, want := range map[string]string{
		"var all = []e.Definition{}\n":                                    "var all = []e.Definition{e.Define(HealthBar{Rate: 1})}\n",
		"var all  =  []e.Definition{a, b, /* last */ }\n":                 "var all  =  []e.Definition{a, b, e.Define(HealthBar{Rate: 1}), /* last */ }\n",
		"var all = []e.Definition{\r\n\ta, // one\r\n}\r\n":               "var all = []e.Definition{\r\n\ta, // one\r\n\te.Define(HealthBar{Rate: 1}),\r\n}\r\n",
		"var x, c = []e.Definition{}, C{Components: []e.Definition{a}}\n": "var x, c = []e.Definition{}, C{Components: []e.Definition{a, e.Define(HealthBar{Rate: 1})}}\n",
	} {
		t.Chdir(t.TempDir())
		write(t, "game.go", head+list)
		trellis(t, 0, "Wrote healthbar.go and healthbar_test.go, and registered HealthBar in game.go", "add", "health-bar")
		if got := contents(t)["game.go"]; got != head+want {
			t.Errorf("got\n%s", got)
		}
	}
}
