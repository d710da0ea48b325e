package scene_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/trellis/trellis/app/apptest"
	. "github.com/trellis/trellis/internal/scene/scenetest"
)

func faults(t *testing.T, files fstest.MapFS) string {
	t.Helper()
	_, err := apptest.TryStart(t, Config(files))
	if err == nil {
		t.Fatal("the project loaded")
	}
	return err.Error()
}

func TestFaults(t *testing.T) { RunCases(t, "testdata/faults.txt", faults) }

// repeated joins what format gives for 0 to n-1.
func repeated(n int, format string) string {
	var b strings.Builder
	for i := range n {
		fmt.Fprintf(&b, format, i)
	}
	return b.String()
}

func TestABillionEntitiesAreRefusedWithoutBeingMade(t *testing.T) {
	files := Files("9.toml", "[root]")
	for level := range 9 {
		text := "root = {}\nentity = [" + repeated(10, fmt.Sprintf("{ path = 'E%%d', prefab = '%d.toml' },\n", level+1)) + "]"
		files[fmt.Sprintf("%d.toml", level)] = &fstest.MapFile{Data: []byte(text)}
	}
	files["main.toml"] = files["0.toml"]
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	got := faults(t, files)
	runtime.ReadMemStats(&after)
	want(t, got, "2.toml:3:1: the file expands to more than 2,000,000 entities; nest fewer prefabs, or spawn them as they are needed")
	if used := after.TotalAlloc - before.TotalAlloc; used > 16<<20 {
		t.Errorf("the refusal took %d bytes", used)
	}
}

func TestNestingHasALimit(t *testing.T) {
	tree := func(levels int) string {
		var b strings.Builder
		for i := range levels {
			fmt.Fprintf(&b, "[[entity]]\npath = '%sa'\n", strings.Repeat("a/", i))
		}
		return b.String()
	}
	chain := func(levels int) fstest.MapFS {
		files := Files("main.toml", "root.prefab = '1.toml'", fmt.Sprintf("%d.toml", levels), "[root]")
		for i := 1; i < levels; i++ {
			files[fmt.Sprintf("%d.toml", i)] = &fstest.MapFile{Data: fmt.Appendf(nil, "root.prefab = '%d.toml'", i+1)}
		}
		return files
	}
	start(t, "main.toml", tree(256))
	apptest.Start(t, Config(chain(256)))
	want(t, faults(t, Files("main.toml", tree(257))), "main.toml:514:8: entities nest more than 256 levels deep here; make the tree flatter")
	want(t, faults(t, Files("deep.toml", tree(256), "main.toml", "[[entity]]\npath = 'A'\nprefab = 'deep.toml'")),
		"main.toml:2:8: entities nest more than 256 levels deep here; make the tree flatter")
	want(t, faults(t, chain(300)), "256.toml:1:15: prefab: prefabs nest more than 256 levels deep here; build on fewer of them")
}

func TestAFileThatIsWrongOnEveryLineEnds(t *testing.T) {
	got := strings.Split(faults(t, Files("main.toml", repeated(5000, "[[entity]]\npath = 'A%d'\nHelth = {}\n"))), "\n")
	want(t, len(got), 1001)
	want(t, got[1000], "main.toml:3003:1: too many faults; mend the others to see those from here on")
}
