package online

import (
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/trellis/trellis/actions/netplay"
)

// maxStrangers is how many connections, beyond one for each client, may be waiting to say hello. The oldest makes room.
const maxStrangers = 64

// door is the part of a server that runs on other goroutines: it takes connections, checks their hellos, and reads
// their messages into an inbox.
type door struct {
	options  Options
	listener netplay.Listener
	readers  sync.WaitGroup

	mu        sync.Mutex
	strangers []*peer // oldest first
	arrivals  []arrival
	inbox     []mail
	closed    bool
}

// arrival is a connection that has said hello.
type arrival struct {
	peer  *peer
	hello *hello
	err   error // why it was turned away
}

// mail is a client's message, or the end of its connection.
type mail struct {
	peer *peer
	request
	broken  error
	garbled error
}

func (d *door) accept() {
	for {
		conn, err := d.listener.Accept()
		if err != nil {
			return
		}
		p := newPeer(conn, d.options.Limits.Silence)
		d.mu.Lock()
		if d.strangers = append(d.strangers, p); d.closed {
			p.end(errOver)
		} else if len(d.strangers) > d.options.Limits.Clients+maxStrangers {
			d.strangers[0].end(errSilent)
			d.strangers = slices.Delete(d.strangers, 0, 1)
		}
		d.mu.Unlock()
		d.readers.Go(func() { d.serve(p) })
	}
}

func (d *door) serve(p *peer) {
	defer p.drain()
	data, err := p.receive(maxHello, p.silence)
	a := arrival{peer: p}
	if err == nil {
		a.hello, a.err = d.check(data)
	}
	d.mu.Lock()
	d.strangers = slices.DeleteFunc(d.strangers, func(other *peer) bool { return other == p })
	if d.closed {
		a.err = errOver
	} else if err == nil {
		d.arrivals = append(d.arrivals, a)
	}
	d.mu.Unlock()
	if a.err != nil {
		turnAway(p, a.err)
	} else if err == nil {
		d.read(p)
	}
}

func turnAway(p *peer, why error) {
	p.part(encode(notice{Farewell: &farewell{Reason: why.Error()}}), why)
}

// check reads a hello. The token comes before anything that would tell a stranger about the game.
func (d *door) check(data []byte) (*hello, error) {
	var version struct {
		Hello struct{ Protocol int } `json:"hello"`
	}
	if json.Unmarshal(data, &version) == nil && version.Hello.Protocol != 0 && version.Hello.Protocol != protocol {
		return nil, fmt.Errorf("the server speaks protocol %d and the client %d; run the same build on both", protocol, version.Hello.Protocol)
	}
	r, err := decodeRequest(data)
	h := r.Hello
	if err != nil || h == nil || h.Protocol == 0 || h.Key == "" || len(h.Key) > maxKey {
		return nil, errors.New("the first message is not a hello; join with --join")
	}
	want, got := sha256.Sum256([]byte(d.options.Token)), sha256.Sum256([]byte(h.Token))
	if d.options.Token != "" && subtle.ConstantTimeCompare(want[:], got[:]) != 1 {
		return nil, errors.New("the join token is missing or wrong; give the server's with --token")
	}
	found := d.options.Stamp.OtherDefinitions(h.Stamp, "on the server", "on the client")
	if h.TickRate != d.options.TickRate {
		found = append(found, fmt.Sprintf("the tick rate is %d on the server and %d on the client", d.options.TickRate, h.TickRate))
	}
	if len(found) > 0 {
		return nil, fmt.Errorf("the client has other definitions: %s; run the same build on both", strings.Join(found, "; "))
	}
	return h, nil
}

// read posts a client's messages, no faster than its rate allows, until the last.
func (d *door) read(p *peer) {
	limits := d.options.Limits
	var paidUntil time.Time // what the client has sent so far would be spread up to here at its rate
	for {
		data, err := p.receive(limits.MessageSize, limits.Silence)
		m := mail{peer: p, broken: err}
		if err == nil {
			if m.request, m.garbled = decodeRequest(data); m.Hello != nil {
				m.garbled = errors.New("it said hello twice")
			}
			if now := time.Now(); paidUntil.Before(now) {
				paidUntil = now
			}
			paidUntil = paidUntil.Add(time.Duration(1+len(data)>>10) * time.Second / time.Duration(limits.Rate))
			if !pause(p.ctx, time.Until(paidUntil)-time.Second) {
				m.broken = context.Cause(p.ctx)
			}
		}
		d.mu.Lock()
		d.inbox = append(d.inbox, m)
		d.mu.Unlock()
		if m.broken != nil || m.garbled != nil || m.Bye {
			return
		}
	}
}

// take returns the mail that has come, but for that of clients who have yet to be let in.
func (d *door) take() []mail {
	d.mu.Lock()
	defer d.mu.Unlock()
	var due, early []mail
	for _, m := range d.inbox {
		if slices.ContainsFunc(d.arrivals, func(a arrival) bool { return a.peer == m.peer }) {
			early = append(early, m)
		} else {
			due = append(due, m)
		}
	}
	d.inbox = early
	return due
}

func (d *door) takeArrivals() []arrival {
	d.mu.Lock()
	defer d.mu.Unlock()
	taken := d.arrivals
	d.arrivals = nil
	return taken
}

// close turns away those who have not been let in, and waits until every connection has ended.
func (d *door) close(accepting <-chan struct{}) error {
	d.mu.Lock()
	d.closed = true
	for _, p := range d.strangers {
		p.end(errOver)
	}
	d.mu.Unlock()
	for _, a := range d.takeArrivals() {
		turnAway(a.peer, errOver)
	}
	err := d.listener.Close()
	<-accepting
	d.readers.Wait()
	return err
}
