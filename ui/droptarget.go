package ui

import (
	"errors"
	"reflect"

	"github.com/trellis/trellis/ect"
)

// DropTarget lets its entity's box take what a [Draggable] carries. For a gamepad to reach it, it must be or hold a control.
// A system on its entity takes the payloads of one type, and may refuse some of them:
//
//	OnDrop(payload T)
//	AcceptsDrop(payload T) bool  // optional; it must change nothing
type DropTarget struct{}

// System returns the state in which a DropTarget starts.
func (DropTarget) System() DropTargetSystem { return DropTargetSystem{} }

// DropTargetSystem marks the box of a [DropTarget].
type DropTargetSystem struct{ widget[DropTarget] }

// OnCheck reports an entity that takes nothing.
func (s *DropTargetSystem) OnCheck() error {
	for system := range s.Entity().Systems() {
		if hook := reflect.ValueOf(system).MethodByName("OnDrop"); hook.IsValid() && hook.Type().NumIn() == 1 {
			return nil
		}
	}
	return errors.New("no system beside it has the hook OnDrop(payload T)")
}

// dropTargetOn returns a node's target, or nil. n may be nil.
func dropTargetOn(n *node) *DropTargetSystem {
	for i := 0; n != nil && i < len(n.widgets); i++ {
		if target, ok := n.widgets[i].(*DropTargetSystem); ok {
			return target
		}
	}
	return nil
}

// hookFor returns the OnDrop that would take a payload, which is invalid if there is none. s may be nil.
func (s *DropTargetSystem) hookFor(from *DraggableSystem, payload reflect.Value) (ect.AnySystem, reflect.Value) {
	if s == nil || !payload.IsValid() || s.Entity() == from.Entity() {
		return nil, reflect.Value{}
	}
	takes := func(method reflect.Value) bool {
		return method.IsValid() && method.Type().NumIn() == 1 && payload.Type().AssignableTo(method.Type().In(0))
	}
	for system := range s.Entity().Systems() {
		hook, asks := reflect.ValueOf(system).MethodByName("OnDrop"), reflect.ValueOf(system).MethodByName("AcceptsDrop")
		accepted := takes(hook) && ect.IsRunning(system)
		if accepted && takes(asks) {
			accepted = false
			ect.Call(system, func() { accepted = asks.Call([]reflect.Value{payload})[0].Bool() })
		}
		if accepted {
			return system, hook
		}
	}
	return nil, reflect.Value{}
}
