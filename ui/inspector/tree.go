package inspector

import (
	"math"
	"strconv"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/scene"
	"github.com/trellis/trellis/ui"
)

const treeRow = 20

// tree is the left panel. Only the rows in view have elements.
type tree struct {
	outline
	box         pixel.Rect // of the list, in the last frame
	offset      float64
	revealing   engine.Entity
	searchField *ui.TextFieldSystem
	focusSearch bool // the search field is to get the keyboard
}

func (t *tree) reveal(e engine.Entity) {
	for above := e.Parent(); above.Alive(); above = above.Parent() {
		if !t.open[above.ID()] {
			t.open[above.ID()], t.stale = true, true
		}
	}
	t.revealing = e
}

func (v *view) treePanel(in *element, width float64) {
	t := &v.tree
	panel := in.column("Tree", 0, 0).sized(width, 0).fill(panelColor, 0)
	head := panel.row("Head", 4, 6)
	field := head.searchField("Search", t.search, "Search", func(text string) { t.search, t.stale = text, true }).
		withHint("Finds names, components, groups, @aliases, and systems that are waiting, failed or disabled (Ctrl-F). Enter selects them.")
	t.searchField = field.asField()
	if t.focusSearch {
		field.asField().Focus()
		t.focusSearch = false
	}
	if t.search != "" {
		head.iconButton("Clear", crossIcon(), ui.ButtonFlat, func() { t.search, t.stale, t.revealing = "", true, v.selection() }).withHint("End the search")
	}
	head.iconButton("New", plusIcon(), ui.ButtonNormal, func() { v.create(v.selection(), "", nil) }).withHint("Create an entity under the selection")

	t.top = v.editor.Top()
	t.refresh(v.game.World)
	list := panel.column("Rows", 0, 0).grow(1)
	scroll := list.scroll()
	t.box = list.rect()
	if t.revealing.Alive() && t.box.H() > 0 {
		if i := t.index(t.revealing); i >= 0 {
			top := float64(i) * treeRow
			scroll.Offset.Y = min(max(scroll.Offset.Y, top+2*treeRow-t.box.H()), top)
		}
		t.revealing = engine.Entity{}
	}
	t.offset = max(min(scroll.Offset.Y, float64(len(t.rows))*treeRow-t.box.H()), 0)
	first := int(t.offset / treeRow)
	last := min(first+int(t.box.H()/treeRow)+2, len(t.rows))
	list.child("Above", "gap").sized(0, float64(first)*treeRow)
	for i := first; i < last; i++ {
		v.treeRow(list.child(strconv.Itoa(i-first), "row"), t.rows[i])
	}
	list.child("Below", "gap").sized(0, float64(len(t.rows)-last)*treeRow)
	if t.search != "" {
		panel.row("Foot", 0, 6).line("Count", formatCount(len(t.rows), "entity", "entities"), smallSize, mutedColor).grow(1)
	}
}

func (r row) left() float64 { return 4 + min(float64(r.depth), 12)*indent }

func (v *view) treeRow(el *element, r row) {
	e := r.entity
	el.sized(0, treeRow).withHint(e.Path()).paintsText(e.Name(), func(c *render.Canvas, box pixel.Rect) { v.paintRow(c, box, r) })
	el.drags(drag{
		press: func(p pixel.Vec) { v.pressRow(r, p, el.rect()) },
		move: func(pixel.Vec) {
			if v.gesture.dragging && v.gesture.onRelease != nil {
				v.gesture.dragLabel = v.selectionName()
			}
		},
	})
}

// markWidth is the room of each of the two switches at the end of a row: the lock, and then the eye.
const markWidth = 17

func (v *view) pressRow(r row, p pixel.Vec, box pixel.Rect) {
	t, e, mods := &v.tree, r.entity, v.gesture.mods
	switch fromEnd := box.Max.X - 4 - p.X; {
	case r.children > 0 && p.X < t.box.Min.X+r.left()+16:
		t.open[e.ID()], t.stale = !r.open, true
	case v.picking != nil:
		v.choose(e)
	case fromEnd < markWidth:
		v.toggleHidden(e)
	case fromEnd < 2*markWidth:
		v.toggleLock(e)
	case mods&input.Shift != 0:
		v.selectRange(e)
	case mods&(input.Control|input.Super) != 0:
		v.toggleSelected(e)
	default:
		if !v.isSelected(e) {
			v.selectEntity(e)
		}
		if e.Alive() {
			v.gesture.onRelease = func() { v.releaseRow(e) }
		}
	}
	t.revealing = engine.Entity{}
}

func (v *view) selectionName() string {
	if v.selectsMany() {
		return formatCount(len(v.chosen.list), "entity", "entities")
	}
	return v.selection().Name()
}

// paintMarks draws a row's lock and eye, where they are set or the pointer is, and returns the box that is left.
func (v *view) paintMarks(c *render.Canvas, box pixel.Rect, e engine.Entity) pixel.Rect {
	hovered, hidden, locked := v.tree.hovered(v) == e && !v.gesture.dragging, v.marks.hidden[e.ID()], v.hasLock(e)
	color := func(on bool) render.Color {
		if on {
			return textColor.Fade(0.8)
		}
		return faintColor
	}
	if hidden || hovered {
		eyeIcon(!hidden).draw(c, pixel.V(box.Max.X-markWidth*0.5, box.Center().Y), color(hidden))
	}
	if locked || hovered {
		lockIcon().draw(c, pixel.V(box.Max.X-markWidth*1.5, box.Center().Y), color(locked))
	}
	if hidden || locked || hovered {
		box.Max.X -= 2 * markWidth
	}
	return box
}

func (v *view) paintRow(c *render.Canvas, box pixel.Rect, r row) {
	e, color := r.entity, textColor
	switch {
	case !e.Active() || v.isHidden(e):
		color = faintColor
	case isInstance(e):
		color = prefabColor
	}
	if v.isSelected(e) {
		c.FillRoundRect(inset(box, 3, 0), 4, accentColor.Fade(0.55))
		color = color.Lerp(render.White, 0.6)
	} else if v.tree.hovered(v) == e {
		c.FillRoundRect(inset(box, 3, 0), 4, textColor.Fade(0.06))
	}
	if parent, before, ok := v.tree.target(v); ok && v.gesture.dragLabel != "" && before == e {
		c.FillRect(pixel.R(box.Min.X+r.left(), box.Max.Y-2, box.Max.X, box.Max.Y), prefabColor)
	} else if ok && v.gesture.dragLabel != "" && parent == e && !before.Alive() {
		c.StrokeRoundRect(inset(box, 3, 0), 4, 1.5, prefabColor)
	}
	box = v.paintMarks(c, inset(box, r.left(), 4), e)
	if r.children > 0 {
		chevronIcon(r.open).draw(c, pixel.V(box.Min.X+8, box.Center().Y), mutedColor)
	}
	box = inset(box, 17, 0)
	if e.Active() {
		for s := range e.Systems() {
			if status := statusOf(s); status == engine.Waiting && waitsItself(s) || status == engine.Failed {
				c.FillCircle(pixel.V(box.Max.X-4, box.Center().Y), 3, statusColor(status))
				box.Max.X -= 10
				break
			}
		}
	}
	note := ""
	switch {
	case v.tree.search != "":
		note = e.Parent().Name()
	case r.children > 3 && !r.open:
		note = formatInt(int(r.children))
	case e.Alias() != "":
		note = "@" + e.Alias()
	}
	box.Min.X = drawText(c, e.Name(), box, textSize, color) + 6
	drawText(c, note, box, smallSize, textColor.Fade(0.45))
}

// waitsItself is false for a system that only waits for its turn in the one that encloses it.
func waitsItself(s *engine.System) bool { return s.Enclosing() == nil || s.Enclosing().Running() }

// isInstance reports whether e is the root of a prefab's instance.
func isInstance(e engine.Entity) bool {
	origin := scene.OriginOf(e.Origin())
	if origin == nil {
		return false
	}
	for table := origin.Entity; table != nil; table = table.Base {
		if table.Prefab != "" {
			return true
		}
	}
	return origin.Scene.IsPrefab && origin.Index == 0
}

func hasTransform(e engine.Entity) bool {
	_, ok := engine.Lookup[*builtin.TransformSystem](e)
	return ok
}

func isWindow(e engine.Entity) bool {
	_, ok := engine.Lookup[*ui.WindowSystem](e)
	return ok
}

// at returns how many rows down the pointer is, if it is over the list.
func (t *tree) at(v *view) (float64, bool) {
	p := v.gesture.pointer
	return (t.box.Max.Y - p.Y + t.offset) / treeRow, t.box.Contains(p) && v.menu == nil
}

func (t *tree) hovered(v *view) engine.Entity {
	if at, ok := t.at(v); ok && int(at) < len(t.rows) {
		return t.rows[int(at)].entity
	}
	return engine.Entity{}
}

// target returns where a drop would go: into a row, before it if the pointer is near its top, and below all rows to the root.
func (t *tree) target(v *view) (parent, before engine.Entity, ok bool) {
	at, ok := t.at(v)
	e := t.hovered(v)
	if _, part := math.Modf(at); !e.Alive() {
		return v.editor.Top(), before, ok
	} else if part < 0.25 && !v.gesture.draggingPrefab {
		return e.Parent(), e, ok
	}
	return e, before, ok
}

// releaseRow ends a press on an entity's row. A drag moves the selection, and a click selects that entity alone.
func (v *view) releaseRow(e engine.Entity) {
	switch parent, before, ok := v.tree.target(v); {
	case v.gesture.pressedAt.To(v.gesture.pointer).Len() < dragThreshold:
		v.selectEntity(e)
		v.tree.revealing = engine.Entity{}
	case ok && !v.isSelected(v.tree.hovered(v)):
		v.move(parent, before)
	}
}

// key moves the selection while the pointer is over the tree. Elsewhere the arrows play the game.
func (t *tree) key(v *view, k input.Key) bool {
	if _, over := t.at(v); !over || len(t.rows) == 0 {
		return false
	}
	switch i := t.index(v.selection()); {
	case k == input.KeyDown:
		v.selectEntity(t.rows[min(i+1, len(t.rows)-1)].entity)
	case k == input.KeyUp:
		v.selectEntity(t.rows[max(i-1, 0)].entity)
	case i < 0 || k != input.KeyLeft && k != input.KeyRight:
		return false
	case k == input.KeyLeft && !t.rows[i].open && t.rows[i].depth > 0:
		v.selectEntity(t.rows[i].entity.Parent())
	default:
		t.open[v.selected], t.stale = k == input.KeyRight, true
	}
	return true
}
