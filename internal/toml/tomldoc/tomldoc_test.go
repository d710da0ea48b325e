package tomldoc_test

import (
	"bytes"
	"fmt"
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/trellis/trellis/internal/toml/tomldoc"
)

func TestFaults(t *testing.T) {
	var wide strings.Builder
	for i := range 40 {
		fmt.Fprintf(&wide, "k%d = 1\n", i)
	}
	const deep = "nested more than 256 levels deep"
	for text, want := range map[string]string{
		"a = 1\na = 2\nb = 9223372036854775808": "f.toml:2:1: \"a\" is already defined on line 1; write it in one place\n" +
			"f.toml:3:5: 9223372036854775808 does not fit in 64 bits",
		wide.String() + "k3 = 2":               `f.toml:41:1: "k3" is already defined on line 4`,
		"\"é\" = 1e999":                        "f.toml:1:7: 1e999 is too large",
		`p = "art\player.png"`:                 `write / for \`,
		"a = “x”":                              "f.toml:1:5: a curly quote",
		"a = 1,5":                              "decimal point",
		"a =\u00a01":                           "invisible character here (U+00A0)",
		"a = True":                             "lower case",
		"a =\n":                                "the value is missing",
		"[root.Say#bye]":                       `a key with "#" in it needs quotes`,
		"größe = 1":                            `f.toml:1:3: a key with "ö" in it needs quotes`,
		"<<<<<<< HEAD\n":                       "merge conflict",
		"a = 1\nb = \"caf\xe9\"":               "f.toml:2:9: this character is not UTF-8",
		"a\x00=\x001\x00":                      "UTF-16 without a byte-order mark",
		"\x00a\x00=\x001":                      "f.toml:1:1: there is a zero byte here",
		"#\x00 \x00a\x00":                      "UTF-16 without a byte-order mark",
		"[\x00[\x00a\x00":                      "UTF-16 without a byte-order mark",
		"\r\x00\n\x00a\x00":                    "UTF-16 without a byte-order mark",
		"\xff\xfe\x00\x00a\x00\x00\x00":        "or in UTF-32",
		"\x00\x00\xfe\xff\x00\x00\x00a":        "save the file as UTF-8",
		"\xef\xbb\xbfa = \"\xe9\"":             "f.toml:1:6: this character is not UTF-8",
		"\xfe\xff\x00#\xd8\x3d\x00a":           "f.toml:1:2: the file's UTF-16 is cut or damaged",
		"\xff\xfea\x00=":                       "f.toml:1:2: the file's UTF-16 is cut",
		"a=" + strings.Repeat("[", 1e6):        deep,
		strings.Repeat("a.", 300) + "a = 1":    deep,
		"[" + strings.Repeat("a.", 300) + "a]": deep,
		"a=" + strings.Repeat("[", 257) + strings.Repeat("]", 257): deep,
		strings.Repeat("a=1\n", 5000):                              "too many faults",
	} {
		if _, err := tomldoc.Parse("f.toml", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %.200v, want %s", text, err, want)
		}
	}
	if _, err := tomldoc.Parse("f.toml", make([]byte, tomldoc.MaxSize+1)); err == nil || !strings.Contains(err.Error(), "64 MiB") {
		t.Errorf("a file over the limit: %v", err)
	}
}

func TestEncodingsAndLineEndsMeanTheSame(t *testing.T) {
	const text = "name = \"勇者🗡\"\r\nsay = \"\"\"\r\na\r\nb\\r\\n\"\"\""
	for _, e := range []tomldoc.Encoding{tomldoc.UTF8, tomldoc.UTF8WithMark, tomldoc.UTF16LittleEndian, tomldoc.UTF16BigEndian} {
		data := e.Encode(text)
		doc, err := tomldoc.Parse("f.toml", data)
		if err != nil {
			t.Fatal(err)
		}
		if got, want := doc.Root.String(), `{ name = "勇者🗡", say = "a\nb\r\n" }`; got != want {
			t.Errorf("encoding %d: got %s, want %s", e, got, want)
		}
		if !bytes.Equal(doc.Encoding.Encode(doc.Text), data) {
			t.Errorf("encoding %d does not come back", e)
		}
	}
}

func TestSpans(t *testing.T) {
	doc, err := tomldoc.Parse("f.toml", []byte("[[ e ]] # x\nT . p = [ 1, # ]\n [2] ] # y\n[e.U]\n"))
	if err != nil {
		t.Fatal(err)
	}
	e := doc.Root.Get("e").First
	p, u := e.Get("T").Get("p"), doc.Headers[1]
	got := []string{doc.Text[e.Start:e.End], doc.Text[p.PairStart:p.KeyEnd], doc.Text[p.Start:p.End], doc.Text[u.Start:u.End]}
	if want := "[[ e ]]|T . p|[ 1, # ]\n [2] ]|[e.U]"; strings.Join(got, "|") != want {
		t.Errorf("got %q", got)
	}
}

func TestWrittenValuesReadBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		key, text := rapid.String().Draw(t, "key"), rapid.String().Draw(t, "text")
		f := math.Float64frombits(rapid.Uint64().Draw(t, "bits"))
		if rapid.Bool().Draw(t, "ordinary") || math.IsNaN(f) {
			f = rapid.Float64().Draw(t, "float")
		}
		n, err := tomldoc.ParseValue(fmt.Sprintf("{%s = [%s, %s]}", tomldoc.Key(key), tomldoc.Quote(text), tomldoc.FormatFloat(f, 64)))
		if err != nil {
			t.Fatal(err)
		}
		if got := n.Get(key).First; got.Text != text || math.Float64bits(got.Next.Float()) != math.Float64bits(f) {
			t.Fatalf("got %v", n)
		}
	})
	for want, f := range map[string]float64{"3": 3, "0.1": 0.1, "-0.0": math.Copysign(0, -1), "1e21": 1e21, "2.5e-7": 2.5e-7, "-inf": math.Inf(-1)} {
		if got := tomldoc.FormatFloat(f, 64); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
