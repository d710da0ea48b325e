package host

import (
	"errors"
	"io"
)

// Dump writes the world as JSON.
func (s *Session) Dump(io.Writer) error { return errors.ErrUnsupported }
