package rooms

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/trellis/trellis/actions/netplay"
	"github.com/trellis/trellis/internal/net/online"
)

const (
	maxName = 64 // characters, in a code too
	// longestSearch is how long a guest is kept waiting for a room's host or the store. It outlasts a lease.
	longestSearch = 8 * time.Second
	// longestOffer is how much of that goes to one room, if any will do.
	longestOffer = 3 * time.Second
	// listedTries is how many listed rooms are tried for a guest who takes any.
	listedTries = 4
	// meetingTime is how long guests who find no open room are sent to the same new one, whichever host they ask.
	meetingTime = 10 * time.Second
)

// limitError is a refusal that waiting a moment does not mend.
type limitError struct {
	error
	limit string // for the metrics
}

func (e limitError) Unwrap() error { return e.error }

func atLimit(limit string, err error) error {
	return limitError{online.Because(netplay.Busy, err), limit}
}

func (s *service) accept(listener netplay.Listener) {
	for {
		conn, err := listener.Accept()
		if err != nil {
			return
		}
		s.guests.Go(func() { s.receive(online.NewGuest(conn, &s.network)) })
	}
}

// receive sees to a connection from its opening to its end.
func (s *service) receive(g *online.Guest) {
	s.metrics.connections.Inc()
	defer s.metrics.connections.Dec()
	stopCutting := context.AfterFunc(s.alive, g.Cut)
	err := s.addresses.hear(g)
	stopCutting()
	dialled := g.Server
	g.Others = func() []string { return s.hosts.urlsFor(dialled) }
	defer context.AfterFunc(s.alive, func() { g.Refuse(errStopping) })()
	defer g.Close()
	if err == nil {
		err = s.greet(g)
	}
	if err == nil || errors.Is(err, online.ErrGone) {
		return
	}
	g.Refuse(err)
	if g.Via == nil || online.CauseOf(err, netplay.Refused) == netplay.Refused { // The other host tells of the rest, or tries again.
		s.metrics.countRefusal(err)
		s.logf("%s was refused: %v", cmp.Or(g.Address, "a client"), err)
	}
}

func (s *service) greet(g *online.Guest) error {
	ctx, cancel := context.WithTimeout(s.draining, min(longestSearch, s.network.Limits.Silence*4/5))
	defer cancel()
	if g.Via != nil {
		if !online.SameSecret(g.Via.Secret, s.hosts.own.Secret) {
			return online.Because(netplay.Unreachable, errors.New("another host is at this address now"))
		}
		g.Identity = g.Via.Identity
		return (&search{service: s, guest: g}).once(ctx)
	}
	if err := g.CheckToken(); err != nil {
		return err
	}
	leave, err := s.addresses.connect(g)
	if err != nil {
		return err
	}
	defer leave()
	g.Room, g.Code = Spell(g.Room), Spell(g.Code)
	if err := errors.Join(checkText("name", g.Room), checkText("code", g.Code)); err != nil {
		return err
	}
	switch {
	case g.Want == online.List:
		return s.list(g)
	case g.Room != "":
		return s.lead(ctx, g)
	case g.Want == online.Make:
		return s.makeUnnamed(ctx, g)
	case g.Code != "":
		return online.Because(netplay.NoSuchRoom, errors.New("a code needs its room's name"))
	}
	return s.findSeat(ctx, g)
}

// Spell returns the one spelling of a room's name or code.
func Spell(text string) string { return norm.NFC.String(strings.TrimSpace(text)) }

func checkText(what, text string) error {
	if n := utf8.RuneCountInString(text); n > maxName {
		return fmt.Errorf("the room's %s has %d characters, and may have %d", what, n, maxName)
	}
	if strings.ContainsRune(text, utf8.RuneError) {
		return fmt.Errorf("the room's %s is not UTF-8", what)
	}
	return nil
}

func (s *service) list(g *online.Guest) error {
	g.Room = ""
	err := g.CheckBuild()
	if err == nil {
		err = g.Authorize()
	}
	if err == nil {
		g.Answer(s.hosts.open())
	}
	return err
}

// lead takes a guest to the room that it names.
func (s *service) lead(ctx context.Context, g *online.Guest) error {
	if err := g.Authorize(); err != nil {
		return err
	}
	return (&search{service: s, guest: g}).run(ctx)
}

func (s *service) makeUnnamed(ctx context.Context, g *online.Guest) error {
	for {
		g.Room = rand.Text()[:6]
		if err := s.lead(ctx, g); online.CauseOf(err, netplay.Refused) != netplay.RoomExists {
			return err
		}
	}
}

// findSeat takes a guest to the fullest open room, or to a new one.
func (s *service) findSeat(ctx context.Context, g *online.Guest) error {
	if err := g.CheckBuild(); err != nil {
		return err
	}
	open := s.hosts.open()
	for _, r := range open[:min(len(open), listedTries)] {
		g.Room, g.Want = r.Name, online.Visit
		switch err := g.Authorize(); {
		case err != nil && online.CauseOf(err, netplay.Refused) == netplay.Refused:
			continue // The game may let the guest into another.
		case err != nil:
			return err
		}
		if settled, err := s.offer(ctx, g); settled {
			return err
		}
	}
	meeting := strconv.FormatInt(time.Now().UnixNano()/int64(meetingTime), 36)
	for i := 1; ctx.Err() == nil; i++ {
		g.Room, g.Want = fmt.Sprintf("%s-%d", meeting, i), online.Enter
		if s.isClosed(g.Room) {
			continue
		}
		if err := g.Authorize(); err != nil {
			return err
		}
		if settled, err := s.offer(ctx, g); settled {
			return err
		}
	}
	return online.Because(netplay.Busy, errors.New("no free seat was found in time; try again"))
}

// offer takes a guest to a room that it has not asked for. Unless that is settled, another room may do better.
func (s *service) offer(ctx context.Context, g *online.Guest) (settled bool, err error) {
	ctx, cancel := context.WithTimeout(ctx, longestOffer)
	defer cancel()
	err = (&search{service: s, guest: g, wakesNone: true}).run(ctx)
	others := []netplay.Cause{netplay.Full, netplay.NoSuchRoom, netplay.WrongCode, netplay.Busy}
	return errors.As(err, new(limitError)) || !slices.Contains(others, online.CauseOf(err, netplay.Refused)), err
}

// isClosed reports whether a room runs here, and is full or private.
func (s *service) isClosed(name string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	r := s.rooms[name]
	return r != nil && (r.code != "" || int(r.taken.Load()) >= s.network.Limits.Clients)
}
