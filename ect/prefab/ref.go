package prefab

import (
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/codec"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/scene"
)

// Ref names a prefab or a scene. As a field of a component it is a path in TOML, relative to the file that wrote it, and is
// checked when that file loads. As a field of a system it is state. Refs are comparable, and the zero Ref names nothing.
type Ref struct{ file codec.File }

// NewRef names a file among the game's own, by its path from the project's root. The file is not read until it is needed.
func NewRef(name string) Ref {
	if clean, err := codec.JoinPath(".", name); err == nil {
		name = clean
	}
	return Ref{codec.File{Name: name}}
}

// IsZero reports whether r names nothing.
func (r Ref) IsZero() bool { return r.file.Name == "" }

// String returns the file's path from the project's root.
func (r Ref) String() string { return r.file.Name }

// MarshalText returns what [Ref.String] does.
func (r Ref) MarshalText() ([]byte, error) { return []byte(r.file.Name), nil }

// UnmarshalText sets r as [NewRef] would.
func (r *Ref) UnmarshalText(text []byte) error {
	*r = NewRef(string(text))
	return nil
}

// Spawn makes an instance of the prefab, the last child of parent, and returns it. It is named after the file, and can be
// found and set up at once; its systems start when the pass ends. The file is read once for the whole game.
//
// A scene has no root: its top entities become children of parent, and the first is returned.
func (r Ref) Spawn(parent ect.Entity, overrides ...Override) (ect.Entity, error) {
	var buffer [4]engine.Override
	typed := buffer[:0]
	var texts []scene.Text
	for i := range overrides {
		if data, text := (*scene.Override)(&overrides[i]).Parts(); text != nil {
			texts = append(texts, *text)
		} else {
			typed = append(typed, data)
		}
	}
	e, err := scene.Spawn(engine.Entity(parent), r.file, typed, texts)
	return ect.Entity(e), err
}

// Replace changes level: it destroys the children of parent, which may be the world's root, and builds the file in their
// place. Asked for during a tick it happens at the tick's end, and the last request for a parent wins.
// The file is checked at once, and after an error the old level stays.
func (r Ref) Replace(parent ect.Entity) error { return scene.Replace(engine.Entity(parent), r.file) }
