package tomledit_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/trellis/trellis/internal/toml/tomldoc"
	"github.com/trellis/trellis/internal/toml/tomledit"
)

func value(t *testing.T, text string) *tomldoc.Node {
	t.Helper()
	n, err := tomldoc.ParseValue(text)
	if err != nil {
		t.Fatal(err)
	}
	return n
}

func path(dotted string) (p tomledit.Path) {
	for key := range strings.SplitSeq(dotted, ".") {
		if key[0] <= '9' {
			p = p.At(int(key[0] - '0'))
		} else {
			p = p.Key(key)
		}
	}
	return p
}

func TestAnEditKeepsTheSpelling(t *testing.T) {
	for _, c := range []struct{ before, path, value, after string }{
		{"a = 0x10 # hex\n", "a", "16.0", "a = 0x10 # hex\n"},
		{"a   =  1 # c\nb = 2", "a", "5", "a   =  5 # c\nb = 2"},
		{"a = 1", "b", "2", "a = 1\nb = 2"},
		{"a = 1\nb = 2", "b", "", "a = 1"},
		{"a = 'x'\n", "a", `"c:\\y"`, "a = 'c:\\y'\n"},
		{"a = 'x'\n", "a", `"it's"`, "a = \"it's\"\n"},
		{"a = {}\n", "a.b.c", "1", "a = { b.c = 1 }\n"},
		{"a = { x = 1 } # c\n", "a.y", "2", "a = { x = 1, y = 2 } # c\n"},
		{"a = { x = 1, y = 2 }\n", "a.x", "", "a = { y = 2 }\n"},
		{"a = { x = 1, y = 2 }\n", "a.y", "", "a = { x = 1 }\n"},
		{"a = { x = 1 }\n", "a.x", "", "a = {}\n"},
		{"  'a'.x = 1\nb = 2\n", "a.y", "2", "  'a'.x = 1\n  'a'.y = 2\nb = 2\n"},
		{"a.x = 1\nb = 2\na.y = 2\n", "a.x", "", "a.y = 2\nb = 2\n"},
		{"a.x = 1 # c\nb = 2\n", "a", "{}", "a = {} # c\nb = 2\n"},
		{"[a]\n\n# of b\n[b]\n", "a.x", "1", "[a]\nx = 1\n\n# of b\n[b]\n"},
		{"[a.b]\nx = 1\n", "a.y", "2", "[a]\ny = 2\n[a.b]\nx = 1\n"},
		{"[a]\n[a.b]\nx = 1\n\n[c]\n", "a.d.y", "2", "[a]\n[a.b]\nx = 1\n[a.d]\ny = 2\n\n[c]\n"},
		{"# file\n\n[a]\n\n# of b\n[b]\nx = 1\n\n# of c\n[c]\n", "b", "", "# file\n\n[a]\n\n# of c\n[c]\n"},
		{"a = [\n  1, # one\n  2, # two\n]\n", "a", "[1, 3]", "a = [\n  1, # one\n  3, # two\n]\n"},
		{"a = [\n  1, # one\n  2 # two\n]\n", "a", "[1, 2, 3]", "a = [\n  1, # one\n  2, # two\n  3\n]\n"},
		{"a = [\n  1, # one\n  2, # two\n]\n", "a", "[2]", "a = [\n  2, # two\n]\n"},
		{"[[a]]\nx = 1\n\n[[a]]\nx = 2\n", "a", "[{x=1},{x=2},{x=3}]", "[[a]]\nx = 1\n\n[[a]]\nx = 2\n\n[[a]]\nx = 3\n"},
	} {
		for _, newline := range []string{"\n", "\r\n"} {
			for _, encoding := range []tomldoc.Encoding{tomldoc.UTF8, tomldoc.UTF8WithMark, tomldoc.UTF16BigEndian} {
				if !strings.Contains(c.before, "\n") {
					newline = "\n"
				}
				e, err := tomledit.New("f", encoding.Encode(strings.ReplaceAll(c.before, "\n", newline)))
				if err != nil {
					t.Fatal(err)
				}
				if c.value == "" {
					e.Delete(path(c.path))
				} else {
					e.Set(path(c.path), value(t, c.value))
				}
				if want := encoding.Encode(strings.ReplaceAll(c.after, "\n", newline)); e.Err() != nil || string(e.Bytes()) != string(want) {
					t.Fatalf("%s = %s in %q gave %q, %v; want %q", c.path, c.value, c.before, e.Bytes(), e.Err(), want)
				}
			}
		}
	}
}

const spellings = `# top
v = """
# not a comment"""
list = [ { a = 1, b.c = 2 }, # first
  { a = [1, 2,], 'd'.e = {}, x = 1, d.f = 3 },
  {}
]
wide = {
  a = 1, # one
  b.c = 2,
}
[[e]] # first
a.x = 1
b = { y = [[1], [2, 3]] }
a.z = 2
[t.u.v]
k = 1
  # nested
  [e.c]
  q = 1
[[e.w]]
n = 1
[e.a.deep]
[[e]]

[[e]]
[e.c.d]
r = 'x'
# end`

// flatten lists every scalar and empty array by its path. Empty tables are left out: they may go with their last member.
func flatten(n *tomldoc.Node, at string, p tomledit.Path, leaves map[string]string, paths *[]tomledit.Path) {
	if n.Len == 0 && n.Kind != tomldoc.Table {
		leaves[at] = n.String()
	}
	for i, m := range slices.Collect(n.All()) {
		next, name := p.Key(m.Key), m.Key
		if n.Kind == tomldoc.Array {
			next, name = p.At(i), fmt.Sprint(i)
		}
		*paths = append(*paths, next)
		flatten(m, at+"/"+name, next, leaves, paths)
	}
}

func nameOf(p tomledit.Path) (name string) {
	for _, step := range p {
		if step.Key == "" {
			step.Key = fmt.Sprint(step.Index)
		}
		name += "/" + step.Key
	}
	return name
}

func TestRandomEditsChangeOnlyTheirValue(t *testing.T) {
	values := []string{"7", `"s"`, "{}", "[]", "{ a = 1, n = { m = 2 } }", "[{ a = 1 }, { n = 2 }]", "[1, 2, 3]"}
	for seed := range uint64(400) {
		r := rand.New(rand.NewPCG(seed, 0))
		e, err := tomledit.New("f", []byte(spellings))
		if err != nil {
			t.Fatal(err)
		}
		for step := range 6 {
			want, got, before := map[string]string{}, map[string]string{}, e.Doc().Text
			var paths []tomledit.Path
			flatten(e.Doc().Root, "", nil, want, &paths)
			p, v := paths[r.IntN(len(paths))], value(t, values[r.IntN(len(values))])
			if n := e.Get(p); n.Kind == tomldoc.Array && n.Len > 1 && r.IntN(2) == 0 {
				moved := slices.Collect(n.All())
				e.Move(p, []int{0}, len(moved))
				if after := slices.Collect(e.Get(p).All()); e.Err() != nil || !slices.EqualFunc(after, append(moved[1:], moved[0]), tomledit.Equal) {
					t.Fatalf("seed %d: a move in %s of\n%s\ngave %v\n%s", seed, nameOf(p), before, e.Err(), e.Doc().Text)
				}
				continue
			} else if n.Kind == tomldoc.Table && r.IntN(2) == 0 {
				p = p.Key([]string{fmt.Sprint("new", step), "key"}[:1+r.IntN(2)]...)
			} else if p[len(p)-1].Key == "" && n.Form == tomldoc.Header && v.Kind != tomldoc.Table {
				continue
			}
			for name := range want {
				if strings.HasPrefix(name+"/", nameOf(p)+"/") {
					delete(want, name)
				}
			}
			if p[len(p)-1].Key != "" && r.IntN(3) == 0 {
				e.Delete(p)
			} else {
				e.Set(p, v)
				flatten(v, nameOf(p), nil, want, &paths)
			}
			flatten(e.Doc().Root, "", nil, got, &paths)
			if e.Err() != nil || fmt.Sprint(got) != fmt.Sprint(want) {
				t.Fatalf("seed %d: %s = %s in\n%s\ngave %v\n%s", seed, nameOf(p), v, before, e.Err(), e.Doc().Text)
			}
		}
	}
}
