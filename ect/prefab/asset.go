package prefab

import (
	"path"

	"github.com/trellis/trellis/internal/codec"
	"github.com/trellis/trellis/internal/scene"
)

// Asset is the content of a file, such as an image. As a field of a component it is a path in TOML, relative to the file that
// wrote it. It is loaded with that file, once for the whole game, by a method of *T:
//
//	LoadAsset(fsys fs.FS, name string) error
//
// fsys is the whole project, so the method may open further files. Its error is a fault at the line that names the asset.
//
// As a field of a system an Asset is state, and saved games keep its path. Assets are comparable, and the zero Asset holds nothing.
type Asset[T any] struct {
	file  codec.File
	value *T
}

// NewAsset returns an Asset that holds something made in Go. It has no path, so files and saved games cannot keep it.
func NewAsset[T any](value *T) Asset[T] { return Asset[T]{value: value} }

// Get returns the content, which all users of the file share and none may change. It is nil for the zero Asset.
func (a Asset[T]) Get() *T { return a.value }

// String returns the file's path from the project's root, or nothing.
func (a Asset[T]) String() string { return a.file.Name }

// MarshalText returns what [Asset.String] does.
func (a Asset[T]) MarshalText() ([]byte, error) { return []byte(a.file.Name), nil }

// UnmarshalText sets the path alone. Only scenes, saved games and [LoadAsset] load the content.
func (a *Asset[T]) UnmarshalText(text []byte) error {
	*a = Asset[T]{file: NewRef(string(text)).file}
	return nil
}

// Ref returns the prefab that the asset's file names with a path of its own, as an object in a map does.
func (a Asset[T]) Ref(written string) (Ref, error) {
	name, err := codec.JoinPath(path.Dir(a.file.Name), written)
	if err != nil {
		return Ref{}, err
	}
	return Ref{codec.File{Name: name, In: a.file.In}}, nil
}

// WithText is [WithText] for an override that the asset's file holds: file paths are relative to that file.
func (a Asset[T]) WithText(key, value string) Override {
	return Override(scene.OverrideText(scene.Text{Key: key, Value: value, From: a.file}))
}
