package inspector

import (
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/engine"
)

// A collider with no measures takes its picture's once, as it starts. An edit of either would leave those behind, and the editor
// would show another collider than the file gives.

// measureEdited measures the open file's colliders again after an edit, while it stands still.
func (v *view) measureEdited() {
	if !v.game.Editing || v.measured == v.editor.Revision() {
		return
	}
	v.measured = v.editor.Revision()
	for collider := range ect.All[*builtin.ColliderSystem]((*ect.World)(v.game.World)) {
		if v.isFromOpenFile(engine.Entity(collider.Entity())) { // One that a map has spawned has its object's size.
			measure(collider)
		}
	}
}

func measureColliders(e engine.Entity) {
	for s := range e.Systems() {
		if collider, ok := s.Self().(*builtin.ColliderSystem); ok && s.Running() {
			measure(collider)
		}
	}
}

func measure(s *builtin.ColliderSystem) {
	c := s.Component()
	s.Size, s.Radius, s.Offset = c.Size, c.Radius, c.Offset
	s.OnInit()
}
