// Package natsstore lets a game keep its rooms in NATS JetStream, so that any number of servers are one service:
//
//	app.Config{Rooms: netplay.Rooms{Store: natsstore.New()}}
//
// The game then takes `serve --rooms --store nats://HOST:PORT`. A game that does not import this package compiles no NATS,
// and neither does any game's build for the browser.
package natsstore

import "github.com/trellis/trellis/actions/netplay"

// New returns the store for app.Config.Rooms. It connects only when a server is given such a --store.
func New() netplay.Store { return driver() }
