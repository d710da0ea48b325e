package roomlog

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"time"

	"github.com/trellis/trellis/internal/roomstore"
)

const (
	// attempt bounds one try. A store that is choosing a leader answers nothing.
	attempt = time.Second
	rest    = 100 * time.Millisecond
	// historySize is the bytes of play at which a log is trimmed before it holds its History.
	historySize = 16 << 20
)

// Writer is the one host that may add to a log. One goroutine uses it at a time.
type Writer struct {
	// Head goes into each entry. Writer keeps its ticks and numbers up to date.
	Head Head
	// History is how many ticks of play are kept at least, up to historySize.
	History uint64
	// Observe, if set, is told how each try has ended.
	Observe func(bytes int, took time.Duration, err error)

	log  roomstore.Log
	last uint64
}

// NewWriter returns the writer that goes on from an entry, which had that head. It has the room once it has written.
func NewWriter(log roomstore.Log, head Head, last uint64) *Writer {
	head.Format = Format
	return &Writer{Head: head, log: log, last: last}
}

// Begin has the log hold a new room from the next entry on.
func (w *Writer) Begin(name, code string) {
	w.Head = Head{Format: Format, Name: name, ID: rand.Text()[:8], Code: code, Epoch: w.Head.Epoch, Base: w.last, Made: w.last, Keep: w.last}
}

// Mark writes the head alone.
func (w *Writer) Mark(ctx context.Context) error { return w.append(ctx, entry{Head: w.Head}) }

// Write adds a record. Like Mark, it tries until ctx ends or another host has written, which is roomstore.ErrFenced.
func (w *Writer) Write(ctx context.Context, r *Record) error {
	data, done := encode(r), w.Head
	if r.Tick > done.Tick {
		done.Tick, done.Stalls = r.Tick, 0
	}
	var trimTo uint64
	if r.Snapshot != nil {
		done.Base = w.last
		if w.Head.Base == done.Made && done.Tick == 0 { // It is the room's first.
			trimTo = done.Made
		} else if done.Tick-done.KeepTick >= w.History || done.KeepSize >= historySize {
			trimTo, done.Keep, done.KeepTick, done.KeepSize = done.Keep, done.Base, done.Tick, 0
		}
	}
	done.KeepSize += len(data)
	last := entry{Head: done, Record: data}
	if len(data) > partSize {
		last.Record = nil
		for ; len(data) > partSize; data, last.Index = data[partSize:], last.Index+1 {
			if err := w.append(ctx, entry{Head: w.Head, Part: data[:partSize], Index: last.Index, More: true}); err != nil {
				return err
			}
		}
		last.Part = data
	}
	if err := w.append(ctx, last); err != nil {
		return err
	}
	w.Head = done
	if trimTo > 0 {
		ctx, cancel := context.WithTimeout(ctx, attempt)
		defer cancel()
		_ = w.log.Trim(ctx, trimTo) // The next one takes what this one leaves.
	}
	return nil
}

func (w *Writer) append(ctx context.Context, e entry) error {
	e.After, e.Time = w.last, time.Now().UTC()
	data := encode(&e)
	for {
		began := time.Now()
		number, err := w.try(ctx, data)
		if w.Observe != nil {
			w.Observe(len(data), time.Since(began), err)
		}
		if err == nil {
			w.last = number
		}
		if err == nil || errors.Is(err, roomstore.ErrFenced) {
			return err
		}
		select {
		case <-ctx.Done():
			return err
		case <-time.After(rest):
		}
	}
}

// try appends once. A try whose answer was lost may have added the entry, so a refusal is checked against the log.
func (w *Writer) try(ctx context.Context, data []byte) (uint64, error) {
	ctx, cancel := context.WithTimeout(ctx, attempt)
	defer cancel()
	number, err := w.log.Append(ctx, w.last, data)
	if !errors.Is(err, roomstore.ErrFenced) {
		return number, err
	}
	switch last, err := w.log.Last(ctx); {
	case err != nil:
		return 0, err
	case bytes.Equal(last.Data, data):
		return last.Number, nil
	case last.Number == w.last:
		return 0, errors.New("an earlier write is still on its way")
	}
	return 0, roomstore.ErrFenced
}
