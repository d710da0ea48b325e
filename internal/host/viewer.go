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

// viewer plays a replay, and in a window lets the keys pause it and seek.
type viewer struct {
	session *Session
	player  *replay.Player

	loaded   *engine.Image // the world before the first tick, unless the replay holds that itself
	keys     []input.Key   // pressed since the last frame
	touched  bool          // a key has been used: the bar shows, and the window outlasts the replay
	paused   bool
	renderer render.Renderer
}

func (v *viewer) attach(r *replay.Replay) {
	s := v.session
	if !r.Restores() {
		v.loaded = s.World.Capture()
	}
	s.Feed.Intercepts = append(s.Feed.Intercepts, func(e input.Event) bool {
		if e.Kind == input.Press || e.Kind == input.Repeat && e.Key != input.KeySpace {
			v.keys = append(v.keys, e.Key)
		}
		return true
	})
	s.EachFrame = append(s.EachFrame, v.obey)
	s.Pauses = append(s.Pauses, func() bool { return v.paused })
	s.Overlays = append(s.Overlays, v.draw)
}

func (v *viewer) obey() {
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
	if v.keys = v.keys[:0]; to < at {
		v.rewind()
	}
	v.forward(to)
}

func (v *viewer) rewind() {
	s := v.session
	s.Stage.Dispatch(input.Event{Kind: input.Resize, Size: s.Size})
	if v.loaded != nil {
		s.Fail(s.World.Restore(v.loaded))
	}
	s.Fail(v.player.Rewind())
}

// forward plays up to a tick at once, and in silence. Those ticks do not count towards --ticks.
func (v *viewer) forward(tick uint64) {
	if v.player.Tick() >= tick {
		return
	}
	s := v.session
	ran, volume := s.ran, s.Mixer.Volume()
	s.Mixer.SetVolume(0)
	for v.player.Tick() < tick && v.player.Left() > 0 && s.err == nil && s.Context.Err() == nil {
		s.Step()
	}
	if s.ran = ran; s.Mixer.Volume() == 0 {
		s.Mixer.SetVolume(volume)
	}
}

func (v *viewer) Due(ctx context.Context, clock int, wait bool) (int, error) {
	if v.paused || v.touched && v.player.Left() == 0 {
		return 0, nil
	}
	return v.player.Due(ctx, clock, wait)
}

func (v *viewer) Before(events []input.Event) []input.Event { return v.player.Before(events) }

func (v *viewer) After() error { return v.player.After() }

func (v *viewer) Close() error { return nil }

// draw shows where in the replay the game is.
func (v *viewer) draw(target pixel.Target, size pixel.Vec) {
	if !v.touched {
		return
	}
	const height = 28
	at := v.player.Tick()
	last := at + uint64(v.player.Left())
	v.renderer.Begin(render.Viewport{Logical: size, Window: size}, 1)
	v.renderer.Layer(pixel.IM)
	c := v.renderer.Canvas()
	c.FillRect(pixel.R(0, 0, size.X, height), render.Black)
	c.FillRect(pixel.R(0, height-3, size.X*float64(at)/float64(max(last, 1)), height), render.White)
	line := fmt.Sprintf("tick %d of %d      Space: pause      Left, Right: %d s      Comma, Period: a tick      Home: start", at, last, skipSeconds)
	c.Print(line, pixel.V(8, 4), render.TextStyle{Size: 13}, render.White)
	v.renderer.End(target)
}
