package online

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/trellis/trellis/actions/netplay"
)

var (
	errSlow   = errors.New("it does not take its messages fast enough")
	errSilent = errors.New("it has been silent for too long")
)

// peer is one connection, with a queue that lets the game send without ever waiting.
type peer struct {
	conn    netplay.Conn
	silence time.Duration
	ctx     context.Context // ends, with the cause, when the connection does
	cancel  context.CancelCauseFunc
	wake    chan struct{}

	mu     sync.Mutex
	queue  []outgoing
	queued int // the weights in the queue, and of what is being written
}

type outgoing struct {
	data   []byte
	weight int // the bytes that count towards Limits.SendQueue
}

func newPeer(conn netplay.Conn, silence time.Duration) *peer {
	p := &peer{conn: conn, silence: silence, wake: make(chan struct{}, 1)}
	p.ctx, p.cancel = context.WithCancelCause(context.Background())
	go p.write()
	return p
}

// end breaks the connection. The first cause stays.
func (p *peer) end(cause error) { p.cancel(cause) }

// send queues a message, and returns the weight of all that waits.
func (p *peer) send(data []byte, weight int) (queued int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.queue, p.queued = append(p.queue, outgoing{data, weight}), p.queued+weight
	select {
	case p.wake <- struct{}{}:
	default:
	}
	return p.queued
}

// sendLast queues a last message. The other end then has a while to read it and hang up: to close first could lose it.
func (p *peer) sendLast(data []byte, cause error) {
	p.send(data, 0)
	timer := time.AfterFunc(closeTimeout, func() { p.end(cause) })
	context.AfterFunc(p.ctx, func() { timer.Stop() })
}

func (p *peer) write() {
	defer p.conn.Close() //nolint:errcheck // It is of no more use either way.
	for {
		select {
		case <-p.ctx.Done():
			return
		case <-p.wake:
		}
		p.mu.Lock()
		batch := p.queue
		p.queue = nil
		p.mu.Unlock()
		for _, message := range batch {
			if p.withTimeout(p.silence, errSlow, func(ctx context.Context) error { return p.conn.Send(ctx, message.data) }) != nil {
				return
			}
			p.mu.Lock()
			p.queued -= message.weight
			p.mu.Unlock()
		}
	}
}

// receive waits for a message. An error has ended the connection.
func (p *peer) receive(limit int, silence time.Duration) (data []byte, err error) {
	err = p.withTimeout(silence, errSilent, func(ctx context.Context) error {
		data, err = p.conn.Receive(ctx, limit)
		return err
	})
	return data, err
}

// withTimeout runs f, and ends the connection if f fails or takes too long. It returns why the connection ended.
func (p *peer) withTimeout(limit time.Duration, late error, f func(context.Context) error) error {
	timer := time.AfterFunc(limit, func() { p.end(late) })
	defer timer.Stop()
	if err := f(p.ctx); err != nil {
		p.end(err)
		return context.Cause(p.ctx)
	}
	return nil
}

// drain discards messages until the connection ends. After sendLast, that is how the other end is seen to hang up.
func (p *peer) drain() {
	for {
		if _, err := p.receive(maxHello, p.silence); err != nil {
			return
		}
	}
}

// sleep waits for d, and reports false if ctx has ended.
func sleep(ctx context.Context, d time.Duration) bool {
	if d > 0 {
		timer := time.NewTimer(d)
		defer timer.Stop()
		select {
		case <-timer.C:
		case <-ctx.Done():
		}
	}
	return ctx.Err() == nil
}
