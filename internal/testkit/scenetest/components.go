// Package scenetest holds the components that the tests of loading, check and the reference share.
package scenetest

import (
	"errors"
	"fmt"
	"image/color"
	"io/fs"
	"reflect"
	"slices"
	"strings"
	"testing/fstest"
	"time"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
	"github.com/trellis/trellis/scenerefs"
	"github.com/trellis/trellis/validation"
)

// Files makes a project from pairs of a name and a text. A text's first line end is dropped.
func Files(pairs ...string) fstest.MapFS {
	files := fstest.MapFS{}
	for pair := range slices.Chunk(pairs, 2) {
		files[pair[0]] = &fstest.MapFile{Data: []byte(strings.TrimPrefix(pair[1], "\n"))}
	}
	return files
}

// Config returns a game with the components of this package. It plays main.toml, if there is one.
func Config(files fstest.MapFS) app.Config {
	config := app.Config{Files: files, Components: []ect.Definition{
		ect.Define(Health{Max: 10, Regrows: true, Title: "mortal"}).Was("Life"), ect.Define(Mover{Speed: 1}), ect.Define(Leap{}),
		ect.Define(Chase{}), ect.Define(Watch{}), ect.Define(Stuff{}), ect.Define(Door{}), ect.Define(Sign{}), ect.Define(Path{}),
		ect.Define(Waves{}), ect.Define(Rider{}), ect.Define(Range{}),
	}}
	if files["main.toml"] != nil {
		config.Scene = "main.toml"
	}
	return config
}

// Health has defaults, limits, former names, actions and methods.
type Health struct {
	Max     int `min:"0" max:"999" ect:"was=hp" help:"hit points"`
	Regrows bool
	Title   string
	Tags    []string
}

// System starts at full health.
func (h Health) System() HealthSystem { return HealthSystem{Now: h.Max, Tags: h.Tags} }

// HealthSystem counts down.
type HealthSystem struct {
	ect.System[Health]
	Now  int
	Tags []string
	Hurt actions.Action[int] `ect:"was=Hit" help:"by how much"`
	Died actions.Action[struct{}]
}

// Take loses hit points.
func (s *HealthSystem) Take(points int) { s.Now -= points }

// Kill loses them all.
func (s *HealthSystem) Kill() { s.Now = 0 }

// Tag adds a tag.
func (s *HealthSystem) Tag(tag string) { s.Tags = append(s.Tags, tag) }

// Mover is a component to nest others in.
type Mover struct{ Speed float64 }

// System has no state.
func (Mover) System() MoverSystem { return MoverSystem{} }

// MoverSystem does nothing.
type MoverSystem struct{ ect.System[Mover] }

// Leap must be nested in a [Mover].
type Leap struct{ Height float64 }

// System has no state.
func (Leap) System() LeapSystem { return LeapSystem{} }

// LeapSystem has an action.
type LeapSystem struct {
	ect.System[Leap]
	Mover  validation.Parent[*MoverSystem]
	Landed actions.Action[int]
}

// Chase requires a sibling and a target.
type Chase struct{}

// System has no state.
func (Chase) System() ChaseSystem { return ChaseSystem{} }

// ChaseSystem does nothing.
type ChaseSystem struct {
	ect.System[Chase]
	Mover  validation.Sibling[*MoverSystem]
	Target scenerefs.Ref[*HealthSystem] `ect:"was=prey" help:"whom to chase"`
}

// Watch has the other kinds of reference.
type Watch struct{}

// System has no state.
func (Watch) System() WatchSystem { return WatchSystem{} }

// WatchSystem does nothing.
type WatchSystem struct {
	ect.System[Watch]
	One   scenerefs.Optional[*HealthSystem]
	Many  scenerefs.List[*HealthSystem]
	Later scenerefs.Optional[*HealthSystem] `ect:"late"`
}

// Rider needs a [Mover] above it.
type Rider struct{}

// System has no state.
func (Rider) System() RiderSystem { return RiderSystem{} }

// RiderSystem does nothing.
type RiderSystem struct {
	ect.System[Rider]
	Mount validation.Ancestor[*MoverSystem]
}

// Mood is an enumeration that reads only its exact names.
type Mood int

func moods() []string { return []string{"calm", "very_angry"} }

// MarshalText returns the name.
func (m Mood) MarshalText() ([]byte, error) { return []byte(moods()[m]), nil }

// UnmarshalText reads a name.
func (m *Mood) UnmarshalText(text []byte) error {
	*m = Mood(slices.Index(moods(), string(text)))
	if *m < 0 {
		return fmt.Errorf("there is no mood %q", text)
	}
	return nil
}

// Stuff has a field of each kind of value.
type Stuff struct {
	Small  int8
	Count  uint
	Ratio  float32
	Real   float64
	At     pixel.Vec
	Pair   [2]float64
	Tint   color.RGBA
	Wait   time.Duration `min:"0"`
	Mood   Mood
	Prices map[string]int
	Box    struct{ Width, MaxHeight int }
	Maybe  *int
	Other  string `toml:"renamed"`
}

// System has no state.
func (Stuff) System() StuffSystem { return StuffSystem{} }

// StuffSystem does nothing.
type StuffSystem struct{ ect.System[Stuff] }

// Range has a Validate.
type Range struct{ Low, High int }

// Validate refuses an empty range.
func (r Range) Validate() error {
	if r.Low > r.High {
		return errors.New("low is above high; swap them")
	}
	return nil
}

// System has no state.
func (Range) System() RangeSystem { return RangeSystem{} }

// RangeSystem does nothing.
type RangeSystem struct{ ect.System[Range] }

// Door names a file, and will not be opened beside a [Chase].
type Door struct{ To prefab.Ref }

// ValidateConnection looks at the siblings.
func (Door) ValidateConnection(_ string, _ reflect.Type, siblings []ect.AnySystem) error {
	if slices.ContainsFunc(siblings, func(s ect.AnySystem) bool { _, ok := s.(*ChaseSystem); return ok }) {
		return errors.New("a door that chases cannot be opened; remove its Chase")
	}
	return nil
}

// System has no state.
func (Door) System() DoorSystem { return DoorSystem{} }

// DoorSystem changes level.
type DoorSystem struct {
	ect.System[Door]
	Opened bool
}

// Open has the next update change level.
func (s *DoorSystem) Open() { s.Opened = true }

// OnUpdate replaces all that the world holds.
func (s *DoorSystem) OnUpdate(float64) {
	if s.Opened {
		if err := s.Component().To.Replace(s.World().Root()); err != nil {
			s.World().Logf("%v", err)
		}
		s.World().Logf("the door is alive: %v", s.Entity().Alive())
	}
}

// Words is an asset: a file of text that is not empty.
type Words struct{ Text string }

// LoadAsset reads the file.
func (w *Words) LoadAsset(fsys fs.FS, name string) error {
	text, err := fs.ReadFile(fsys, name)
	w.Text = string(text)
	if err == nil && w.Text == "" {
		return errors.New("it has no words; write some")
	}
	return err
}

// Sign has an asset. Words that end in ".toml" name a prefab that it would spawn.
type Sign struct{ Words prefab.Asset[Words] }

// System has no state.
func (Sign) System() SignSystem { return SignSystem{} }

// SignSystem checks its prefab.
type SignSystem struct{ ect.System[Sign] }

// OnCheck spawns the prefab.
func (s *SignSystem) OnCheck() error {
	words := s.Component().Words
	if words.Get() == nil || !strings.HasSuffix(words.Get().Text, ".toml") {
		return nil
	}
	ref, err := words.Ref(words.Get().Text)
	if err == nil {
		_, err = ref.Spawn(s.Entity())
	}
	return err
}

// Path has the name of an entity's key.
type Path struct{ Steps int }

// System has no state.
func (Path) System() PathSystem { return PathSystem{} }

// PathSystem does nothing.
type PathSystem struct{ ect.System[Path] }

// Waves has addresses within its data.
type Waves struct {
	List []struct {
		Road  scenerefs.Address
		Count int `min:"1"`
	}
}

// System has no state.
func (Waves) System() WavesSystem { return WavesSystem{} }

// WavesSystem does nothing.
type WavesSystem struct{ ect.System[Waves] }
