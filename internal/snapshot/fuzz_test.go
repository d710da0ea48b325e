package snapshot_test

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"testing"

	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/scene"
	"github.com/trellis/trellis/internal/snapshot"
	"github.com/trellis/trellis/internal/toml/tomldoc"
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

// trial restores damaged saves of one game. Its catalog is made once, since that costs far more than a restore.
type trial struct {
	config  app.Config
	catalog *engine.Catalog
	file    []byte
	body    []byte
	values  [][2]int // where each JSON value in body starts and ends, those within others too
}

func newTrial(t testing.TB, config app.Config, name string) *trial {
	t.Helper()
	x := &trial{config: config, catalog: (*engine.World)(apptest.Start(t, config).World()).Catalog()}
	x.file, x.body = fixture(t, name)
	var open []int
	for d := json.NewDecoder(bytes.NewReader(x.body)); ; {
		start := len(x.body) - len(bytes.TrimLeft(x.body[d.InputOffset():], ",:"))
		token, err := d.Token()
		if errors.Is(err, io.EOF) {
			return x
		}
		must(t, err)
		switch token {
		case json.Delim('['), json.Delim('{'):
			open = append(open, start)
			continue
		case json.Delim(']'), json.Delim('}'):
			start, open = open[len(open)-1], open[:len(open)-1]
		}
		x.values = append(x.values, [2]int{start, int(d.InputOffset())})
	}
}

func (x *trial) value(index uint16) (start, end int) {
	at := x.values[int(index)%len(x.values)]
	return at[0], at[1]
}

// try holds a restore to what is true of any bytes, and reports whether they were taken.
func (x *trial) try(t *testing.T, data []byte) bool {
	t.Helper()
	w := engine.NewWorld(engine.Options{Catalog: x.catalog, Log: func(string) {}})
	defer w.Close()
	scene.Attach(w, x.config.Files)
	bystander, hash := w.Root().NewChild("bystander"), w.Hash()
	if err := snapshot.Restore(w, "x", data); err != nil {
		if w.Hash() != hash || !bystander.Alive() {
			t.Fatalf("the world changed despite %v", err)
		}
		return false
	}
	w.Step()
	w.Step()
	again, err := snapshot.Take(w)
	must(t, err)
	must(t, snapshot.Restore(w, "its own save", again))
	return true
}

// FuzzRestore puts the fuzzer's text in place of one value or key of a good save, behind a checksum that fits. Random changes
// to the whole would seldom be JSON.
func FuzzRestore(f *testing.F) {
	x := newTrial(f, hive(), "format1.save")
	for i, text := range []string{`-1`, `9`, `99999999999`, `0.5`, `null`, `true`, `""`, `"Hive"`, `"OnInit"`, `"../x"`, `[]`, `[7]`, `{}`} {
		for at := i; at < len(x.values); at += 97 {
			f.Add(uint16(at), text)
		}
	}
	f.Fuzz(func(t *testing.T, at uint16, text string) {
		start, end := x.value(at)
		if !json.Valid([]byte(text)) {
			text = tomldoc.Quote(text)
		}
		x.try(t, sealed(slices.Concat(x.body[:start], []byte(text), x.body[end:])))
	})
}

// FuzzRestoreMixedUp puts one value of a good save in the place of another, which gives ids, names and indexes that nearly fit.
func FuzzRestoreMixedUp(f *testing.F) {
	x := newTrial(f, hive(), "format1.save")
	for at := uint16(0); int(at) < len(x.values); at += 23 {
		f.Add(at, at+2)
	}
	f.Fuzz(func(t *testing.T, at, from uint16) {
		start, end := x.value(at)
		first, last := x.value(from)
		x.try(t, sealed(slices.Concat(x.body[:start], x.body[first:last], x.body[end:])))
	})
}

// FuzzRestoreBytes tries any bytes, as a file and as its body.
func FuzzRestoreBytes(f *testing.F) {
	x := newTrial(f, hive(), "format1.save")
	f.Add(x.file)
	f.Add(x.body)
	for _, change := range [][2]string{
		{`"parent":0`, `"parent":9`}, {`"parent":0`, `"parent":-1`}, {`"data":0`, `"data":-1`}, {`"in":1`, `"in":2`}, {`"system":0`, `"system":7`},
		{`"levels":0`, `"levels":99999999999`}, {`"place":1`, `"place":-5`}, {`"name":"Meadow"`, `"name":"Hive"`}, {`"arg":5`, `"arg":[]`},
		{`"method":"Store"`, `"method":"OnInit"`}, {`"state":{`, `"state":{"born":7,`}, {`"initialized":true,`, ``}, {`"every":7`, `"every":null`},
		{`"newest":[`, `"newest":[],"x":[`}, {`"path":"Hud"`, `"path":"Hive"`}, {`"file":"main.toml"`, `"file":"../x"`},
	} {
		if !bytes.Contains(x.body, []byte(change[0])) {
			f.Fatalf("the fixture has no %s", change[0])
		}
		f.Add(bytes.Replace(x.body, []byte(change[0]), []byte(change[1]), 1))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if !x.try(t, data) && !x.try(t, sealed(data)) && bytes.Equal(data, x.body) {
			t.Fatal("the good save is refused, so the fuzzers try little")
		}
	})
}
