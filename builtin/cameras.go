package builtin

import (
	"slices"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/ect"
)

// appendCameras appends those that show a layer, bottom to top: the one that the layer names or else that has the screen, and then
// each with a viewport or an image. The nil layer holds what is in no other.
func appendCameras(cameras []*CameraSystem, world *ect.World, layer *LayerSystem) []*CameraSystem {
	first := len(cameras)
	var named *CameraSystem
	if layer != nil && ect.IsRunning(layer) {
		if camera, ok := layer.Camera.Get(); ok && ect.IsRunning(camera) {
			named, cameras = camera, append(cameras, camera)
		}
	}
	for camera := range ect.All[*CameraSystem](world) {
		switch {
		case camera == named || named != nil && camera.hasScreen() || layerOf(camera.Entity()) != layer:
		case !camera.hasScreen():
			cameras = append(cameras, camera)
		case len(cameras) > first && cameras[first].hasScreen():
			cameras[first] = camera
		default:
			cameras = slices.Insert(cameras, first, camera)
		}
	}
	return cameras
}

func (s *CameraSystem) hasScreen() bool { return s.Viewport.Area() == 0 && s.Image.Get() == nil }

// ViewMatrix returns the matrix from the world to the screen for the layer that an entity is in, as of the latest tick.
// Its Unproject turns the mouse's position into a point in that layer. On a split screen it is that of the first camera that
// sees the entity; for the mouse, use [InputSystem.WorldMouse] there.
func (s *Stage) ViewMatrix(e ect.Entity) pixel.Matrix {
	t, placed := ect.Lookup[*TransformSystem](e)
	return s.viewMatrix(e, func(camera *CameraSystem, view pixel.Matrix, found bool) bool {
		return !found && (camera.hasScreen() || placed && camera.Area().Contains(view.Project(t.WorldPosition())))
	})
}

// viewMatrixAt returns the matrix of the topmost camera of an entity's layer at a point of the screen.
func (s *Stage) viewMatrixAt(e ect.Entity, at pixel.Vec) pixel.Matrix {
	return s.viewMatrix(e, func(camera *CameraSystem, _ pixel.Matrix, _ bool) bool { return camera.Area().Contains(at) })
}

// viewMatrix returns the matrix of the last camera on the screen that is chosen, or else of the first.
func (s *Stage) viewMatrix(e ect.Entity, choose func(camera *CameraSystem, view pixel.Matrix, found bool) bool) pixel.Matrix {
	var buffer [4]*CameraSystem
	layer, matrix, seen, found := layerOf(e), pixel.IM, false, false
	for _, camera := range appendCameras(buffer[:0], s.world, layer) {
		if camera.Image.Get() != nil {
			continue
		}
		view := camera.look(camera.pose(), parallaxOf(layer))
		chosen := choose(camera, view, found)
		if chosen || !seen {
			matrix, seen, found = view, true, chosen
		}
	}
	return matrix
}

func parallaxOf(layer *LayerSystem) pixel.Vec {
	if layer == nil {
		return pixel.V(1, 1)
	}
	return layer.Parallax
}
