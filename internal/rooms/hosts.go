package rooms

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/trellis/trellis/actions/netplay"
	"github.com/trellis/trellis/internal/command/executor"
	"github.com/trellis/trellis/internal/net/stamp"
)

const (
	beatEvery = time.Second
	// lease is how much older a host's note may be than the reader's own. Both times are the store's, so a store that is down ages none.
	lease = 5 * time.Second
	// missedBeats is a gap between a host's own notes after which it gives the others as long to write theirs.
	missedBeats = 2500 * time.Millisecond
	// storeTimeout bounds one question to the store.
	storeTimeout = 2 * time.Second
	// startTimeout is how long a store may take to answer a host that is starting.
	startTimeout = 20 * time.Second
	// mostListed is how many open rooms a note holds, and a list.
	mostListed = 100
	// slack is how many more rooms than its share a host takes itself, to spare their clients a relay.
	slack = 4
)

// note is what a host says of itself.
type note struct {
	URL      string         `json:"url"`
	Secret   string         `json:"secret"`                // that other hosts give when they relay
	Identity string         `json:"certificate,omitempty"` // a digest of the one that it speaks TLS with
	Build    string         `json:"build"`
	Rooms    int            `json:"rooms"`
	Max      int            `json:"max"` // 0 while it stops
	Open     []netplay.Room `json:"open,omitempty"`
}

// peer is another host.
type peer struct {
	note
	id    string
	alive bool
}

// hosts is what this host knows of the others and of the store.
type hosts struct {
	service *service
	own     note // the part that does not change
	soon    chan struct{}
	reading sync.Mutex // keeps an older answer from replacing a newer one, and guards the next two
	noted   time.Time  // when this host's latest note was written, by the store's clock
	doubted time.Time  // until when no lease ends

	mu    sync.Mutex
	peers []peer    // by id
	read  time.Time // when the question went out that peers answers
}

func newHosts(s *service, url string) *hosts {
	build, _ := json.Marshal(s.network.Stamp.Definitions) // It holds strings, and sorts them.
	return &hosts{
		service: s, soon: make(chan struct{}, 1),
		own: note{URL: url, Secret: rand.Text(), Identity: certificateOf(s.network.Transport), Build: stamp.Digest(fmt.Sprint(s.network.TickRate, string(build)))},
	}
}

// join returns once the store has this host's note.
func (h *hosts) join(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	for {
		err := h.exchange()
		if err == nil {
			return nil
		}
		if !sleep(ctx, beatEvery/4) {
			return fmt.Errorf("the store takes no writes: %w", err)
		}
	}
}

func (h *hosts) leave() {
	ctx, cancel := context.WithTimeout(context.Background(), storeTimeout)
	defer cancel()
	_ = h.service.store.Announce(ctx, h.service.id, nil) // The lease ends in any case.
}

func (h *hosts) announceSoon() {
	select {
	case h.soon <- struct{}{}:
	default:
	}
}

func (h *hosts) beat() {
	ticker := time.NewTicker(beatEvery)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
		case <-h.soon:
		case <-h.service.alive.Done():
			return
		}
		if err := h.exchange(); h.service.alive.Err() == nil {
			h.service.health.note(&h.service.health.notes, err)
		}
		h.service.addresses.sweep()
	}
}

// exchange writes this host's note, and reads the others'.
func (h *hosts) exchange() error {
	s, own := h.service, h.own
	ctx, cancel := context.WithTimeout(s.alive, beatEvery)
	defer cancel()
	own.Rooms, own.Open = len(s.running()), fullestFirst(s.openHere())
	if s.draining.Err() == nil {
		own.Max = s.limits.Max
	}
	data, _ := json.Marshal(own) // It holds strings and numbers.
	if err := s.store.Announce(ctx, s.id, data); err != nil {
		return err
	}
	return h.refresh(ctx, time.Now())
}

// refresh reads the notes, unless they have been read since a time.
func (h *hosts) refresh(ctx context.Context, since time.Time) error {
	h.reading.Lock()
	defer h.reading.Unlock()
	if h.read.After(since) {
		return nil
	}
	began := time.Now()
	notes, err := h.service.store.Notes(ctx)
	if err != nil {
		return err
	}
	var now time.Time
	for _, n := range notes {
		if n.Host == h.service.id {
			now = n.Written
		}
	}
	if now.Sub(h.noted) > missedBeats { // The store may have been down, and the others have yet to write again.
		h.doubted = now.Add(missedBeats)
	}
	h.noted = now
	var peers []peer
	for _, n := range notes {
		was, _ := h.known(n.Host)
		p := peer{id: n.Host, alive: now.Sub(n.Written) < lease || was.alive && now.Before(h.doubted)}
		if n.Host != h.service.id && json.Unmarshal(n.Data, &p.note) == nil {
			peers = append(peers, p)
		}
	}
	slices.SortFunc(peers, func(a, b peer) int { return cmp.Compare(a.id, b.id) })
	h.mu.Lock()
	defer h.mu.Unlock()
	h.peers, h.read = peers, began
	return nil
}

func (h *hosts) known(id string) (peer, bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if i := slices.IndexFunc(h.peers, func(p peer) bool { return p.id == id }); i >= 0 {
		return h.peers[i], true
	}
	return peer{}, false
}

// find returns a host, or false if the store has no note of it.
func (h *hosts) find(ctx context.Context, id string) (p peer, found bool, err error) {
	if p, found := h.known(id); found {
		return p, true, nil
	}
	ctx, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	err = h.refresh(ctx, time.Now())
	p, found = h.known(id)
	return p, found, err
}

func (h *hosts) lives(id string) bool {
	p, _ := h.known(id)
	return p.alive || id == h.service.id
}

// isFirst reports whether no living host has a lower id.
func (h *hosts) isFirst() bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return !slices.ContainsFunc(h.peers, func(p peer) bool { return p.alive && p.id < h.service.id })
}

// others returns the living hosts that take rooms of this build.
func (h *hosts) others() []peer {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(h.peers), func(p peer) bool { return !h.takesRooms(p) })
}

func (h *hosts) takesRooms(p peer) bool { return p.alive && p.Max > 0 && p.Build == h.own.Build }

// place returns the host that should take a room, or false for this one, which runs so many.
func (h *hosts) place(running int, avoid []string) (peer, bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	var best *peer
	load := float64(running-slack) / float64(h.service.limits.Max)
	if running >= h.service.limits.Max {
		load = 1
	}
	for i, p := range h.peers {
		if other := float64(p.Rooms) / float64(p.Max); h.takesRooms(p) && other < load && !slices.Contains(avoid, p.id) {
			best, load = &h.peers[i], other
		}
	}
	if best == nil {
		return peer{}, false
	}
	best.Rooms++ // until its next note
	return *best, true
}

// urlsFor returns the other hosts to a client that has dialled one by the URL that hosts use, and so can probably reach the rest.
func (h *hosts) urlsFor(dialled string) (urls []string) {
	direct := dialled == h.own.URL
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, p := range h.peers {
		direct = direct || p.URL == dialled
		if h.takesRooms(p) {
			urls = append(urls, p.URL)
		}
	}
	if !direct {
		return nil
	}
	if h.service.draining.Err() == nil {
		urls = append([]string{h.own.URL}, urls...)
	}
	return urls
}

// open returns the rooms of all hosts that a stranger may join.
func (h *hosts) open() []netplay.Room {
	all := h.service.openHere()
	for _, p := range h.others() {
		for _, r := range p.Open {
			if !slices.ContainsFunc(all, func(other netplay.Room) bool { return other.Name == r.Name }) { // It may just have moved.
				all = append(all, r)
			}
		}
	}
	return fullestFirst(all)
}

func (s *service) openHere() (open []netplay.Room) {
	for _, r := range s.running() {
		players, seats := int(r.taken.Load()), s.network.Limits.Clients
		if r.code == "" && players > 0 && players < seats && r.ctx.Err() == nil && executor.OneLine(r.name) == r.name {
			open = append(open, netplay.Room{Name: r.name, Players: players, Seats: seats})
		}
	}
	return open
}

func fullestFirst(rooms []netplay.Room) []netplay.Room {
	slices.SortFunc(rooms, func(a, b netplay.Room) int { return cmp.Or(b.Players-a.Players, cmp.Compare(a.Name, b.Name)) })
	return rooms[:min(len(rooms), mostListed)]
}
