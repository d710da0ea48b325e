package online

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/trellis/trellis/actions/netplay"
)

// fullConn has buffers that are full, so it takes no message.
type fullConn struct{ netplay.Conn }

func (fullConn) Close() error { return nil }

func (fullConn) Send(ctx context.Context, _ []byte) error {
	<-ctx.Done()
	return ctx.Err()
}

func TestAWriteMayWaitForAsLongAsTheOtherEndKeepsReading(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPeer(fullConn{}, 10*time.Second)
		p.send([]byte("tick"), 0)
		for read := range uint64(100) {
			time.Sleep(3 * time.Second)
			p.acknowledge(read + 1)
		}
		if p.ctx.Err() != nil {
			t.Fatalf("a client that reads was dropped: %v", context.Cause(p.ctx))
		}
		for range 4 {
			time.Sleep(3 * time.Second)
			p.acknowledge(100)
		}
		if err := context.Cause(p.ctx); !errors.Is(err, errSlow) {
			t.Errorf("for one that has stopped reading, the cause is %v", err)
			p.end(nil)
		}
	})
}

// openConn takes every message at once.
type openConn struct{ fullConn }

func (openConn) Send(context.Context, []byte) error { return nil }

func TestCopiesOfTheWorldDoNotPileUpForASlowClient(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		packed := &parcel{done: make(chan struct{}), messages: [][]byte{[]byte("start")}}
		close(packed.done)
		for conn, want := range map[netplay.Conn]error{fullConn{}: errSlow, openConn{}: nil} {
			p := newPeer(conn, 10*time.Second)
			for read := range uint64(100) {
				p.sendParcel(packed)
				time.Sleep(time.Second)
				p.acknowledge(read + 1)
			}
			if err := context.Cause(p.ctx); !errors.Is(err, want) {
				t.Errorf("%T: the cause is %v, want %v", conn, err, want)
			}
			p.end(nil)
		}
	})
}
