package rooms

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"time"

	"github.com/trellis/trellis/actions/netplay"
	"github.com/trellis/trellis/internal/net/online"
	"github.com/trellis/trellis/internal/net/roomlog"
	"github.com/trellis/trellis/internal/roomstore"
)

// returnTime is how long after a room's last entry a client that wakes it is taken to be mending a break.
const returnTime = 2 * time.Minute

var errMoving = online.Because(netplay.Busy, errors.New("the room is moving to another host"))

// search is one guest's way to one room. Each of its methods that returns nil has seen the guest's connection to its end.
type search struct {
	*service
	guest     *online.Guest
	counted   bool     // against its address's limit on making rooms
	wakesNone bool     // it has not asked for this room, and so wants no game that others have left
	avoid     []string // hosts that would not take the room
}

// run tries until the guest is in, or is refused for a lasting reason, or ctx ends.
func (s *search) run(ctx context.Context) error {
	for wait := 10 * time.Millisecond; ; wait = min(2*wait, 200*time.Millisecond) {
		err := s.once(ctx)
		if online.CauseOf(err, netplay.Refused) != netplay.Busy || errors.As(err, new(limitError)) || !sleep(ctx, wait) {
			return err
		}
	}
}

func (s *search) once(ctx context.Context) error {
	if r := s.visit(s.guest.Room); r != nil {
		defer r.guests.Add(-1)
		if err := s.check(r.code); err != nil {
			return err
		}
		return r.admit(s.guest)
	}
	if s.draining.Err() != nil {
		return errStopping
	}
	log := s.store.Log(roomstore.Key(s.guest.Room))
	reading, cancel := context.WithTimeout(ctx, storeTimeout)
	head, last, err := roomlog.Last(reading, log)
	cancel()
	if err != nil {
		return s.storeError(err)
	}
	exists := last != 0 && head.Ended == "" && (s.mends(head) || !s.expired(head))
	switch {
	case exists && head.Host == "" && s.wakesNone:
		err = online.Because(netplay.NoSuchRoom, errors.New("the room sleeps"))
	case exists:
		err = s.check(head.Code)
	case s.guest.Returns() && head.Ended != "":
		err = ended(head.Ended)
	case s.guest.Want == online.Visit:
		err = online.Because(netplay.NoSuchRoom, fmt.Errorf("there is no room %q", s.guest.Room))
	}
	if err != nil {
		return err
	}
	if exists && head.Host != "" && head.Host != s.id {
		if gone, err := s.toOwner(ctx, head.Host); !gone {
			return err
		}
	}
	return s.start(ctx, roomlog.NewWriter(log, head, last), exists)
}

// mends reports whether the guest has just lost its connection to that room.
func (s *search) mends(head roomlog.Head) bool {
	return s.guest.Returns() && time.Since(head.Time) < returnTime
}

func ended(why string) error {
	return online.Because(netplay.Ended, errors.New("the room has ended: "+why))
}

// check holds the guest to a room that is there, and has a code's digest.
func (s *search) check(code string) error {
	g := s.guest
	if g.Want == online.Make {
		return online.Because(netplay.RoomExists, fmt.Errorf("there is a room %q already", g.Room))
	}
	right := online.SameSecret(code, codeOf(g))
	if code != "" && g.Via == nil {
		if err := s.addresses.countCode(g, right); err != nil {
			return err
		}
	}
	switch {
	case right:
		return nil
	case code == "":
		return online.Because(netplay.WrongCode, fmt.Errorf("the room %q is public; join it with no code", g.Room))
	}
	return online.Because(netplay.WrongCode, fmt.Errorf("the room %q is private, and the code is missing or wrong", g.Room))
}

func codeOf(g *online.Guest) string {
	if g.Code == "" {
		return ""
	}
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%q%q", g.Room, g.Code)))
}

// toOwner relays the guest to the room's host. That one is gone if its lease is over and it does not take the guest either.
func (s *search) toOwner(ctx context.Context, id string) (gone bool, err error) {
	owner, found, err := s.hosts.find(ctx, id)
	switch {
	case err != nil:
		return false, s.storeError(err)
	case !found:
		return true, nil
	case s.guest.Via != nil: // No guest is relayed twice.
		return !owner.alive, errMoving
	}
	err = s.relay(ctx, s.guest, owner)
	if cause := online.CauseOf(err, netplay.Refused); cause != netplay.Unreachable && cause != netplay.Busy {
		return false, err
	}
	return !owner.alive, online.Because(netplay.Busy, err)
}

// start finds a host for a room that has none.
func (s *search) start(ctx context.Context, w *roomlog.Writer, exists bool) error {
	g := s.guest
	if err := g.CheckBuild(); err != nil {
		return err
	}
	if g.Via != nil {
		return s.take(w, exists)
	}
	if mends := exists && s.mends(w.Head); !mends && !s.counted {
		if err := s.addresses.countMake(g); err != nil {
			return err
		}
		s.counted = true
	}
	other, elsewhere := s.hosts.place(len(s.running()), s.avoid)
	if !elsewhere {
		return s.take(w, exists)
	}
	err := s.relay(ctx, g, other)
	if cause := online.CauseOf(err, netplay.Refused); cause == netplay.Unreachable || cause == netplay.Busy {
		s.avoid = append(s.avoid, other.id)
		return online.Because(netplay.Busy, err)
	}
	return err
}

// take has this host run the room.
func (s *search) take(w *roomlog.Writer, exists bool) error {
	if !exists {
		w.Begin(s.guest.Room, codeOf(s.guest))
	}
	r, err := s.reserve(w)
	if err != nil {
		return err
	}
	defer r.guests.Add(-1)
	switch err := r.claim(); {
	case errors.Is(err, roomstore.ErrFenced):
		return errMoving
	case err != nil:
		return s.storeError(err)
	}
	if s.guest.Want == online.Make {
		s.guest.Want = online.Enter
	}
	go r.run()
	return r.admit(s.guest)
}

// visit returns the room of that name if it runs here, which stays awake until its count of guests is lowered again.
func (s *service) visit(name string) *room {
	s.mu.Lock()
	defer s.mu.Unlock()
	r := s.rooms[name]
	if r != nil {
		r.guests.Add(1)
	}
	return r
}

// reserve adds a room that has yet to be claimed, with one guest.
func (s *service) reserve(w *roomlog.Writer) (*room, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.draining.Err() != nil:
		return nil, errStopping
	case s.rooms[w.Head.Name] != nil:
		return nil, errMoving
	case len(s.rooms) >= s.limits.Max:
		return nil, atLimit("rooms", fmt.Errorf("no host has space for another room (this one runs %d); try again later", len(s.rooms)))
	}
	r := newRoom(s, w)
	r.guests.Add(1)
	s.rooms[r.name] = r
	return r, nil
}

// storeError words a failure of the store for a guest. One that has lasted longer than an election is not waited out.
func (s *service) storeError(err error) error {
	if errors.Is(err, roomstore.ErrDamaged) {
		return fmt.Errorf("the room cannot be opened: %w", online.Private(err))
	}
	err = fmt.Errorf("the server's store is down or full, so no room can start now: %w", online.Private(err))
	if s.health.fault(lease) != nil {
		return atLimit("store", err)
	}
	return online.Because(netplay.Busy, err)
}
