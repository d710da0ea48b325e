package engine

import (
	"reflect"
	"slices"

	"github.com/trellis/trellis/internal/shape"
)

// An effect is what a tick does outside the shared side: a call of a local handler, a sound, a line in the log. Each is logged, and
// undoing it only makes it a candidate. When its tick runs again, an effect that has the key of a candidate counts as that one.

// Effect is something that a tick has set going.
type Effect interface {
	// Withdraw is called if the ticks have run again without it.
	Withdraw()
}

type effectKey struct {
	by   *System
	to   *subscription
	what uint64
}

type effect struct {
	key    effectKey
	tick   uint64
	detail shape.Sum // tells which of several with one key it is
	made   Effect    // may be nil
	redone bool
}

// How well a candidate fits an effect. Each counts for more than those after it together.
const (
	sameDetail = 4 >> iota
	sameTick
	overdue
)

// again returns the candidate that fits an effect best, if that fits well enough, or nil.
func (a *absence) again(e *effect, enough uint64) (best *effect) {
	for _, old := range slices.Backward(a.effects[e.key]) {
		fit := bit(old.detail == e.detail, 0)*sameDetail | bit(old.tick == e.tick, 0)*sameTick | bit(old.tick < e.tick, 0)*overdue
		if !old.redone && fit >= enough {
			best, enough = old, fit+1
		}
	}
	if best != nil {
		best.redone = true
	}
	return best
}

func (h *History) noteEffect(key effectKey, detail shape.Sum) *effect {
	e := &effect{key: key, tick: h.world.tick, detail: detail}
	h.log = append(h.log, change{undo: func() {
		a := h.absence
		a.effects[key], a.undone = append(a.effects[key], e), append(a.undone, e)
	}})
	return e
}

// Once calls begin, unless the tick is running again and the same system has begun the same thing before. It then returns what begin did.
// Of several with one what, it prefers the one with that detail.
func (w *World) Once(what, detail uint64, begin func() Effect) Effect {
	h := w.past()
	if h == nil || !h.simulated() {
		return begin()
	}
	e := h.noteEffect(effectKey{by: w.Current(), what: what}, shape.Sum{Lo: detail})
	if h.absence != nil {
		if old := h.absence.again(e, overdue); old != nil {
			e.made = old.made
			return e.made
		}
	}
	e.made = begin()
	return e.made
}

// WhenConfirmed calls f once, when the tick that is running is sure to count. For code that never runs again, that is at once.
func (w *World) WhenConfirmed(f func()) {
	switch h := w.past(); {
	case h == nil || !h.simulated():
		f()
	case h.predicts:
		h.log = append(h.log, change{confirm: f})
	case h.absence == nil:
		f()
	}
}

// AtConfirmedTick has f called when a world that predicts is next at a confirmed tick. What f returns is called once it has caught up.
func (w *World) AtConfirmedTick(f func() (then func())) {
	h := w.history
	w.WhenConfirmed(func() { h.saves = append(h.saves, func() { h.due = append(h.due, f()) }) })
}

// HasSaves reports whether anything waits for the world to be at a confirmed tick.
func (h *History) HasSaves() bool { return len(h.saves) > 0 }

// RunSaves is called when it is.
func (h *History) RunSaves() {
	saves := h.saves
	h.saves = nil
	for _, f := range saves {
		f()
	}
	h.release()
}

// executeRemembered is the loop of [Signal.Execute] for a world with a history.
func executeRemembered[T any](h *History, list *handlers, value T) {
	src, onlyLocal := list.source, list.onlyLocal
	list.onlyLocal = false
	observed := h.observed(src)
	for i := range len(list.subscriptions) {
		switch sub := list.subscriptions[i]; {
		case sub.call == nil || onlyLocal && (sub.goesBack() || h.waitsFor(sub)):
		case sub.goesBack() && sub.owner != nil:
			left := h.entering(sub.owner)
			offer(sub, value)
			left()
		case sub.goesBack() || !h.simulated() || src.host != nil && !src.host.is(rewinds):
			offer(sub, value)
		case observed == nil || h.waitsFor(sub):
			hear(h, sub, value, observed != nil)
		case h.absence == nil:
			offer(sub, value)
		default:
			h.absence.watchLate(src.host, *observed)
		}
	}
}

func offer[T any](sub *subscription, value T) {
	switch {
	case sub.call == nil:
	case sub.owner == nil:
		sub.call.(func(T))(value) //nolint:forcetypeassert // As in Execute.
	case sub.listens():
		deliver(sub, value)
	}
}

// observed returns the Value or List that src is of, or nil. Its local observers hear of a correction by its content.
func (h *History) observed(src *source) *observed {
	if src.host == nil {
		return nil
	}
	values := h.kinds[src.host.kind().index].values
	for i, v := range values {
		if src.host.source(v.action) == src {
			return &values[i]
		}
	}
	return nil
}

func (h *History) waitsFor(sub *subscription) bool { return sub.confirmed && h.predicts }

// Unguessed runs what no client ever guesses, so that even a local handler that is younger than the tick has not heard of it.
func (w *World) Unguessed(f func()) {
	if h := w.past(); h != nil && h.predicts {
		h.unguessed = true
		defer func() { h.unguessed = false }()
	}
	f()
}

// hear gives a shared action to a handler that does not go back. isContent says that value is that of a Value or a List.
func hear[T any](h *History, sub *subscription, value T, isContent bool) {
	h.hear(sub, reflect.ValueOf(&value).Elem(), isContent, func() { offer(sub, value) })
}

func (h *History) hear(sub *subscription, value reflect.Value, isContent bool, offer func()) {
	tick := uint32(h.world.tick)
	if h.waitsFor(sub) {
		if isContent { // A List is changed in place.
			value.Set(shape.Of(value.Type()).CloneState(value))
		}
		if tick >= sub.since || h.unguessed {
			h.log = append(h.log, change{confirm: h.offerOrTell(sub, offer)})
		}
		return
	}
	key, detail := effectKey{to: sub}, shape.Sum{}
	if t := shape.Of(value.Type()); t.Plain {
		detail = t.Hash(value, entitySum)
	}
	switch e := h.noteEffect(key, detail); {
	case h.absence == nil:
		offer()
	case tick > sub.since || h.unguessed || sub.owner != nil && sub.owner.is(bornAway):
		h.absence.calls = append(h.absence.calls, heldCall{e, offer})
	}
}

// offerOrTell returns a confirmed call. Its receiver may have stopped by then, whereas it would have heard without prediction.
func (h *History) offerOrTell(sub *subscription, offer func()) func() {
	if sub.owner == nil || !sub.owner.is(running|suspended) {
		return offer
	}
	receiver := sub.owner.String()
	return func() {
		if sub.listens() {
			offer()
		} else {
			h.world.Log(receiver + " stopped before a call that it waited for was confirmed; give that to a system which outlives the sender")
		}
	}
}

// heldCall is a call of a local handler that waits for the world to catch up, and is dropped if it has been made before.
type heldCall struct {
	*effect
	offer func()
}

// endEffects comes when the world has caught up, and its local systems run again.
func (h *History) endEffects(a *absence) {
	for _, e := range a.undone {
		if !e.redone && e.made != nil {
			e.made.Withdraw()
		}
	}
	for _, v := range a.values {
		s := v.system
		if !s.Alive() || v.content.IsValid() && s.kind().State[v.state].Shape.SameState(s.State(v.state), v.content) {
			continue
		}
		action := &s.kind().Actions[v.action]
		list := s.source(v.action).handlers
		list.onlyLocal = true
		action.ops.execute(s.at().plus(action.Offset), s.State(v.state))
		list.onlyLocal = false
	}
	for _, enough := range []uint64{sameDetail | sameTick, sameDetail, overdue} {
		a.calls = slices.DeleteFunc(a.calls, func(c heldCall) bool { return a.again(c.effect, enough) != nil })
	}
	for _, c := range a.calls {
		c.offer()
	}
}
