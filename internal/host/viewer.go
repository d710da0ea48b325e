package host

import (
	"context"
	"fmt"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/net/replay"
)

// skipSeconds is how far an arrow key moves in a replay.
const skipSeconds = 5

// viewer is the driver that plays a replay. In a window it is also the last tool, which lets the keys pause it and seek.
type viewer struct {
	BaseTool
	session *Session
	player  *replay.Player

	loaded   *engine.Image // the world before the first tick, unless the replay holds that itself
	keys     []input.Key   // pressed since the last frame
	touched  bool          // a key has been used: the bar shows, and the window outlasts the replay
	paused   bool
	renderer render.Renderer
}

// play brings a loaded game to the replay's first tick, and then to the one that the settings seek.
func (v *viewer) play() error {
	s := v.session
	if err := v.player.Start(s.stamp()); err != nil {
		return err
	}
	if s.Windowed && !s.replay.Restores() {
		v.loaded = s.World.Capture()
	}
	if last := v.lastTick(); s.Seek > last {
		s.Logf("%s: it ends at tick %d, before tick %d", s.replay.Name, last, s.Seek)
	}
	v.forward(s.Seek)
	return nil
}

func (v *viewer) lastTick() uint64 { return v.player.Tick() + uint64(v.player.Left()) }

// Input takes every event: the game gets the recorded ones.
func (v *viewer) Input(e input.Event) (input.Event, bool) {
	if e.Kind == input.Press || e.Kind == input.Repeat && e.Key != input.KeySpace {
		v.keys = append(v.keys, e.Key)
	}
	return e, false
}

func (v *viewer) Frame(due int) (allowed int, paused bool) { return due, v.paused }

// applyKeys pauses and seeks as the keys since the last frame ask.
func (v *viewer) applyKeys() {
	at := v.player.Tick()
	to, skip := at, uint64(skipSeconds*v.session.TickRate)
	for _, key := range v.keys {
		switch key {
		case input.KeySpace:
			v.paused = !v.paused
		case input.KeyRight:
			to += skip
		case input.KeyLeft:
			to -= min(to, skip)
		case input.KeyPeriod:
			to, v.paused = to+1, true
		case input.KeyComma:
			to, v.paused = to-min(to, 1), true
		case input.KeyHome:
			to = 0
		default:
			continue
		}
		v.touched = true
	}
	v.keys = v.keys[:0]
	if to < at {
		v.rewind()
	}
	v.forward(to)
}

func (v *viewer) rewind() {
	s := v.session
	s.Stage.Dispatch(input.Event{Kind: input.Resize, Size: s.Size})
	s.prefs.takeRecorded()
	s.fail(v.player.Rewind(v.loaded))
}

// forward plays up to a tick at once, and in silence. Those ticks do not count towards the limit.
func (v *viewer) forward(tick uint64) {
	if v.player.Tick() >= tick {
		return
	}
	s := v.session
	ran, volume := s.ran, s.Mixer.Volume()
	s.Mixer.SetVolume(0)
	for v.player.Tick() < tick && v.player.Left() > 0 && s.err == nil && s.ctx.Err() == nil {
		s.step()
	}
	s.ran = ran
	if s.Mixer.Volume() == 0 {
		s.Mixer.SetVolume(volume)
	}
}

func (v *viewer) Due(ctx context.Context, clock int, wait bool) (int, error) {
	v.applyKeys()
	if v.paused || v.touched && v.player.Left() == 0 {
		return 0, nil
	}
	return v.player.Due(ctx, clock, wait)
}

func (v *viewer) Before(events []input.Event) []input.Event { return v.player.Before(events) }

func (v *viewer) After() error { return v.player.After() }

func (v *viewer) Close() error { return nil }

// Draw shows where in the replay the game is.
func (v *viewer) Draw(below DrawFunc, target pixel.Target, size pixel.Vec, fraction float64) {
	below(target, size, fraction)
	if !v.touched {
		return
	}
	const height = 28
	at, last := v.player.Tick(), v.lastTick()
	v.renderer.Begin(render.Viewport{Logical: size, Window: size}, 1)
	v.renderer.Layer(pixel.IM)
	c := v.renderer.Canvas()
	c.FillRect(pixel.R(0, 0, size.X, height), render.Black)
	c.FillRect(pixel.R(0, height-3, size.X*float64(at)/float64(max(last, 1)), height), render.White)
	line := fmt.Sprintf("tick %d of %d      Space: pause      Left, Right: %d s      Comma, Period: a tick      Home: start", at, last, skipSeconds)
	c.Print(line, pixel.V(8, 4), render.TextStyle{Size: 13}, render.White)
	v.renderer.End(target)
}
