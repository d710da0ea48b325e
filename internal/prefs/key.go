package prefs

import (
	"cmp"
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
			return k, fmt.Errorf("there is no setting %q%s", name, cmp.Or(names.DidYouMean(step, known), s.elsewhere(name), names.Choices(step, known, "keys")))
		}
		k.field = &k.Type.Keys.List[i]
		k.Type, k.steps[depth] = k.field.Shape, k.field.Key
	}
	return k, nil
}

// elsewhere returns a hint if the last part of a name is that of a key within the window's settings or the game's own.
func (s *Store) elsewhere(name string) string {
	last := name[strings.LastIndex(name, ".")+1:]
	for i, f := range s.Files {
		prefix := ""
		if i > 0 {
			prefix = f.defaults.Type().Name() + "."
		}
		if found := pathTo(shape.Of(f.defaults.Type()), last); found != "" {
			return fmt.Sprintf("; did you mean %q?", prefix+found)
		}
	}
	return ""
}

// pathTo returns the dotted name of a key within a struct or those nested in it, or nothing.
func pathTo(t *shape.Type, key string) string {
	for _, field := range t.Keys.List {
		if names.Equal(field.Key, key) {
			return field.Key
		}
		if field.Shape.Class != shape.Struct {
			continue
		}
		if found := pathTo(field.Shape, key); found != "" {
			return field.Key + "." + found
		}
	}
	return ""
}

// IsFrameLimit reports whether k is window.max_fps.
func (k Key) IsFrameLimit() bool {
	return k.file == k.file.Store.Files[0] && slices.Equal(k.steps, []string{"window", "max_fps"})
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
	return k.file.Change(func(v reflect.Value) error { return k.decode(n, v) })
}

// Allows returns an error if a value is not of the key's type, or is beyond its limits.
func (k Key) Allows(n *tomldoc.Node) error { return k.decode(n, shape.Clone(k.file.defaults)) }

func (k Key) decode(n *tomldoc.Node, into reflect.Value) error {
	for _, step := range slices.Backward(k.steps) {
		table := &tomldoc.Node{Kind: tomldoc.Table}
		table.Put(step, n)
		n = table
	}
	var faults tomldoc.Faults
	if (&codec.Decoder{Faults: &faults}).Decode(n, into, into.Type().Name()) {
		return nil
	}
	return errors.New(faults[0].Message)
}
