package builtin

import (
	"slices"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/ect"
)

// widestPan keeps a placed sound from being in one ear alone.
const widestPan = 0.8

// vary picks the clip and the pitch of a new playing. They decide when it finishes, so they come from the entity's random numbers,
// of which a plain Sound takes none.
func (s *SoundSystem) vary() {
	if s.varied {
		return
	}
	s.varied, s.detune = true, 0
	if s.PitchVariation > 0 {
		s.detune = s.PitchVariation * (2*s.Rand().Float64() - 1)
	}
	if s.Component().Clips == nil {
		return
	}
	clips := *s.Component().Clips
	if last := slices.Index(clips, s.Clip); last >= 0 && len(clips) > 1 {
		s.Clip = clips[(last+1+s.Rand().IntN(len(clips)-1))%len(clips)]
	} else if len(clips) > 0 {
		s.Clip = clips[s.Rand().IntN(len(clips))]
	}
}

// placement returns the share of its volume with which the sound is heard, and from which side. The listener is the nearest of its
// layer's cameras that are on the screen, or else the screen's centre.
func (s *SoundSystem) placement() (share, pan float64) {
	if s.Range <= 0 || !ect.IsRunning(s) {
		return 1, 0
	}
	at := placeOf(s.Entity())
	from, found := s.stage.Get().Screen().Center().To(at), false
	var buffer [4]*CameraSystem
	for _, camera := range appendCameras(buffer[:0], s.World(), layerOf(s.Entity())) {
		if seen := camera.Area().Center().To(camera.WorldToScreen(at)).Scaled(1 / camera.Zoom); camera.Image.Get() == nil && (!found || seen.Len() < from.Len()) {
			from, found = seen, true
		}
	}
	near := pixel.Clamp(1-from.Len()/s.Range, 0, 1)
	return near * near * (3 - 2*near), widestPan * pixel.Clamp(2*from.X/s.Range, -1, 1)
}

// placeOf returns where the nearest Transform on or above an entity is.
func placeOf(e ect.Entity) pixel.Vec {
	for ; e.Alive(); e = e.Parent() {
		if t, ok := ect.Lookup[*TransformSystem](e); ok {
			return t.WorldPosition()
		}
	}
	return pixel.ZV
}
