package online

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/trellis/trellis/actions/netplay"
	"github.com/trellis/trellis/internal/command/executor"
)

const (
	firstRetry   = 50 * time.Millisecond
	longestRetry = time.Second
	// dialOneOfMany is how long a host gets to answer if there are others to try.
	dialOneOfMany = 3 * time.Second
	// roomPatience is how much longer than Limits.Grace a client tries to get back to a room, which waits while it has no host.
	roomPatience = 20 * time.Second
)

// finalError is a reason not to try again.
type finalError struct{ error }

func (e finalError) Unwrap() error { return e.error }

// connect tries each host once, until one lets the client in or refuses it for good. The answer is that one's first message.
func (l *link) connect(ctx context.Context) (p *peer, answer serverMessage, err error) {
	if l.to.fault != nil {
		return nil, answer, l.to.fault
	}
	for range len(l.to.urls) {
		var failed error
		p, answer, failed = l.shakeHands(ctx)
		if failed == nil || errors.As(failed, new(finalError)) {
			return p, answer, failed
		}
		if CauseOf(err, netplay.Unreachable) != netplay.Busy { // What a host has said tells more than another's silence.
			err = failed
		}
		l.to.moveOn()
	}
	return nil, answer, err
}

func (l *link) dial(ctx context.Context) (netplay.Conn, error) {
	if len(l.to.urls) > 1 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, dialOneOfMany)
		defer cancel()
	}
	return l.options.Transport.Dial(ctx, l.to.current())
}

func (l *link) shakeHands(ctx context.Context) (*peer, serverMessage, error) {
	ctx, cancel := context.WithTimeout(ctx, l.limits.Silence)
	defer cancel()
	conn, err := l.dial(ctx)
	if err != nil {
		return nil, serverMessage{}, err
	}
	p := newPeer(conn, l.limits.Silence)
	defer context.AfterFunc(ctx, func() { p.end(errSilent) })()
	p.send(l.hello(), 0)
	sent := time.Now()
	n, err := l.next(p, l.limits.Silence)
	switch {
	case err != nil:
	case n.Farewell != nil:
		err = causedError{fmt.Errorf("the server refuses: %s", executor.OneLine(n.Farewell.Reason)), n.Farewell.Cause}
		if n.Farewell.Cause != netplay.Busy {
			err = finalError{err}
		}
	case n.Rooms != nil && l.to.Want == List:
		return p, n, nil
	case n.Welcome == nil || n.Welcome.Player < 1:
		err = finalError{errors.New("the server's first message is not a welcome")}
	default:
		l.noteHandshake(time.Since(sent))
		l.adopt(p, n.Welcome)
		l.post(update{serverMessage: n})
		return p, n, nil
	}
	p.end(err)
	return nil, n, err
}

func (l *link) hello() []byte {
	l.mu.Lock()
	defer l.mu.Unlock()
	o := &l.options
	h := &hello{Protocol: protocol, Token: l.token, Name: o.Name, Stamp: o.Stamp, Scene: o.Scene, TickRate: o.TickRate, Key: l.key, Request: l.to.Request, Epoch: l.epoch}
	h.Server, _ = cutRoom(l.to.current())
	if !l.needsStart {
		h.Have = &l.have
	}
	message := encode(clientMessage{Hello: h})
	if len(message) > maxHello-viaSize { // A difference in files is only a warning, so a list that is too long is left out.
		h.Stamp.Files = nil
		message = encode(clientMessage{Hello: h})
	}
	return message
}

// reconnect mends a connection that has broken for a cause.
func (l *link) reconnect(cause error) (*peer, error) {
	if errors.Is(cause, errSilent) || CauseOf(cause, netplay.Lost) == netplay.Busy {
		l.to.moveOn()
	}
	patience := l.limits.Grace
	if l.inRoom() {
		patience += roomPatience
	}
	deadline := time.Now().Add(patience)
	for wait := firstRetry; ; wait = min(2*wait, longestRetry) {
		p, _, err := l.connect(l.ctx)
		switch {
		case err == nil:
			return p, nil
		case errors.As(err, new(finalError)):
			return nil, err
		case time.Now().After(deadline) || !sleep(l.ctx, wait):
			return nil, fmt.Errorf("the server has been out of reach for %s: %w", patience, err)
		}
	}
}

// ListRooms asks a service for its open rooms.
func ListRooms(ctx context.Context, url string, o Options) ([]netplay.Room, error) {
	o.Request = Request{Want: List}
	l := newLink(url, o, 0)
	defer l.stop()
	p, answer, err := l.connect(ctx)
	if err != nil {
		return nil, fmt.Errorf("cannot list the rooms of %s: %w", l.url, err)
	}
	p.end(errOver)
	if answer.Rooms == nil {
		return nil, fmt.Errorf("cannot list the rooms of %s: it answers with something else", l.url)
	}
	return *answer.Rooms, nil
}
