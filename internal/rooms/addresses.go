package rooms

import (
	"fmt"
	"net/netip"
	"slices"
	"sync"

	"golang.org/x/time/rate"

	"github.com/trellis/trellis/actions/netplay"
	"github.com/trellis/trellis/internal/net/online"
)

// The most connections that may be waiting to say hello, from one address and from all. The oldest makes room.
const (
	maxSilentFromOne = 256
	maxSilent        = 4096
)

// addresses holds each address to its limits.
type addresses struct {
	given, limits netplay.Rooms

	mu     sync.Mutex
	all    map[string]*address
	silent []*online.Guest // oldest first
}

type address struct {
	connections, silent int
	makes, wrongCodes   *rate.Limiter
}

func newAddresses(given, limits netplay.Rooms) *addresses {
	return &addresses{given: given, limits: limits, all: map[string]*address{}}
}

// network returns what counts as one address: for IPv6, the /64 that a subscriber has.
func network(text string) string {
	ip, err := netip.ParseAddr(text)
	if err != nil {
		return text
	}
	if ip.Unmap().Is4() {
		return ip.Unmap().String()
	}
	return netip.PrefixFrom(ip.WithZone(""), 64).Masked().String()
}

// exempt reports whether a limit, which the game has set to given, leaves an address alone. All that come through a proxy
// on this machine are from loopback.
func exempt(text string, given int) bool {
	ip, _ := netip.ParseAddr(text)
	return text == "" || given == 0 && ip.Unmap().IsLoopback()
}

// of needs the lock.
func (a *addresses) of(g *online.Guest) *address {
	key := network(g.Address)
	if a.all[key] == nil {
		each, burst := rate.Limit(a.limits.PerMinute)/60, a.limits.PerMinute
		if exempt(g.Address, a.given.PerMinute) {
			each = rate.Inf
		}
		a.all[key] = &address{makes: rate.NewLimiter(each, burst), wrongCodes: rate.NewLimiter(each, burst)}
	}
	return a.all[key]
}

// hear waits for a guest's hello.
func (a *addresses) hear(g *online.Guest) error {
	a.mu.Lock()
	from := a.of(g)
	from.silent++
	a.silent = append(a.silent, g)
	if from.silent > maxSilentFromOne && !exempt(g.Address, 0) {
		a.cut(slices.IndexFunc(a.silent, func(other *online.Guest) bool { return a.of(other) == from }))
	} else if len(a.silent) > maxSilent {
		a.cut(0)
	}
	a.mu.Unlock()
	err := g.Hear()
	a.mu.Lock()
	defer a.mu.Unlock()
	if i := slices.Index(a.silent, g); i >= 0 {
		a.forget(i)
	}
	return err
}

func (a *addresses) cut(i int) {
	a.silent[i].Cut()
	a.forget(i)
}

func (a *addresses) forget(i int) {
	a.of(a.silent[i]).silent--
	a.silent = slices.Delete(a.silent, i, i+1)
}

// connect counts a connection until leave is called.
func (a *addresses) connect(g *online.Guest) (leave func(), err error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	from := a.of(g)
	if from.connections >= a.limits.PerAddress && !exempt(g.Address, a.given.PerAddress) {
		return nil, atLimit("connections", fmt.Errorf("this address has %d connections, which is the most; close one", a.limits.PerAddress))
	}
	from.connections++
	return func() {
		a.mu.Lock()
		defer a.mu.Unlock()
		from.connections--
	}, nil
}

// countMake counts a room that a guest makes or wakes.
func (a *addresses) countMake(g *online.Guest) error {
	a.mu.Lock()
	defer a.mu.Unlock()
	if !a.of(g).makes.Allow() {
		return atLimit("making", fmt.Errorf("this address may make %d rooms in a minute; try again later", a.limits.PerMinute))
	}
	return nil
}

// countCode counts a guess at a private room's code. After too many wrong ones, a right one gets the same answer.
func (a *addresses) countCode(g *online.Guest, right bool) error {
	a.mu.Lock()
	defer a.mu.Unlock()
	wrong := a.of(g).wrongCodes
	if wrong.Limit() != rate.Inf && wrong.Tokens() < 1 {
		return atLimit("codes", fmt.Errorf("this address may give %d wrong codes in a minute; try again later", a.limits.PerMinute))
	}
	if !right {
		wrong.Allow()
	}
	return nil
}

// sweep forgets the addresses that are as good as new.
func (a *addresses) sweep() {
	rested := func(l *rate.Limiter) bool { return l.Limit() == rate.Inf || l.Tokens() >= float64(l.Burst()) }
	a.mu.Lock()
	defer a.mu.Unlock()
	for key, from := range a.all {
		if from.connections+from.silent == 0 && rested(from.makes) && rested(from.wrongCodes) {
			delete(a.all, key)
		}
	}
}
