package builtin

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/validation"
)

const defaultFPS = 10

// Animator plays named clips on the Sprite beside it.
type Animator struct {
	Clips map[string]Clip `help:"the clips, by name"`
	Clip  string          `help:"the clip that plays; none if empty"`
	Speed float64         `min:"0" help:"1 is each clip's own rate, 0 holds the frame"`
}

// Clip is a run of a sheet's frames.
type Clip struct {
	Frames []int   `help:"the sheet's frames, in order"`
	FPS    float64 `toml:"fps" min:"0" help:"frames per second; 0 is 10"`
	Once   bool    `help:"stop on the last frame instead of looping"`
	Next   string  `help:"a clip to play after this one has played once"`
}

// Validate refuses an empty clip, and a name that no clip has.
func (a Animator) Validate() error {
	for _, name := range slices.Sorted(maps.Keys(a.Clips)) {
		clip := a.Clips[name]
		if len(clip.Frames) == 0 || slices.Min(clip.Frames) < 0 {
			return fmt.Errorf("clip %q needs frames, numbered from 0", name)
		}
		if err := a.has(clip.Next); err != nil {
			return err
		}
	}
	return a.has(a.Clip)
}

func (a Animator) has(clip string) error {
	if _, ok := a.Clips[clip]; !ok && clip != "" {
		return fmt.Errorf("there is no clip %q; the clips are %q", clip, slices.Sorted(maps.Keys(a.Clips)))
	}
	return nil
}

// System returns the state in which an Animator starts.
func (a Animator) System() AnimatorSystem { return AnimatorSystem{Clip: a.Clip, Speed: a.Speed} }

// AnimatorSystem plays an [Animator]'s clips, which all its instances share.
type AnimatorSystem struct {
	ect.System[Animator]
	Clip  string
	Speed float64
	// Finished gives the name of a clip that does not loop, once its last frame has had its time.
	Finished actions.Action[string]

	sprite   validation.Sibling[*SpriteSystem]
	playing  string  // the clip that progress and done belong to
	progress float64 // in frames
	done     bool
}

// Validate makes the system wait while its clip is unknown, or has a frame that the Sprite lacks.
func (s *AnimatorSystem) Validate() error { return s.fits(s.Clip) }

// OnCheck holds every clip against the Sprite, not only the first to play.
func (s *AnimatorSystem) OnCheck() error {
	for _, name := range slices.Sorted(maps.Keys(s.Component().Clips)) {
		if err := s.fits(name); err != nil {
			return err
		}
	}
	return nil
}

func (s *AnimatorSystem) fits(name string) error {
	sprite := s.sprite.Get()
	clip, ok := s.Component().Clips[name]
	if !ok {
		return s.Component().has(name)
	}
	if last, frames := slices.Max(clip.Frames), sprite.Sheet.Len(sprite.Image.Get()); last >= frames && frames > 0 {
		return fmt.Errorf("clip %q has frame %d, but the Sprite's sheet has only %d frames", name, last, frames)
	}
	return nil
}

// Play starts a clip, unless it is the current one already: it suits a call in every tick. The empty name
// stops playing. Play panics if there is no such clip.
func (s *AnimatorSystem) Play(clip string) {
	if clip != s.Clip {
		s.Restart(clip)
	}
}

// Restart starts a clip from its first frame, even if it is the current one. It panics if there is no such clip.
func (s *AnimatorSystem) Restart(clip string) {
	if err := s.Component().has(clip); err != nil {
		panic(s.Entity().Path() + ": Animator: " + err.Error())
	}
	s.Clip, s.playing, s.progress, s.done = clip, clip, 0, false
	if ect.IsRunning(s) {
		s.advance(0)
	}
}

// Playing reports whether a clip is under way.
func (s *AnimatorSystem) Playing() bool { return s.Clip != "" && (!s.done || s.Clip != s.playing) }

// OnStart shows the current frame.
func (s *AnimatorSystem) OnStart() { s.advance(0) }

// OnUpdate moves the clip on.
func (s *AnimatorSystem) OnUpdate(dt float64) { s.advance(dt) }

func (s *AnimatorSystem) advance(dt float64) {
	if s.Clip != s.playing {
		s.playing, s.progress, s.done = s.Clip, 0, false
	}
	clip, ok := s.Component().Clips[s.Clip]
	if !ok || s.done {
		return
	}
	if step := dt * s.Speed * cmp.Or(clip.FPS, defaultFPS); step > 0 {
		s.progress += min(step, 1<<30) // A frame's number must fit in an int.
	}
	// The slack makes up for rounding, so that a frame of six ticks lasts six and not seven.
	frame, count := int(s.progress+1e-9), len(clip.Frames)
	if frame >= count && (clip.Once || clip.Next != "") {
		name := s.Clip
		s.sprite.Get().Frame, s.done = clip.Frames[count-1], true
		if clip.Next != "" {
			s.Restart(clip.Next)
		}
		s.Finished.Execute(name)
		return
	}
	s.progress -= float64(frame - frame%count)
	s.sprite.Get().Frame = clip.Frames[frame%count]
}
