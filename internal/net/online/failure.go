package online

import (
	"errors"
	"strings"

	"github.com/trellis/trellis/actions/netplay"
)

// causedError is an error whose kind a menu can tell.
type causedError struct {
	error
	cause netplay.Cause
}

func (e causedError) Unwrap() error { return e.error }

// Because gives an error a cause, which a client that is refused with it learns.
func Because(cause netplay.Cause, err error) error { return causedError{err, cause} }

// CauseOf returns the cause that the server has given for an error, or else a usual one.
func CauseOf(err error, usual netplay.Cause) netplay.Cause {
	if caused, ok := errors.AsType[causedError](err); ok && caused.cause != netplay.NoFailure {
		return caused.cause
	}
	return usual
}

// privateError is for the server's log alone.
type privateError struct{ error }

// Private marks an error whose text may tell of the server's machine, so that a client is not sent it.
func Private(err error) error { return privateError{err} }

func farewellFor(why error) *farewell {
	f := &farewell{Reason: why.Error(), Cause: CauseOf(why, netplay.Refused)}
	if private, ok := errors.AsType[privateError](why); ok {
		f.Reason = strings.Replace(f.Reason, private.Error(), "the server's log says why", 1)
	}
	return f
}
