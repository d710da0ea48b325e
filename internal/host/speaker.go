package host

import (
	"sync"
	"sync/atomic"

	"github.com/trellis/trellis/builtin/audio"
)

// fadeSamples is the length of the fade into and out of a pause, 5 ms, without which it would click.
const fadeSamples = audio.SampleRate / 200

// sound is the state of the speaker, which opens in the background at the first sound.
type sound struct {
	opening sync.WaitGroup
	stop    func()
	paused  atomic.Bool // the sounds wait where they are
	faded   int         // from 0 to fadeSamples, which is silence; only the device's goroutine has it
}

func (s *Session) openSpeaker() {
	if s.Speaker == nil {
		return
	}
	s.sound.opening.Go(func() {
		var err error
		s.sound.stop, err = s.Speaker(s.mix)
		if err != nil {
			s.Logf("%v", err)
		}
	})
}

// mix gives the device its next samples.
func (s *Session) mix(out [][2]float64) {
	sp, step := &s.sound, -1
	if sp.paused.Load() {
		clear(out)
		out, step = out[:min(len(out), fadeSamples-sp.faded)], 1
	}
	s.Mixer.Mix(out)
	for i := range out {
		sp.faded = max(sp.faded+step, 0)
		gain := 1 - float64(sp.faded)/fadeSamples
		out[i] = [2]float64{out[i][0] * gain, out[i][1] * gain}
	}
}

// skipSound lets the sounds of a tick go by unheard if it ran during a pause, so that they keep time with the game.
func (s *Session) skipSound() {
	if s.sound.paused.Load() {
		s.Mixer.Mix(make([][2]float64, int(audio.SampleRate*s.World.TickLength())))
	}
}

func (s *sound) close() {
	s.opening.Wait()
	if s.stop != nil {
		s.stop()
	}
}
