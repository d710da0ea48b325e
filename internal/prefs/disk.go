package prefs

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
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
		path := filepath.Join(folder, f.Name+".toml")
		if err := f.load(path); err != nil {
			s.World.Logf("%s will not be changed, so its settings last only for this run: %v", path, err)
			continue
		}
		f.path, f.written = path, encode(f.value)
	}
}

// InUse reports whether the file has been stored, or is about to be.
func (f *File) InUse() bool { return f.text != nil || f.unsaved }

// load returns an error if the file must be left alone.
func (f *File) load(path string) error {
	data, err := storage.Read(path, maxSize+1)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return err
	case len(data) > maxSize:
		return errors.New("it is larger than 16 MiB")
	}
	ed, damage := tomledit.New(path, data)
	var faults tomldoc.Faults
	if damage == nil {
		for _, bad := range readKeys(&codec.Decoder{Faults: &faults, Doc: ed.Doc()}, ed.Doc().Root, f.value, nil) {
			ed.Delete(bad)
		}
		f.text, damage = ed.Bytes(), errors.Join(faults.Err(), ed.Err())
	}
	if err := validate(f.value); err != nil {
		f.value, f.text, damage = shape.Clone(f.Defaults), nil, errors.Join(damage, err)
	}
	if damage == nil {
		return nil
	}
	aside, err := setAside(path, data)
	if err == nil {
		f.Store.World.Logf("%s is damaged, so it is kept as %s, and what cannot be read has its default: %v", path, filepath.Base(aside), damage)
		err = storage.Write(path, f.text)
	}
	if err != nil {
		return errors.Join(damage, err)
	}
	return nil
}

// setAside writes a copy under a name that no file has.
func setAside(path string, data []byte) (string, error) {
	for n := 1; ; n++ {
		aside := fmt.Sprintf("%s.damaged-%d.toml", strings.TrimSuffix(path, ".toml"), n)
		_, err := storage.Read(aside, 1)
		if errors.Is(err, fs.ErrNotExist) {
			return aside, storage.Write(aside, data)
		} else if err != nil {
			return "", err
		}
	}
}

func (f *File) save() {
	due := f.unsaved && f.path != ""
	f.unsaved = false
	if !due {
		return
	}
	now := encode(f.value)
	ed, err := tomledit.New(f.path, f.text)
	if err == nil {
		writeChanges(&ed, nil, shape.Of(f.value.Type()), f.written, now)
		err = ed.Err()
	}
	if err == nil {
		err = storage.Write(f.path, ed.Bytes())
	}
	if err != nil { // The next change tries again, with this one.
		f.Store.World.Logf("cannot save %s: %v", f.path, err)
		return
	}
	f.text, f.written = ed.Bytes(), now
}
