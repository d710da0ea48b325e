package inspector

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/toml/tomldoc"
	"github.com/trellis/trellis/internal/tools/inspect"
	"github.com/trellis/trellis/ui"
)

// faultsEvery is the number of frames between two looks at the systems, and after an edit before the files are checked.
const faultsEvery = 20

// faultList is the dock's panel of what is wrong. It does nothing while it is not shown.
type faultList struct {
	shown   bool
	due     uint64 // the frame of the next look
	waited  bool   // the last look found edits, and left them to the next
	files   tomldoc.Faults
	systems []stalled // the first of them
	stalled int
	knockOn int // how many of them are not listed, since they wait only for others
}

// stalled is the systems of one kind that wait, or have failed, for one reason.
type stalled struct {
	keys   []inspect.Key
	path   string // of the first
	text   string
	status engine.Status
}

func (v *view) lookForFaults() {
	f, library := &v.dock.faults, v.dock.library
	if v.world.Tick() < f.due || v.gesture.down && f.due > 0 {
		return
	}
	f.waited = f.due > 0 && !f.waited && !library.Checked()
	if !f.waited {
		f.files = library.Faults(v.firstScene())
	}
	f.due, f.systems, f.stalled, f.knockOn = v.world.Tick()+faultsEvery, nil, 0, 0
	rows := map[string]int{}
	list := func(s *engine.System) {
		status, reason := s.Status()
		text := fmt.Sprintf("%s is %s: %s", s.Key(), status, reason)
		if i, known := rows[text]; known {
			f.systems[i].keys = append(f.systems[i].keys, inspect.KeyOf(s))
		} else if len(f.systems) <= maxItems {
			rows[text], f.systems = len(f.systems), append(f.systems, stalled{[]inspect.Key{inspect.KeyOf(s)}, s.Entity().Path(), text, status})
		}
	}
	var knockOn []*engine.System
	for e := range v.game.World.Root().Subtree() {
		for s := range e.Systems() {
			if status := statusOf(s); !e.Active() || status != engine.Failed && (status != engine.Waiting || !waitsItself(s)) {
				continue
			}
			f.stalled++
			if waitsForOthers(s) {
				knockOn = append(knockOn, s)
			} else {
				list(s)
			}
		}
	}
	if len(f.systems) > 0 {
		f.knockOn = len(knockOn)
		return
	}
	for _, s := range knockOn { // No cause is listed, so these are all that there is to go by.
		list(s)
	}
}

// waitsForOthers reports whether a system has found all that it needs, and waits only because some of that does.
func waitsForOthers(s *engine.System) bool {
	unmet := false
	for i, links := 0, s.Links(); i < len(links); i++ {
		if l := &links[i]; l.Field().Kind.IsRequired() && !l.Met() {
			if !l.Found() {
				return false
			}
			unmet = true
		}
	}
	return unmet && statusOf(s) == engine.Waiting
}

// firstScene returns the one that has nothing around it when the game starts.
func (v *view) firstScene() string {
	if w := v.game.Workshop; w != nil {
		return w.Main
	}
	return v.editor.Scene
}

func (v *view) faultsPanel(panel, tabs *element) {
	v.lookForFaults()
	f, warnings := &v.dock.faults, 0
	for _, fault := range f.files {
		if fault.Warning {
			warnings++
		}
	}
	var counts []string
	for _, c := range []struct {
		n         int
		one, many string
	}{{len(f.files) - warnings, "fault", "faults"}, {warnings, "warning", "warnings"}, {f.stalled, "not running", "not running"}} {
		if c.n > 0 {
			counts = append(counts, formatCount(c.n, c.one, c.many))
		}
	}
	summary := strings.Join(counts, ", ")
	tabs.child("Title", "title").sized(0, rowHeight).grow(1).paintsText(summary, func(c *render.Canvas, box pixel.Rect) {
		drawTextRight(c, summary, box, smallSize, mutedColor)
	})
	list := panel.column("List", 1, 0).grow(1)
	list.scroll()
	for i, fault := range f.files[:min(len(f.files), maxItems)] {
		color := badColor
		if fault.Warning {
			color = warnColor
		}
		v.faultRow(list, "Fault "+strconv.Itoa(i), fault.Error(), color, func() { v.goToFault(fault) })
	}
	for i, s := range f.systems {
		text := s.path + prefixIf(len(s.keys) > 1, " and "+formatInt(len(s.keys)-1)+" more") + ": " + s.text
		v.faultRow(list, "System "+strconv.Itoa(i), text, statusColor(s.status), func() {
			last := slices.IndexFunc(s.keys, func(k inspect.Key) bool { return k.Entity == v.selected })
			v.goToSystem(s.keys[(last+1)%len(s.keys)])
		})
	}
	if f.knockOn > 0 {
		list.line("KnockOn", "     "+formatCount(f.knockOn, "more waits", "more wait")+" for other systems", smallSize, mutedColor)
	}
	if len(f.files) > maxItems || len(f.systems) > maxItems {
		list.line("Rest", "Mend these to see the rest", smallSize, faintColor)
	} else if len(counts) == 0 {
		list.line("None", "No faults, and no system waits", textSize, goodColor)
	}
}

func (v *view) faultRow(list *element, name, text string, color render.Color, click func()) {
	row := list.row(name, 4, 2).align(ui.AlignStart).withHint("Click to go there")
	row.paint(func(c *render.Canvas, box pixel.Rect) {
		if box.Contains(v.gesture.pointer) && v.menu == nil {
			c.FillRoundRect(box, 3, textColor.Fade(0.06))
		}
		c.FillCircle(pixel.V(box.Min.X+6, box.Max.Y-9), 3, color)
	}).drags(drag{press: func(pixel.Vec) { v.gesture.onRelease = click }})
	row.child("Dot", "gap").sized(8, 1)
	row.label("Text", text, smallSize, textColor).grow(1)
}

func (v *view) goToSystem(k inspect.Key) {
	if e, ok := v.game.World.ByID(k.Entity); ok || v.report(errGone) {
		v.details.folds[k.String()] = true
		v.goTo(e)
	}
}

func (v *view) goTo(e engine.Entity) {
	v.tree.search, v.tree.stale = "", true // It might hide the culprit.
	v.selectEntity(e)
	if v.game.Editing {
		v.frameSelection()
	}
}

// goToFault selects the entity that a fault is about, for which the editor may open its file. Failing that it shows the file.
func (v *view) goToFault(fault tomldoc.Fault) {
	e := v.dock.library.Culprit(fault)
	if v.game.Editing && !e.Alive() && fault.File != v.editor.Scene && slices.Contains(v.editor.Openable(), fault.File) && v.game.Open(fault.File) == nil {
		e = v.dock.library.Culprit(fault)
	}
	if e.Alive() {
		v.goTo(e)
		v.place = v.placeIn(e, fault.File)
	} else {
		v.showFile(fault.File)
	}
	v.notice = notice{text: fault.Error(), color: warnColor}
}
