package builtin

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/builtin/internal/sheets"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/validation"
)

// Animator plays named clips on the Sprite beside it. The tags of an Aseprite file and the animations of an atlas are clips too,
// and a file that times its frames has the clip "all".
type Animator struct {
	Clips map[string]Clip `help:"the clips, by name; one wins over a tag of that name"`
	Clip  string          `help:"the clip that plays; none if empty, but an Aseprite file with no tags starts with all its frames"`
	Speed float64         `min:"0" help:"1 is each clip's own rate, 0 holds the frame"`
}

// Validate refuses a clip that no image could play.
func (a Animator) Validate() error {
	for _, name := range slices.Sorted(maps.Keys(a.Clips)) {
		switch clip := a.Clips[name]; {
		case len(clip.Frames) > 0 && len(clip.Regions) > 0:
			return fmt.Errorf("clip %q has both frames and regions; keep one", name)
		case len(clip.Frames) > 0 && slices.Min(clip.Frames) < 0, len(clip.Frames)+len(clip.Regions) == 0 && clip.FPS == 0 && !clip.ends():
			return fmt.Errorf("clip %q needs frames, numbered from 0, or regions", name)
		}
	}
	return nil
}

// ValidateSiblings refuses the name of a clip or a region that neither the Animator nor the Sprite's image has.
func (a Animator) ValidateSiblings(siblings []any) error {
	clips, hasFrames := clipSet{own: a.Clips}, false
	for _, clip := range a.Clips {
		hasFrames = hasFrames || len(clip.Frames) > 0
	}
	for _, sibling := range siblings {
		if sprite, ok := sibling.(*Sprite); ok {
			if sprite.Image.Get() == nil && !hasFrames { // Whatever uses the prefab gives it an image.
				return nil
			}
			clips.file = sheetOf(sprite.Image.Get(), &sprite.Sheet)
			break
		}
	}
	for _, name := range append(slices.Sorted(maps.Keys(a.Clips)), a.Clip) {
		if err := clips.check(name); err != nil {
			return err
		}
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

// Validate makes the system wait while its clip is unknown, or has a frame or a region that the Sprite lacks.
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
	sprite, clips := s.sprite.Get(), s.clips()
	clip := clips.own[name]
	if len(clip.Frames) == 0 {
		return clips.check(name)
	}
	image, last := sprite.Image.Get(), slices.Max(clip.Frames)
	if sprite.Region != "" && clips.file == nil {
		if err := sprite.Sheet.Check(image, sprite.Region, last); err != nil {
			return fmt.Errorf("clip %q: %w", name, err)
		}
	} else if frames := sprite.Sheet.Len(image); last >= frames && frames > 0 {
		return fmt.Errorf("clip %q has frame %d, but the Sprite's sheet has only %d frames", name, last, frames)
	}
	if clip.Next == "" {
		return nil
	}
	return clips.has(clip.Next)
}

// clips may be called only while the system is bound.
func (s *AnimatorSystem) clips() clipSet {
	sprite := s.sprite.Get()
	return clipSet{s.Component().Clips, sheetOf(sprite.Image.Get(), &sprite.Sheet)}
}

// OnInit starts all the frames of an Aseprite file that has no tags, unless the Animator has clips of its own.
func (s *AnimatorSystem) OnInit() {
	if clips := s.clips(); s.Clip == "" && len(clips.own) == 0 && clips.hasTag(sheets.All) && !clips.file.Tagged {
		s.Clip = sheets.All
	}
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
	clips := clipSet{own: s.Component().Clips}
	if ect.IsRunning(s) {
		clips = s.clips()
	} else if sprite, ok := ect.Lookup[*SpriteSystem](s.Entity()); ok {
		clips.file = sheetOf(sprite.Image.Get(), &sprite.Sheet)
	}
	if err := clips.has(clip); err != nil {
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
	clips := s.clips()
	if sheets.Built && clips.file != nil {
		if clip, ok := clips.onFile(s.Clip); ok {
			s.advanceOnFile(&clip, dt)
		}
		return
	}
	clip := clips.own[s.Clip]
	if len(clip.Frames) == 0 || s.done {
		return
	}
	if step := dt * s.Speed * cmp.Or(clip.FPS, defaultFPS); step > 0 {
		s.progress += min(step, 1<<30) // A frame's number must fit in an int.
	}
	frame, count := int(s.progress+stepSlack), len(clip.Frames)
	if frame >= count && clip.ends() {
		s.sprite.Get().Frame = clip.Frames[count-1]
		s.finish(clip.Next)
		return
	}
	s.progress -= float64(frame - frame%count)
	s.sprite.Get().Frame = clip.Frames[frame%count]
}

func (s *AnimatorSystem) advanceOnFile(clip *fileClip, dt float64) {
	sprite, steps := s.sprite.Get(), clip.order.Steps()
	if s.done {
		switch {
		case steps == 0: // The file has been saved with a tag that now loops.
			s.progress, s.done = 0, false
		case sprite.Frame >= len(clip.file.Frames): // It has been saved with fewer frames.
			clip.show(sprite, steps-1)
		}
		return
	}
	s.progress = clip.after(s.progress, dt*s.Speed)
	if step := int(s.progress); steps == 0 || step < steps {
		clip.show(sprite, step)
		return
	}
	clip.show(sprite, steps-1)
	s.finish(clip.Next)
}

func (s *AnimatorSystem) finish(next string) {
	name := s.Clip
	s.done = true
	if next != "" {
		s.Restart(next)
	}
	s.Finished.Execute(name)
}
