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
	name, sort string
	children   []*element // those that this frame has asked for come first
	asked      int
	text       string // what it draws, if no widget holds that
	hint       string // for the status bar

	// The widget's actions are subscribed to once, and call what the latest frame has put here.
	wired    bool
	clicked  func()
	toggled  func(bool)
	slid     func(float64)
	typed    func(string)
	entered  func(string)
	dragging drag
	dirty    bool // its text field holds what has been typed and not yet entered
}

// drag is what the left button does on an element. Any of it may be nil.
type drag struct{ press, move, release func(pixel.Vec) }

// child returns the next child. One of another sort than the last frame's is made anew.
func (el *element) child(name, sort string) *element {
	i := slices.IndexFunc(el.children[el.asked:], func(c *element) bool { return c.name == name })
	var c *element
	if i >= 0 {
		if c = el.children[el.asked+i]; i > 0 || c.sort != sort {
			el.children = slices.Delete(el.children, el.asked+i, el.asked+i+1)
		}
		if c.sort != sort {
			c.entity.Destroy()
			c, i = nil, -1
		}
	}
	if c == nil {
		c = &element{view: el.view, entity: el.entity.NewChild(name), name: name, sort: sort}
	}
	if i != 0 {
		el.children = slices.Insert(el.children, el.asked, c)
		c.entity.SetIndex(el.asked)
	}
	el.asked++
	c.hint = ""
	return c
}

// sweep ends a frame: it destroys what was not asked for.
func (el *element) sweep() {
	for _, c := range el.children[el.asked:] {
		c.entity.Destroy()
	}
	el.children, el.asked = slices.Delete(el.children, el.asked, len(el.children)), 0
	for _, c := range el.children {
		c.sweep()
	}
}

// with returns the system of one of an element's components, which it adds if need be.
func with[C any, S ect.AnySystem](el *element) S {
	system, ok := ect.Lookup[S](el.entity)
	if !ok {
		if err := ect.Add[C](el.entity, nil); err != nil {
			panic(err)
		}
		system, _ = ect.Lookup[S](el.entity)
	}
	return system
}

// wire reports true once, when the element's actions are yet to be subscribed to.
func (el *element) wire() bool {
	first := !el.wired
	el.wired = true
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

func (el *element) explain(hint string) *element {
	el.hint = hint
	return el
}

func (el *element) row(name string, gap, padding float64) *element {
	c := el.child(name, "row")
	row := with[ui.Row, *ui.RowSystem](c)
	row.Gap, row.Padding = gap, padding
	return c
}

func (el *element) align(across ui.Alignment) *element {
	with[ui.Row, *ui.RowSystem](el).Align = across
	return el
}

func (el *element) column(name string, gap, padding float64) *element {
	c := el.child(name, "column")
	column := with[ui.Column, *ui.ColumnSystem](c)
	column.Gap, column.Padding = gap, padding
	return c
}

func (el *element) scroll() *ui.ScrollViewSystem {
	return with[ui.ScrollView, *ui.ScrollViewSystem](el)
}

// sized fixes a width and a height, but for a zero.
func (el *element) sized(width, height float64) *element {
	size := with[ui.Size, *ui.SizeSystem](el)
	size.Width, size.Height = width, height
	return el
}

func (el *element) grow(share float64) *element {
	with[ui.Size, *ui.SizeSystem](el).Grow = share
	return el
}

func (el *element) anchor(at ui.Place, offset pixel.Vec) *element {
	anchor := with[ui.Anchor, *ui.AnchorSystem](el)
	anchor.At, anchor.Offset = at, offset
	return el
}

func (el *element) fill(color render.Color, radius float64) *element {
	with[ui.Panel, *ui.PanelSystem](el).Panel = ui.Panel{Color: color, Radius: radius}
	return el
}

func (el *element) paint(paint func(c *render.Canvas, box pixel.Rect)) *element {
	with[drawing, *drawingSystem](el).paint = paint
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
