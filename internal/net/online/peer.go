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

// maxParcels is how many starts may wait for one connection. Each holds a whole world, which Limits.SendQueue does not count.
const maxParcels = 8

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

	received atomic.Uint64 // messages
	parcels  atomic.Int32  // that are in the queue or being written

	mu           sync.Mutex
	queue        []outgoing
	queued       int         // the weights in the queue, and of what is being written
	sendTimer    *time.Timer // runs while a message is being written
	acknowledged uint64      // how many messages the other end has said that it has read
}

type outgoing struct {
	data   []byte
	weight int     // the bytes that count towards Limits.SendQueue
	parcel *parcel // in place of data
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
	return p.enqueue(outgoing{data: data, weight: weight})
}

// sendParcel queues a start. What is queued after it waits until it has been packed and sent. One beyond
// maxParcels ends the connection.
func (p *peer) sendParcel(start *parcel) {
	if p.parcels.Add(1) > maxParcels {
		p.end(errSlow)
		return
	}
	p.enqueue(outgoing{parcel: start})
}

func (p *peer) enqueue(message outgoing) (queued int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.queue, p.queued = append(p.queue, message), p.queued+message.weight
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
			if message.parcel != nil && !p.writeParcel(message.parcel) || message.parcel == nil && !p.writeOne(message.data) {
				return
			}
			p.mu.Lock()
			p.queued -= message.weight
			p.mu.Unlock()
		}
	}
}

// writeParcel, like writeOne, reports whether the connection is still of use.
func (p *peer) writeParcel(start *parcel) bool {
	defer p.parcels.Add(-1)
	signOfLife := time.NewTicker(max(p.silence/3, time.Millisecond))
	defer signOfLife.Stop()
	for {
		select {
		case <-start.done:
			return !slices.ContainsFunc(start.messages, func(message []byte) bool { return !p.writeOne(message) })
		case <-p.ctx.Done():
			return false
		case <-signOfLife.C:
			if !p.writeOne(encode(serverMessage{Piece: &piece{}})) {
				return false
			}
		}
	}
}

func (p *peer) writeOne(data []byte) bool {
	p.mu.Lock()
	timer := time.AfterFunc(p.silence, func() { p.end(errSlow) })
	p.sendTimer = timer
	p.mu.Unlock()
	err := p.conn.Send(p.ctx, data)
	p.mu.Lock()
	defer p.mu.Unlock()
	timer.Stop()
	p.sendTimer = nil
	if err != nil {
		p.end(err)
	}
	return err == nil
}

// acknowledge notes how many messages the other end has read. While that rises, a write may take as long as it needs:
// the buffers on the way can hold minutes of a slow line, and take nothing more until much of that has gone.
func (p *peer) acknowledge(messages uint64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if messages > p.acknowledged && p.sendTimer != nil {
		p.sendTimer.Reset(p.silence)
	}
	p.acknowledged = max(p.acknowledged, messages)
}

// receive waits for a message. An error has ended the connection, and says why it ended.
func (p *peer) receive(limit int, silence time.Duration) ([]byte, error) {
	timer := time.AfterFunc(silence, func() { p.end(errSilent) })
	defer timer.Stop()
	data, err := p.conn.Receive(p.ctx, limit)
	if err != nil {
		p.end(err)
		return nil, context.Cause(p.ctx)
	}
	p.received.Add(1)
	return data, nil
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
