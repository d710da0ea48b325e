package atomicfile_test

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/trellis/trellis/internal/files/atomicfile"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantContent(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); string(got) != want {
		t.Errorf("%s holds %q, %v; want %q", path, got, err, want)
	}
}

func TestAFailedWriteLeavesTheOldFileAndNothingElse(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new", "folder")
	path := filepath.Join(dir, "save")
	must(t, atomicfile.Write(path, []byte("old")))
	err := atomicfile.WriteFunc(path, func(w io.Writer) error {
		_, _ = w.Write(make([]byte, 1<<20))
		wantContent(t, path, "old")
		return errors.New("disk full")
	})
	if want := "cannot write " + path + ": disk full"; err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
	wantContent(t, path, "old")
	if entries, _ := os.ReadDir(dir); len(entries) != 1 {
		t.Errorf("the folder holds %v", entries)
	}
}

func TestLinksAndPermissionsStay(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs Unix links and permissions")
	}
	dir := t.TempDir()
	file, link := filepath.Join(dir, "file"), filepath.Join(dir, "link")
	must(t, os.WriteFile(file, []byte("old"), 0o600))
	must(t, os.Symlink(file, link))
	must(t, atomicfile.Write(link, []byte("new")))
	wantContent(t, file, "new")
	info, err := os.Stat(file)
	must(t, err)
	if info.Mode().Perm() != 0o600 {
		t.Errorf("mode %v", info.Mode())
	}
}

func TestAFolderIsRefused(t *testing.T) {
	dir := t.TempDir()
	if err := atomicfile.Write(dir, nil); err == nil || err.Error() != "cannot write "+dir+": it is a folder" {
		t.Errorf("got %v", err)
	}
}
