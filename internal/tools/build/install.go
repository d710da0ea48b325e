package build

import (
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// The output's folder may hold anything else of the user's. So each target keeps a record there of the files that it wrote,
// in the form of sha256sum, and replaces or removes a file only while that is as recorded.

func recordName(target Target) string { return ".trellis-" + string(target) + ".sum" }

func checksum(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

// install puts all of the files in dir, or leaves that as it was.
func install(dir string, target Target, files []file) error {
	if err := os.MkdirAll(dir, program); err != nil {
		return fmt.Errorf("cannot make the output's folder: %w", err)
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }() // It holds nothing unwritten.
	own := ownFiles(root, target)
	var record []byte
	for _, f := range files {
		record = fmt.Appendf(record, "%s  %s\n", checksum(f.data), f.name)
		old, err := root.ReadFile(f.name)
		switch {
		case errors.Is(err, fs.ErrNotExist):
		case own[f.name], err == nil && slices.Equal(old, f.data):
			own[f.name] = true
		default:
			return fmt.Errorf("%s is in the way: it was not written by trellis build, or has been changed since; move it, or give another --output",
				filepath.Join(dir, filepath.FromSlash(f.name)))
		}
	}
	if info, err := root.Lstat(recordName(target)); err == nil && info.Mode().IsRegular() {
		own[recordName(target)] = true
	}
	if err := swap(root, slices.Sorted(maps.Keys(own)), append(slices.Clip(files), file{recordName(target), record, plainFile})); err != nil {
		return fmt.Errorf("cannot write to %s: %w", dir, err)
	}
	return nil
}

// ownFiles returns the files that are as the last build left them.
func ownFiles(root *os.Root, target Target) map[string]bool {
	own := map[string]bool{}
	record, _ := root.ReadFile(recordName(target)) // With none, no file is ours.
	for line := range strings.Lines(string(record)) {
		sum, name, _ := strings.Cut(strings.TrimRight(line, "\r\n"), "  ")
		if data, err := root.ReadFile(name); err == nil && checksum(data) == sum {
			own[name] = true
		}
	}
	return own
}

// swap writes the files in a hidden folder, and then only renames: the old ones out and the new ones in. If a rename fails, as
// it may on Windows while the game runs, those before it are taken back.
func swap(root *os.Root, old []string, files []file) error {
	stage := ".trellis-" + rand.Text()
	if err := root.Mkdir(stage, program); err != nil {
		return err
	}
	type move struct{ from, to string }
	var moves []move
	for i, name := range old {
		moves = append(moves, move{name, fmt.Sprintf("%s/old%d-%s", stage, i, path.Base(name))})
	}
	for i, f := range files {
		staged := fmt.Sprintf("%s/new%d", stage, i)
		if err := root.WriteFile(staged, f.data, f.mode); err != nil {
			return errors.Join(err, root.RemoveAll(stage))
		}
		moves = append(moves, move{staged, f.name})
	}
	for i, m := range moves {
		err := errors.Join(root.MkdirAll(path.Dir(m.to), program), root.Rename(m.from, m.to))
		if err == nil {
			continue
		}
		for _, done := range slices.Backward(moves[:i]) {
			if undoErr := root.Rename(done.to, done.from); undoErr != nil {
				return fmt.Errorf("%w; the rest of the last build is in %s", errors.Join(err, undoErr), stage)
			}
			removeEmptyFolders(root, done.to)
		}
		return errors.Join(err, root.RemoveAll(stage))
	}
	for _, name := range old {
		removeEmptyFolders(root, name)
	}
	_ = root.RemoveAll(stage) // Windows keeps a program that is running.
	return nil
}

// removeEmptyFolders removes those that held a file, from the inside out.
func removeEmptyFolders(root *os.Root, name string) {
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		if info, err := root.Lstat(dir); err != nil || !info.IsDir() || root.Remove(dir) != nil {
			return
		}
	}
}
