package engine

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// Signal is the first field of an action or a Value. The zero Signal is ready.
type Signal[T any] struct{ source source }

// source is the part of a Signal that does not depend on what it carries.
type source struct {
	host     *System // nil unless it is a field of a system
	handlers *handlers
}

// handlers keeps cancelled subscriptions in place while it is being executed, or until they are half of it.
type handlers struct {
	source        *source
	subscriptions []*subscription
	cancelled     int
	depth         int  // executions under way
	pinned        int  // of the cancelled, by a [History]
	onlyLocal     bool // the next execution is for those that do not go back
}

type subscription struct {
	call       any // a func(T); nil once cancelled
	in         *handlers
	owner      *System
	next       *subscription // among the owner's
	back       **subscription
	connection *Connection
	stray      bool // made outside its owner's OnStart
	wakes      bool // a connection to SetEnabled, which would be useless if it slept with its receiver

	// These matter only in a world with a [History].
	confirmed bool   // it hears only of confirmed ticks
	byShared  bool   // it has no owner, and a shared system has made it
	pinned    bool   // cancelled, and kept in place until that is confirmed
	since     uint32 // the tick in which it was made, unless it goes back
}

// signalOps is the code that needs to know T.
type signalOps struct {
	carries reflect.Type
	handler func(w *Wiring, receiver *System) any
	execute func(signal place, value reflect.Value)
}

func (*Signal[T]) signalOps() signalOps {
	return signalOps{
		carries: reflect.TypeFor[T](),
		handler: func(w *Wiring, receiver *System) any { return handlerFor[T](w, receiver) },
		execute: func(signal place, value reflect.Value) {
			carried, _ := reflect.TypeAssert[T](value)
			as[Signal[T]](signal).Execute(carried)
		},
	}
}

func (s *System) source(action int) *source {
	return as[source](s.at().plus(s.kind().Actions[action].Offset))
}

// Subscription is a handle to a handler. The zero Subscription is cancelled.
type Subscription struct{ s *subscription }

// Cancel ends the subscription. A second call does nothing.
func (s Subscription) Cancel() {
	if s.s == nil || s.s.call == nil {
		return
	}
	if owner := s.s.owner; owner != nil {
		owner.chunk.world.checkNotFrozen("Cancel")
	}
	s.s.cancel()
}

// Subscribe adds a handler that ends when owner next stops. The owner may be nil.
func (g *Signal[T]) Subscribe(owner Sealed, handler func(T)) Subscription {
	if handler == nil {
		panic("trellis: Subscribe was given a nil handler")
	}
	s := SystemOf(owner)
	if owner != nil && !s.Alive() {
		return Subscription{}
	}
	if w := g.source.world(s); w != nil {
		w.checkNotFrozen("Subscribe")
	}
	return Subscription{g.source.add(s, handler)}
}

// SubscribeConfirmed is Subscribe for a handler that, unless it is shared, hears of a tick only once that is confirmed.
func (g *Signal[T]) SubscribeConfirmed(owner Sealed, handler func(T)) Subscription {
	s := g.Subscribe(owner, handler)
	if s.s != nil {
		s.s.confirmed = true
	}
	return s
}

// world returns the world of the signal's system, or else that of other.
func (src *source) world(other *System) *World {
	if src.host != nil {
		return src.host.chunk.world
	}
	return other.World()
}

func (src *source) add(owner *System, call any) *subscription {
	if src.handlers == nil {
		src.handlers = &handlers{source: src}
	}
	h := src.handlers
	sub := &subscription{call: call, in: h, owner: owner}
	h.subscriptions = append(h.subscriptions, sub)
	if owner != nil {
		sub.stray = !owner.is(starting)
	} else if src.host != nil {
		sub.byShared = src.host.chunk.world.Caller() == ByShared
	}
	sub.enlist()
	if past := sub.past(); past != nil {
		past.noteSubscription(sub)
	}
	return sub
}

// enlist puts sub among those of its owner, if it has one.
func (sub *subscription) enlist() {
	if sub.owner == nil {
		return
	}
	first := &sub.owner.more().owned
	sub.next = *first
	if sub.next != nil {
		sub.next.back = &sub.next
	}
	*first, sub.back = sub, first
}

func (sub *subscription) cancel() {
	if past := sub.past(); past != nil {
		past.noteCancel(sub)
	}
	if sub.back != nil {
		*sub.back = sub.next
		if sub.next != nil {
			sub.next.back = sub.back
		}
	}
	sub.call, sub.owner, sub.next, sub.back = nil, nil, nil, nil
	sub.in.cancelled++
	sub.in.sweep()
}

func (h *handlers) sweep() {
	if h.depth == 0 && (h.cancelled-h.pinned)*2 > len(h.subscriptions) {
		h.subscriptions = slices.DeleteFunc(h.subscriptions, func(sub *subscription) bool { return sub.call == nil && !sub.pinned })
		h.cancelled = h.pinned
	}
}

// endSubscriptions cancels the subscriptions that s owns, and if asked the connections that it receives.
func (s *System) endSubscriptions(connections bool) {
	if h := s.chunk.world.past(); h != nil && h.undoing { // The log has them.
		return
	}
	for sub := s.owned(); sub != nil; {
		next := sub.next
		if connections || sub.connection == nil {
			sub.cancel()
		}
		sub = next
	}
}

func (src *source) cancelAll() {
	h := src.handlers
	if h == nil {
		return
	}
	h.depth++
	for _, sub := range h.subscriptions {
		if sub.call != nil {
			sub.cancel()
		}
	}
	h.depth--
	h.sweep()
}

// CheckThawed panics if the signal may not be executed now.
func (g *Signal[T]) CheckThawed(what string) {
	if host := g.source.host; host != nil {
		host.chunk.world.checkNotFrozen(what)
	}
}

// HasHandlers reports whether any subscription or connection has not been cancelled.
func (g *Signal[T]) HasHandlers() bool {
	h := g.source.handlers
	return h != nil && len(h.subscriptions) > h.cancelled
}

// Execute calls the handlers whose owners run, in the order in which they were added.
func (g *Signal[T]) Execute(value T) {
	g.CheckThawed("Execute")
	h := g.source.handlers
	if h == nil || len(h.subscriptions) == 0 {
		return
	}
	w := g.source.begin()
	defer h.end(w)
	if w != nil && w.past() != nil {
		executeRemembered(w.history, h, value)
		return
	}
	for i := range len(h.subscriptions) {
		switch sub := h.subscriptions[i]; {
		case sub.call == nil:
		case sub.owner == nil:
			sub.call.(func(T))(value) //nolint:forcetypeassert // Only this Signal[T] adds to its handlers.
		case sub.listens():
			deliver(sub, value)
		}
	}
}

// listens is for a subscription that has an owner.
func (sub *subscription) listens() bool {
	return sub.owner.is(running) || sub.wakes && !sub.owner.is(dead|failed)
}

func deliver[T any](sub *subscription, value T) {
	defer sub.owner.contain("a handler", sub.owner.enter())
	sub.call.(func(T))(value) //nolint:forcetypeassert // As in Execute.
}

// One action may be executed within itself maxReentry times. A chain of different ones, such as a row of barrels that
// set each other off, may be longer.
const (
	maxReentry = 256
	maxChain   = 100_000
)

func (src *source) begin() *World {
	h := src.handlers
	w := src.host.World()
	for i := 0; w == nil && i < len(h.subscriptions); i++ {
		w = h.subscriptions[i].owner.World()
	}
	if w != nil {
		w.checkNotFrozen("Execute")
	}
	if h.depth >= maxReentry || w != nil && len(w.executing) >= maxChain {
		panic(src.recursion(w))
	}
	h.depth++
	if w != nil {
		w.executing = append(w.executing, src)
	}
	return w
}

func (h *handlers) end(w *World) {
	h.depth--
	if w != nil {
		last := len(w.executing) - 1
		w.executing[last] = nil
		w.executing = w.executing[:last]
	}
	h.sweep()
}

// recursion describes the last turn of the loop that leads back to src.
func (src *source) recursion(w *World) error {
	const longest = 12
	chain := []string{src.String()}
	if w == nil {
		chain = append(chain, src.String())
	} else {
		for _, earlier := range slices.Backward(w.executing) {
			chain = append(chain, earlier.String())
			if earlier == src || len(chain) == longest {
				break
			}
		}
	}
	slices.Reverse(chain)
	return fmt.Errorf("endless recursion of actions: %s; break the loop in one of their handlers", strings.Join(chain, " -> "))
}

func (src *source) String() string {
	if s := src.host; s != nil {
		for i, f := range s.kind().Actions {
			if s.source(i) == src {
				return s.String() + "." + f.Name
			}
		}
	}
	return "an action outside any system"
}
