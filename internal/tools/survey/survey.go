// Package survey finds what `trellis build` must know of a game. The tool builds the game with the tag trellis_survey and
// runs it, since only the game has its Config.
package survey

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"reflect"

	"github.com/trellis/trellis/internal/host"
)

// PathVariable is the environment variable that names the file to which a game writes its description.
const PathVariable = "TRELLIS_SURVEY"

// Game is a game's description. The tool and the game may be of different releases, so fields are only ever added.
type Game struct {
	Title string
	Icon  []byte // a PNG file, or nil
	Needs Needs
}

// Write describes a game in a file, or says why it cannot be shipped.
func Write(path string, config host.Config) error {
	game, err := describe(config)
	if err != nil {
		return err
	}
	data, err := json.Marshal(game)
	if err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o600)
}

// Read returns what [Write] wrote.
func Read(path string) (Game, error) {
	game := Game{Needs: NewNeeds()}
	data, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(data, &game)
	}
	return game, err
}

var errOnDisk = errors.New(`the game reads its files from disk, so a player would not have them. Build them into it, in main.go:

	//go:embed *.toml all:prefabs
	var files embed.FS

Name each of the game's folders on that line, and give app.Config the field Files: files`)

func describe(config host.Config) (Game, error) {
	game := Game{Title: cmp.Or(config.Display.Title, config.Title), Needs: NewNeeds()}
	if config.Files == nil || onDisk(config.Files, ".") {
		return game, errOnDisk
	}
	if config.Scene == "" {
		return game, errors.New(`the game has no scene to start with; name one in app.Config, as in Scene: "main.toml"`)
	}
	game.Icon = config.IconPNG()
	game.Needs.addIf(Predict, config.Network.Predict)
	if config.Inspector {
		game.Needs.Parts[CLI] = true
	}
	if catalog, err := config.Catalog(); err == nil { // check reports the faults
		for _, kind := range catalog.Kinds() {
			for method := range reflect.PointerTo(kind.System).Methods() {
				game.Needs.Methods[method.Name] = false
			}
		}
	}
	err := fs.WalkDir(config.Files, ".", func(name string, d fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return fmt.Errorf("cannot list the game's files: %w", err)
		case d.IsDir():
			return nil
		case onDisk(config.Files, name):
			return errOnDisk
		}
		data, err := fs.ReadFile(config.Files, name)
		game.Needs.AddFile(name, data)
		return err
	})
	return game, err
}

// onDisk sees through fs.Sub and any other wrapper that passes files on.
func onDisk(files fs.FS, name string) bool {
	f, err := files.Open(name)
	if err != nil {
		return false
	}
	_ = f.Close() // nothing was written
	_, is := f.(*os.File)
	return is
}
