//go:build !trellis_nosettings

package prefs

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"reflect"
	"strings"

	"github.com/trellis/trellis/internal/codec"
	"github.com/trellis/trellis/internal/files/storage"
	"github.com/trellis/trellis/internal/shape"
	"github.com/trellis/trellis/internal/toml/tomldoc"
	"github.com/trellis/trellis/internal/toml/tomledit"
)

// maxSize is the most bytes in a file.
const maxSize = 16 << 20

// Load reads each file from a folder, and from then on writes it there. What goes wrong is logged, and costs only the values concerned.
func (s *Store) Load(folder string) {
	for _, f := range s.Files {
		path := filepath.Join(folder, f.name+".toml")
		found, err := f.read(path)
		f.value = found.value
		if err != nil {
			s.World.Logf("%s will not be changed, so its settings last only for this run: %v", path, err)
			continue
		}
		f.path, f.text, f.intact, f.written = path, found.text, found.intact, encode(f.value)
	}
}

// stored is what a file on disk holds.
type stored struct {
	text   []byte
	intact bool // it exists, and is not damaged
	value  reflect.Value
	editor tomledit.Editor // without what cannot be read
}

// read sets a damaged file aside. It returns an error if the file must be left alone.
func (f *File) read(path string) (found stored, err error) {
	found.value = shape.Clone(f.defaults)
	found.text, err = storage.Read(path, maxSize+1)
	exists := !errors.Is(err, fs.ErrNotExist)
	switch {
	case exists && err != nil:
		return found, err
	case len(found.text) > maxSize:
		return found, errors.New("it is larger than 16 MiB")
	}
	damage := found.decode(path, f.defaults)
	found.intact = exists && damage == nil
	if !exists || damage == nil || f.text != nil && bytes.Equal(found.text, f.text) {
		return found, nil
	}
	aside, err := setAside(path, found.text)
	if err != nil {
		return found, errors.Join(damage, err)
	}
	f.Store.World.Logf("%s is damaged, so it is kept as %s, and what cannot be read is not used: %v", path, filepath.Base(aside), damage)
	return found, nil
}

// decode sets the value and the editor from the text, and returns what is wrong with that.
func (s *stored) decode(path string, defaults reflect.Value) (damage error) {
	s.editor, damage = tomledit.New(path, s.text)
	usable := damage == nil
	if !usable {
		rest, err := tomledit.New(path, salvage(s.text))
		s.editor, usable = rest, err == nil
	}
	if usable {
		var faults tomldoc.Faults
		for _, bad := range readKeys(&codec.Decoder{Faults: &faults, Doc: s.editor.Doc()}, s.editor.Doc().Root, s.value, nil) {
			s.editor.Delete(bad)
		}
		damage = cmp.Or(damage, errors.Join(faults.Err(), s.editor.Err())) // After a salvage the lines have moved.
	}
	if err := validate(s.value); err != nil {
		s.value, usable, damage = shape.Clone(defaults), false, errors.Join(damage, err)
	}
	if !usable {
		s.editor, _ = tomledit.New(path, nil) // No text is good TOML.
	}
	return damage
}

// setAside writes a copy under a name that no file has, unless there is one already.
func setAside(path string, data []byte) (string, error) {
	for n := 1; ; n++ {
		aside := fmt.Sprintf("%s.damaged-%d.toml", strings.TrimSuffix(path, ".toml"), n)
		held, err := storage.Read(aside, len(data)+1)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			return aside, storage.Write(aside, data)
		case err != nil || bytes.Equal(held, data):
			return aside, err
		}
	}
}

func (f *File) save() {
	due := (f.unsaved || f.failed) && f.path != ""
	f.unsaved = false
	if !due {
		return
	}
	err := f.write()
	f.failed = err != nil
	if err != nil {
		f.Store.World.Logf("cannot save %s: %v", f.path, err)
	}
}

// write puts the changes into the file as it is now, since the player or a second run of the game may have changed it too.
func (f *File) write() error {
	found, err := f.read(f.path)
	if err != nil {
		return err
	}
	old, now := f.written, encode(f.value)
	if !found.intact && !bytes.Equal(found.text, f.text) { // What the file has lost is written again.
		old = encode(found.value)
	}
	writeChanges(&found.editor, nil, shape.Of(f.value.Type()), old, now)
	if err := found.editor.Err(); err != nil {
		return err
	}
	if err := storage.Write(f.path, found.editor.Bytes()); err != nil {
		return err
	}
	f.text, f.intact, f.written = found.editor.Bytes(), true, now
	return nil
}
