package builtin

import (
	"fmt"
	"slices"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/scenerefs"
	"github.com/trellis/trellis/validation"
)

// Layer makes a child of a [LayerStack], with all below it, one layer. The layer is on the stack while its entity is
// enabled. It is seen through the entity in `camera` if that is given, else through a Camera inside it,
// and with neither it is in screen space. A Camera inside it that has a viewport or an image shows it in any case.
type Layer struct {
	Overlay    bool         `help:"stay above every layer that is not an overlay"`
	Paused     bool         `help:"drawn, but not updated and given no input"`
	Background render.Color `help:"fills the screen below the layer; a translucent one dims the layers under it"`
	Parallax   pixel.Vec    `help:"share of the camera's movement that the layer follows"`
}

// System returns the state in which a Layer starts.
func (l Layer) System() LayerSystem {
	return LayerSystem{Overlay: l.Overlay, Paused: l.Paused, Background: l.Background, Parallax: l.Parallax}
}

// LayerSystem runs a [Layer]. A write to Overlay or Paused takes hold by the next tick's update.
type LayerSystem struct {
	ect.System[Layer]
	Overlay    bool
	Paused     bool
	Background render.Color
	Parallax   pixel.Vec
	Camera     scenerefs.Optional[*CameraSystem]

	stack   validation.Ancestor[*LayerStackSystem]
	sorted  bool         `ect:"-"` // the value of Overlay by which the stack was last arranged
	holders []ect.Entity `ect:"-"`
	held    bool         // whether it has paused its entity
}

// Validate makes a Layer wait unless it is directly below the stack, where alone it can be put in order.
func (s *LayerSystem) Validate() error {
	if stack := s.stack.Get().Entity(); s.Entity().Parent() != stack {
		return fmt.Errorf("a Layer must be on a child of the LayerStack; move it directly under %s", stack)
	}
	return nil
}

// OnCheck refuses a Layer that would wait so. One that is disabled may lie anywhere, since a push moves it.
func (s *LayerSystem) OnCheck() error {
	if !s.Entity().Active() {
		return nil
	}
	return s.Validate()
}

// SetPaused sets Paused, which takes hold at once.
func (s *LayerSystem) SetPaused(paused bool) {
	s.Paused = paused
	s.applyPause()
}

// Hold pauses the layer on behalf of an entity, such as a menu, until that lets go or is destroyed. Any number may hold it,
// and Paused stays as it is. A saved game keeps no holds, so hold in OnStart or OnAttach.
// Online, a local entity holds no shared layer: the game goes on behind one player's menu.
func (s *LayerSystem) Hold(holder ect.Entity, on bool) {
	if holder.Local() && !s.Entity().Local() && s.World().Online() {
		return
	}
	s.inOwnName(func() {
		s.holders = slices.DeleteFunc(s.holders, func(e ect.Entity) bool { return e == holder })
		if on {
			s.holders = append(s.holders, holder)
		}
	})
	s.applyPause()
}

// IsPaused reports whether Paused is set or something holds the layer.
func (s *LayerSystem) IsPaused() bool {
	return s.Paused || slices.ContainsFunc(s.holders, ect.Entity.Alive)
}

// OnStart takes the layer's place in the stack.
func (s *LayerSystem) OnStart() {
	s.stack.Get().join(s)
	s.applyPause()
}

// applyPause passes a change on to the entity, and otherwise leaves the entity's own flag to its user.
func (s *LayerSystem) applyPause() {
	if paused := s.IsPaused(); paused != s.held {
		s.held = paused
		// The write is made in the layer's name, whoever asked for it, so that a saved game keeps the flag together with held.
		s.inOwnName(func() { s.Entity().SetPaused(paused) })
	}
}

func (s *LayerSystem) inOwnName(change func()) {
	if !ect.Call(s, change) {
		change()
	}
}

// background returns Background, and nothing for the nil layer.
func (s *LayerSystem) background() render.Color {
	if s == nil {
		return render.Transparent
	}
	return s.Background
}

// OnStop lifts the layer's pause.
func (s *LayerSystem) OnStop() {
	if s.held {
		s.held = false
		s.Entity().SetPaused(false)
	}
}
