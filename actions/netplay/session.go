package netplay

import (
	"time"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/actions/command"
	"github.com/trellis/trellis/internal/command/journal"
)

type sealed = journal.Sealed

// Session is who plays. Every game has the service, and one played alone has player 1, who joins in the first tick:
//
//	Session validation.Service[netplay.Session]
//
// Players, Name, Joined, Dropped and Left are the same on every machine in every tick. The rest is for local systems.
//
// Only Trellis implements it, so it may gain methods.
type Session interface {
	sealed

	// Players lists those who have joined and not left, lowest first. The slice is read-only, and later changes leave it as it is.
	Players() []command.Player
	// Name returns the name that a player has hosted or joined with, or else "Player 1" and so on. Show it as plain text.
	// It lasts until another takes the seat.
	Name(p command.Player) string
	// Joined is executed among a tick's commands, before any from that player.
	Joined() *actions.Action[command.Player]
	// Dropped is executed when a player's connection breaks. The player stays until [Limits.Grace] has passed, and one who
	// is back in time does not join again. It is also executed for each player of a game that a server has restored, who then
	// stays until a client takes the seat.
	Dropped() *actions.Action[command.Player]
	// Left is executed among a tick's commands, after all from that player.
	Left() *actions.Action[command.Player]

	// Status tells how this machine stands with the server. It also changes between ticks, since none run while it is away.
	Status() actions.View[Status]
	// RoundTrip returns how long a message takes to the server and back, as last measured. It is zero except on a client.
	RoundTrip() time.Duration
	// Rollbacks returns how often this client has gone back to correct its prediction, and how many ticks it ran again the last time.
	Rollbacks() (count, ticks int)

	// Host lets others join the game that is being played alone, in which this machine stays player 1. The address is as for --listen:
	// "0.0.0.0:7777" is open to the network. The name is this player's, and may be empty.
	//
	// Host, Join and Leave take hold after the tick, and only for a local system or a test. Each starts every system anew, as
	// a saved game does, unless it fails.
	Host(address, name string)
	// Join connects to a server, while the game goes on alone. The address is a URL, or a host with or without its port.
	// Several hosts of one service may be given, with commas between them. Here and in the calls for rooms, an empty address
	// is the server of --join, or of the game's web page.
	Join(address, name string)
	// Leave goes back to playing alone: a client to the game that it had before it joined, and a host to its game without the others.
	// It also gives up a Join that is under way.
	Leave()
	// URL returns what others join if this machine is serving, what it has joined if it is a client, and otherwise nothing.
	URL() string
	// Failure tells why the latest Host, Join or call for rooms has failed, or why a game that was joined so has ended. Each call clears it.
	Failure() actions.View[Failure]
	// SetToken replaces --token from the next connection on, which may be one that mends a break.
	SetToken(token string)

	// MakeRoom is Join for a new room on a server with rooms, which picks a name if the room has none.
	MakeRoom(address string, room Room, name string)
	// JoinRoom is Join for a room that is there already. The zero Room is any with a free seat, or else a new one.
	JoinRoom(address string, room Room, name string)
	// Room returns the name and the code of the room that this client is in, or the zero Room. On a room's server it has the name alone.
	Room() Room
	// ListRooms asks a server for its public rooms that have a player and a free seat. It clears Failure, and sets it if it fails.
	ListRooms(address string)
	// Rooms returns the latest answer, the fullest room first, and whether another is on its way. The slice is read-only.
	Rooms() (open []Room, asking bool)
}

// Failure is why a game is not online. The zero Failure is none.
type Failure struct {
	Cause  Cause
	Detail string // in English, for the log and for a bug report
}

// Cause is the kind of a [Failure], for a menu to put into the player's language.
type Cause uint8

// The causes.
const (
	NoFailure    Cause = iota
	CannotHost         // the address is taken or bad, or this is a browser
	Unreachable        // nothing answers at the address, or it is no address
	Full               // the server has no free seat
	OtherVersion       // the server runs another build
	Refused            // for any other reason, such as a wrong token
	Lost               // the connection broke for good, or the server dropped this client
	Ended              // the server has ended the game
	NoSuchRoom         // there is no room of that name, or the server has no rooms
	RoomExists         // a room of that name is there already
	WrongCode          // the room is private, and has another code
	Busy               // the server is at a limit or cannot reach its store, and may do better later
)

// String returns the cause in snake_case, which can be part of a message's id. It is empty for NoFailure.
func (c Cause) String() string {
	if c > Busy {
		return "unknown"
	}
	return [...]string{
		"", "cannot_host", "unreachable", "full", "other_version", "refused", "lost", "ended",
		"no_such_room", "room_exists", "wrong_code", "busy",
	}[c]
}

// Status is how a machine stands with the server.
type Status uint8

// The statuses.
const (
	Alone        Status = iota // there is no server
	Serving                    // this is the server
	Connected                  // it runs the ticks that the server closes
	Reconnecting               // the connection broke, and it is trying again
	Resyncing                  // its state has drifted from the server's, and is about to be replaced
	Joining                    // it plays alone while [Session.Join] connects
)

// String returns the status in lower case.
func (s Status) String() string {
	if s > Joining {
		return "unknown"
	}
	return [...]string{"alone", "serving", "connected", "reconnecting", "resyncing", "joining"}[s]
}
