package scenedit_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/trellis/trellis/internal/scene/scenedit"
)

// spellings are one scene as several people would write it.
func spellings() map[string]string {
	plain := "# The cave.\n[[entity]]\npath = \"Bat\" # small\nHealth.max = 3 # hits\n\n# The hero.\n" + instance +
		"\n[entity.Transform]\nposition = [4, 4]\n\n[[entity]]\npath = \"Rock\"\nTransform = {}\n" + sword + "Transform.position = [1, 1]\n"
	return map[string]string{
		"plain": plain, "CRLF": strings.ReplaceAll(plain, "\n", "\r\n"), "no last line end": strings.TrimSuffix(plain, "\n"), "mark": "\uFEFF" + plain,
		"inline": "entity = [\n  {path = 'Bat', Health.max = 3}, # small\n  {path = 'Hero', prefab = 'prefabs/hero.toml'},\n  {path = 'Rock'},\n]\n",
	}
}

func inMemory(t testing.TB, main string) *scenedit.Document {
	t.Helper()
	d, err := scenedit.Read(fstest.MapFS{"main.toml": {Data: []byte(main)}, "prefabs/hero.toml": {Data: []byte(hero)}}, "main.toml")
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestSetAllWritesWhatSingleEditsDo(t *testing.T) {
	for name, text := range spellings() {
		for seed := range uint64(40) {
			random := rand.New(rand.NewPCG(seed, 0))
			one, all := inMemory(t, text), inMemory(t, text)
			var assignments []scenedit.Assignment
			for range 6 {
				a := []scenedit.Assignment{{Key: "Transform.position", Value: []int{random.IntN(9), 1}}, {Key: "Transform.rotation", Value: 5}, {Key: "Health.max", Value: 7}}[random.IntN(3)]
				a.Entity = []string{"Bat", "Hero", "Rock", "Hero/Sword"}[random.IntN(4)]
				if seed%2 == 0 {
					must(t, one.Set(a.Entity, a.Key, a.Value))
				} else {
					a.Value = nil
					must(t, one.Revert(a.Entity, a.Key))
				}
				assignments = append(assignments, a)
			}
			must(t, all.SetAll(assignments))
			if got, want := string(all.Bytes()), string(one.Bytes()); got != want {
				t.Fatalf("%s, %v gives\n%s\nwant\n%s", name, assignments, got, want)
			}
		}
	}
}

func TestSetAllChangesNothingIfOneFails(t *testing.T) {
	d := inMemory(t, bat)
	err := d.SetAll([]scenedit.Assignment{{Entity: "Bat", Key: "Health.max", Value: 1}, {Entity: "Bta", Key: "Health.max", Value: 1}})
	if err == nil || !strings.Contains(err.Error(), `no entity "Bta"`) || d.Modified() {
		t.Errorf("the error is %v, and the file\n%s", err, d.Bytes())
	}
}

func BenchmarkSetAll(b *testing.B) {
	var text strings.Builder
	var assignments []scenedit.Assignment
	for i := range 10_000 {
		fmt.Fprintf(&text, "[[entity]]\npath = \"E%d\"\nTransform.position = [%[1]d, 0]\n\n", i)
		if i%10 == 0 {
			assignments = append(assignments, scenedit.Assignment{Entity: fmt.Sprint("E", i), Key: "Transform.position", Value: []int{1, 2}})
		}
	}
	for b.Loop() {
		if err := inMemory(b, text.String()).SetAll(assignments); err != nil {
			b.Fatal(err)
		}
	}
}
