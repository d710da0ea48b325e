package ect

import (
	"reflect"

	"github.com/trellis/trellis/internal/engine"
)

// Definition makes a component known to a game. List it in app.Config.Components.
type Definition engine.Definition

// Define describes the component C, whose System method returns a struct that embeds [System][C]. The value holds the
// defaults. Mistakes that the compiler cannot see, such as a hook with the wrong signature, are refused at start-up.
func Define[C interface{ System() S }, S any, P interface {
	*S
	bind(*C)
}](defaults C) Definition {
	var onBatch func([][]S, float64)
	if c, ok := any(defaults).(interface{ OnBatch(Batch[S], float64) }); ok {
		onBatch = func(runs [][]S, dt float64) { c.OnBatch(Batch[S]{runs}, dt) }
	}
	return Definition(engine.Define(defaults, func(s *S, c *C) { P(s).bind(c) }, onBatch))
}

// Named returns d under the name that files use for it, in place of its Go type's.
func (d Definition) Named(name string) Definition {
	return Definition(engine.Definition(d).Named(name))
}

// Was returns d with former names, under which older files and saved games still load it.
func (d Definition) Was(names ...string) Definition {
	return Definition(engine.Definition(d).Was(names...))
}

// Hook returns d, declaring that its system calls the methods of the interface H on other systems, with [Call].
// Start-up then checks every system's methods of those names as it checks OnUpdate.
func Hook[H AnySystem](d Definition) Definition {
	return Definition(engine.Definition(d).Calling(hookType[H]()))
}

// HookStart is [Hook] for a hook that the world calls itself: on every system that is an H, right before each OnStart.
func HookStart[H AnySystem](d Definition, hook func(H)) Definition { return bracket(d, hook, false) }

// HookStop is [HookStart] for right after each OnStop, even one that panicked.
func HookStop[H AnySystem](d Definition, hook func(H)) Definition { return bracket(d, hook, true) }

func bracket[H AnySystem](d Definition, hook func(H), closes bool) Definition {
	call := func(s any) { hook(s.(H)) } //nolint:forcetypeassert // The engine passes only an H.
	return Definition(engine.Definition(d).Bracketing(engine.Bracket{Of: hookType[H](), Closes: closes, Call: call}))
}

func hookType[H AnySystem]() reflect.Type {
	t := reflect.TypeFor[H]()
	if t.Kind() != reflect.Interface {
		panic("trellis: a hook is declared by an interface type, not " + t.String())
	}
	return t
}

// Call runs hook on behalf of s, so that a panic fails s and not the caller. It reports whether hook returned.
// For a system that has failed, it does nothing and returns false.
func Call(s AnySystem, hook func()) bool { return engine.SystemOf(s).Call(hook) }

// Fail marks s as failed, as a panic in one of its hooks would, but logs only err and no stack: it is for bad data that
// shows only at run time. Unlike a panic it returns. It does nothing for a nil err, or for a system that has failed.
func Fail(s AnySystem, err error) { engine.SystemOf(s).Fail(err) }

// AfterPass has f called on behalf of s when the current pass ends, once the systems that it stopped and started have had
// their hooks, and even if s has stopped. Calls come in the order asked for. One asked for during a restore is dropped.
func AfterPass(s AnySystem, f func()) { engine.SystemOf(s).AfterPass(f) }
