package inspector

import (
	"errors"
	"fmt"
	"slices"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/tools/inspect"
)

// mover is a selected entity that a gesture moves, turns or scales, as it was when that began.
type mover struct {
	entity    engine.Entity
	transform *builtin.TransformSystem
	from      inspect.Pose
	at        pixel.Vec    // in the world
	toParent  pixel.Matrix // from the world
}

// whyFixed says why an entity cannot be moved, or is empty.
func (v *view) whyFixed(e engine.Entity) string {
	switch {
	case !hasTransform(e):
		return "has no Transform"
	case v.isLocked(e):
		return "is locked; Ctrl-L unlocks it"
	case v.isHidden(e):
		return "is hidden; Ctrl-H shows it"
	case v.game.Editing && !v.editor.IsFromOpenFile(e):
		return "is in no file, since a map or a system has made it"
	}
	return ""
}

// movable returns the selected entities that can move, but for those that another of them carries along.
func (v *view) movable() []engine.Entity {
	all := slices.DeleteFunc(v.selectedEntities(), func(e engine.Entity) bool { return v.whyFixed(e) != "" })
	moving := make(map[engine.Entity]bool, len(all))
	for _, e := range all {
		moving[e] = true
	}
	return slices.DeleteFunc(all, func(e engine.Entity) bool {
		for e = e.Parent(); e.Alive(); e = e.Parent() {
			if moving[e] {
				return true
			}
		}
		return false
	})
}

// movers returns those of the selection that a gesture takes along, or why there are none.
func (v *view) movers() ([]mover, error) {
	if v.editor.Refusal != nil {
		return nil, v.editor.Refusal
	}
	var all []mover
	for _, e := range v.movable() {
		if toParent, ok := inspect.Inverse(parentMatrix(e)); ok {
			t, _ := engine.Lookup[*builtin.TransformSystem](e)
			from := inspect.PoseOf(t)
			all = append(all, mover{e, t, from, parentMatrix(e).Project(from.Position), toParent})
		}
	}
	switch e := v.selection(); {
	case len(all) > 0:
		return all, nil
	case !e.Alive():
		return nil, errNoSelection
	case v.whyFixed(e) != "":
		return nil, fmt.Errorf("%s %s", e.Name(), v.whyFixed(e))
	}
	return nil, errors.New("nothing can be moved under a parent whose scale is 0")
}

// parentMatrix maps the coordinates that e's position has to the world's.
func parentMatrix(e engine.Entity) pixel.Matrix {
	for e = e.Parent(); e.Alive(); e = e.Parent() {
		if t, ok := engine.Lookup[*builtin.TransformSystem](e); ok && engine.SystemOf(t).Enabled() {
			return inspect.PoseOf(t).Matrix().Chained(parentMatrix(e))
		}
	}
	return pixel.IM
}

// moveBy shows the entity a way from where it began, in the world.
func (m *mover) moveBy(way pixel.Vec) {
	p := &m.toParent
	m.transform.Position = m.from.Position.Add(pixel.V(p[0]*way.X+p[2]*way.Y, p[1]*way.X+p[3]*way.Y))
}

// changesOf returns what a gesture has done to its movers.
func (v *view) changesOf(movers []mover) []inspect.Repose {
	changes := make([]inspect.Repose, 0, len(movers))
	for _, m := range movers {
		if to := inspect.PoseOf(m.transform); m.entity.Alive() && to != m.from {
			changes = append(changes, inspect.Repose{Entity: m.entity.ID(), At: v.placeOf(m.entity), From: m.from, To: to})
		}
	}
	return changes
}

func putBack(movers []mover) {
	for _, m := range movers {
		if m.entity.Alive() {
			m.from.Show(m.transform)
		}
	}
}

// commitMovers makes an edit of what a gesture has done to its movers, and reports whether there was one.
func (v *view) commitMovers(movers []mover, verb string, edit func(string, []inspect.Repose) error) bool {
	changes := v.changesOf(movers)
	putBack(movers)
	return len(changes) > 0 && v.afterEdit(edit(verb, changes))
}
