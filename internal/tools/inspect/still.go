package inspect

import (
	"time"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/ui"
)

// Some built-ins follow a change of their data only in their next update. While no tick runs, this file does that for them,
// in no time, so that a scene that stands still looks as it will.

// ShowEdits brings the looks of a scene that is being edited up to date, if anything has been edited or reloaded.
func (g *Game) ShowEdits() {
	if !g.Editing || g.Workshop.posed == g.Editor.Revision() {
		return
	}
	g.Workshop.posed, g.Workshop.touched = g.Editor.Revision(), true
	callEach(g.World, func(s *builtin.AnimatorSystem) { s.OnUpdate(0) })
	callEach(g.World, func(s *builtin.TilemapSystem) { s.OnUpdate(0) })
	callEach(g.World, func(s *ui.BindingSystem) { s.OnUpdate(0) })
	callEach(g.World, func(s *ui.ListViewSystem) { s.OnUpdate(0) })
	callEach(g.World, func(s *builtin.ColliderSystem) {
		if g.Editor.IsFromOpenFile(engine.Entity(s.Entity())) {
			measure(s)
		} else {
			s.OnInit() // One that a map has spawned keeps its object's size.
		}
	})
	callEach(g.World, (*builtin.CameraSystem).Snap)
	g.showWindows()
}

// MeasureColliders gives an entity's colliders the measures that they would start with now.
func MeasureColliders(e engine.Entity) {
	for s := range e.Systems() {
		if collider, ok := s.Self().(*builtin.ColliderSystem); ok && s.Running() {
			measure(collider)
		}
	}
}

// measure is needed since a collider with no measures takes its picture's only once, as it starts.
func measure(s *builtin.ColliderSystem) {
	c := s.Component()
	s.Size, s.Radius, s.Offset = c.Size, c.Radius, c.Offset
	s.OnInit()
}

// showWindows ends the fades and the typing of what is to show at the start, and shows the window that is the open prefab.
// It reports whether that has changed anything.
func (g *Game) showWindows() (changed bool) {
	if window, ok := engine.Lookup[*ui.WindowSystem](g.Editor.Top()); ok && (!ect.IsRunning(window) || !window.IsShown()) {
		root := g.World.Root()
		if _, has := engine.Lookup[*ui.WindowStackSystem](root); !has {
			_ = ect.Add[ui.WindowStack](ect.Entity(root), nil) // Its defaults are valid.
		}
		g.World.Settle()
		changed = engine.SystemOf(window).Call(func() { window.Show() })
		g.World.Settle()
	}
	callEach(g.World, func(s *ui.WindowSystem) {
		if s.State == ui.StateShowing || s.State == ui.StateHiding {
			s.OnUpdate((s.Transition + time.Minute).Seconds())
			changed = true
		}
	})
	callEach(g.World, func(s *ui.RichTextSystem) {
		if s.IsRevealing() {
			s.OnUpdate(time.Hour.Seconds())
			changed = true
		}
	})
	return changed
}

// callEach calls a function for each running system of a type, as a hook of that system.
func callEach[S ect.AnySystem](w *engine.World, call func(S)) {
	for s := range ect.All[S]((*ect.World)(w)) {
		ect.Call(s, func() { call(s) })
	}
	w.Settle()
}
