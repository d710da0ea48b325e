// Package settings keeps what belongs to the player's machine and not to a saved game: options, and profiles such as unlocks.
// Each is a struct that is loaded at the start and saved after a change. Every game has the [Standard] ones, and lists its own in
// app.Config.Settings. A system asks for one as a service:
//
//	Options validation.Service[*settings.File[Options]]
//
// docs/settings.md is the manual.
package settings

import (
	"reflect"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/names"
	"github.com/trellis/trellis/internal/prefs"
)

// Definition makes a struct known to a game as settings.
type Definition prefs.Definition

// Define describes the struct T, with the defaults that the value holds. Its fields are keys as a component's are, and it may have a
// method Validate() error. Its file is named after the type, so renaming that starts a new one.
func Define[T any](defaults T) Definition {
	name := names.SnakeCase(reflect.TypeFor[T]().Name())
	if reflect.TypeFor[T]() == reflect.TypeFor[Standard]() {
		name = "settings"
	}
	return Definition(prefs.Define(name, reflect.ValueOf(&defaults).Elem(), func(f *prefs.File) any { return &File[T]{f} }))
}

// File is the service that holds a T.
type File[T any] struct{ file *prefs.File }

// Get returns the values. Change nothing within them.
//
// They differ between machines, so Get panics in a shared system. Have a local one read them, and submit a command.
func (f *File[T]) Get() T {
	if f.file.Store.World.Caller() == ect.CallerShared {
		panic("trellis: a shared system cannot read " + reflect.TypeFor[T]().Name() + ", which differs between machines; " +
			"read it on an entity with local = true, and submit a command with what the game needs")
	}
	return *f.pointer(f.file.Value())
}

func (*File[T]) pointer(v reflect.Value) *T {
	p, _ := reflect.TypeAssert[*T](v.Addr())
	return p
}

// Change calls edit on a copy, which then takes the values' place and is saved within half a second. If the copy breaks a limit or its
// Validate fails, that is logged and nothing changes. Any system may call it, but a shared one must keep nothing that it sees there.
func (f *File[T]) Change(edit func(*T)) {
	err := f.file.Change(func(v reflect.Value) error {
		edit(f.pointer(v))
		return nil
	})
	if err != nil {
		f.file.Store.World.Logf("the settings stay as they are: %v", err)
	}
}

// Subscribe has handler called with the values after each change, by the rules of [actions.Action.Subscribe]. The owner must be local.
func (f *File[T]) Subscribe(owner ect.AnySystem, handler func(T)) actions.Subscription {
	return f.file.Store.Changed.Subscribe(owner, func(changed *prefs.File) {
		if changed == f.file {
			handler(f.Get())
		}
	})
}

// Standard is the settings that every game has. Trellis acts on a change at once.
type Standard struct {
	Volume float64            `min:"0" max:"1" help:"of all sound"`
	Buses  map[string]float64 `min:"0" max:"1" missing:"1" help:"the volume of each bus, such as music; 1 if it is not there"`
	Window Window
	// Language is a tag such as "de". Empty is the system's.
	Language string
	// Keys holds the player's own keys for some bindings, which count in place of an Input's.
	Keys map[string][]input.Key
}

// Window is the part of display.Options that a player chooses. Its defaults are those of app.Config.Display.
type Window struct {
	Fullscreen bool
	VSync      bool      `toml:"vsync"`
	MaxFPS     int       `toml:"max_fps" min:"0"`
	Size       pixel.Vec `min:"0"`
	Monitor    int       `min:"0"`
}
