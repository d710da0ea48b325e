// Package online is the server and the client of package netplay. Each is the route of its game's commands and a driver
// of the host's loop. Only that loop's goroutine touches the world; the others move bytes.
//
// Every message is a JSON object with one key. A client opens with a hello. The server answers with a farewell, or with
// a welcome and then either a start or the ticks that the client has missed. From then on it sends every tick.
// A start comes in pieces, so that a slow line never looks silent. room.go has what a server with rooms adds.
package online

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"time"
	"unicode/utf8"

	"github.com/trellis/trellis/actions/command"
	"github.com/trellis/trellis/actions/netplay"
	"github.com/trellis/trellis/internal/command/executor"
	"github.com/trellis/trellis/internal/net/stamp"
)

// protocol is the version of the messages. In every version, a hello has "protocol" and a farewell has "reason".
const protocol = 2

// The limits that a game cannot change.
const (
	maxHello      = 256 << 10
	maxFromServer = 256 << 20 // a tick holds the commands of every client
	pieceSize     = 8 << 10   // of the snapshot in one message
	maxKey        = 64
	maxReason     = 1000            // characters
	closeTimeout  = 2 * time.Second // how long one end waits for the other to read its last message
	maxEarly      = time.Second
)

// Options is what a server and its clients are set up with.
type Options struct {
	Transport netplay.Transport
	Limits    netplay.Limits // of a server; a client is told them
	Token     string         // that a client must give; empty for none
	Stamp     stamp.Stamp
	Scene     string // whose files are in Stamp
	Files     fs.FS  // a client's, to compare with those of a server that runs another scene
	TickRate  int
	Name      string // of a client's player, or of a server's own
	// MaxPrediction is how far a client may run ahead. Zero is not at all.
	MaxPrediction time.Duration
	// Request is what a client asks for, before what its URL says.
	Request Request
	// Authorize is app.Config's.
	Authorize func(context.Context, netplay.Visitor) (netplay.Identity, error)
}

// WithDefaults returns o with the default in each limit that is zero.
func (o Options) WithDefaults() Options {
	o.Limits = withDefaults(o.Limits)
	return o
}

func withDefaults(l netplay.Limits) netplay.Limits {
	return netplay.Limits{
		Clients:     cmp.Or(max(l.Clients, 0), 64),
		MessageSize: cmp.Or(max(l.MessageSize, 0), 64<<10),
		Rate:        cmp.Or(max(l.Rate, 0), 240),
		SendQueue:   cmp.Or(max(l.SendQueue, 0), 4<<20),
		Silence:     cmp.Or(max(l.Silence, 0), 10*time.Second),
		Grace:       cmp.Or(max(l.Grace, 0), 10*time.Second),
	}
}

// clientMessage is a message from a client.
type clientMessage struct {
	Hello   *hello           `json:"hello,omitempty"`
	Command *numberedCommand `json:"command,omitempty"`
	Drifted *uint64          `json:"drifted,omitempty"` // the tick whose hash did not match; it asks for a start
	Alive   *uint64          `json:"alive,omitempty"`   // how many messages it has read on this connection
	Ping    *ping            `json:"ping,omitempty"`
	Bye     bool             `json:"bye,omitempty"`
}

type hello struct {
	Protocol int         `json:"protocol"`
	Token    string      `json:"token,omitempty"`
	Name     string      `json:"name,omitempty"`
	Stamp    stamp.Stamp `json:"stamp"`
	Scene    string      `json:"scene,omitempty"`
	TickRate int         `json:"tick_rate"`
	Key      string      `json:"key"`            // a secret of the client's choosing, by which it gets its place back
	Have     *uint64     `json:"have,omitempty"` // the latest tick that it has received; nil asks for a start

	Request
	Epoch uint64 `json:"epoch,omitempty"` // of the room's server that it was with last
	Via   *Via   `json:"via,omitempty"`
}

// numberedCommand is a client's command. The numbers let it be sent again after a break, and still run once.
type numberedCommand struct {
	executor.Packed
	Seq uint64 `json:"seq"`
	// Tick is the one that it is meant for, or 0. It waits for that, but no longer than maxEarly. If that has passed, it runs in the next.
	Tick uint64 `json:"tick,omitempty"`
}

// ping measures the line. The server sends it back at once.
type ping struct {
	Sent time.Duration `json:"sent"`           // by the client's clock
	Have uint64        `json:"have"`           // the latest tick that the client had received
	Full uint64        `json:"full,omitempty"` // on the way back: the latest that took no more commands when it came
}

// serverMessage is a message from the server.
type serverMessage struct {
	Welcome  *welcome  `json:"welcome,omitempty"`
	Piece    *piece    `json:"piece,omitempty"`
	Start    *start    `json:"start,omitempty"`
	Tick     *tick     `json:"tick,omitempty"`
	Refusal  *refusal  `json:"refusal,omitempty"` // it comes before the tick in which the command was refused
	Farewell *farewell `json:"farewell,omitempty"`
	Pong     *ping     `json:"pong,omitempty"`

	Stored *uint64         `json:"stored,omitempty"` // the number of the client's latest command that its room will not lose
	Rooms  *[]netplay.Room `json:"rooms,omitempty"`
}

type welcome struct {
	Player   command.Player `json:"player"`
	Resumed  bool           `json:"resumed,omitempty"`
	Received uint64         `json:"received,omitempty"` // the number of the player's latest command that was run or refused
	Refusals []refusal      `json:"refusals,omitempty"` // the latest, which a break may have swallowed
	Limits   netplay.Limits `json:"limits"`
	Warnings []string       `json:"warnings,omitempty"`
	// Files is the stamp of the server's files if the client has named another scene. The client compares them itself.
	Files map[string]string `json:"files,omitempty"`

	Room   string   `json:"room,omitempty"`
	Epoch  uint64   `json:"epoch,omitempty"`
	From   uint64   `json:"from,omitempty"`   // the last stored tick when the epoch began
	Tick   uint64   `json:"tick,omitempty"`   // the latest, with which a new seat is stored
	Starts bool     `json:"starts,omitempty"` // a start follows, and not the missed ticks
	Others []string `json:"others,omitempty"` // hosts to try if this one fails
}

// piece is the next part of the coming start's snapshot. An empty one says that the server is still packing it.
type piece struct {
	Data []byte `json:"data,omitempty"`
}

// start replaces the client's world with the server's, as it was after a tick. Its snapshot is the pieces before it, and then its own.
type start struct {
	executor.Checkpoint
	Tick uint64 `json:"tick"`
}

// tick is one that the server has closed.
type tick struct {
	Number   uint64           `json:"number"`
	Commands []executor.Order `json:"commands,omitempty"`
	Hash     string           `json:"hash,omitempty"` // of the world afterwards
}

type refusal struct {
	Seq    uint64 `json:"seq"`
	Reason string `json:"reason"`
}

// farewell tells a client not to come back, unless its cause is netplay.Busy.
type farewell struct {
	Reason string `json:"reason"`
	Hash   string `json:"hash,omitempty"` // set if the game is over: that of the world in the end

	Cause  netplay.Cause `json:"cause,omitempty"`
	Others []string      `json:"others,omitempty"` // as in a welcome
}

// encode writes a message. All its parts came from or through package json, so that cannot fail.
func encode[M clientMessage | serverMessage](message M) []byte {
	var b bytes.Buffer
	e := json.NewEncoder(&b)
	e.SetEscapeHTML(false) // which would let a command grow sixfold on its way to the others
	if err := e.Encode(message); err != nil {
		panic(err)
	}
	return b.Bytes()
}

func decodeClientMessage(data []byte) (clientMessage, error) {
	var r clientMessage
	if err := decode(data, &r); err != nil {
		return r, err
	}
	return r, exactlyOne(r.Hello != nil, r.Command != nil, r.Drifted != nil, r.Alive != nil, r.Ping != nil, r.Bye)
}

func decodeServerMessage(data []byte) (serverMessage, error) {
	var n serverMessage
	if err := decode(data, &n); err != nil {
		return n, err
	}
	return n, exactlyOne(n.Welcome != nil, n.Piece != nil, n.Start != nil, n.Tick != nil, n.Refusal != nil, n.Farewell != nil, n.Pong != nil,
		n.Stored != nil, n.Rooms != nil)
}

func decode(data []byte, into any) error {
	if !utf8.Valid(data) {
		return errors.New("a message is not UTF-8")
	}
	if err := json.Unmarshal(data, into); err != nil {
		return fmt.Errorf("a message cannot be read: %.200s", err.Error())
	}
	return nil
}

func exactlyOne(kinds ...bool) error {
	found := 0
	for _, is := range kinds {
		if is {
			found++
		}
	}
	if found != 1 {
		return errors.New("a message is of no known kind")
	}
	return nil
}
