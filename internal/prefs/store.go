// Package prefs keeps a player's settings and profiles: Go structs, each in a TOML file of its own. Package settings is its public face.
package prefs

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/names"
	"github.com/trellis/trellis/internal/shape"
)

// Definition is a struct with its defaults.
type Definition struct {
	name     string
	defaults reflect.Value
	service  func(*File) any
}

// Define describes a file, whose name is without the extension. service returns it as the type that systems ask for.
func Define(name string, defaults reflect.Value, service func(*File) any) Definition {
	return Definition{name, defaults, service}
}

// Check returns the faults of some definitions.
func Check(definitions []Definition) error {
	var errs []error
	for i, d := range definitions {
		if d.service == nil || d.defaults.Kind() != reflect.Struct || d.defaults.Type().Name() == "" {
			return errors.New("each of Config.Settings must come from settings.Define, with a struct that has a name")
		}
		if slices.ContainsFunc(definitions[:i], func(other Definition) bool { return names.Equal(other.name, d.name) }) {
			errs = append(errs, fmt.Errorf("Config.Settings: the name %q is taken; rename the type %s", d.name, d.defaults.Type()))
		}
		_, err := shape.Of(d.defaults.Type()).CheckData()
		errs = append(errs, err, refuseAssets(d.defaults.Type().Name(), shape.Of(d.defaults.Type()), map[*shape.Type]bool{}))
	}
	return errors.Join(errs...)
}

// refuseAssets finds a field that would have to be loaded. A player's file outlives the game's own.
func refuseAssets(where string, t *shape.Type, seen map[*shape.Type]bool) (err error) {
	if seen[t] {
		return nil
	}
	seen[t] = true
	switch t.Class {
	case shape.Asset:
		return fmt.Errorf("%s: settings cannot hold %s; keep its path in a string", where, t.Go)
	case shape.List, shape.Map, shape.Pointer:
		return refuseAssets(where, t.Elem(), seen)
	case shape.Struct:
		for _, f := range t.Keys.List {
			err = errors.Join(err, refuseAssets(where+"."+f.Name, f.Shape, seen))
		}
	default:
	}
	return err
}

// Store is the files of one game, the standard settings first.
type Store struct {
	World *ect.World
	Files []*File
	// Changed is executed after each change of any file.
	Changed actions.Action[*File]
}

// NewStore returns files that hold their defaults, and are in memory alone.
func NewStore(world *ect.World, definitions []Definition) *Store {
	s := &Store{World: world}
	for _, d := range definitions {
		s.Files = append(s.Files, &File{Definition: d, Store: s, value: shape.Clone(d.defaults)})
	}
	return s
}

// Texts returns each file's values as one TOML table, for a replay.
func (s *Store) Texts() map[string]string {
	texts := map[string]string{}
	for _, f := range s.Files {
		texts[f.name] = encode(f.value).String()
	}
	return texts
}

// SetTexts gives the files what [Store.Texts] returned. Whatever is missing or cannot be read has its default.
func (s *Store) SetTexts(texts map[string]string) {
	for _, f := range s.Files {
		f.setText(texts[f.name])
		s.Changed.Execute(f)
	}
}

// Save writes the files that have changed, and those that it could not write before.
func (s *Store) Save() {
	for _, f := range s.Files {
		f.save()
	}
}

// Unsaved reports whether anything has changed since the last Save.
func (s *Store) Unsaved() bool {
	return slices.ContainsFunc(s.Files, func(f *File) bool { return f.unsaved })
}
