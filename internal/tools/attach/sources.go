package attach

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"

	"github.com/trellis/trellis/internal/host"
)

// ErrNoSources is the error of [UseSources] for a game whose files are embedded, and are not found on disk.
var ErrNoSources = errors.New("the game's files are not on disk")

// UseSources points the settings at the project's folder on disk. For embedded files that is the working directory or,
// as fs.Sub makes it, a folder in it, whichever holds the scene.
func UseSources(s *host.Settings) (err error) {
	if s.Root != "" {
		return nil
	}
	var found []string
	if t := reflect.TypeOf(s.Files); t == reflect.TypeOf(os.DirFS(".")) && t.Kind() == reflect.String {
		s.Root, err = filepath.Abs(reflect.ValueOf(s.Files).String())
		return err
	}
	if info, err := os.Stat(s.Scene); err == nil && info.Mode().IsRegular() {
		found = []string{"."}
	} else if folders, err := os.ReadDir("."); err == nil && s.Scene != "" {
		for _, folder := range folders {
			if _, err := fs.Stat(os.DirFS(folder.Name()), s.Scene); err == nil {
				found = append(found, folder.Name())
			}
		}
	}
	if len(found) != 1 {
		return ErrNoSources
	}
	s.Root, err = filepath.Abs(found[0])
	s.Files = os.DirFS(s.Root)
	return err
}
