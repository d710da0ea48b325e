package audio

import (
	"reflect"
	"slices"

	"github.com/trellis/trellis/internal/engine"
)

// follower has the mixer heed the rollbacks of a world that predicts: a sound that a shared system plays is not repeated when its tick
// runs again, and is stopped if it turns out never to have been played.
type follower = engine.Follower

func (m *Mixer) world() *engine.World { return engine.Followed(&m.follower) }

func (m *Mixer) follows() bool {
	return engine.HasRollback && m.world() != nil && m.world().Simulating()
}

// started and stopped are the engine.Effects of a voice.
type (
	started struct{ *Voice }
	stopped struct{ *Voice }
)

func identity[T any](p *T) uint64 { return uint64(reflect.ValueOf(p).Pointer()) }

// playOnce lets one short sound stand for another, as when a correction picks another of a Sound's clips. A loop must be the same.
func (m *Mixer) playOnce(clip *Clip, p Playback) *Voice {
	what := identity(m)
	if p.Loop {
		what = identity(clip)
	}
	made, _ := m.world().Once(what, identity(clip), func() engine.Effect { return started{m.play(clip, p)} }).(started)
	return made.Voice
}

func (s started) Withdraw() { s.stop() }

func (v *Voice) stopOnce() {
	v.mixer.world().Once(identity(v), 0, func() engine.Effect {
		v.stop()
		return stopped{v}
	})
}

// Withdraw has the voice go on from where it fell silent, unless another Stop stands.
func (s stopped) Withdraw() {
	m := s.mixer
	m.mu.Lock()
	defer m.mu.Unlock()
	s.stops--
	if s.stops == 0 && s.cutOff && !slices.Contains(m.voices, s.Voice) && len(m.voices) < maxVoices {
		m.voices = append(m.voices, s.Voice)
	}
}
