package attach

import (
	"errors"
	"io/fs"
	"strings"
	"time"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/internal/gfx"
	"github.com/trellis/trellis/internal/host"
	"github.com/trellis/trellis/internal/scene"
	"github.com/trellis/trellis/internal/snapshot"
	"github.com/trellis/trellis/internal/tools/reload"
)

// writeChecks is the number of ticks between two looks for writes to a component's own data.
const writeChecks = 30

// ErrOnline is why a session that is online does not start with [Watch].
var ErrOnline = errors.New("reloading would change the game on this machine alone")

// Watch returns the tool that reloads scenes, prefabs and assets when they are saved. The settings must have been
// through [UseSources]. original is their Files from before that, which the game's code may still name.
func Watch(original fs.FS) host.Tool { return &watchTool{original: original} }

type watchTool struct {
	host.BaseTool
	original fs.FS
	session  *host.Session
	watcher  *reload.Watcher
	writes   *host.WriteGuard
	renderer render.Renderer
}

func (w *watchTool) Open(s *host.Session) error {
	project := scene.Of(s.World)
	project.Same = append(project.Same, w.original)
	s.World.AddService(&snapshot.FollowFiles{})
	w.session, w.watcher, w.writes = s, reload.Watch(s.World, s.Root), s.GuardWrites()
	s.Cleanup(w.watcher.Close)
	return nil
}

func (w *watchTool) Start() error {
	s := w.session
	if s.World.Online() {
		return ErrOnline
	}
	reload.Of(s.World).Loaded(s.World.Root(), s.Scene)
	s.Logf("watching %s", s.Root)
	return nil
}

func (w *watchTool) Frame(due int) (allowed int, paused bool) {
	if !w.session.World.Online() { // What is saved meanwhile is reloaded once the game is played alone again.
		w.watcher.Poll(time.Now())
	}
	return due, false
}

func (w *watchTool) AfterTick() {
	if w.session.World.Tick()%writeChecks == 0 {
		w.checkWrites()
	}
}

func (w *watchTool) Draw(below host.DrawFunc, target pixel.Target, size pixel.Vec, fraction float64) {
	below(target, size, fraction)
	fault := w.fault(target)
	if fault == "" {
		return
	}
	w.renderer.Begin(render.Viewport{Logical: size, Window: size}, 1)
	screen := w.session.Stage.Screen()
	m := w.session.Stage.Viewport(size).Matrix()
	drawFault(w.renderer.Canvas(), pixel.Rect{Min: m.Project(pixel.ZV).Floor(), Max: m.Project(screen.Size()).Floor()}, fault)
	w.renderer.End(target)
}

// fault returns what is wrong with the files. Only the graphics card knows that of a shader, once it has drawn with it.
func (w *watchTool) fault(target pixel.Target) string {
	fault := w.watcher.Fault()
	if screen, ok := target.(*gfx.Screen); ok {
		for _, err := range screen.Faults() {
			fault += "\n" + err.Error()
		}
	}
	return strings.TrimPrefix(fault, "\n")
}

func (w *watchTool) End() error {
	w.checkWrites()
	return nil
}

func (w *watchTool) checkWrites() {
	for _, err := range w.writes.Check() {
		w.session.Logf("%v", err)
	}
}

// drawFault draws a banner across the top of the game's screen.
func drawFault(c *render.Canvas, screen pixel.Rect, fault string) {
	const margin, shown = 12, 6
	lines := strings.Split(fault, "\n")
	if len(lines) > shown {
		lines = append(lines[:shown], "The log has the rest.")
	}
	style := render.TextStyle{Size: 14, Width: max(screen.W()-2*margin, margin)}
	title := c.Layout("Not reloaded: the game runs on the last good version", style)
	body := c.Layout(strings.Join(lines, "\n"), style)
	bodyTop := screen.Max.Y - margin - title.Size().Y - margin/2
	bottom := bodyTop - body.Size().Y - margin
	c.FillRect(pixel.R(screen.Min.X, bottom, screen.Max.X, screen.Max.Y), 0x3a0d14ff)
	c.FillRect(pixel.R(screen.Min.X, bottom-2, screen.Max.X, bottom), 0xff5c6cff)
	c.Text(title, pixel.V(screen.Min.X+margin, bodyTop+margin/2), 0xff9aa4ff)
	c.Text(body, pixel.V(screen.Min.X+margin, bottom+margin), render.White)
}
