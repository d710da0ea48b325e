package tomldoc_test

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"math"
	"os"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"

	"github.com/trellis/trellis/internal/toml/tomldoc"
)

// plain returns a node as go-toml's Unmarshal would, with times left to it.
func plain(t testing.TB, n *tomldoc.Node) any {
	switch n.Kind {
	case tomldoc.Table:
		table := map[string]any{}
		for m := range n.All() {
			table[m.Key] = plain(t, m)
		}
		return table
	case tomldoc.Array:
		array := []any{}
		for m := range n.All() {
			array = append(array, plain(t, m))
		}
		return array
	case tomldoc.String:
		return n.Text
	case tomldoc.Integer:
		return n.Int()
	case tomldoc.Float:
		return n.Float()
	case tomldoc.Bool:
		return n.Bool()
	}
	return unmarshalValue(t, n.Text)
}

func unmarshalValue(t testing.TB, text string) any {
	var table map[string]any
	if err := toml.Unmarshal([]byte("v="+text), &table); err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return table["v"]
}

// untag turns toml-test's {"type", "value"} JSON into plain values.
func untag(t *testing.T, v any) any {
	if array, ok := v.([]any); ok {
		for i := range array {
			array[i] = untag(t, array[i])
		}
		return array
	}
	table := v.(map[string]any)
	text, isScalar := table["value"].(string)
	switch {
	case !isScalar:
		for key := range table {
			table[key] = untag(t, table[key])
		}
		return table
	case table["type"] == "string":
		return text
	case table["type"] == "float":
		f, err := strconv.ParseFloat(text, 64)
		if err != nil {
			t.Fatal(err)
		}
		return f
	}
	return unmarshalValue(t, text)
}

func same(a, b any) bool {
	if reflect.TypeOf(a) != reflect.TypeOf(b) {
		return false
	}
	switch a := a.(type) {
	case map[string]any:
		b := b.(map[string]any)
		for key := range a {
			if !same(a[key], b[key]) {
				return false
			}
		}
		return len(a) == len(b)
	case []any:
		b := b.([]any)
		for i := range min(len(a), len(b)) {
			if !same(a[i], b[i]) {
				return false
			}
		}
		return len(a) == len(b)
	case float64:
		return a == b || math.IsNaN(a) && math.IsNaN(b.(float64))
	case toml.LocalTime:
		b := b.(toml.LocalTime)
		a.Precision = b.Precision
		return a == b
	case toml.LocalDateTime:
		b := b.(toml.LocalDateTime)
		a.Precision = b.Precision
		return a == b
	}
	return reflect.DeepEqual(a, b)
}

// The cases are those of toml-lang/toml-test for TOML 1.1, by the TOML authors under the MIT licence. They are not part of this project.
func TestTOMLTestSuite(t *testing.T) {
	suite := os.DirFS("../../../../shared/toml-test")
	if _, err := fs.Stat(suite, "valid"); err != nil {
		t.Skip("toml-lang/toml-test is not beside the checkout")
	}
	cases := 0
	err := fs.WalkDir(suite, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".toml") {
			return err
		}
		cases++
		data, err := tomldoc.ReadFile(suite, name)
		if err != nil {
			return err
		}
		doc, err := tomldoc.Parse(name, data)
		switch {
		case name == "invalid/encoding/utf16-bom.toml": // TOML refuses it; Trellis loads what Notepad saves
			return err
		case strings.HasPrefix(name, "invalid/"):
			if err == nil {
				t.Errorf("%s was accepted", name)
			}
			return nil
		case err != nil:
			t.Error(err)
			return nil
		}
		twin, err := fs.ReadFile(suite, strings.TrimSuffix(name, "toml")+"json")
		if err != nil {
			return err
		}
		var want any
		if err := json.Unmarshal(twin, &want); err != nil {
			return err
		}
		if got, want := plain(t, doc.Root), untag(t, want); !same(got, want) {
			t.Errorf("%s:\n got %v\nwant %v", name, got, want)
		}
		checkSpans(t, doc, doc.Root)
		return nil
	})
	if err != nil || cases == 0 {
		t.Fatalf("%d cases: %v", cases, err)
	}
	t.Logf("%d cases", cases)
}

// checkSpans holds each span under n to the text that it claims to cover.
func checkSpans(t testing.TB, doc *tomldoc.Doc, n *tomldoc.Node) {
	for m := range n.All() {
		text := doc.Text[m.Start:m.End]
		if m.Form == tomldoc.Inline {
			again, err := tomldoc.ParseValue(text)
			if err != nil || !same(plain(t, again), plain(t, m)) {
				t.Fatalf("%s: the span %q is not the value %v (%v)", doc.Name, text, m, err)
			}
		}
		if m.Form == tomldoc.Header && (text[0] != '[' || text[len(text)-1] != ']') {
			t.Fatalf("%s: the span %q is not a header", doc.Name, text)
		}
		if n.Kind == tomldoc.Table {
			key := doc.Text[m.KeyStart:m.KeyEnd]
			if again, err := tomldoc.ParseValue("{" + key + "=1}"); err != nil || again.First.Key != m.Key {
				t.Fatalf("%s: the span %q is not the key %q", doc.Name, key, m.Key)
			}
		}
		checkSpans(t, doc, m)
	}
}

func FuzzAgainstUnmarshal(f *testing.F) {
	for _, seed := range []string{
		"a = 1\n[b.c]\nd = [1, [2.5, 'x'], {e.f = true}] # c\n[b]\ng = 0x1F\n",
		"[[e]]\np = \"a\\tb\"\n[e.T]\nx = -inf\n[[e]]\nT.x = 1_000\n",
		"a.b = 1\n[a]\n", "a = [ # ]\n 1, # ,\n]\n", "s = '''\nx\r\n'''\nt = 1979-05-27T07:32:00Z",
		"[a.b.c]\n[a]\nb.d = 1", "\xff\xfea\x00=\x001\x00",
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		doc, err := tomldoc.Parse("fuzz.toml", data)
		if err != nil && strings.Contains(err.Error(), "levels deep") {
			return
		}
		if err == nil {
			if !bytes.Equal(doc.Encoding.Encode(doc.Text), data) {
				t.Fatal("the text does not encode back to the file")
			}
			data = []byte(strings.ReplaceAll(doc.Text, "\r\n", "\n"))
		}
		var want map[string]any
		if wantErr := toml.Unmarshal(data, &want); (err == nil) != (wantErr == nil) {
			t.Fatalf("Parse: %v\nUnmarshal: %v", err, wantErr)
		}
		if err != nil {
			return
		}
		if got := plain(t, doc.Root); !same(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
		checkSpans(t, doc, doc.Root)
	})
}
