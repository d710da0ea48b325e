//go:build trellis_nosettings

package prefs

import "github.com/trellis/trellis/internal/leftout"

// Load reads nothing, in a build for a game that has no way to change a setting.
func (*Store) Load(string) {}

func (f *File) save() {
	if f.unsaved {
		f.unsaved = false
		f.Store.World.Logf("%v", leftout.Error{Part: "settings", What: "save settings"})
	}
}
