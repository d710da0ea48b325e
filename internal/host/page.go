package host

import (
	"github.com/faiface/pixel"

	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/platform"
	"github.com/trellis/trellis/ui"
)

// waitsUnseen reports whether the game stands still because its page is hidden. A server's game goes on for the others.
func (s *Session) waitsUnseen(w platform.Window) bool {
	_, inPage := w.(platform.Page)
	return inPage && s.Display.status.Hidden && s.Role == Alone
}

// tellOfTyping tells a page which widget takes text, as of the frame that has just been drawn.
func (s *Session) tellOfTyping(w platform.Window) {
	page, inPage := w.(platform.Page)
	if !inPage {
		return
	}
	area, typing := s.typingArea()
	m := s.Viewport.Matrix()
	page.SetTyping(pixel.Rect{Min: m.Project(area.Min), Max: m.Project(area.Max)}, typing)
}

func (s *Session) typingArea() (area pixel.Rect, typing bool) {
	if s.Replays() {
		return area, false
	}
	world := (*ect.World)(s.World)
	for field := range ect.All[*ui.TextFieldSystem](world) {
		if !field.Locked && field.HasFocus() {
			return field.Rect(), true
		}
	}
	for control := range ect.All[*ui.CustomControlSystem](world) {
		if control.Typing && !control.Locked && control.HasFocus() {
			return control.Rect(), true
		}
	}
	return area, false
}
