package snapshot_test

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"testing"

	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/snapshot"
)

// sealed wraps a body as docs/saving.md says, so that the fuzzer gets past the checksum.
func sealed(body []byte) []byte {
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, gzip.NoCompression)
	_, _ = w.Write(body)
	_ = w.Close()
	return fmt.Appendf(nil, "trellis-snapshot 1 %d %x\n%s", packed.Len(), sha256.Sum256(packed.Bytes()), packed.Bytes())
}

// fixture returns a file of testdata, and the JSON in it.
func fixture(t testing.TB, name string) (file, body []byte) {
	t.Helper()
	file, err := os.ReadFile("testdata/" + name)
	must(t, err)
	_, packed, _ := bytes.Cut(file, []byte("\n"))
	r, err := gzip.NewReader(bytes.NewReader(packed))
	must(t, err)
	body, err = io.ReadAll(r)
	must(t, err)
	return file, body
}

func FuzzRestore(f *testing.F) {
	good, body := fixture(f, "format1.save")
	f.Add(good)
	f.Add(body)
	for _, change := range [][2]string{
		{`"parent":0`, `"parent":9`}, {`"parent":0`, `"parent":-1`}, {`"data":0`, `"data":-1`}, {`"in":1`, `"in":2`}, {`"system":0`, `"system":7`},
		{`"levels":0`, `"levels":99999999999`}, {`"place":1`, `"place":-5`}, {`"name":"Meadow"`, `"name":"Hive"`}, {`"arg":5`, `"arg":[]`},
		{`"method":"Store"`, `"method":"OnInit"`}, {`"state":{`, `"state":{"born":7,`}, {`"initialized":true,`, ``}, {`"every":7`, `"every":null`},
		{`"newest":[`, `"newest":[],"x":[`}, {`"path":"Hud"`, `"path":"Hive"`}, {`"file":"main.toml"`, `"file":"../x"`},
	} {
		if !bytes.Contains(body, []byte(change[0])) {
			f.Fatalf("the fixture has no %s", change[0])
		}
		f.Add(bytes.Replace(body, []byte(change[0]), []byte(change[1]), 1))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		g := apptest.Start(t, hive())
		g.AllowFailures()
		w, hash := (*engine.World)(g.World()), g.Hash()
		for _, data := range [][]byte{data, sealed(data)} {
			if err := snapshot.Restore(w, "x", data); err == nil {
				g.Step(2)
				_, err := snapshot.Take(w)
				must(t, err)
				return
			}
			if g.Hash() != hash {
				t.Fatal("a refused restore changed the world")
			}
		}
	})
}
