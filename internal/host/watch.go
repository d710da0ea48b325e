package host

import (
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"time"

	"github.com/faiface/pixel"
	"github.com/urfave/cli/v3"

	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/internal/scene"
	"github.com/trellis/trellis/internal/snapshot"
	"github.com/trellis/trellis/internal/tools/reload"
)

// writeChecks is the number of ticks between two looks for writes to a component's own data.
const writeChecks = 30

// watchFeature is --watch.
func watchFeature(p *Program) Feature {
	var watch bool
	return Feature{
		Flags: []cli.Flag{&cli.BoolFlag{Name: "watch", Usage: "reload scenes, prefabs and assets when they are saved", Destination: &watch}},
		Prepare: func(s *Settings) error {
			if !watch {
				return nil
			}
			s.Paced = true
			return s.findSources(p)
		},
		Attach: func(s *Session) error {
			if watch {
				s.watch()
			}
			return nil
		},
	}
}

// findSources points the settings at the project's folder on disk. For embedded files that is the working directory or,
// as fs.Sub makes it, a folder in it, whichever holds the scene.
func (s *Settings) findSources(p *Program) (err error) {
	if s.Root != "" {
		return nil
	}
	var found []string
	if t := reflect.TypeOf(s.Files); t == reflect.TypeOf(os.DirFS(".")) && t.Kind() == reflect.String {
		s.Root, err = filepath.Abs(reflect.ValueOf(s.Files).String())
		return err
	}
	if info, err := os.Stat(s.Scene); err == nil && info.Mode().IsRegular() {
		found = []string{"."}
	} else if folders, err := os.ReadDir("."); err == nil && s.Scene != "" {
		for _, folder := range folders {
			if _, err := fs.Stat(os.DirFS(folder.Name()), s.Scene); err == nil {
				found = append(found, folder.Name())
			}
		}
	}
	if len(found) != 1 {
		return Usagef("--watch needs the game's files on disk, and they are built into %s; run it in their folder, or give --root DIR", p.Name)
	}
	s.Root, err = filepath.Abs(found[0])
	s.Files = os.DirFS(s.Root)
	return err
}

func (s *Session) watch() {
	project := scene.Of(s.World)
	project.Same = append(project.Same, s.Program.Config.Files)
	s.World.AddService(&snapshot.FollowFiles{})
	watcher, writes := reload.Watch(s.World, s.Root), s.GuardWrites()
	checkWrites := func() {
		for _, err := range writes.Check() {
			s.Logf("%v", err)
		}
	}
	s.Started = append(s.Started, func() error {
		if project.Online {
			return Usagef("--watch would change the game on this machine alone; play it offline")
		}
		reload.Of(s.World).Loaded(s.World.Root(), s.Scene)
		s.Logf("watching %s", s.Root)
		return nil
	})
	s.EachFrame = append(s.EachFrame, func() { watcher.Poll(time.Now()) })
	s.AfterTick = append(s.AfterTick, func() {
		if s.World.Tick()%writeChecks == 0 {
			checkWrites()
		}
	})
	s.AtEnd = append(s.AtEnd, func() error {
		checkWrites()
		return nil
	})
	var renderer render.Renderer
	drawStage := s.DrawStage // An overlay would cover the inspector's toolbar.
	s.DrawStage = func(target pixel.Target, size pixel.Vec, fraction float64) {
		drawStage(target, size, fraction)
		if fault := watcher.Fault(); fault != "" {
			renderer.Begin(render.Viewport{Logical: size, Window: size}, 1)
			screen := s.Stage.Screen()
			m := render.Viewport{Logical: screen.Size(), Window: size}.Matrix()
			drawFault(renderer.Canvas(), pixel.Rect{Min: m.Project(pixel.ZV).Floor(), Max: m.Project(screen.Size()).Floor()}, fault)
			renderer.End(target)
		}
	}
	s.Cleanups = append(s.Cleanups, watcher.Close)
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
