package build

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func put(t *testing.T, dir, name, text string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o700))
	must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
}

// tree returns the texts of a folder's files, and "/" for each folder.
func tree(t *testing.T, dir string) map[string]string {
	t.Helper()
	texts := map[string]string{}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, d fs.DirEntry, err error) error {
		texts[name] = "/"
		if err != nil || d.IsDir() {
			return err
		}
		data, err := os.ReadFile(filepath.Join(dir, name))
		texts[name] = string(data)
		return err
	}))
	return texts
}

func filesOf(text string, names ...string) (files []file) {
	for _, name := range names {
		files = append(files, file{name, []byte(text), plainFile})
	}
	return files
}

func TestABuildReplacesOnlyWhatItWrote(t *testing.T) {
	dir := t.TempDir()
	put(t, dir, "notes.txt", "mine")
	must(t, install(dir, MacOS, filesOf("1", "Old.app/a/b", "Old.app/c/d", "Old.app/edited", "kept")))
	must(t, install(dir, Server, filesOf("1", "server")))
	put(t, dir, "Old.app/c/added", "mine")
	put(t, dir, "Old.app/edited", "mine")
	must(t, install(dir, MacOS, filesOf("2", "New.app/a", "kept")))
	got := tree(t, dir)
	delete(got, recordName(MacOS))
	delete(got, recordName(Server))
	want := map[string]string{
		".": "/", "notes.txt": "mine", "server": "1", "kept": "2", "New.app": "/", "New.app/a": "2",
		"Old.app": "/", "Old.app/c": "/", "Old.app/c/added": "mine", "Old.app/edited": "mine",
	}
	if !maps.Equal(got, want) {
		t.Errorf("the folder holds %v", got)
	}
}

func TestAUsersFileInTheWayStopsTheBuild(t *testing.T) {
	for _, name := range []string{"index.html", "new", "folder/inner"} {
		dir := t.TempDir()
		must(t, install(dir, Web, filesOf("1", "game", "index.html")))
		put(t, dir, name, "mine")
		before := tree(t, dir)
		err := install(dir, Web, filesOf("2", "game", "index.html", "new", "folder"))
		if err == nil || !strings.Contains(err.Error(), strings.TrimSuffix(name, "/inner")+" is in the way") || !maps.Equal(tree(t, dir), before) {
			t.Errorf("%s: %v, and the folder holds %v", name, err, tree(t, dir))
		}
	}
}

func TestARenameThatFailsTakesBackTheOthers(t *testing.T) {
	dir := t.TempDir()
	must(t, install(dir, Web, filesOf("1", "a", "b")))
	before := tree(t, dir)
	err := install(dir, Web, filesOf("2", "a", "new/c", "new/c/under-a-file"))
	if err == nil || !maps.Equal(tree(t, dir), before) {
		t.Errorf("%v, and the folder holds %v", err, tree(t, dir))
	}
}

func TestARecordReachesNothingOutsideTheFolder(t *testing.T) {
	outer := t.TempDir()
	put(t, outer, "precious", "mine")
	put(t, outer, "out/"+recordName(Web), checksum([]byte("mine"))+"  ../precious\n")
	must(t, install(filepath.Join(outer, "out"), Web, filesOf("1", "a")))
	if tree(t, outer)["precious"] != "mine" {
		t.Error("the file is gone")
	}
}
