package ui

import (
	"context"
	"fmt"
	"slices"

	"github.com/trellis/trellis/ect"
)

// modelLoad is a model that is on its way.
type modelLoad struct {
	owner   ect.AnySystem
	who     asker // tells owner from a later system in the same memory
	ctx     context.Context
	cancel  context.CancelFunc
	arrived chan func()
}

// LoadModel runs fetch on a goroutine, for a system of a window's entity or view, and calls done with its result in the first
// tick after that. fetch must not touch the world; a panic in it becomes the error. Closing the window, the end of owner,
// or a call of cancel cancels the context, and then done is never called.
//
// The tick of arrival differs from run to run, and a saved game keeps no load: note in state that one is under way, and
// begin it again in OnStart. In a game with replays or several players, load in a local window, and let a command carry what
// matters into the game.
func LoadModel[T any](owner ect.AnySystem, fetch func(ctx context.Context) (T, error), done func(T, error)) (cancel func()) {
	w := windowOf(owner.Entity())
	if w == nil {
		panic(fmt.Sprintf("%s: %s called ui.LoadModel, which needs a Window on its entity or above", owner.Entity(), ect.NameOf(owner)))
	}
	l := &modelLoad{owner: owner, who: askerOf(owner), arrived: make(chan func(), 1)}
	l.ctx, l.cancel = context.WithCancel(context.Background())
	w.loads = append(w.loads, l)
	go func() {
		var model T
		var err error
		defer func() {
			if r := recover(); r != nil {
				err = fmt.Errorf("loading the model panicked: %v", r)
			}
			l.arrived <- func() { done(model, err) }
		}()
		model, err = fetch(l.ctx)
	}()
	return l.cancel
}

func (s *WindowSystem) deliverLoads() {
	for _, l := range slices.Clone(s.loads) {
		if !l.ownerExists() {
			l.cancel()
		}
		select {
		case deliver := <-l.arrived:
			if l.ctx.Err() == nil && !s.isClosing() {
				ect.Call(l.owner, deliver)
			}
			l.cancel()
		default:
		}
	}
	s.loads = slices.DeleteFunc(s.loads, func(l *modelLoad) bool { return l.ctx.Err() != nil })
}

func (l *modelLoad) ownerExists() bool {
	for system := range l.who.Entity.Systems() {
		if system == l.owner {
			return l.who.Entity.Alive() && ect.IsCallable(system)
		}
	}
	return false
}

func (s *WindowSystem) cancelLoads() {
	for _, l := range s.loads {
		l.cancel()
	}
	s.loads = nil
}
