// Package nettest has a network in memory, so that a test of online play can run on a clock of its own.
package nettest

import (
	"context"
	"errors"
	"net"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/trellis/trellis/actions/netplay"
)

// InBubble runs a test in parallel, on the clock of package synctest.
func InBubble(t *testing.T, test func(t *testing.T, network *Pipes)) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		t.Cleanup(func() { time.Sleep(time.Hour) }) // for the goroutines that wait on a timer
		test(t, new(Pipes))
	})
}

// Pipes is a netplay.Transport whose addresses are any text.
type Pipes struct {
	mu        sync.Mutex
	listeners map[string]*pipeListener
	open      []*pipe
}

type pipeListener struct {
	network  *Pipes
	address  string
	arrivals chan *pipe
	closed   chan struct{}
}

type pipe struct {
	in, out chan []byte
	cut     context.Context
	close   context.CancelFunc
}

// Listen takes an address that is free.
func (n *Pipes) Listen(address string) (netplay.Listener, error) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.listeners[address] != nil {
		return nil, errors.New("the address is in use")
	}
	if n.listeners == nil {
		n.listeners = map[string]*pipeListener{}
	}
	n.listeners[address] = &pipeListener{n, address, make(chan *pipe, 64), make(chan struct{})}
	return n.listeners[address], nil
}

// Dial connects to an address, which a room may follow.
func (n *Pipes) Dial(_ context.Context, url string) (netplay.Conn, error) {
	url, _, _ = strings.Cut(url, "/rooms/")
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.listeners[url] == nil {
		return nil, errors.New("nothing listens there")
	}
	near := &pipe{in: make(chan []byte, 4096), out: make(chan []byte, 4096)}
	near.cut, near.close = context.WithCancel(context.Background())
	n.listeners[url].arrivals <- &pipe{near.out, near.in, near.cut, near.close}
	n.open = append(n.open, near)
	return near, nil
}

// Cut breaks the i'th latest connection.
func (n *Pipes) Cut(i int) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.open[max(len(n.open)-1-i, 0)].close()
}

// Hide keeps an address from being dialled, and leaves its connections open.
func (n *Pipes) Hide(address string) {
	n.mu.Lock()
	defer n.mu.Unlock()
	delete(n.listeners, address)
}

func (l *pipeListener) URL() string { return l.address }

func (l *pipeListener) Accept() (netplay.Conn, error) {
	select {
	case p := <-l.arrivals:
		return p, nil
	case <-l.closed:
		return nil, net.ErrClosed
	}
}

func (l *pipeListener) Close() error {
	l.network.Hide(l.address)
	close(l.closed)
	for len(l.arrivals) > 0 {
		select {
		case p := <-l.arrivals:
			p.close()
		default: // Accept has taken it.
		}
	}
	return nil
}

func (p *pipe) Send(_ context.Context, message []byte) error {
	if p.cut.Err() == nil {
		p.out <- message
	}
	return p.cut.Err()
}

func (p *pipe) Receive(ctx context.Context, _ int) ([]byte, error) {
	select {
	case message := <-p.in:
		return message, nil
	case <-p.cut.Done():
		if len(p.in) > 0 {
			return <-p.in, nil
		}
		return nil, net.ErrClosed
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (p *pipe) Close() error {
	p.close()
	return nil
}
