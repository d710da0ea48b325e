package inspector

import (
	"github.com/faiface/pixel"

	"github.com/trellis/trellis/ui"
)

// ask opens a popup for a line of text. It closes once accept has reported true, so a refused text can be corrected.
func (v *view) ask(question, text string, accept func(string) bool) {
	m := &menu{size: pixel.V(340, 3*rowHeight+14)}
	var known *element // the field, once its Enter is heard
	focus := true
	submit := func() {
		v.menu = nil
		if !accept(text) && v.menu == nil {
			v.menu, focus = m, true
		}
	}
	m.body = func(in *element) {
		in.line("Question", " "+question, textSize, textColor)
		field := in.searchField("Answer", text, "", func(typed string) { text = typed }).grow(0)
		if field != known {
			known = field
			field.asField().Submitted.Subscribe(nil, func(string) {
				if v.menu == m {
					submit()
				}
			})
		}
		if focus {
			field.asField().Focus()
			focus = false
		}
		buttons := in.row("Buttons", 4, 0)
		buttons.spring("Gap")
		buttons.button("Cancel", "Cancel", ui.ButtonFlat, func() { v.menu = nil }).sized(64, rowHeight)
		buttons.button("OK", "OK", ui.ButtonNormal, submit).sized(64, rowHeight)
	}
	at := pixel.V(v.area.Center().X-m.size.X/2, v.area.Max.Y-40)
	v.openMenu(pixel.Rect{Min: at, Max: at}, m)
}
