// Package snapshot turns a world into bytes and back, and keeps saved games in files. docs/saving.md has the format.
//
// Everything here is called between ticks; see [engine.World.AtTickEnd]. Only [Decode] may be called during one.
package snapshot

import (
	"fmt"

	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/files/storage"
)

// Take returns the whole world as bytes, for another machine that runs the same game. It logs nothing.
func Take(w *engine.World) ([]byte, error) { return Capture(w)() }

// Capture is the quick half of [Take]. It returns the slow half, which may run on another goroutine while the game goes on.
func Capture(w *engine.World) (pack func() ([]byte, error)) {
	image, limit := w.Capture(), w.Limits().SaveSize
	return func() ([]byte, error) { return encode(image, limit) }
}

// Restore puts what [Take] or [WriteFile] gave in place of all that is in the world. The bytes may come from anywhere.
// An error starts with name, and nothing has changed.
func Restore(w *engine.World, name string, data []byte) error {
	s, err := Decode(w, name, data)
	if err != nil {
		return err
	}
	return s.Restore()
}

// Snapshot is a saved world that has been read and found fit for one game.
type Snapshot struct {
	name     string
	world    *engine.World
	image    *engine.Image
	notes    []string
	renewals []renewal
}

// Decode is the half of [Restore] that changes nothing.
func Decode(w *engine.World, name string, data []byte) (*Snapshot, error) {
	origins := originsOf(w)
	d := &decoder{world: w, values: newValues(origins), origins: origins, data: map[dataUse]*component{}}
	body, err := unseal(data, w.Limits().SaveSize)
	if err == nil {
		err = d.decode(body)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	s := &Snapshot{name: name, world: w, image: d.image, notes: append(d.notes, origins.notes()...)}
	if _, ok := engine.ServiceOf[*FollowFiles](w); ok {
		s.renewals = d.renewals()
	}
	return s, nil
}

// Restore is the other half.
func (s *Snapshot) Restore() error {
	if err := s.world.Restore(s.image); err != nil {
		return fmt.Errorf("%s: %w", s.name, err)
	}
	if len(s.renewals) > 0 {
		renew(s.world, s.renewals)
	}
	for _, note := range s.notes {
		s.world.Log(s.name + ": " + note)
	}
	return nil
}

// WriteFile saves the game atomically, and logs each subscription that a restore cannot bring back.
// A system that has failed is saved as if it had not, so that it runs again in a mended game.
func WriteFile(w *engine.World, path string) error {
	image := w.Capture()
	for _, e := range image.Entities {
		for i := range e.Systems {
			if s := &e.Systems[i]; s.Failed {
				s.Failed, s.Objection = false, ""
			}
		}
	}
	for _, stray := range image.Strays {
		w.Log(fmt.Sprintf("%s: %s, which a restore cannot bring back; subscribe in OnStart", path, stray))
	}
	data, err := encode(image, w.Limits().SaveSize)
	if err != nil {
		return fmt.Errorf("cannot save %s: %w", path, err)
	}
	return storage.Write(path, data)
}

// ReadFile is [Decode] for a file.
func ReadFile(w *engine.World, path string) (*Snapshot, error) {
	data, err := storage.Read(path, PackedLimit(w.Limits().SaveSize)+1)
	if err != nil {
		return nil, err
	}
	return Decode(w, path, data)
}

// RestoreFile is [Restore] for a file.
func RestoreFile(w *engine.World, path string) error {
	s, err := ReadFile(w, path)
	if err != nil {
		return err
	}
	return s.Restore()
}
