package online

import (
	"fmt"

	"github.com/trellis/trellis/internal/command/executor"
)

// parcel is a start that is packed on a goroutine of its own, so that the game goes on meanwhile.
type parcel struct {
	tick uint64
	done chan struct{} // closed once the fields below are set

	messages [][]byte // the pieces and the start; after an error, a farewell
	err      error
}

// newParcel copies the world, which is all that the game waits for.
func newParcel(runner *executor.Runner, tick uint64) *parcel {
	p, pack := &parcel{tick: tick, done: make(chan struct{})}, runner.CaptureCheckpoint()
	go func() {
		defer close(p.done)
		if err := p.fill(pack); err != nil {
			p.err = fmt.Errorf("the game cannot be sent: %w", err)
			p.messages = [][]byte{encode(serverMessage{Farewell: &farewell{Reason: p.err.Error()}})}
		}
	}()
	return p
}

func (p *parcel) fill(pack func() (executor.Checkpoint, error)) (err error) {
	defer func() {
		if cause := recover(); cause != nil { // from a game's own method to marshal
			err = fmt.Errorf("packing it panicked: %v", cause)
		}
	}()
	c, err := pack()
	if err != nil {
		return err
	}
	for ; len(c.Snapshot) > pieceSize; c.Snapshot = c.Snapshot[pieceSize:] {
		p.messages = append(p.messages, encode(serverMessage{Piece: &piece{c.Snapshot[:pieceSize]}}))
	}
	p.messages = append(p.messages, encode(serverMessage{Start: &start{c, p.tick}}))
	return nil
}

func (p *parcel) isDone() bool {
	select {
	case <-p.done:
		return true
	default:
		return false
	}
}
