// Package actions wires systems together. One system declares an [Action] as a field and executes it; others subscribe in
// OnStart, or are connected to it by a file's [[connect]] or by [Action.Connect]. A [Value] is state that tells of its changes.
//
// Handlers are called at once, in the order in which they were added, and only while their owners run. A handler that is
// cancelled during an execution is not called, and one that is added waits for the next. A panic in a handler fails its
// owner, and the others are still called. Endless recursion fails a system in the loop with an error that shows the chain.
package actions

import (
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/engine"
)

// Action tells its handlers that something has happened. The zero Action is ready; do not copy one that is in use.
// Use struct{} for T when there is nothing to carry.
type Action[T any] struct{ signal engine.Signal[T] }

// Execute calls the handlers with value. It allocates nothing.
func (a *Action[T]) Execute(value T) { a.signal.Execute(value) }

// HasHandlers reports whether anything is subscribed or connected, so that a value which is costly to make can be spared.
func (a *Action[T]) HasHandlers() bool { return a.signal.HasHandlers() }

// Subscribe adds a handler until owner next stops, so call it in OnStart: that is also how a restored game gets its
// subscriptions back. A nil owner, for tests and hosts, keeps the handler until it is cancelled, and does not contain its panics.
func (a *Action[T]) Subscribe(owner ect.AnySystem, handler func(T)) Subscription {
	return Subscription(a.signal.Subscribe(owner, handler))
}

// SubscribeConfirmed is [Action.Subscribe] for what cannot be taken back, such as a game-over screen. Where the client predicts, a local
// owner's handler is called only once the server has confirmed the tick, and never for one that was guessed wrongly. Everywhere else, and for
// a shared owner, it is called at once.
func (a *Action[T]) SubscribeConfirmed(owner ect.AnySystem, handler func(T)) Subscription {
	return Subscription(a.signal.SubscribeConfirmed(owner, handler))
}

// Connect does what [[connect]] does in a file. It has the named method of receiver called, with the value or with nothing,
// whenever receiver runs, until either system is gone. Snapshots keep it. The action must be a field of a system.
// Connecting the same pair again returns the connection that is there. One to SetEnabled also reaches a receiver that does not run.
func (a *Action[T]) Connect(receiver ect.AnySystem, method string) (Subscription, error) {
	s, err := a.signal.Connect(receiver, method)
	return Subscription(s), err
}

// Subscription is a handle to a handler or a connection. The zero Subscription is cancelled.
type Subscription engine.Subscription

// Cancel ends the subscription at once. A second call does nothing.
func (s Subscription) Cancel() { engine.Subscription(s).Cancel() }
