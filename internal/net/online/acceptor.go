package online

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/trellis/trellis/actions/netplay"
)

// maxHandshakes is how many connections, beyond one for each client, may be waiting to say hello. The oldest makes room.
const maxHandshakes = 64

// acceptor is the part of a server that runs on other goroutines: it takes connections, checks their hellos, and reads
// their messages into an inbox.
type acceptor struct {
	options  Options
	listener netplay.Listener
	readers  sync.WaitGroup
	full     atomic.Uint64 // the latest tick that takes no more commands

	mu          sync.Mutex
	handshaking []*peer // oldest first
	arrivals    []arrival
	inbox       []inbound
	closed      bool
}

// arrival is a connection that has said hello.
type arrival struct {
	peer  *peer
	hello *hello
	who   netplay.Identity
	err   error // why it was turned away

	others []string   // of a room's guest
	seated chan error // likewise; it takes the answer, and the guest tells its client of an error
}

// inbound is a client's message, or the end of its connection.
type inbound struct {
	peer *peer
	clientMessage
	broken    error
	malformed error
}

func (ac *acceptor) accept() {
	for {
		conn, err := ac.listener.Accept()
		if err != nil {
			return
		}
		p := newPeer(conn, ac.options.Limits.Silence)
		ac.mu.Lock()
		ac.handshaking = append(ac.handshaking, p)
		if ac.closed {
			p.end(errOver)
		} else if len(ac.handshaking) > ac.options.Limits.Clients+maxHandshakes {
			ac.handshaking[0].end(errSilent)
			ac.handshaking = slices.Delete(ac.handshaking, 0, 1)
		}
		ac.mu.Unlock()
		ac.readers.Go(func() { ac.serve(p) })
	}
}

func (ac *acceptor) serve(p *peer) {
	defer p.drain()
	data, err := p.receive(maxHello, p.silence)
	a := arrival{peer: p}
	if err == nil {
		a.hello, a.err = ac.check(data)
	}
	if err == nil && a.err == nil {
		a.who, a.err = ac.options.authorize(p, a.hello, "")
	}
	ac.mu.Lock()
	ac.handshaking = slices.DeleteFunc(ac.handshaking, func(other *peer) bool { return other == p })
	if ac.closed {
		a.err = errOver
	} else if err == nil {
		ac.arrivals = append(ac.arrivals, a)
	}
	ac.mu.Unlock()
	if a.err != nil {
		reject(p, a.err)
	} else if err == nil {
		ac.read(p)
	}
}

func reject(p *peer, why error) {
	p.sendLast(encode(serverMessage{Farewell: farewellFor(why)}), why)
}

// check reads a hello to a server with no rooms.
func (ac *acceptor) check(data []byte) (*hello, error) {
	h, err := readHello(data)
	if err == nil {
		err = ac.options.checkToken(h)
	}
	if err == nil && h.Want != Enter {
		err = causedError{errors.New("this server runs one game, and has no rooms"), netplay.NoSuchRoom}
	}
	if err == nil {
		err = ac.options.checkBuild(h)
	}
	return h, err
}

// read puts a client's messages in the inbox, no faster than its rate allows, until the connection ends.
func (ac *acceptor) read(p *peer) {
	limits := ac.options.Limits
	// A leaky bucket: each message moves drainedAt on by its cost, and reading waits while that is over a second away.
	var drainedAt time.Time
	for {
		data, err := p.receive(limits.MessageSize, limits.Silence)
		m := inbound{peer: p, broken: err}
		if err == nil {
			m.clientMessage, m.malformed = decodeClientMessage(data)
			if m.Hello != nil {
				m.malformed = errors.New("it said hello twice")
			}
			if m.Alive != nil {
				p.acknowledge(*m.Alive)
			}
			if m.Ping != nil {
				m.Ping.Full = ac.full.Load()
				p.send(encode(serverMessage{Pong: m.Ping}), len(data))
			}
			if now := time.Now(); drainedAt.Before(now) {
				drainedAt = now
			}
			drainedAt = drainedAt.Add(time.Duration(1+len(data)>>10) * time.Second / time.Duration(limits.Rate))
			if !sleep(p.ctx, time.Until(drainedAt)-time.Second) {
				m.broken = context.Cause(p.ctx)
			}
		}
		ac.mu.Lock()
		ac.inbox = append(ac.inbox, m)
		ac.mu.Unlock()
		if m.broken != nil || m.malformed != nil || m.Bye {
			return
		}
	}
}

// take returns the messages that have come, except those of clients who have yet to be admitted.
func (ac *acceptor) take() []inbound {
	ac.mu.Lock()
	defer ac.mu.Unlock()
	var due, early []inbound
	for _, m := range ac.inbox {
		if slices.ContainsFunc(ac.arrivals, func(a arrival) bool { return a.peer == m.peer }) {
			early = append(early, m)
		} else {
			due = append(due, m)
		}
	}
	ac.inbox = early
	return due
}

func (ac *acceptor) takeArrivals() []arrival {
	ac.mu.Lock()
	defer ac.mu.Unlock()
	taken := ac.arrivals
	ac.arrivals = nil
	return taken
}

// close turns away those who have not been let in. Its result waits until every connection has ended.
func (ac *acceptor) close(accepting <-chan struct{}) (wait func() error) {
	ac.mu.Lock()
	ac.closed = true
	for _, p := range ac.handshaking {
		p.end(errOver)
	}
	ac.mu.Unlock()
	for _, a := range ac.takeArrivals() {
		reject(a.peer, errOver)
	}
	err := ac.listener.Close()
	return func() error {
		<-accepting
		ac.readers.Wait()
		return err
	}
}
