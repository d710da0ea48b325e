package cli

import (
	"context"
	"errors"

	urfave "github.com/urfave/cli/v3"
)

var errNoRooms = errors.New("a browser can join a room, but keeps none")

func (*Program) serveRooms(context.Context, *urfave.Command) error { return errNoRooms }

func (*Program) showRooms(context.Context, *urfave.Command) error { return errNoRooms }
