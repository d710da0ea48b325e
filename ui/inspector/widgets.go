package inspector

import (
	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ui"
)

// label is text that wraps.
func (el *element) label(name, text string, size float64, color render.Color) *element {
	c := el.child(name, "label")
	ensure[ui.Label, *ui.LabelSystem](c).Label = ui.Label{Text: text, Size: size, Color: color, Wrap: true}
	return c
}

// line is text that is cut to its box, for which it asks no width.
func (el *element) line(name, text string, size float64, color render.Color) *element {
	return el.child(name, "line").sized(0, rowHeight-4).paintsText(text, func(c *render.Canvas, box pixel.Rect) { drawText(c, text, box, size, color) })
}

// paintsText has an element draw itself with paint. text is what that shows, for tests to read.
func (el *element) paintsText(text string, paint func(*render.Canvas, pixel.Rect)) *element {
	el.text = text
	return el.paint(paint)
}

func (el *element) button(name, text string, style ui.ButtonStyle, click func()) *element {
	c := el.child(name, "button")
	button := c.asButton()
	button.Text, button.Style, c.clicked = text, style, click
	if c.firstUse() {
		button.Clicked.Subscribe(nil, func(struct{}) { c.clicked() })
	}
	return c
}

func (el *element) asButton() *ui.ButtonSystem { return ensure[ui.Button, *ui.ButtonSystem](el) }

func (el *element) locked(locked bool) *element {
	el.asButton().Locked = locked
	return el
}

func (el *element) selected(selected bool) *element {
	el.asButton().Selected = selected
	return el
}

func (el *element) iconButton(name string, picture icon, style ui.ButtonStyle, click func()) *element {
	b := el.button(name, "", style, click).sized(rowHeight, rowHeight)
	return b.paint(func(c *render.Canvas, box pixel.Rect) {
		color := textColor
		if b.asButton().Locked {
			color = faintColor
		} else if style == ui.ButtonFlat {
			color = mutedColor
		}
		picture.draw(c, box.Center(), color)
	})
}

// dropdown is a button that shows a choice, and opens a menu below itself.
func (el *element) dropdown(name, text string, color render.Color, open func() *menu) *element {
	var b *element
	b = el.button(name, "", ui.ButtonNormal, func() { el.view.openMenu(b.rect(), open()) })
	return b.paintsText(text, func(c *render.Canvas, box pixel.Rect) {
		drawText(c, text, inset(box, 7, 18), textSize, color)
		chevronIcon(true).draw(c, pixel.V(box.Max.X-11, box.Center().Y), mutedColor)
	})
}

// menuButton is an icon that opens a menu below itself.
func (el *element) menuButton(name string, picture icon, style ui.ButtonStyle, open func() *menu) *element {
	var b *element
	b = el.iconButton(name, picture, style, func() { el.view.openMenu(b.rect(), open()) })
	return b
}

func (el *element) checkbox(name string, checked bool, toggle func(bool)) *element {
	c := el.child(name, "checkbox")
	box := ensure[ui.Checkbox, *ui.CheckboxSystem](c)
	box.Checked, c.toggled = checked, toggle
	if c.firstUse() {
		box.Changed.Subscribe(nil, func(on bool) { c.toggled(on) })
	}
	return c
}

func (el *element) slider(name string, value, low, high, step float64, slide func(float64)) *element {
	c := el.child(name, "slider").grow(1)
	s := ensure[ui.Slider, *ui.SliderSystem](c)
	s.Min, s.Max, s.Step, c.slid = low, high, step, slide
	s.SetValue(value)
	if c.firstUse() {
		s.Changed.Subscribe(nil, func(x float64) { c.slid(x) })
	}
	return c
}

// field shows a text until the user types, and calls enter with what was typed at Enter or when the keyboard leaves.
func (el *element) field(name, text, placeholder string, enter func(string)) *element {
	c := el.child(name, "field").grow(1)
	f := c.asField()
	f.Placeholder, c.entered = placeholder, enter
	if !c.dirty {
		f.SetText(text)
	}
	if !c.firstUse() {
		return c
	}
	f.Changed.Subscribe(nil, func(text string) {
		c.dirty = true
		if c.typed != nil {
			c.typed(text)
		}
	})
	leave := func(text string) {
		changed := c.dirty && !c.view.gesture.discarding
		c.dirty = false
		if changed {
			c.entered(text)
		}
	}
	f.Submitted.Subscribe(nil, leave)
	f.Left.Subscribe(nil, leave)
	return c
}

// searchField is a field that calls typed at each change of its text.
func (el *element) searchField(name, text, placeholder string, typed func(string)) *element {
	c := el.field(name, text, placeholder, func(string) {})
	c.typed = typed
	return c
}

func (el *element) asField() *ui.TextFieldSystem {
	return ensure[ui.TextField, *ui.TextFieldSystem](el)
}

func (el *element) drags(d drag) *element {
	area := ensure[ui.DragArea, *ui.DragAreaSystem](el)
	el.dragging = d
	if el.firstUse() {
		call := func(f *func(pixel.Vec)) func(pixel.Vec) {
			return func(p pixel.Vec) {
				if *f != nil {
					(*f)(p)
				}
			}
		}
		area.Pressed.Subscribe(nil, call(&el.dragging.press))
		area.Dragged.Subscribe(nil, call(&el.dragging.move))
		area.Released.Subscribe(nil, call(&el.dragging.release))
	}
	return el
}

// splitter is the edge between two panels, which can be dragged.
func (el *element) splitter(name string, move func(x float64)) {
	el.child(name, "splitter").sized(4, 0).drags(drag{move: func(p pixel.Vec) { move(max(p.X, 1)) }}).
		paint(func(c *render.Canvas, box pixel.Rect) { c.FillRect(box, backgroundColor) })
}

// focusedField returns the text field that has the keyboard, or nil.
func (v *view) focusedField() *ui.TextFieldSystem {
	for f := range ect.All[*ui.TextFieldSystem]((*ect.World)(v.world)) {
		if f.HasFocus() {
			return f
		}
	}
	return nil
}
