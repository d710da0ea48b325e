package scaffold

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"golang.org/x/mod/module"

	"github.com/trellis/trellis/cmd/trellis/internal/starter"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/cli"
	"github.com/trellis/trellis/internal/host"
)

// Game is a game to be written. All but Dir are optional.
type Game struct {
	Dir, Title, Module string
	// Checkout is a folder that holds Trellis. By default the game uses the Trellis that this tool was built from.
	Checkout string
}

// Write writes the game, which builds as it is, and says which Trellis it builds against.
func (g Game) Write(ctx context.Context) (against string, err error) {
	dir, err := filepath.Abs(g.Dir)
	if err != nil {
		return "", err
	}
	g.Title, g.Module = cmp.Or(g.Title, filepath.Base(dir)), cmp.Or(g.Module, modulePath(filepath.Base(dir)))
	if err := module.CheckImportPath(g.Module); err != nil || g.Module == trellis {
		return "", cli.Usagef("--module %q cannot be a game's module; give a path such as example.com/mygame", g.Module)
	}
	from, err := findSource(ctx, g.Checkout)
	if err != nil {
		return "", err
	}
	files := map[string][]byte{
		"player.go":  []byte(starter.Source()),
		".gitignore": fmt.Appendf(nil, "/%s\n/dist/\n*.exe\n*.unsaved\n", binaryName(g.Module)),
	}
	files["go.mod"], files["go.sum"], err = from.moduleFiles(g.Module)
	if err != nil {
		return "", err
	}
	files["schema.json"], err = g.schema(ctx)
	if err != nil {
		return "", err
	}
	data := struct {
		Title string
		Speed int
	}{g.Title, starter.DefaultSpeed}
	for _, name := range []string{"main.go", "player_test.go", "main.toml", "prefabs/player.toml", "README.md", "Makefile"} {
		files[name], err = render("game/"+name+".tmpl", data)
		if err != nil {
			return "", err
		}
	}
	_, err = create(g.Dir, files)
	return from.String(), err
}

// binaryName is what `go build` calls a module's program.
func binaryName(modulePath string) string {
	prefix, version, _ := module.SplitPathVersion(modulePath)
	if strings.HasPrefix(version, "/") {
		return path.Base(prefix)
	}
	return path.Base(modulePath)
}

// modulePath makes a folder's name fit. Its last part names the binary, so it must not be that of the game's own folder.
func modulePath(folder string) string {
	name := strings.Trim(regexp.MustCompile(`[^a-z0-9]+`).ReplaceAllString(strings.ToLower(folder), "-"), "-")
	if module.CheckPath("example.com/"+name) != nil || regexp.MustCompile(`^(v\d+|prefabs|vendor|internal)$`).MatchString(name) {
		name = "game"
	}
	return "example.com/" + name
}

// schema returns what the new game's own command schema prints.
func (g Game) schema(ctx context.Context) ([]byte, error) {
	var schema, faults bytes.Buffer
	config := host.Config{Title: g.Title, Components: []ect.Definition{ect.Define(starter.Player{Speed: starter.DefaultSpeed})}}
	if cli.NewProgram(path.Base(g.Module), config, &schema, &faults).Main(ctx, []string{"schema"}) != 0 {
		return nil, fmt.Errorf("cannot make the game's schema: %s", faults.String())
	}
	return schema.Bytes(), nil
}
