package build

import (
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"testing"
)

// A program holds the name of each of its functions.
func TestAShippedGameCarriesNoneOfTheEditorIntoTheBrowser(t *testing.T) {
	program := gunzipFile(t, filepath.Join(built(t, examples+"platformer", Web), wasmName))
	if !bytes.Contains(program, []byte("trellis/builtin.(*Stage).Draw")) {
		t.Fatal("the program does not name its functions, so this test cannot tell what it holds")
	}
	for _, pkg := range []string{"ui/inspector", "internal/tools/inspect", "internal/tools/attach", "internal/tools/reload", "internal/viewpoint"} {
		if _, err := os.Stat("../../../" + pkg); err != nil {
			t.Errorf("the editor has moved: %v", err)
		}
		if bytes.Contains(program, []byte("trellis/"+pkg+".")) {
			t.Errorf("the program has code of %s", pkg)
		}
	}
	for _, name := range []string{"ForEditor", "InEditor"} { // The stage's and the widgets' share.
		if bytes.Contains(program, []byte(name)) {
			t.Errorf("the program has a function with %s in its name", name)
		}
	}
}

func gunzipFile(t *testing.T, path string) []byte {
	t.Helper()
	packed, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	r, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		t.Fatal(err)
	}
	data, err := io.ReadAll(r)
	if err != nil {
		t.Fatal(err)
	}
	return data
}
