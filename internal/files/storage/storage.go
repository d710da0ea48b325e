// Package storage keeps a player's own files, such as saved games: on disk, or in a browser in its IndexedDB. Paths are
// those of package filepath in both, and folders need not be made.
//
// A write replaces a file whole or leaves it as it was. A missing file is [fs.ErrNotExist], and a storage that may not be
// used is [fs.ErrPermission]. Calls wait for the storage, so in a browser make none from a js.Func.
package storage

import "time"

// File is one file of a folder.
type File struct {
	Name    string
	Written time.Time
}

// store is one place for files.
type store interface {
	root() (string, error)
	read(path string, limit int) ([]byte, error)
	write(path string, data []byte) error
	remove(path string) error
	list(dir string) ([]File, error)
}

// Root returns the folder in which each game has one of its own: the user's config folder, or the top of the browser's storage.
func Root() (string, error) { return open().root() }

// Read returns a file's content, or its first limit bytes.
func Read(path string, limit int) ([]byte, error) { return open().read(path, limit) }

// Write replaces a file or makes it, and returns when it would outlive a crash.
func Write(path string, data []byte) error { return open().write(path, data) }

// Remove removes a file, if there is one.
func Remove(path string) error { return open().remove(path) }

// List returns the files of a folder by name, without the folders in it. A missing folder has none.
func List(dir string) ([]File, error) { return open().list(dir) }
