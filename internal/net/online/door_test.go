package online

import (
	"context"
	"net"
	"testing"
	"testing/synctest"
	"time"

	"github.com/trellis/trellis/actions/netplay"
)

// mute is a connection that says nothing, and a listener that has only that to give.
type mute struct{ given bool }

func (m *mute) Accept() (netplay.Conn, error) {
	if m.given {
		return nil, net.ErrClosed
	}
	m.given = true
	return m, nil
}

func (*mute) URL() string                        { return "mute" }
func (*mute) Close() error                       { return nil }
func (*mute) Send(context.Context, []byte) error { return nil }

func (*mute) Receive(ctx context.Context, _ int) ([]byte, error) {
	<-ctx.Done()
	return nil, ctx.Err()
}

// The bubble also fails the test if a goroutine is left.
func TestAConnectionThatComesAsTheServerEndsDoesNotHoldItUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		earlier := newPeer(&mute{}, time.Minute)
		earlier.end(errOver)
		d := &door{options: Options{Limits: withDefaults(netplay.Limits{})}, listener: &mute{}, strangers: []*peer{earlier}, closed: true}
		began := time.Now()
		d.accept()
		if d.readers.Wait(); time.Since(began) != 0 {
			t.Errorf("the server waited %s of the bubble's time", time.Since(began))
		}
	})
}
