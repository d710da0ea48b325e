//go:build !js

package natsstore

import (
	"context"
	"errors"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/trellis/trellis/internal/roomstore"
)

// log is a subject of the rooms' stream. An entry's number is its sequence in the stream.
type log struct {
	*store
	subject string
}

func entryOf(m *jetstream.RawStreamMsg, err error) (roomstore.Entry, error) {
	if errors.Is(err, jetstream.ErrMsgNotFound) {
		return roomstore.Entry{}, nil
	} else if err != nil {
		return roomstore.Entry{}, err
	}
	return roomstore.Entry{Number: m.Sequence, Data: m.Data}, nil
}

func (l log) Last(ctx context.Context) (roomstore.Entry, error) {
	return entryOf(l.rooms.GetLastMsgForSubject(ctx, l.subject))
}

// Read asks for one message after another. A consumer would be quicker, but right after a server has died, which is when
// rooms are read, it may be placed on that one.
func (l log) Read(ctx context.Context, after uint64) (entries []roomstore.Entry, err error) {
	for {
		e, err := entryOf(l.rooms.GetMsg(ctx, after+1, jetstream.WithGetMsgSubject(l.subject)))
		if e.Number == 0 {
			return entries, err
		}
		entries, after = append(entries, e), e.Number
	}
}

func (l log) Append(ctx context.Context, after uint64, data []byte) (uint64, error) {
	ack, err := l.js.Publish(ctx, l.subject, data, jetstream.WithExpectLastSequencePerSubject(after))
	if refusal, ok := errors.AsType[*jetstream.APIError](err); ok &&
		(refusal.ErrorCode == jetstream.JSErrCodeStreamWrongLastSequence || refusal.ErrorCode == jetstream.JSErrCodeStreamWrongLastSequenceConstant) {
		return 0, roomstore.ErrFenced
	} else if err != nil {
		return 0, err
	}
	return ack.Sequence, nil
}

func (l log) Trim(ctx context.Context, through uint64) error {
	if through == 0 { // NATS takes a sequence of 1 for none, and would purge all.
		return nil
	}
	return l.rooms.Purge(ctx, jetstream.WithPurgeSubject(l.subject), jetstream.WithPurgeSequence(through+1))
}

func (l log) Delete(ctx context.Context) error {
	return l.rooms.Purge(ctx, jetstream.WithPurgeSubject(l.subject))
}
