package online

import (
	"context"
	"net"
	"testing"
	"testing/synctest"
	"time"

	"github.com/trellis/trellis/actions/netplay"
)

// silentConn is a connection that says nothing, and a listener that has only that to give.
type silentConn struct{ given bool }

func (m *silentConn) Accept() (netplay.Conn, error) {
	if m.given {
		return nil, net.ErrClosed
	}
	m.given = true
	return m, nil
}

func (*silentConn) URL() string                        { return "silentConn" }
func (*silentConn) Close() error                       { return nil }
func (*silentConn) Send(context.Context, []byte) error { return nil }

func (*silentConn) Receive(ctx context.Context, _ int) ([]byte, error) {
	<-ctx.Done()
	return nil, ctx.Err()
}

// The bubble also fails the test if a goroutine is left.
func TestAConnectionThatComesAsTheServerEndsDoesNotHoldItUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		earlier := newPeer(&silentConn{}, time.Minute)
		earlier.end(errOver)
		ac := &acceptor{options: Options{Limits: withDefaults(netplay.Limits{})}, listener: &silentConn{}, handshaking: []*peer{earlier}, closed: true}
		began := time.Now()
		ac.accept()
		ac.readers.Wait()
		if time.Since(began) != 0 {
			t.Errorf("the server waited %s of the bubble's time", time.Since(began))
		}
	})
}
