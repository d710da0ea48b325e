package host

import (
	"errors"
	"fmt"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/names"
)

var errHidden = errors.New("it is not on the screen")

// Click queues a click on an entity: where its [builtin.Clickable] says, or else at its Transform.
// Whatever is on top at that point gets the click, as it would a player's.
func (s *Session) Click(path string) error {
	s.World.Settle()
	e, err := s.Find(path)
	if err != nil {
		return fmt.Errorf("cannot click %q: %w", path, err)
	}
	hidden := fmt.Errorf("cannot click %q: %w; show it first", path, errHidden)
	if !e.Active() {
		return hidden
	}
	if widget, ok := ect.Lookup[builtin.Clickable](e); ok {
		if !ect.IsRunning(widget) {
			return hidden
		}
		at, shown := widget.ClickPoint()
		if !shown {
			return hidden
		}
		s.clickGame(at)
		return nil
	}
	if transform, ok := ect.Lookup[*builtin.TransformSystem](e); ok {
		s.clickGame(s.Stage.ViewMatrix(e).Project(transform.WorldPosition()))
		return nil
	}
	return fmt.Errorf("cannot click %q: it has no place on the screen; name a widget or an entity with a Transform", path)
}

// clickGame queues a click at a point of the game's screen. It passes by the tools, which may have moved that screen.
func (s *Session) clickGame(at pixel.Vec) {
	filter := s.Feed.filter
	s.Feed.filter = nil
	s.Feed.Click(at)
	s.Feed.filter = filter
}

// Find returns the entity at a path, or an error that suggests the nearest path there is.
func (s *Session) Find(path string) (ect.Entity, error) {
	if e, ok := s.World.Root().Find(path); ok {
		return ect.Entity(e), nil
	}
	var paths []string
	for e := range s.World.Root().Subtree() {
		if full := e.Path(); full != "/" && e.Name() == path {
			return ect.Entity{}, fmt.Errorf("there is no such entity; did you mean %q?", full)
		} else if full != "/" {
			paths = append(paths, full)
		}
	}
	if near, ok := names.Suggest(path, paths); ok {
		return ect.Entity{}, fmt.Errorf("there is no such entity; did you mean %q?", near)
	}
	return ect.Entity{}, errors.New("there is no such entity; give its path from the top of the scene")
}
