package scene_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/trellis/trellis/app/apptest"
	. "github.com/trellis/trellis/internal/testkit/scenetest" //nolint:revive // The components read as a game's own.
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

// powerOfTen returns a project that holds a prefab ten to the power of levels times.
func powerOfTen(levels int, prefab string) fstest.MapFS {
	files := Files(fmt.Sprintf("%d.toml", levels), prefab)
	for level := range levels {
		text := "root = {}\nentity = [" + repeated(10, fmt.Sprintf("{ path = 'E%%d', prefab = '%d.toml' },\n", level+1)) + "]"
		files[fmt.Sprintf("%d.toml", level)] = &fstest.MapFile{Data: []byte(text)}
	}
	files["main.toml"] = files["0.toml"]
	return files
}

func TestABillionIsRefusedWithoutBeingMade(t *testing.T) {
	const fix = "; nest fewer prefabs, or spawn them as they are needed"
	const heavy = "1.toml:1:1: the file expands to more than 20,000,000 components and connections" + fix
	for _, c := range []struct {
		files fstest.MapFS
		want  string
	}{
		{powerOfTen(9, "[root]"), "2.toml:3:1: the file expands to more than 2000000 entities (Config.Limits.Entities)" + fix},
		{powerOfTen(6, repeated(1000, "[root.'Path#%d']\n")), heavy},
		{powerOfTen(6, "root.Health = {}\n"+repeated(1000, "[[connect]]\nfrom = '.:Health.Died'\nto = '.:Health.Take'\narg = %d\n")), heavy},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		got := faults(t, c.files)
		runtime.ReadMemStats(&after)
		want(t, got, c.want)
		if used := after.TotalAlloc - before.TotalAlloc; used > 64<<20 {
			t.Errorf("the refusal took %d bytes", used)
		}
	}
}

func TestAFileOverTheSizeLimit(t *testing.T) {
	files := Files("main.toml", "root.prefab = 'big.toml'")
	files["big.toml"] = &fstest.MapFile{Data: make([]byte, 64<<20+1)}
	if got := faults(t, files); !strings.Contains(got, "big.toml") || !strings.Contains(got, "larger than 64 MiB") {
		t.Error(got)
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
	want(t, faults(t, Files("main.toml", "[root"+strings.Repeat(".Path", 300)+"]")),
		"main.toml:1:1282: tables and arrays are nested more than 256 levels deep; flatten them")
	want(t, faults(t, chain(300)), "256.toml:1:15: prefab: prefabs nest more than 256 levels deep here; build on fewer of them")
}

func TestAFileThatIsWrongOnEveryLineEnds(t *testing.T) {
	got := strings.Split(faults(t, Files("main.toml", repeated(5000, "[[entity]]\npath = 'A%d'\nHelth = {}\n"))), "\n")
	want(t, len(got), 1001)
	want(t, got[1000], "main.toml:3003:1: too many faults; mend the others to see those from here on")
}
