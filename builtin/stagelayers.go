package builtin

import "github.com/trellis/trellis/ect"

// LayerOf returns the layer that an entity is in, if that is on the stack.
func (s *Stage) LayerOf(e ect.Entity) (*LayerSystem, bool) {
	layer := layerOf(e)
	return layer, layer != nil
}

// PushLayer is [LayerStackSystem.PushLayer] on the scene's stack. A scene with none gets one, named Layers.
func (s *Stage) PushLayer(layer ect.Entity) error { return s.push(layer, false) }

// PushOverlay is [LayerStackSystem.PushOverlay] on the scene's stack. A scene with none gets one, named Layers.
func (s *Stage) PushOverlay(overlay ect.Entity) error { return s.push(overlay, true) }

// PopLayer is [LayerStackSystem.PopLayer] on the scene's stack.
func (s *Stage) PopLayer(layer ect.Entity) bool {
	stack, ok := s.stack()
	return ok && stack.PopLayer(layer)
}

// PopOverlay is [LayerStackSystem.PopOverlay] on the scene's stack.
func (s *Stage) PopOverlay(overlay ect.Entity) bool {
	stack, ok := s.stack()
	return ok && stack.PopOverlay(overlay)
}

// DeleteAllLayers is [LayerStackSystem.DeleteAllLayers] on the scene's stack.
func (s *Stage) DeleteAllLayers() {
	if stack, ok := s.stack(); ok {
		stack.DeleteAllLayers()
	}
}

// BeforeUpdate lets writes to the layers take hold in a pass of their own, so in time for this tick. The world calls it.
func (s *Stage) BeforeUpdate() {
	for stack := range ect.All[*LayerStackSystem](s.world) {
		stack.applyWrites()
	}
}

func (s *Stage) stack() (*LayerStackSystem, bool) {
	for stack := range ect.All[*LayerStackSystem](s.world) {
		return stack, true
	}
	return findStack(s.world.Root())
}

// findStack finds a stack that is yet to start, as in the OnInit of a system that came before it.
func findStack(e ect.Entity) (*LayerStackSystem, bool) {
	if !e.Enabled() {
		return nil, false
	}
	if stack, ok := ect.Lookup[*LayerStackSystem](e); ok {
		return stack, true
	}
	for child := range e.Children() {
		if stack, ok := findStack(child); ok {
			return stack, true
		}
	}
	return nil, false
}

func (s *Stage) push(e ect.Entity, overlay bool) error {
	if stack, ok := s.stack(); ok {
		return stack.push(e, overlay)
	}
	holder := s.world.Root().NewChild("Layers")
	err := ect.Add[LayerStack](holder, nil)
	if stack, ok := ect.Lookup[*LayerStackSystem](holder); ok {
		err = stack.push(e, overlay)
	}
	if err != nil {
		holder.Destroy()
	}
	return err
}
