package netplay

import (
	"errors"
	"time"

	"github.com/trellis/trellis/internal/roomstore"
)

// Room is one of the games on a server that runs with `serve --rooms`.
type Room struct {
	// Name is any text of up to 64 characters. Show it as plain text.
	Name string
	// Code makes a room private: it is in no list, and only those who give the code get in.
	Code string
	// Players is how many of its Seats are taken. Only [Session.Rooms] sets the two.
	Players, Seats int
}

// Rooms is app.Config.Rooms: how `serve --rooms` keeps rooms, and what it puts up with. A field that is zero has its default.
type Rooms struct {
	// Store is natsstore.New() in a game whose rooms may be kept in NATS. A folder needs none.
	Store Store
	// Max is how many rooms may run in one process: 1,000. Sleeping ones do not count.
	Max int
	// PerMinute is how many rooms one address may make or wake in a minute, and in one burst: 20. It may give as many wrong codes.
	// The default does not hold for loopback.
	PerMinute int
	// PerAddress is how many connections one address may have to a process: 64. The default does not hold for loopback.
	PerAddress int
	// Expiry is how long an empty room is kept: 24 hours.
	Expiry time.Duration
	// History is how much of a room's play is kept at least, to be exported as a replay: 10 minutes. Less is kept of a room
	// that writes more than 16 MB in that time.
	History time.Duration
	// Outage is how long a room plays on while nothing of it can be stored: 30 seconds.
	Outage time.Duration
	// Hang is how long a room may take over one tick, or over loading: 10 seconds. The process then ends.
	Hang time.Duration
}

// Store is a kind of store for rooms that a game has opted into. Package natsstore has one.
type Store roomstore.Driver

// Visitor is a client that asks to be let in. app.Config.Authorize gets it.
type Visitor struct {
	// Token is what it has given by --token, a link or [Session.SetToken].
	Token string
	// Name is the one that its player has chosen, and may be empty.
	Name string
	// Room is the name of the room that it asks for. It is empty on a server with no rooms, and for a client that lists them.
	Room string
	// Address is its IP address, if the transport knows that.
	Address string
}

// ErrTryAgain is what app.Config.Authorize or NewServices wraps for a failure that will pass, as while a database is down.
// The error goes to the server's log and not to the client, which keeps trying if it is mending a break, and otherwise
// fails with [Busy].
var ErrTryAgain = errors.New("try again")

// Identity is who a [Visitor] is. The zero Identity lets it in as a stranger.
type Identity struct {
	// ID gives a player the same seat from any machine, and sends the machine that had it away. Other players never see it.
	ID string
	// Name replaces the name that the player has chosen.
	Name string
}
