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
)

// link is the part of a client that runs on other goroutines. It turns any number of connections into one unbroken
// series of updates, and gets each command to the server once.
type link struct {
	url     string // for messages
	options Options
	key     string
	updates chan update
	ctx     context.Context
	stop    context.CancelFunc
	stopped chan struct{}

	to       destination
	epoch    uint64 // of the room's server, or 0 outside a room
	player   command.Player
	seatedAt uint64    // the tick in which it got its seat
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
	kept       []numberedCommand // in a room: those before sent that are not known to be stored; a refused one is blank
	token      string
	needsStart bool // it is waiting for a start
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
	seq     uint64 // 0 if it was sent from another seat
	command executor.Packed
	reason  string
}

func newLink(url string, o Options, saveSize int) *link {
	l := &link{
		to: newDestination(url, o.Request), token: o.Token, options: o, saveSize: saveSize, key: rand.Text(), limits: withDefaults(o.Limits), needsStart: true, timing: timing{began: time.Now()},
		updates: make(chan update, maxQueued), stopped: make(chan struct{}),
	}
	l.url = l.to.String()
	l.ctx, l.stop = context.WithCancel(context.Background())
	return l
}

func (l *link) inRoom() bool { return l.epoch > 0 }

func (l *link) next(p *peer, silence time.Duration) (serverMessage, error) {
	data, err := p.receive(maxFromServer, silence)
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
		l.takeSeat(w)
	}
	if w.Epoch > 0 {
		l.enterEpoch(w)
	}
	l.to.learn(w.Others)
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

// takeSeat begins in a new seat. The commands that wait are refused, unless the seat before was lost with a room's host before it
// was stored: none of them has then run for good. The caller holds the lock, as for the next four.
func (l *link) takeSeat(w *welcome) {
	if neverStored := w.Epoch > l.epoch && w.From < l.seatedAt; !neverStored {
		for _, c := range append(l.kept, l.sent...) {
			l.noteRefused(refused{0, c.Packed, "the connection broke, and the player's place was not kept"})
		}
		l.sent, l.kept = nil, nil
	}
	if w.Epoch == 0 {
		l.seq = 0
	}
	l.seatedAt, l.needsStart = w.Tick, true
}

// enterEpoch goes over to a server of a room, which may lack the latest ticks.
func (l *link) enterEpoch(w *welcome) {
	l.epoch, l.needsStart = w.Epoch, l.needsStart || w.Starts
	l.to.Room, l.to.Want = w.Room, Visit
	l.sent, l.kept = append(l.kept, l.sent...), nil
	for i := range l.sent {
		if w.Starts {
			l.sent[i].Tick = 0
		}
	}
}

// forget settles the commands up to a number.
func (l *link) forget(seq uint64) {
	for len(l.sent) > 0 && l.sent[0].Seq <= seq {
		if l.inRoom() {
			l.kept = append(l.kept, l.sent[0])
		}
		l.sent = l.sent[1:]
	}
}

func (l *link) noteRefusal(r refusal) {
	if i := slices.IndexFunc(l.sent, func(c numberedCommand) bool { return c.Seq == r.Seq }); i >= 0 {
		l.noteRefused(refused{r.Seq, l.sent[i].Packed, r.Reason})
		l.sent[i].Packed = executor.Packed{} // If it is sent again, it only keeps its number.
		l.forget(r.Seq)
	}
}

func (l *link) noteRefused(r refused) {
	if r.command.Type != "" {
		l.refused = append(l.refused, r)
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
			p, err = l.reconnect(err)
		}
		if err != nil {
			l.post(update{fatal: err})
			return
		}
	}
}

// read passes on one connection's messages. It returns nil after a farewell.
func (l *link) read(p *peer) error {
	silence := l.limits.Silence
	if l.inRoom() {
		silence = roomSilence(l.limits)
	}
	for {
		n, err := l.next(p, silence)
		if err != nil {
			return err
		}
		if f := n.Farewell; f != nil && f.Cause == netplay.Busy {
			l.to.learn(f.Others)
			return causedError{errors.New(executor.OneLine(f.Reason)), f.Cause}
		}
		u := update{serverMessage: n}
		if err := l.track(&u); err != nil {
			return finalError{err}
		}
		if n.Refusal == nil && n.Piece == nil && n.Pong == nil && n.Stored == nil {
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
	case u.Stored != nil:
		l.forget(*u.Stored)
		l.kept = slices.DeleteFunc(l.kept, func(c numberedCommand) bool { return c.Seq <= *u.Stored })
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

func (l *link) setToken(token string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.token = token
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
