package attach

import "github.com/faiface/pixel"

// shiftCache makes a target whose origin lies at a point of another. It lets what draws from the origin fill a part of a window.
// The zero value is ready.
type shiftCache struct{ target *shifted }

// over returns the target. It is the same one as long as base is, so that what has been uploaded to it stays.
func (s *shiftCache) over(base pixel.Target, origin pixel.Vec) pixel.Target {
	if s.target == nil || s.target.base != base {
		s.target = &shifted{base: base}
	}
	s.target.origin = origin
	return s.target
}

type shifted struct {
	base   pixel.Target
	origin pixel.Vec
	moved  pixel.TrianglesData
}

func (s *shifted) move(t pixel.Triangles) *pixel.TrianglesData {
	s.moved.SetLen(t.Len())
	s.moved.Update(t)
	for i := range s.moved {
		s.moved[i].Position = s.moved[i].Position.Add(s.origin)
	}
	return &s.moved
}

func (s *shifted) MakeTriangles(t pixel.Triangles) pixel.TargetTriangles {
	return &shiftedTriangles{s.base.MakeTriangles(s.move(t)), s}
}

func (s *shifted) MakePicture(p pixel.Picture) pixel.TargetPicture {
	return shiftedPicture{s.base.MakePicture(p)}
}

func (s *shifted) SetSmooth(smooth bool) {
	if base, ok := s.base.(interface{ SetSmooth(bool) }); ok {
		base.SetSmooth(smooth)
	}
}

type shiftedTriangles struct {
	pixel.TargetTriangles
	target *shifted
}

func (t *shiftedTriangles) Update(from pixel.Triangles) {
	t.TargetTriangles.Update(t.target.move(from))
}

type shiftedPicture struct{ pixel.TargetPicture }

func (p shiftedPicture) Draw(t pixel.TargetTriangles) {
	if own, ok := t.(*shiftedTriangles); ok {
		t = own.TargetTriangles
	}
	p.TargetPicture.Draw(t)
}
