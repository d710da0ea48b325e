package online

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/trellis/trellis/actions/command"
	"github.com/trellis/trellis/actions/netplay"
	"github.com/trellis/trellis/internal/command/executor"
	"github.com/trellis/trellis/internal/snapshot"
)

const (
	maxQueued      = 4096 // updates that a client holds for its game before it stops reading
	waitingSeconds = 10   // how many seconds' worth of commands may be on their way
	maxCutOff      = 5    // times in a row that a connection may break before the start has come
	firstRetry     = 50 * time.Millisecond
	longestRetry   = time.Second
)

// link is the part of a client that runs on other goroutines. It turns any number of connections into one unbroken
// series of updates, and gets each command to the server once.
type link struct {
	url     string
	options Options
	key     string
	updates chan update
	ctx     context.Context
	stop    context.CancelFunc
	stopped chan struct{}

	player   command.Player
	have     uint64    // the latest tick received
	refused  []refused // for the next tick's update
	pieces   []byte    // of the coming start
	saveSize int       // the game's limit
	cutOff   int       // see maxCutOff

	mu         sync.Mutex
	peer       *peer // nil between connections
	limits     netplay.Limits
	seq        uint64
	sent       []numberedCommand // not yet known to have been run or refused
	needsStart bool              // it is waiting for a start
	timing     timing
}

// update is a server's message for the game, or news of the connection.
type update struct {
	serverMessage
	refused []refused // with a tick
	broken  error     // the connection has broken, and the link is trying again
	fatal   error
}

type refused struct {
	seq     uint64 // 0 if the numbers have begun again
	command executor.Packed
	reason  string
}

// finalError is a reason not to try again.
type finalError struct{ error }

func (e finalError) Unwrap() error { return e.error }

func newLink(url string, o Options, saveSize int) *link {
	l := &link{
		url: url, options: o, saveSize: saveSize, key: rand.Text(), limits: withDefaults(o.Limits), needsStart: true, timing: timing{began: time.Now()},
		updates: make(chan update, maxQueued), stopped: make(chan struct{}),
	}
	l.ctx, l.stop = context.WithCancel(context.Background())
	return l
}

// connect dials and shakes hands.
func (l *link) connect(ctx context.Context) (*peer, error) {
	ctx, cancel := context.WithTimeout(ctx, l.limits.Silence)
	defer cancel()
	conn, err := l.options.Transport.Dial(ctx, l.url)
	if err != nil {
		return nil, err
	}
	p := newPeer(conn, l.limits.Silence)
	defer context.AfterFunc(ctx, func() { p.end(errSilent) })()
	h := &hello{Protocol: protocol, Token: l.options.Token, Name: l.options.Name, Stamp: l.options.Stamp, Scene: l.options.Scene, TickRate: l.options.TickRate, Key: l.key}
	l.mu.Lock()
	if !l.needsStart {
		h.Have = &l.have
	}
	l.mu.Unlock()
	message := encode(clientMessage{Hello: h})
	if len(message) > maxHello { // A difference in files is only a warning, so a list that is too long is left out.
		h.Stamp.Files = nil
		message = encode(clientMessage{Hello: h})
	}
	p.send(message, 0)
	sent := time.Now()
	n, err := l.next(p)
	switch {
	case err != nil:
	case n.Farewell != nil:
		err = finalError{causedError{fmt.Errorf("the server refuses: %s", executor.OneLine(n.Farewell.Reason)), n.Farewell.Cause}}
	case n.Welcome == nil || n.Welcome.Player < 1:
		err = finalError{errors.New("the server's first message is not a welcome")}
	default:
		l.noteHandshake(time.Since(sent))
		l.adopt(p, n.Welcome)
		l.post(update{serverMessage: n})
		return p, nil
	}
	p.end(err)
	return nil, err
}

func (l *link) next(p *peer) (serverMessage, error) {
	data, err := p.receive(maxFromServer, l.limits.Silence)
	if err != nil {
		return serverMessage{}, err
	}
	n, err := decodeServerMessage(data)
	if err != nil {
		return n, finalError{err}
	}
	return n, nil
}

// adopt takes a new connection into use, and sends again the commands that the server has not had.
func (l *link) adopt(p *peer, w *welcome) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.peer, l.player, l.limits = p, w.Player, withDefaults(w.Limits)
	if l.ctx.Err() != nil { // close was called while there was no connection to say goodbye on
		p.sendLast(encode(clientMessage{Bye: true}), errOver)
		return
	}
	if !w.Resumed {
		for _, c := range l.sent {
			l.refused = append(l.refused, refused{0, c.Packed, "the connection broke, and the player's place was not kept"})
		}
		l.sent, l.seq, l.needsStart = nil, 0, true
	}
	for _, r := range w.Refusals {
		l.noteRefusal(r)
	}
	l.forget(w.Received)
	for _, c := range l.sent {
		p.send(encode(clientMessage{Command: &c}), 0)
	}
	go func(every time.Duration) {
		for sleep(p.ctx, every) {
			p.send(encode(clientMessage{Alive: new(p.received.Load())}), 0)
		}
	}(max(l.limits.Silence/3, time.Millisecond))
	go l.ping(p, l.limits.Rate)
}

// forget drops the commands up to a number. The caller holds the lock, as for noteRefusal.
func (l *link) forget(seq uint64) {
	for len(l.sent) > 0 && l.sent[0].Seq <= seq {
		l.sent = l.sent[1:]
	}
}

func (l *link) noteRefusal(r refusal) {
	if i := slices.IndexFunc(l.sent, func(c numberedCommand) bool { return c.Seq == r.Seq }); i >= 0 {
		l.refused = append(l.refused, refused{r.Seq, l.sent[i].Packed, r.Reason})
		l.forget(r.Seq)
	}
}

func (l *link) post(u update) {
	select {
	case l.updates <- u:
	case <-l.ctx.Done():
	}
}

// run reads from one connection after another, until the game is over or the server cannot be reached.
func (l *link) run(p *peer) {
	defer close(l.stopped)
	for {
		err := l.read(p)
		p.end(err)
		l.mu.Lock()
		l.peer = nil
		if l.needsStart || l.pieces != nil {
			l.cutOff++
		}
		l.needsStart, l.pieces = l.needsStart || l.pieces != nil, nil
		l.mu.Unlock()
		if err == nil || l.ctx.Err() != nil {
			return
		}
		if l.cutOff >= maxCutOff {
			err = finalError{fmt.Errorf("the connection broke %d times before the server's world had come: %w", l.cutOff, err)}
		}
		if !errors.As(err, new(finalError)) {
			l.post(update{broken: err})
			p, err = l.reconnect()
		}
		if err != nil {
			l.post(update{fatal: err})
			return
		}
	}
}

func (l *link) reconnect() (*peer, error) {
	deadline := time.Now().Add(l.limits.Grace)
	for wait := firstRetry; ; wait = min(2*wait, longestRetry) {
		p, err := l.connect(l.ctx)
		switch {
		case err == nil:
			return p, nil
		case errors.As(err, new(finalError)):
			return nil, err
		case time.Now().After(deadline) || !sleep(l.ctx, wait):
			return nil, fmt.Errorf("the server has been out of reach for %s: %w", l.limits.Grace, err)
		}
	}
}

// read passes on one connection's messages. It returns nil after a farewell.
func (l *link) read(p *peer) error {
	for {
		n, err := l.next(p)
		if err != nil {
			return err
		}
		u := update{serverMessage: n}
		if err := l.track(&u); err != nil {
			return finalError{err}
		}
		if n.Refusal == nil && n.Piece == nil && n.Pong == nil {
			l.post(u)
		}
		if n.Farewell != nil {
			return nil
		}
	}
}

// track notes how far the link has come.
func (l *link) track(u *update) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	switch {
	case u.Welcome != nil:
		return errors.New("the server sent a second welcome")
	case u.Pong != nil:
		l.timing.note(time.Since(l.timing.began)-u.Pong.Sent, u.Pong.Full-min(u.Pong.Have, u.Pong.Full))
	case u.Refusal != nil:
		l.noteRefusal(*u.Refusal)
	case u.Piece != nil && len(l.pieces) > snapshot.PackedLimit(l.saveSize):
		return fmt.Errorf("the server's world is larger than %d bytes; raise Config.Limits.SaveSize", l.saveSize)
	case u.Piece != nil:
		l.pieces = append(l.pieces, u.Piece.Data...)
	case u.Start != nil:
		u.Start.Snapshot = append(l.pieces, u.Start.Snapshot...)
		l.have, l.needsStart, l.pieces, l.cutOff = u.Start.Tick, false, nil, 0
	case u.Tick != nil && u.Tick.Number != l.have+1:
		return fmt.Errorf("the server sent tick %d in place of %d", u.Tick.Number, l.have+1)
	case u.Tick != nil:
		l.have++
		u.refused, l.refused = l.refused, nil
		for _, o := range u.Tick.Commands {
			if o.Sender == l.player {
				l.forget(o.Seq)
			}
		}
	}
	return nil
}

// send numbers a command and sends it, now or when the connection is back.
func (l *link) send(p executor.Packed, tick uint64) (seq uint64, err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	c := numberedCommand{p, l.seq + 1, tick}
	message := encode(clientMessage{Command: &c})
	switch {
	case len(message) > l.limits.MessageSize:
		return 0, fmt.Errorf("%s takes %d bytes, and the server reads up to %d", p.Type, len(message), l.limits.MessageSize)
	case len(l.sent) >= waitingSeconds*l.limits.Rate:
		return 0, fmt.Errorf("%d commands are waiting for the server already", len(l.sent))
	}
	l.seq, l.sent = c.Seq, append(l.sent, c)
	if l.peer != nil {
		l.peer.send(message, 0)
	}
	return c.Seq, nil
}

// askForStart tells the server that the game has drifted.
func (l *link) askForStart(tick uint64) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.needsStart = true
	if l.peer != nil {
		l.peer.send(encode(clientMessage{Drifted: &tick}), 0)
	}
}

// close says goodbye, and waits until the server has heard that or a while has passed.
func (l *link) close() {
	l.mu.Lock()
	l.stop()
	if l.peer != nil {
		l.peer.sendLast(encode(clientMessage{Bye: true}), errOver)
	}
	l.mu.Unlock()
	<-l.stopped
}
