package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/trellis/trellis/internal/host"
)

// Locate places a file or folder on disk in its project. It returns the project's root as an absolute path, and the
// name within that for an [fs.FS]. With no root given, the root is the working directory if the path is under it,
// and otherwise the folder that the path is or is in.
func Locate(path, root string) (dir, name string, err error) {
	info, err := os.Stat(path)
	if err != nil && root != "" && filepath.IsLocal(path) {
		if inRoot, rootErr := os.Stat(filepath.Join(root, path)); rootErr == nil {
			path, info, err = filepath.Join(root, path), inRoot, nil
		}
	}
	if err != nil {
		return "", "", fileError(path, err)
	}
	if root != "" {
		if err := checkRoot(root); err != nil {
			return "", "", err
		}
		if dir, name, ok := within(root, path); ok {
			return dir, name, nil
		}
		return "", "", Usagef("%s is outside the project's root %s; give a --root that holds it", path, root)
	}
	if dir, name, ok := within(".", path); ok {
		return dir, name, nil
	}
	dir, err = filepath.Abs(path)
	if info.IsDir() {
		return dir, ".", err
	}
	return filepath.Dir(dir), filepath.Base(dir), err
}

// within compares the paths as they are written, and then with their symbolic links followed.
func within(root, path string) (dir, name string, ok bool) {
	root, rootErr := filepath.Abs(root)
	path, pathErr := filepath.Abs(path)
	for range 2 {
		if rootErr != nil || pathErr != nil {
			break
		}
		if name, err := filepath.Rel(root, path); err == nil && filepath.IsLocal(name) {
			return root, filepath.ToSlash(name), true
		}
		root, rootErr = filepath.EvalSymlinks(root)
		path, pathErr = filepath.EvalSymlinks(path)
	}
	return "", "", false
}

func checkRoot(root string) error {
	if info, err := os.Stat(root); err != nil || !info.IsDir() {
		return Usagef("--root %s is not a folder; give the folder that holds the project's files", root)
	}
	return nil
}

// fileError words a failure to read a file that the command line named.
func fileError(path string, err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s: there is no such file; check the path, which starts at the working directory", path)
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("%s: cannot read it: %w", path, err)
}

// locateScene points the settings at the files to play. Either argument may be empty.
func locateScene(s *host.Settings, scene, root string) (err error) {
	switch {
	case scene != "":
		if info, err := os.Stat(scene); err == nil && info.IsDir() {
			return Usagef("%s is a folder; name a scene in it, such as %s", scene, filepath.Join(scene, "main.toml"))
		}
		s.Root, s.Scene, err = Locate(scene, root)
	case root != "":
		err = checkRoot(root)
		if err == nil {
			s.Root, err = filepath.Abs(root)
		}
	case s.Files == nil:
		s.Root, err = os.Getwd()
	}
	if s.Root != "" {
		s.Files = os.DirFS(s.Root)
	}
	return err
}

// fileSpeller returns how messages spell the files of a project on disk, so that an editor can open them: from the
// working directory if root is under it. For no root it returns nil.
func fileSpeller(root string) func(name string) string {
	if root == "" {
		return nil
	}
	if _, name, ok := within(".", root); ok {
		root = name
	}
	return func(name string) string { return filepath.Join(root, filepath.FromSlash(name)) }
}
