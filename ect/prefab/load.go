package prefab

import (
	"errors"
	"fmt"
	"io/fs"
	"reflect"

	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/codec"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/scene"
)

// Load builds a prefab or a scene under parent, as [Ref.Spawn] does. fsys is the root of the file's project, in which its
// prefabs and assets are found too. Unlike Spawn it looks at the TOML files each time, and so sees changes to them.
func Load(parent ect.Entity, fsys fs.FS, name string) (ect.Entity, error) {
	switch {
	case !parent.Alive():
		return ect.Entity{}, fmt.Errorf("cannot build %s under its parent: %w", name, engine.ErrDead)
	case fsys == nil:
		return ect.Entity{}, fmt.Errorf("cannot load %s from a nil fs.FS", name)
	}
	under := engine.Entity(parent)
	e, err := scene.Of(under.World()).For(fsys).Load(under, name)
	return ect.Entity(e), err
}

// LoadAsset returns one of the game's files as an [Asset], by its path from the project's root. It is read once for the whole game.
func LoadAsset[T any](w *ect.World, name string) (Asset[T], error) {
	if w == nil {
		return Asset[T]{}, errors.New("cannot load an asset without a world; call LoadAsset from OnInit on")
	}
	name, err := codec.JoinPath(".", name)
	if err != nil {
		return Asset[T]{}, err
	}
	file, content, err := scene.Of((*engine.World)(w)).Asset(reflect.TypeFor[T](), name)
	if err != nil {
		return Asset[T]{}, err
	}
	value, _ := reflect.TypeAssert[*T](content)
	return Asset[T]{file, value}, nil
}

// LimitsOf returns the limits of the game that has given fsys to an asset's LoadAsset method, so that the method can refuse what
// is larger than AssetSize. For any other fs.FS it returns the defaults.
func LimitsOf(fsys fs.FS) ect.Limits { return ect.Limits(scene.LimitsOf(fsys)) }
