package prefs

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/codec"
	"github.com/trellis/trellis/internal/names"
	"github.com/trellis/trellis/internal/shape"
	"github.com/trellis/trellis/internal/toml/tomldoc"
)

// Key is one value within a file, as a widget names it: "volume" and "buses.music" among the standard settings, or "Options.shake".
type Key struct {
	Type *shape.Type

	file  *File
	steps []string
	field *shape.Field // the innermost on the way
}

// Find returns the key with a name.
func (s *Store) Find(name string) (Key, error) {
	k := Key{file: s.Files[0], steps: strings.Split(name, ".")}
	var others []string
	for _, f := range s.Files[1:] {
		others = append(others, f.defaults.Type().Name())
		if k.file == s.Files[0] && len(k.steps) > 1 && names.Equal(f.name, k.steps[0]) {
			k.file, k.steps = f, k.steps[1:]
		}
	}
	k.Type = shape.Of(k.file.value.Type())
	for depth, step := range k.steps {
		if k.Type.Class == shape.Map && k.Type.Key.Class == shape.String {
			k.Type = k.Type.Elem()
			continue
		}
		i, _ := k.Type.Keys.Find(step)
		if i < 0 {
			known := k.Type.Keys.Names()
			if depth == 0 && k.file == s.Files[0] {
				known = slices.Concat(known, others)
			}
			return k, fmt.Errorf("there is no setting %q%s", name, names.Choices(step, known, "keys"))
		}
		k.field = &k.Type.Keys.List[i]
		k.Type, k.steps[depth] = k.field.Shape, k.field.Key
	}
	return k, nil
}

// IsLanguage reports whether k is the player's choice of language.
func (k Key) IsLanguage() bool { return k.file == k.file.Store.Files[0] && k.steps[0] == "language" }

// Get returns the value as a file spells it. An entry that a map lacks has what the map's tag `missing` says, or else is zero.
func (k Key) Get() *tomldoc.Node {
	n := encode(k.file.value)
	for i := 0; n != nil && i < len(k.steps); i++ {
		n = n.Get(k.steps[i])
	}
	if n != nil {
		return n
	}
	if n, err := tomldoc.ParseValue(k.field.Tag.Get("missing")); err == nil {
		return n
	}
	return encode(reflect.New(k.Type.Go).Elem())
}

// Set changes the value.
func (k Key) Set(n *tomldoc.Node) error {
	for _, step := range slices.Backward(k.steps) {
		table := &tomldoc.Node{Kind: tomldoc.Table}
		table.Put(step, n)
		n = table
	}
	return k.file.Change(func(v reflect.Value) error {
		var faults tomldoc.Faults
		if (&codec.Decoder{Faults: &faults}).Decode(n, v, v.Type().Name()) {
			return nil
		}
		return errors.New(faults[0].Message)
	})
}
