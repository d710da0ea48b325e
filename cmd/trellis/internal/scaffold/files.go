// Package scaffold writes new games and components. It never overwrites a file, and leaves nothing behind when it fails.
package scaffold

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"text/template"

	"github.com/trellis/trellis/internal/toml/tomldoc"
)

//go:embed game component
var templates embed.FS

// render fills in a template. A user's text goes through its function go or toml, which quotes it.
func render(name string, data any) ([]byte, error) {
	quoting := template.FuncMap{"go": strconv.Quote, "toml": tomldoc.Quote}
	t, err := template.New(path.Base(name)).Funcs(quoting).ParseFS(templates, name)
	if err != nil {
		return nil, err
	}
	var text bytes.Buffer
	err = t.Execute(&text, data)
	return text.Bytes(), err
}

// create writes new files under dir, all or none, and returns the function that takes them away again.
func create(dir string, files map[string][]byte) (undo func(), err error) {
	names := slices.Sorted(maps.Keys(files))
	var taken, made []string
	for _, name := range names {
		if _, err := os.Lstat(filepath.Join(dir, name)); err == nil {
			taken = append(taken, filepath.Join(dir, name))
		}
	}
	if taken != nil {
		return nil, fmt.Errorf("nothing was written, because it would overwrite %s; choose another name", strings.Join(taken, ", "))
	}
	undo = func() {
		for _, name := range slices.Backward(made) {
			_ = os.Remove(name) // There is already an error to tell.
		}
	}
	for _, name := range names {
		made, err = createFile(made, filepath.Join(dir, name), files[name])
		if err != nil {
			undo()
			return nil, fmt.Errorf("nothing was written: %w", err)
		}
	}
	return undo, nil
}

// createFile appends to made each folder and file that it makes.
func createFile(made []string, name string, content []byte) ([]string, error) {
	first := len(made)
	for dir := filepath.Dir(name); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Lstat(dir); !errors.Is(err, fs.ErrNotExist) {
			break
		}
		made = slices.Insert(made, first, dir)
	}
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return made, err
	}
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return made, err
	}
	_, err = file.Write(content)
	return append(made, name), errors.Join(err, file.Close())
}
