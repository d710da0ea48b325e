package online_test

import (
	"context"
	"errors"
	"net"
	"sync"

	"github.com/trellis/trellis/actions/netplay"
)

// pipes is a network in memory, so that a test can run on the clock of package synctest.
type pipes struct {
	mu        sync.Mutex
	listeners map[string]*pipeListener
	open      []*pipe
}

type pipeListener struct {
	network  *pipes
	address  string
	arrivals chan *pipe
	closed   chan struct{}
}

type pipe struct {
	in, out chan []byte
	cut     context.Context
	close   context.CancelFunc
}

func (n *pipes) Listen(address string) (netplay.Listener, error) {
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

func (n *pipes) Dial(_ context.Context, url string) (netplay.Conn, error) {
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

// cut breaks the i'th latest connection.
func (n *pipes) cut(i int) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.open[max(len(n.open)-1-i, 0)].close()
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
	l.network.mu.Lock()
	defer l.network.mu.Unlock()
	delete(l.network.listeners, l.address)
	close(l.closed)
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
