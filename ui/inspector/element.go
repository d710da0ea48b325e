package inspector

import (
	"slices"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ui"
)

// element is an entity of the inspector's world. It lives as long as each frame asks for it by the same name.
type element struct {
	view       *view
	entity     ect.Entity
	name, kind string
	children   []*element // those that this frame has asked for come first
	used       int
	text       string // what it draws, if no widget holds that
	hint       string // for the status bar

	// The widget's actions are subscribed to once, and call what the latest frame has put here.
	subscribed bool
	clicked    func()
	toggled    func(bool)
	slid       func(float64)
	typed      func(string)
	entered    func(string)
	dragging   drag
	dirty      bool // its text field holds what has been typed and not yet entered
}

// drag is what the left button does on an element. Any of it may be nil.
type drag struct{ press, move, release func(pixel.Vec) }

// child returns the next child. One of another kind than the last frame's is made anew.
func (el *element) child(name, kind string) *element {
	i := slices.IndexFunc(el.children[el.used:], func(c *element) bool { return c.name == name })
	var c *element
	if i >= 0 {
		c = el.children[el.used+i]
		if i > 0 || c.kind != kind {
			el.children = slices.Delete(el.children, el.used+i, el.used+i+1)
		}
		if c.kind != kind {
			c.entity.Destroy()
			c, i = nil, -1
		}
	}
	if c == nil {
		c = &element{view: el.view, entity: el.entity.NewChild(name), name: name, kind: kind}
	}
	if i != 0 {
		el.children = slices.Insert(el.children, el.used, c)
		c.entity.SetIndex(el.used)
	}
	el.used++
	c.hint = ""
	return c
}

// sweep ends a frame: it destroys what was not asked for.
func (el *element) sweep() {
	for _, c := range el.children[el.used:] {
		c.entity.Destroy()
	}
	el.children, el.used = slices.Delete(el.children, el.used, len(el.children)), 0
	for _, c := range el.children {
		c.sweep()
	}
}

// ensure returns the system of one of an element's components, which it adds if need be.
func ensure[C any, S ect.AnySystem](el *element) S {
	system, ok := ect.Lookup[S](el.entity)
	if !ok {
		if err := ect.Add[C](el.entity, nil); err != nil {
			panic(err)
		}
		system, _ = ect.Lookup[S](el.entity)
	}
	return system
}

// firstUse reports true once, when the element's actions are yet to be subscribed to.
func (el *element) firstUse() bool {
	first := !el.subscribed
	el.subscribed = true
	return first
}

// rect returns the element's box in the latest layout.
func (el *element) rect() pixel.Rect {
	if w, ok := ect.Lookup[ui.Widget](el.entity); ok {
		return w.Rect()
	}
	return pixel.Rect{}
}

// hintAt returns the hint of the innermost element at a point that has one.
func (el *element) hintAt(p pixel.Vec) string {
	for _, c := range slices.Backward(el.children) {
		if c.rect().Contains(p) {
			if hint := c.hintAt(p); hint != "" {
				return hint
			}
			break
		}
	}
	return el.hint
}

func (el *element) withHint(hint string) *element {
	el.hint = hint
	return el
}

func (el *element) row(name string, gap, padding float64) *element {
	c := el.child(name, "row")
	row := ensure[ui.Row, *ui.RowSystem](c)
	row.Gap, row.Padding = gap, padding
	return c
}

func (el *element) align(across ui.Alignment) *element {
	ensure[ui.Row, *ui.RowSystem](el).Align = across
	return el
}

func (el *element) column(name string, gap, padding float64) *element {
	c := el.child(name, "column")
	column := ensure[ui.Column, *ui.ColumnSystem](c)
	column.Gap, column.Padding = gap, padding
	return c
}

func (el *element) scroll() *ui.ScrollViewSystem {
	return ensure[ui.ScrollView, *ui.ScrollViewSystem](el)
}

// sized fixes a width and a height, but for a zero.
func (el *element) sized(width, height float64) *element {
	size := ensure[ui.Size, *ui.SizeSystem](el)
	size.Width, size.Height = width, height
	return el
}

func (el *element) grow(share float64) *element {
	ensure[ui.Size, *ui.SizeSystem](el).Grow = share
	return el
}

// spring takes the room that is left. It is a kind of its own, so that it never inherits a gap's fixed size.
func (el *element) spring(name string) { el.child(name, "spring").grow(1) }

func (el *element) anchor(at ui.Place, offset pixel.Vec) *element {
	anchor := ensure[ui.Anchor, *ui.AnchorSystem](el)
	anchor.At, anchor.Offset = at, offset
	return el
}

func (el *element) fill(color render.Color, radius float64) *element {
	ensure[ui.Panel, *ui.PanelSystem](el).Panel = ui.Panel{Color: color, Radius: radius}
	return el
}

func (el *element) paint(paint func(c *render.Canvas, box pixel.Rect)) *element {
	ensure[drawing, *drawingSystem](el).paint = paint
	return el
}

// drawing is the component that lets an element draw in its box.
type drawing struct{}

func (drawing) System() drawingSystem { return drawingSystem{} }

type drawingSystem struct {
	ect.System[drawing]
	paint func(*render.Canvas, pixel.Rect) `ect:"-"`
}

func (s *drawingSystem) OnPaint(c *render.Canvas, box pixel.Rect) { s.paint(c, box) }
