package inspect_test

import (
	"fmt"
	"strings"
	"testing"
)

// BenchmarkManyOfMany makes an edit of 1,000 entities among 10,000, with its reload.
func BenchmarkManyOfMany(b *testing.B) {
	var text strings.Builder
	var paths []string
	for i := range 10_000 {
		fmt.Fprintf(&text, "[[entity]]\npath = \"E%d\"\nTransform.position = [%[1]d, 0]\n\n", i)
		if i%10 == 0 {
			paths = append(paths, fmt.Sprint("E", i))
		}
	}
	for name, edit := range map[string]func(f *farm) error{
		"duplicate": func(f *farm) error {
			_, err := f.DuplicateAll(f.ids(paths...), f.DefaultPlace)
			return err
		},
		"copy and paste": func(f *farm) error {
			copied, err := f.Copy(f.ids(paths...), f.DefaultPlace)
			must(f.t, err)
			_, _, err = f.Paste(copied, f.World.Root().ID(), f.DefaultPlace(f.World.Root()))
			return err
		},
		"save as a prefab": func(f *farm) error {
			_, err := f.SaveAsPrefab(f.ids(paths...), f.DefaultPlace, "crowd")
			return err
		},
	} {
		b.Run(name, func(b *testing.B) {
			dir := b.TempDir()
			write(b, dir, "main.toml", text.String())
			f := openFarm(b, dir, "main.toml")
			for b.Loop() {
				must(b, edit(f))
				b.StopTimer()
				must(b, f.Undo())
				b.StartTimer()
			}
		})
	}
}
