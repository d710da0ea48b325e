package online

import (
	"bytes"
	"context"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/trellis/trellis/actions/netplay"
)

// Lagging is a transport whose clients have a bad line. Messages keep their order.
type Lagging struct {
	netplay.Transport
	Lag    time.Duration // added to the round trip
	Jitter time.Duration // the most by which that differs, either way
	Seed   uint64
}

// lagQueue is how many messages may be on their way in each direction.
const lagQueue = 1024

type laggingConn struct {
	netplay.Conn
	ctx     context.Context
	stop    context.CancelCauseFunc
	up      way
	down    way
	reading sync.Once
}

// way is one direction of a line.
type way struct {
	Lagging
	random   *rand.Rand
	messages chan delayed
}

type delayed struct {
	data []byte
	err  error
	due  time.Time
}

// Dial connects.
func (t Lagging) Dial(ctx context.Context, url string) (netplay.Conn, error) {
	conn, err := t.Transport.Dial(ctx, url)
	if err != nil {
		return nil, err
	}
	c := &laggingConn{Conn: conn, up: t.newWay(0), down: t.newWay(1)}
	c.ctx, c.stop = context.WithCancelCause(context.Background())
	go func() {
		for c.ctx.Err() == nil {
			data, err := c.up.take(c.ctx)
			if err == nil {
				err = conn.Send(c.ctx, data)
			}
			if err != nil {
				_ = conn.Close() // The reader tells of it, after what has come before.
				return
			}
		}
	}()
	return c, nil
}

func (t Lagging) newWay(stream uint64) way {
	return way{t, rand.New(rand.NewPCG(t.Seed, stream)), make(chan delayed, lagQueue)}
}

func (w *way) put(ctx context.Context, data []byte, err error) error {
	delay := (w.Lag + time.Duration((2*w.random.Float64()-1)*float64(w.Jitter))) / 2
	select {
	case w.messages <- delayed{data, err, time.Now().Add(delay)}:
		return err
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

func (w *way) take(ctx context.Context) ([]byte, error) {
	select {
	case m := <-w.messages:
		if sleep(ctx, time.Until(m.due)) {
			return m.data, m.err
		}
	case <-ctx.Done():
	}
	return nil, context.Cause(ctx)
}

// within returns a context that also ends when the connection is closed.
func (c *laggingConn) within(ctx context.Context) (context.Context, func()) {
	ctx, cancel := context.WithCancel(ctx)
	stop := context.AfterFunc(c.ctx, cancel)
	return ctx, func() {
		stop()
		cancel()
	}
}

func (c *laggingConn) Send(ctx context.Context, message []byte) error {
	ctx, done := c.within(ctx)
	defer done()
	return c.up.put(ctx, bytes.Clone(message), nil)
}

// Receive reads ahead with the limit of its first call.
func (c *laggingConn) Receive(ctx context.Context, limit int) ([]byte, error) {
	c.reading.Do(func() {
		go func() {
			for {
				data, err := c.Conn.Receive(c.ctx, limit)
				if c.down.put(c.ctx, data, err) != nil {
					return
				}
			}
		}()
	})
	ctx, done := c.within(ctx)
	defer done()
	return c.down.take(ctx)
}

func (c *laggingConn) Close() error {
	c.stop(nil)
	return c.Conn.Close()
}
