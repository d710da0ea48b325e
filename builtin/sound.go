package builtin

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"time"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/builtin/audio"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
	"github.com/trellis/trellis/validation"
)

// Sound plays a WAV, Ogg Vorbis, MP3 or FLAC file. Its state follows the game's ticks and never the device, so a game does the same
// with no sound at all. The master volume and those of the buses belong to the service [audio.Mixer].
type Sound struct {
	Clip     prefab.Asset[audio.Clip] `help:"a WAV, Ogg Vorbis, MP3 or FLAC file"`
	Volume   float64                  `min:"0" help:"1 is as recorded, and 0 is silent"`
	Pitch    float64                  `min:"0.05" max:"20" help:"2 is an octave up and twice as fast"`
	Loop     bool                     `help:"repeat until stopped"`
	Autoplay bool                     `help:"play whenever the component starts to run"`
	Linger   bool                     `help:"let a sound that does not loop ring out when its entity is destroyed or disabled"`
	Bus      string                   `help:"a group with a volume of its own, such as \"music\""`

	Fade           time.Duration `min:"0" help:"time to fade in and out; a loop with one also carries on into a level that plays the same clip"`
	Range          float64       `min:"0" help:"pixels from the camera at which it falls silent; 0 is heard alike everywhere"`
	PitchVariation float64       `min:"0" max:"0.9" help:"share by which each playing's pitch may be off, either way, at random"`
	// Clips is a pointer so that a Sound stays comparable.
	Clips *[]prefab.Asset[audio.Clip] `help:"in place of clip: each playing picks one at random, never the same twice running"`
}

// Validate refuses a Sound that would play nothing by itself.
func (c Sound) Validate() error {
	hasClip, hasClips := c.Clip != prefab.Asset[audio.Clip]{}, c.Clips != nil && len(*c.Clips) > 0
	if c.Autoplay && !hasClip && !hasClips {
		return errors.New(`autoplay has nothing to play; name a file, as in clip = "music.ogg"`)
	}
	return nil
}

// System returns the state in which a Sound starts.
func (c Sound) System() SoundSystem {
	return SoundSystem{
		Clip: c.Clip, Volume: c.Volume, Pitch: c.Pitch, Loop: c.Loop, Autoplay: c.Autoplay, Linger: c.Linger, Bus: c.Bus,
		Fade: c.Fade, Range: c.Range, PitchVariation: c.PitchVariation, playing: c.Autoplay,
	}
}

// SoundSystem runs a [Sound]. A write to Volume takes hold by the end of the tick. One to Clip, Pitch, Loop or Bus takes
// hold at the next Play, and for a loop that is playing, by the end of the tick too.
type SoundSystem struct {
	ect.System[Sound]
	Clip           prefab.Asset[audio.Clip]
	Volume         float64
	Pitch          float64
	Loop           bool
	Autoplay       bool
	Linger         bool
	Bus            string
	Fade           time.Duration
	Range          float64
	PitchVariation float64
	// Finished is executed in the tick in which the latest Play reaches the end of the clip. A loop never finishes.
	Finished actions.Action[struct{}]

	playing bool
	take    voiceSettings
	elapsed float64 // seconds into the clip
	varied  bool    // the latest playing has had its clip and pitch picked
	detune  float64 // the share by which its pitch is off

	mixer  validation.Service[*audio.Mixer]
	stage  validation.Service[*Stage]
	voices []*audio.Voice `ect:"-"` // the latest is last
}

// voiceSettings is what the latest voice was started with.
type voiceSettings struct {
	Clip  prefab.Asset[audio.Clip]
	Pitch float64
	Loop  bool
	Bus   string
}

// maxOverlap is how many playings of one Sound are heard at once.
const maxOverlap = 8

// Play starts the clip from its beginning, over any earlier playing of it. A loop that is playing just goes on.
// If the system is not running, the sound starts when it does.
func (s *SoundSystem) Play() {
	if s.playing && s.Loop && s.take.Loop {
		return
	}
	if s.take.Loop {
		s.silence()
	}
	s.playing, s.elapsed, s.varied = true, 0, false
	if ect.IsRunning(s) {
		s.startVoice()
	}
}

// Stop silences every playing of the clip, and does not execute Finished.
func (s *SoundSystem) Stop() {
	s.playing, s.elapsed = false, 0
	s.silence()
}

// Playing reports whether the latest Play has neither finished nor been stopped.
func (s *SoundSystem) Playing() bool { return s.playing }

// SetVolume sets Volume at once, even in a paused layer.
func (s *SoundSystem) SetVolume(volume float64) {
	s.Volume = volume
	share, pan := s.placement()
	for _, voice := range s.voices {
		voice.SetVolume(volume * share)
		voice.SetPan(pan)
	}
}

func (s *SoundSystem) settings() voiceSettings {
	return voiceSettings{s.Clip, s.Pitch * (1 + s.detune), s.Loop, s.Bus}
}

// startVoice starts a voice at the elapsed time.
func (s *SoundSystem) startVoice() {
	s.vary()
	s.take = s.settings()
	if s.Clip.Get() == nil {
		return
	}
	if len(s.voices) == maxOverlap {
		s.voices[0].Stop()
		s.voices = slices.Delete(s.voices, 0, 1)
	}
	share, pan := s.placement()
	playback := audio.Playback{Volume: s.Volume * share, Pitch: s.take.Pitch, From: s.elapsed, Loop: s.Loop, Bus: s.Bus, Pan: pan, Fade: s.Fade.Seconds()}
	s.voices = append(s.voices, s.mixer.Get().Play(s.Clip.Get(), playback))
}

func (s *SoundSystem) silence() {
	for _, voice := range s.voices {
		voice.Stop()
	}
	s.voices = nil
}

// OnStart takes up what was playing, as after a restore.
func (s *SoundSystem) OnStart() {
	if s.playing {
		s.stage.Get().lingering.stop(s.Entity().ID(), s.Clip.Get())
		s.startVoice()
	}
}

// OnLateUpdate follows the sound in game time.
func (s *SoundSystem) OnLateUpdate(dt float64) {
	if !s.playing {
		return
	}
	if s.take.Loop && s.take != s.settings() {
		s.silence()
		if s.take.Clip != s.Clip {
			s.elapsed = 0
		}
		s.startVoice()
	}
	s.SetVolume(s.Volume)
	length := 0.0
	if clip := s.take.Clip.Get(); clip != nil {
		length = clip.Seconds()
	}
	const rounding = 1e-9 // so that a clip of a whole number of ticks ends on the last of them
	s.elapsed += dt * min(max(cmp.Or(s.take.Pitch, 1), 0.05), 20)
	switch {
	case s.take.Loop && length > 0:
		s.elapsed = math.Mod(s.elapsed, length)
	case !s.take.Loop && s.elapsed >= length-rounding:
		s.playing, s.elapsed = false, 0
		s.Finished.Execute(struct{}{})
	}
}

// OnStop silences a loop, which resumes from its place if the system starts again. Any other sound is over.
func (s *SoundSystem) OnStop() {
	if s.take.Loop || !s.Linger {
		s.silence()
	} else if s.playing {
		s.stage.Get().lingering.add(lingeringSound{s.Entity().ID(), s.take.Clip.Get(), s.voices})
	}
	if !s.take.Loop {
		s.playing, s.elapsed, s.varied = false, 0, false
	}
	s.playing = s.playing || s.Autoplay
}
