package online

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/trellis/trellis/actions/netplay"
)

// Guest is a connection to a server with rooms, from its opening until it is in a room, relayed, or refused.
// One goroutine handles it, and ends with [Guest.Close].
type Guest struct {
	// Request and Via are what it has said, and Identity who it is.
	Request
	Via      *Via
	Identity netplay.Identity
	Address  string
	// Others, if set, returns the hosts that it is told of.
	Others func() []string

	options *Options
	peer    *peer
	hello   *hello
}

// Via is what a host adds to a hello that it passes on to another.
type Via struct {
	Secret   string           `json:"secret"` // the other's own, which shows that this is a host
	Identity netplay.Identity `json:"identity"`
}

// viaSize is the room that a client leaves for that in its hello.
const viaSize = 16 << 10

// NewGuest takes a connection. o has its defaults filled in.
func NewGuest(conn netplay.Conn, o *Options) *Guest {
	return &Guest{Address: addressOf(conn), options: o, peer: newPeer(conn, o.Limits.Silence)}
}

// ErrGone is the cause when a guest's connection has ended before it got anywhere.
var ErrGone = errors.New("the connection has ended")

// Hear waits for the hello.
func (g *Guest) Hear() error {
	data, err := g.peer.receive(maxHello, g.peer.silence)
	if err != nil {
		return ErrGone
	}
	g.hello, err = readHello(data)
	if err == nil {
		g.Request, g.Via = g.hello.Request, g.hello.Via
	}
	return err
}

// CheckToken holds the guest to the server's token.
func (g *Guest) CheckToken() error { return g.options.checkToken(g.hello) }

// CheckBuild holds it to the server's definitions.
func (g *Guest) CheckBuild() error { return g.options.checkBuild(g.hello) }

// Authorize asks the game who the guest is, and whether it may enter the room of its request.
func (g *Guest) Authorize() (err error) {
	g.Identity, err = g.options.authorize(g.peer, g.hello, g.Room)
	return err
}

// Returns reports whether the guest has been in its room, and is mending a break.
func (g *Guest) Returns() bool { return g.hello.Epoch > 0 }

func (g *Guest) others() []string {
	if g.Others == nil {
		return nil
	}
	return g.Others()
}

// Refuse tells the guest why it gets no further. After the cause netplay.Busy it may try again. Any goroutine may call it.
func (g *Guest) Refuse(why error) {
	f := farewellFor(why)
	if f.Cause == netplay.Busy {
		f.Others = g.others()
	}
	g.peer.sendLast(encode(serverMessage{Farewell: f}), why)
}

// Answer sends the list of rooms.
func (g *Guest) Answer(rooms []netplay.Room) {
	g.peer.sendLast(encode(serverMessage{Rooms: new(append([]netplay.Room{}, rooms...))}), errOver)
}

// Cut breaks the connection. Any goroutine may call it.
func (g *Guest) Cut() { g.peer.end(errSilent) }

// Close waits until the connection has ended.
func (g *Guest) Close() { g.peer.drain() }

// Relay passes the guest on to the host at the other end of conn, and closes conn. If that host refuses the guest or does not answer
// before ctx ends, Relay returns why, and the guest has heard nothing. Otherwise it carries their messages until one of them hangs up.
// After stay has ended, the guest is told its cause.
func (g *Guest) Relay(ctx, stay context.Context, conn netplay.Conn, via Via) error {
	host := newPeer(conn, g.peer.silence)
	defer host.end(errOver)
	h := *g.hello
	h.Request, h.Via, h.Token = g.Request, &via, ""
	host.send(encode(clientMessage{Hello: &h}), 0)
	stopWaiting := context.AfterFunc(ctx, func() { host.end(errSilent) })
	data, err := host.receive(maxFromServer, host.silence)
	stopWaiting()
	if err != nil {
		return err
	}
	if n, err := decodeServerMessage(data); err == nil && n.Farewell != nil {
		return causedError{errors.New(n.Farewell.Reason), n.Farewell.Cause}
	}
	defer context.AfterFunc(stay, func() { host.end(errOver) })()
	up := make(chan struct{})
	go func() {
		defer close(up)
		g.relayUp(host)
	}()
	for err == nil && g.peer.conn.Send(g.peer.ctx, data) == nil { // Waiting here lets the host see how slow the guest is.
		data, err = host.receive(maxFromServer, roomSilence(g.options.Limits))
	}
	host.end(errOver)
	why := causedError{errors.New("the way to the room's host has closed"), netplay.Busy}
	if stay.Err() != nil {
		why.error = context.Cause(stay)
	}
	g.Refuse(why) // A guest that has had the host's own farewell reads no further.
	<-up
	return nil
}

// relayUp returns when the guest's connection has ended.
func (g *Guest) relayUp(host *peer) {
	for {
		data, err := g.peer.receive(g.options.Limits.MessageSize, g.peer.silence)
		if err != nil {
			host.end(err)
			return
		}
		_ = host.conn.Send(host.ctx, data) // The other direction tells of the end.
	}
}

// roomSilence is how long a room may say nothing before another host is tried.
func roomSilence(l netplay.Limits) time.Duration { return l.Silence / 2 }

// Admit gives a guest a seat in a room, and reads its messages until its connection ends. The end of ctx is the room's, whose cause
// the guest is told. After an error it has heard nothing.
func (s *Server) Admit(ctx context.Context, g *Guest) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	ac, seated := s.acceptor, make(chan error, 1)
	ac.mu.Lock()
	ac.arrivals = append(ac.arrivals, arrival{peer: g.peer, hello: g.hello, who: g.Identity, others: slices.Clone(g.others()), seated: seated})
	ac.mu.Unlock()
	var err error
	select {
	case err = <-seated:
	case <-ctx.Done():
		if len(seated) == 0 {
			return context.Cause(ctx)
		}
		err = <-seated
	}
	if err != nil {
		return err
	}
	defer context.AfterFunc(ctx, func() { g.Refuse(context.Cause(ctx)) })()
	ac.read(g.peer)
	return nil
}
