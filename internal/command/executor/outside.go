package executor

import (
	"encoding/json"
	"fmt"

	"github.com/trellis/trellis/actions/command"
)

// outsideKeeper is the name under which a saved game holds its [Outside].
const outsideKeeper = "outside"

// Outside is what a saved game holds of those who play it. No hash covers it, since it differs between machines.
// Its JSON is part of the format of saved games.
type Outside struct {
	Seats   []Seat  `json:"seats,omitempty"`
	Waiting []Order `json:"waiting,omitempty"` // submitted, and yet to run
}

// Seat is a player in a saved game.
type Seat struct {
	Player command.Player `json:"player"`
	Key    string         `json:"key,omitempty"` // a digest of the secret by which a server knows that player's client
}

// holder is a [Route] that decides what runs, and so has an [Outside] of its own: that of a game played alone, or a server.
type holder interface {
	Outside() Outside
	// Restored takes the Outside of a game that has just replaced the world.
	Restored(saved Outside)
}

// queue is the route of a game played alone, and of a server until it listens.
type queue struct {
	runner  *Runner
	waiting []Order
	seats   []Seat // of the game that was restored last
}

func (q *queue) Send(p Packed) error {
	q.waiting = append(q.waiting, Order{Packed: p, Sender: q.runner.player})
	return nil
}

func (q *queue) Receive() []Order {
	due := q.waiting
	q.waiting = nil
	return due
}

func (q *queue) Outside() Outside { return Outside{q.runner.presentSeats(), q.waiting} }

func (q *queue) Restored(saved Outside) { q.seats, q.waiting = saved.Seats, saved.Waiting }

// HandOver returns what a server that is about to become the route takes over: the seats of the game that it restored,
// and the commands that wait.
func (r *Runner) HandOver() Outside { return Outside{r.queue.seats, r.queue.Receive()} }

func (r *Runner) presentSeats() (seats []Seat) {
	for _, p := range r.session.players {
		seats = append(seats, Seat{Player: p})
	}
	return seats
}

// AboutSeats reports whether o is a join, a drop, a leave or a name.
func (o Order) AboutSeats() bool {
	return o.Type == typeJoin || o.Type == typeDrop || o.Type == typeLeave || o.Type == typeName
}

// outside is the keeper of a Runner's [Outside].
type outside struct{ runner *Runner }

func (k outside) Keep() []byte {
	o := Outside{Seats: k.runner.presentSeats()}
	if h, ok := k.runner.route.(holder); ok {
		o = h.Outside()
	}
	if len(o.Seats)+len(o.Waiting) == 0 {
		return nil
	}
	kept, _ := json.Marshal(o) // Each command came from Marshal or through Unmarshal.
	return kept
}

// Restore leaves a client and a replay alone: the waiting commands reach them with the tick in which they run.
func (k outside) Restore(kept []byte) (err error) {
	var saved Outside
	if len(kept) > 0 {
		err = json.Unmarshal(kept, &saved)
	}
	if err != nil {
		saved, err = Outside{}, fmt.Errorf("its players and their commands cannot be read: %w", err)
	}
	if h, ok := k.runner.route.(holder); ok {
		h.Restored(saved)
	}
	return err
}
