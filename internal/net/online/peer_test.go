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
