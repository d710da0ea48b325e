package builtin

import (
	"maps"
	"reflect"
	"slices"

	"github.com/trellis/trellis/builtin/display"
	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/builtin/settings"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/prefs"
)

// The player's own keys are settings, which differ between machines. So an Input never reads them to learn what is held. Each event
// comes with what they mean for its key, and online that travels in the event's command.

// rebinding is what the player's own keys change for one key. The names have their schemes.
type rebinding struct {
	Adds  []string `json:"adds,omitempty"`  // the bindings that the player has given the key
	Drops []string `json:"drops,omitempty"` // those that had it, and that the player has given others
}

// playersKeys returns the player's own keys, by the names of their bindings.
func playersKeys(w *ect.World) map[string][]input.Key {
	store, ok := ect.Service[*prefs.Store](w)
	if !ok {
		return nil
	}
	standard, _ := reflect.TypeAssert[*settings.Standard](store.Files[0].Value().Addr())
	return standard.Keys
}

func rebindingOf(w *ect.World, key input.Key) (r rebinding) {
	own := playersKeys(w)
	if key == 0 || len(own) == 0 {
		return r
	}
	for name, keys := range own {
		if slices.Contains(keys, key) {
			r.Adds = append(r.Adds, name)
		}
	}
	for in := range ect.All[*InputSystem](w) {
		for name, keys := range in.Bindings {
			if chosen, ok := own[in.qualified(name)]; ok && slices.Contains(keys, key) && !slices.Contains(chosen, key) {
				r.Drops = append(r.Drops, in.qualified(name))
			}
		}
	}
	slices.Sort(r.Adds)
	slices.Sort(r.Drops)
	r.Drops = slices.Compact(r.Drops)
	return r
}

// qualified returns the name under which the settings have a binding.
func (s *InputSystem) qualified(name string) string {
	if s.Scheme == "" {
		return name
	}
	return s.Scheme + "." + name
}

func (s *InputSystem) binds(name string, key input.Key, own rebinding) bool {
	return slices.Contains(own.Adds, s.qualified(name)) || slices.Contains(s.Bindings[name], key) && !slices.Contains(own.Drops, s.qualified(name))
}

// controlsOf returns what a key stands for: itself, unless the player has changed what it means here.
func (s *InputSystem) controlsOf(c deviceKey, own rebinding) []deviceKey {
	changed := false
	for name, keys := range s.Bindings {
		changed = changed || s.binds(name, c.Key, own) != slices.Contains(keys, c.Key)
	}
	if !changed {
		return []deviceKey{c}
	}
	var controls []deviceKey
	for _, name := range slices.Sorted(maps.Keys(s.Bindings)) {
		if s.binds(name, c.Key, own) {
			controls = append(controls, deviceKey{c.Key, c.Gamepad, name})
		}
	}
	return controls
}

// Rebind gives a binding the player's own keys, on this machine and in every later run. They count in place of the keys in Bindings,
// for each Input that has that name and this Scheme. No state changes, so it is safe online.
func (s *InputSystem) Rebind(name string, keys ...input.Key) {
	s.changePlayersKeys(func(own map[string][]input.Key) { own[s.qualified(name)] = append([]input.Key{}, keys...) })
}

// ResetKeys takes back [InputSystem.Rebind].
func (s *InputSystem) ResetKeys(name string) {
	s.changePlayersKeys(func(own map[string][]input.Key) { delete(own, s.qualified(name)) })
}

func (s *InputSystem) changePlayersKeys(edit func(map[string][]input.Key)) {
	if file, ok := ect.Service[*settings.File[settings.Standard]](s.World()); ok {
		file.Change(func(standard *settings.Standard) {
			if standard.Keys == nil {
				standard.Keys = map[string][]input.Key{}
			}
			edit(standard.Keys)
		})
	}
}

// PlayersKeys returns the keys of a binding on this machine. Do not change them. It panics in a shared system, other than in OnDraw and OnPaint.
func (s *InputSystem) PlayersKeys(name string) []input.Key {
	refuseShared(s.World())
	if keys, ok := playersKeys(s.World())[s.qualified(name)]; ok {
		return keys
	}
	return s.Bindings[name]
}

// Prompt returns what is printed on the first of [InputSystem.PlayersKeys] that is on the device which the player used last, or else
// on any. It is empty for a binding with no key, and panics where PlayersKeys does.
func (s *InputSystem) Prompt(name string) string {
	keys, onGamepad := s.PlayersKeys(name), s.stage.Get().UsesGamepad()
	if len(keys) == 0 {
		return ""
	}
	key := keys[max(slices.IndexFunc(keys, func(k input.Key) bool { return k.IsGamepad() == onGamepad }), 0)]
	if window, ok := ect.Service[display.Control](s.World()); ok {
		return window.KeyLabel(key)
	}
	return key.Label()
}

// UsesGamepad reports whether the player's latest press was on a gamepad. It panics where [InputSystem.PlayersKeys] does.
func (s *Stage) UsesGamepad() bool {
	refuseShared(s.events.world)
	return s.events.usesGamepad
}

func refuseShared(w *ect.World) {
	if w.Caller() == ect.CallerShared {
		panic("trellis: a shared system cannot read the player's keys or device, which differ between machines; make the entity local")
	}
}
