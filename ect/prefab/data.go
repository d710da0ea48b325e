package prefab

import (
	"errors"
	"path"
	"reflect"

	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/codec"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/scene"
)

// DefineData makes the struct T a type of data asset, with the defaults that the value holds. List it in app.Config.Components.
// T's fields are keys as a component's are, and it may have a method Validate() error. It has no system.
func DefineData[T any](defaults T) ect.Definition { return ect.Definition(engine.DefineData(defaults)) }

// Data is the content of a TOML file that has a table named after T, such as [Weapon]. As a field of a component, or of other data,
// it is a path in TOML, relative to the file that wrote it, and is loaded and checked with that file.
//
// As a field of a system it is state, and saved games keep its path. Two are equal if they name one file, so Data can be a map's key.
// The zero Data holds nothing.
type Data[T any] struct {
	file  codec.File
	value *T
}

// Get returns the content, which all users of the file share and none may change. It is nil for the zero Data.
// A reload replaces the content, so keep the Data and not the pointer.
func (d Data[T]) Get() *T { return d.value }

// String returns the file's path from the project's root, or nothing.
func (d Data[T]) String() string { return d.file.Name }

// IsZero reports whether d names no file.
func (d Data[T]) IsZero() bool { return d.file.Name == "" }

// MarshalText returns what [Data.String] does.
func (d Data[T]) MarshalText() ([]byte, error) { return []byte(d.file.Name), nil }

// UnmarshalText sets the path alone, as for a command's field. [LoadData] gives the content.
func (d *Data[T]) UnmarshalText(text []byte) error {
	*d = Data[T]{file: NewRef(string(text)).file}
	return nil
}

// LoadData returns one of the game's data assets, by its path from the project's root. It is read once for the whole game.
func LoadData[T any](w *ect.World, name string) (Data[T], error) {
	asset, err := LoadAsset[T](w, name)
	return Data[T](asset), err
}

// ListData loads every T in a folder and below it, in the order of their paths. It passes over other files.
func ListData[T any](w *ect.World, folder string) ([]Data[T], error) {
	if w == nil {
		return nil, errors.New("cannot list data without a world; call ListData from OnInit on")
	}
	found, err := scene.Of((*engine.World)(w)).ListData(reflect.TypeFor[T](), path.Join(".", folder))
	if err != nil {
		return nil, err
	}
	list := make([]Data[T], len(found))
	for i, name := range found {
		list[i], err = LoadData[T](w, name)
		if err != nil {
			return nil, err
		}
	}
	return list, nil
}
