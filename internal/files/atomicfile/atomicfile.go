// Package atomicfile writes files so that a failure or a kill leaves the old content whole.
package atomicfile

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/robustio"
)

// Write replaces the file at path with data, as WriteFunc does.
func Write(path string, data []byte) error {
	return WriteFunc(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// WriteFunc replaces the file at path with what write produces, or leaves it as it was. It
// creates missing folders, keeps an existing file's permissions, and writes through a symbolic
// link. A pipe or a device cannot be replaced, and is written in place.
func WriteFunc(path string, write func(io.Writer) error) error {
	if err := replace(path, write); err != nil {
		// The system's error would name the temporary file.
		if e, ok := errors.AsType[*fs.PathError](err); ok {
			err = e.Err
		} else if e, ok := errors.AsType[*os.LinkError](err); ok {
			err = e.Err
		}
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}

func replace(path string, write func(io.Writer) error) (err error) {
	old, err := os.Stat(path)
	exists := err == nil
	switch {
	case exists && old.IsDir():
		return errors.New("it is a folder")
	case exists && !old.Mode().IsRegular():
		return writeInPlace(path, write)
	case exists:
		path, err = filepath.EvalSymlinks(path)
		if err != nil {
			return err
		}
	}
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	// os.CreateTemp would ignore the umask, and give a new file to its owner alone.
	temp, err := os.OpenFile(filepath.Join(dir, fmt.Sprintf(".%016x.tmp", rand.Uint64())), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer func() {
		if err != nil {
			_ = temp.Close()
			_ = os.Remove(temp.Name())
		}
	}()
	if exists {
		_ = temp.Chmod(old.Mode().Perm()) // not every file system has permissions
	}
	if err := buffered(temp, write); err != nil {
		return err
	}
	if err := errors.Join(temp.Sync(), temp.Close()); err != nil {
		return err
	}
	// On Windows a rename fails while a scanner or a backup has either file open, so this one tries again for a while.
	if err := robustio.Rename(temp.Name(), path); err != nil {
		return err
	}
	if d, err := os.Open(dir); err == nil {
		_ = d.Sync() // Windows cannot sync a folder
		_ = d.Close()
	}
	return nil
}

func writeInPlace(path string, write func(io.Writer) error) error {
	f, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return errors.Join(buffered(f, write), f.Close())
}

func buffered(f *os.File, write func(io.Writer) error) error {
	w := bufio.NewWriterSize(f, 64<<10)
	if err := write(w); err != nil {
		return err
	}
	return w.Flush()
}
