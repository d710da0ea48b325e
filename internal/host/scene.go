package host

import "errors"

// loadScene is the Load hook until a feature replaces it.
func (s *Session) loadScene() error {
	switch {
	case s.Scene == "" && s.Program.sceneOptional:
		return nil
	case s.Scene == "":
		return Usagef("there is no scene to play; name one, as in: %s run main.toml", s.Program.Name)
	}
	return errors.New("scenes cannot be loaded yet")
}
