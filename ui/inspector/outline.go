package inspector

import (
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/trellis/trellis/internal/engine"
)

// visitsPerFrame is how many entities a frame walks, on average, to keep the rows up to date.
const visitsPerFrame = 2000

// outline is the game's tree as a list of rows.
type outline struct {
	rows   []row
	open   map[uuid.UUID]bool // where the user has chosen
	top    engine.Entity      // of the open file
	search string
	stale  bool
	wait   int // frames until it is walked again
}

type row struct {
	entity   engine.Entity
	depth    int32
	children int32
	open     bool
}

// fewChildren is the most that an entity can have and start out open.
const fewChildren = 40

// refresh walks the tree in every frame if it is small, and less often the larger it is.
func (o *outline) refresh(w *engine.World) {
	o.wait--
	if o.wait >= 0 && !o.stale {
		return
	}
	o.rows, o.stale = o.rows[:0], false
	if o.search == "" {
		o.wait = o.walk(w.Root(), 0) / visitsPerFrame
	} else {
		o.wait = 4 * o.find(w) / visitsPerFrame
	}
}

func (o *outline) walk(parent engine.Entity, depth int32) (visited int) {
	for e := range parent.EachChild {
		r := row{entity: e, depth: depth}
		anyActive := false
		for child := range e.EachChild {
			r.children, anyActive = r.children+1, anyActive || child.Active()
		}
		if r.children > 0 {
			var chosen bool
			r.open, chosen = o.open[e.ID()]
			if !chosen {
				unit := isInstance(e) && (hasTransform(e) || isWindow(e))
				r.open = r.children <= fewChildren && depth < 4 && anyActive && !unit || e == o.top
			}
		}
		o.rows, visited = append(o.rows, r), visited+1+int(r.children)
		if r.open {
			visited += o.walk(e, depth+1)
		}
	}
	return visited
}

// find lists the entities that match each word of the search: by name, by component, or after "@" by alias.
// The words "waiting", "failed" and "disabled" also find those with such a system.
func (o *outline) find(w *engine.World) (visited int) {
	var tests []func(engine.Entity) bool
	for word := range strings.FieldsSeq(o.search) {
		tests = append(tests, matcher(w.Catalog(), word))
	}
	for e := range w.Root().Subtree() {
		visited++
		if visited > 1 && !slices.ContainsFunc(tests, func(matches func(engine.Entity) bool) bool { return !matches(e) }) {
			o.rows = append(o.rows, row{entity: e})
		}
	}
	return visited
}

func matcher(catalog *engine.Catalog, word string) func(engine.Entity) bool {
	if alias, ok := strings.CutPrefix(word, "@"); ok {
		return func(e engine.Entity) bool { return e.Alias() != "" && containsFold(e.Alias(), alias) }
	}
	kind, _ := catalog.Named(word)
	status := engine.Removed
	for _, s := range []engine.Status{engine.Waiting, engine.Failed, engine.Disabled} {
		if strings.EqualFold(word, s.String()) {
			status = s
		}
	}
	return func(e engine.Entity) bool {
		if containsFold(e.Name(), word) || e.InGroup(word) {
			return true
		}
		if kind == nil && status == engine.Removed {
			return false
		}
		for s := range e.Systems() {
			if s.Kind() == kind || status != engine.Removed && statusOf(s) == status {
				return true
			}
		}
		return false
	}
}

// statusOf returns a system's status. For a running one it skips Status, which builds the text of a reason.
func statusOf(s *engine.System) engine.Status {
	if s.Running() {
		return engine.Running
	}
	status, _ := s.Status()
	return status
}

func (o *outline) index(e engine.Entity) int {
	return slices.IndexFunc(o.rows, func(r row) bool { return r.entity == e })
}
