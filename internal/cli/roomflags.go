package cli

import (
	"context"
	"slices"

	urfave "github.com/urfave/cli/v3"
)

const roomsCategory = "With --rooms:"

// natsFlags are those of storeFlags that a folder has no use for.
var natsFlags = []string{"nats-creds", "nats-ca", "nats-cert", "nats-key", "nats-replicas"}

func storeFlags(category string) []urfave.Flag {
	return []urfave.Flag{
		&urfave.StringFlag{Category: category, Name: "store", Usage: "where the rooms are kept: a `DIR`, or nats://HOST:PORT; else $TRELLIS_STORE"},
		&urfave.StringFlag{Category: category, Name: "nats-creds", Usage: "log in to NATS with the credentials in `FILE`"},
		&urfave.StringFlag{Category: category, Name: "nats-ca", Usage: "trust only the certificates in `FILE` for NATS"},
		&urfave.StringFlag{Category: category, Name: "nats-cert", Usage: "show NATS the certificate in `FILE`"},
		&urfave.StringFlag{Category: category, Name: "nats-key", Usage: "that certificate's private key, in `FILE`"},
		&urfave.StringFlag{Category: category, Name: "nats-replicas", Usage: "keep `N` copies in new streams; 3 in a cluster, else 1"},
	}
}

// roomFlags returns the flags that only serve --rooms has a use for.
func roomFlags() []urfave.Flag {
	return append(storeFlags(roomsCategory),
		&urfave.StringFlag{Category: roomsCategory, Name: "advertise", Usage: "the `URL` at which other hosts reach this one"},
		&urfave.StringFlag{Category: roomsCategory, Name: "metrics", Usage: "serve /metrics, /healthz and /readyz at `ADDR`"},
		&urfave.StringFlag{Category: roomsCategory, Name: "max-rooms", Usage: "run at most `N` rooms"},
		&urfave.StringFlag{Category: roomsCategory, Name: "rooms-per-minute", Usage: "let one address make `N` rooms in a minute"},
		&urfave.StringFlag{Category: roomsCategory, Name: "max-per-address", Usage: "let one address have `N` connections"},
		&urfave.StringFlag{Category: roomsCategory, Name: "address-header", Usage: "take a client's address from the proxy's header `NAME`"},
		&urfave.StringFlag{Category: roomsCategory, Name: "room-expiry", Usage: "keep an empty room for `TIME`, such as 48h"},
	)
}

func (p *Program) serveCommand() *urfave.Command {
	return &urfave.Command{
		Name: "serve", Usage: "run the game as a multiplayer server, with no window", ArgsUsage: "[SCENE]",
		Flags: slices.Concat(serveFlags(), []urfave.Flag{&urfave.BoolFlag{Name: "rooms", Usage: "run many games, each at ws://HOST/rooms/NAME"}}, roomFlags()),
		Action: func(ctx context.Context, c *urfave.Command) error {
			if c.Bool("rooms") {
				return p.serveRooms(ctx, c)
			}
			for _, f := range roomFlags() {
				if name := f.Names()[0]; c.IsSet(name) {
					return Usagef("--%s is for a server with rooms; add --rooms, or leave it out", name)
				}
			}
			return p.play(ctx, c, false)
		},
	}
}

func (p *Program) roomsCommand() *urfave.Command {
	return &urfave.Command{
		Name: "rooms", Usage: "list the stored rooms, or export or delete one", ArgsUsage: "[NAME]",
		Flags: append(storeFlags(""),
			&urfave.StringFlag{Name: "export", Usage: "write the room's log to `FILE`, as a replay"},
			&urfave.BoolFlag{Name: "delete", Usage: "delete the room, and send away anyone who is in it"},
		),
		Action: p.showRooms,
	}
}
