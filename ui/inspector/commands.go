package inspector

import (
	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/builtin/render"
)

// prefabShortcut returns what a key does to prefabs, files or wiring, or nil.
func (v *view) prefabShortcut(input.Event) func() { return nil }

// prefabItems returns the entries of the selection's menu that work on prefabs, the clipboard and wiring.
func (v *view) prefabItems() []item { return nil }

// clipboardEvent gets a Copy, a Cut or a Paste while no field has the keyboard, and reports whether it has taken it.
func (v *view) clipboardEvent(input.Event) bool { return false }

// pressWire reports whether a press at a point of the scene's panel was on an arrow.
func (v *view) pressWire(pixel.Vec) bool { return false }

// paintWires draws a line to what each of the selection's references points at.
func (v *view) paintWires(c *render.Canvas) {
	e := v.selection()
	origin, ok := v.originOf(e)
	if !ok {
		return
	}
	for s := range e.Systems() {
		for i, links := 0, s.Links(); i < len(links); i++ {
			targets := links[i].Targets()
			for _, target := range targets[:min(len(targets), pageSize)] {
				if to, ok := v.originOf(target.Entity); ok && to != origin {
					c.Line(origin, to, 1, prefabColor.Fade(0.7))
					c.FillCircle(to, 2.5, prefabColor)
				}
			}
		}
	}
}
