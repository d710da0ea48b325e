package online

import (
	"errors"

	"github.com/trellis/trellis/actions/netplay"
)

// causedError is an error whose kind a menu can tell.
type causedError struct {
	error
	cause netplay.Cause
}

func (e causedError) Unwrap() error { return e.error }

// CauseOf returns the cause that the server has given for an error, or else a usual one.
func CauseOf(err error, usual netplay.Cause) netplay.Cause {
	if caused, ok := errors.AsType[causedError](err); ok && caused.cause != netplay.NoFailure {
		return caused.cause
	}
	return usual
}
