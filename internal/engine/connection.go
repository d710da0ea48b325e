package engine

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/trellis/trellis/internal/names"
	"github.com/trellis/trellis/internal/shape"
)

// Wiring is an action of one kind of system and a method of another that has been checked to fit it.
type Wiring struct {
	From   *Kind
	Action int // of From.Actions
	To     *Kind
	Method reflect.Method
	Arg    reflect.Value // if valid, the constant that the method gets in place of the action's value

	Confirmed bool // a local receiver hears only of confirmed ticks
}

// FindAction returns the index of the exported action with any spelling of that name, or of a former one.
func (k *Kind) FindAction(name string) (int, error) {
	var known []string
	for i, f := range k.Actions {
		if !k.System.FieldByIndex(f.Index).IsExported() {
			continue
		}
		same := func(own string) bool { return names.Fold(own) == names.Fold(name) }
		if same(f.Name) || slices.ContainsFunc(f.Was, same) {
			return i, nil
		}
		known = append(known, f.Name)
	}
	return 0, fmt.Errorf("%s has no action %q%s", k.Name, name, names.DidYouMean(name, known))
}

// Parameter returns the type of the method's one parameter, or nil if it has none or several.
func (w *Wiring) Parameter() reflect.Type {
	if t := w.Method.Type; t.NumIn() == 2 && !t.IsVariadic() {
		return t.In(1)
	}
	return nil
}

// Check says why the method cannot be called with the action's value, with nothing, or with Arg.
func (w *Wiring) Check() error {
	action := w.From.Actions[w.Action]
	method, parameter := w.To.Name+"."+w.Method.Name, w.Parameter()
	switch {
	case slices.Contains(coreHookNames(), w.Method.Name):
		return fmt.Errorf("%s is a hook, which only the world calls; connect to another method", method)
	case parameter == nil && w.Method.Type.NumIn() > 1:
		return fmt.Errorf("%s is %s; a connected method takes one value or none", method, withoutReceiver(w.Method.Type))
	case parameter == nil && w.Arg.IsValid():
		return fmt.Errorf("%s takes no value; remove arg", method)
	case parameter == nil:
		return nil
	case w.Arg.IsValid() && !w.Arg.Type().AssignableTo(parameter):
		return fmt.Errorf("%s takes %s, but arg is %s", method, parameter, w.Arg.Type())
	case !w.Arg.IsValid() && !action.Type.AssignableTo(parameter):
		return fmt.Errorf("%s takes %s, but %s.%s carries %s; give a constant as arg, or connect to another method",
			method, parameter, w.From.Name, action.Name, action.Type)
	}
	return nil
}

// handlerFor calls the method directly where it can, so that executing an action allocates nothing.
func handlerFor[T any](w *Wiring, receiver *System) func(T) {
	at, direct := receiver.at(), w.Method.Type.NumOut() == 0
	switch parameter := w.Parameter(); {
	case direct && parameter == nil:
		call := methodAs[func(place)](w.Method)
		return func(T) { call(at) }
	case direct && !w.Arg.IsValid() && parameter == reflect.TypeFor[T]():
		call := methodAs[func(place, T)](w.Method)
		return func(value T) { call(at, value) }
	}
	var held T
	args := []reflect.Value{reflect.ValueOf(receiver.Self())}
	if w.Arg.IsValid() {
		args = append(args, shape.Clone(w.Arg))
	} else if w.Parameter() != nil {
		args = append(args, reflect.ValueOf(&held).Elem())
	}
	return func(value T) {
		held = value
		results := w.Method.Func.Call(args)
		held = *new(T)
		if len(results) == 0 {
			return
		}
		if err, _ := reflect.TypeAssert[error](results[len(results)-1]); err != nil {
			receiver.chunk.world.Log(fmt.Sprintf("%s.%s: %v", receiver, w.Method.Name, err))
		}
	}
}

// Connection is a subscription that outlives the stops of its receiver, and that a snapshot can keep.
type Connection struct {
	From, To *System
	Wiring   *Wiring
	Source   Source // nil if it was made from Go

	seq uint64
}

func (w *Wiring) connect(from, to *System, written Source) *subscription {
	sub := from.source(w.Action).add(to, from.kind().Actions[w.Action].ops.handler(w, to))
	sub.connection, sub.stray = &Connection{From: from, To: to, Wiring: w, Source: written, seq: from.chunk.world.nextSeq()}, false
	sub.wakes, sub.confirmed = w.Method.Name == "SetEnabled", w.Confirmed
	return sub
}

// Connect connects two living systems of the wiring's kinds. The wiring has passed Check, and written may be nil.
func (w *Wiring) Connect(from, to *System, written Source) Subscription {
	from.chunk.world.checkNotFrozen("Connect")
	return Subscription{w.connect(from, to, written)}
}

// Connect connects the signal to a method of receiver. If it is connected so already, that connection is returned.
func (g *Signal[T]) Connect(receiver Sealed, method string) (Subscription, error) {
	from, to := g.source.host, SystemOf(receiver)
	switch {
	case from == nil:
		return Subscription{}, errors.New("cannot connect an action that is not a field of a system in a world; use Subscribe")
	case !from.Alive() || !to.Alive():
		return Subscription{}, fmt.Errorf("cannot connect %s to %s of a system: %w", &g.source, method, ErrDead)
	}
	w := &Wiring{From: from.kind(), To: to.kind()}
	for w.Action < len(w.From.Actions) && from.source(w.Action) != &g.source {
		w.Action++
	}
	if w.Action == len(w.From.Actions) {
		return Subscription{}, fmt.Errorf("cannot connect a copy of an action of %s; use the field itself", from)
	}
	var err error
	w.Method, err = w.To.FindMethod(method)
	if err == nil {
		err = w.Check()
	}
	if err != nil {
		return Subscription{}, fmt.Errorf("cannot connect %s: %w", &g.source, err)
	}
	if sub := w.existing(from, to); sub != nil {
		return Subscription{sub}, nil
	}
	if w := from.chunk.world; w.restoring && !from.node.is(temporary) && !to.node.is(temporary) {
		return Subscription{}, nil // the snapshot has the connections that were still there
	}
	return w.Connect(from, to, nil), nil
}

// existing returns the newest connection of two systems that is wired as w is and has no Arg, or nil. It would be among
// both the action's handlers and the receiver's subscriptions, so the search ends with the shorter of those.
func (w *Wiring) existing(from, to *System) *subscription {
	h := from.source(w.Action).handlers
	if h == nil {
		return nil
	}
	matches := func(sub *subscription) bool {
		c := sub.connection
		return c != nil && sub.in == h && sub.owner == to && c.Wiring.Method.Name == w.Method.Name && !c.Wiring.Arg.IsValid()
	}
	for i, owned := len(h.subscriptions)-1, to.owned(); i >= 0 && owned != nil; i, owned = i-1, owned.next {
		if matches(owned) {
			return owned
		}
		if matches(h.subscriptions[i]) {
			return h.subscriptions[i]
		}
	}
	return nil
}

// Subscriber is one handler of an action.
type Subscriber struct {
	Subscription
	Owner      *System     // nil for a test's or a host's
	Connection *Connection // nil for a plain subscription
}

// Subscribers lists the handlers of Kind().Actions[action] in the order in which they are called.
func (s *System) Subscribers(action int) []Subscriber {
	h := s.source(action).handlers
	if h == nil {
		return nil
	}
	var all []Subscriber
	for _, sub := range h.subscriptions {
		if sub.call != nil && (sub.owner == nil || sub.owner.Alive()) {
			all = append(all, Subscriber{Subscription{sub}, sub.owner, sub.connection})
		}
	}
	return all
}
