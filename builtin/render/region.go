package render

import (
	"errors"
	"fmt"
	"slices"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/internal/sheets"
)

// Region is a part of an image, with what its file says about it. It is upright and has its full size, however it was packed.
// The zero Region draws nothing.
type Region struct {
	// Frame is what the methods of a [Canvas] take with the image.
	Frame pixel.Rect
	// Pivot leads from the frame's centre to the point that it is placed by, in pixels.
	Pivot pixel.Vec
	// Border is for [Slices].
	Border [4]float64
}

// sheet returns nil for a plain picture.
func (m *Image) sheet() *sheets.Sheet {
	if m == nil {
		return nil
	}
	return sheets.Of(m)
}

// Region returns a region of an atlas, or a slice as it is in the first frame. It is zero if none has that name.
func (m *Image) Region(name string) Region { return Sheet{}.Region(m, name, 0) }

// Regions returns the names of the regions that fit a pattern, in natural order: run_2 comes before run_10.
// In a pattern "*" stands for any text, and "?" for any one character.
func (m *Image) Regions(pattern string) []string {
	if file := m.sheet(); file != nil {
		return slices.Clone(file.Match(pattern))
	}
	return nil
}

// Region returns what a Sprite with those keys shows, which is zero if there is no such thing. With no name that is [Sheet.Frame].
// With one it is a region of an atlas, or a slice as it is in that frame; or, unless s is zero, the frame that s cuts from the region.
func (s Sheet) Region(m *Image, name string, frame int) Region {
	file := m.sheet()
	switch {
	case file == nil && name != "":
		return Region{}
	case file == nil:
		return Region{Frame: s.Frame(m, frame)}
	case s == Sheet{}:
		return Region(file.Region(name, frame))
	}
	whole := file.Region(name, 0).Frame
	if cell := s.Frame(&Image{size: whole.Size()}, frame); cell != (pixel.Rect{}) {
		return Region{Frame: cell.Moved(whole.Min)}
	}
	return Region{}
}

// Check says why [Sheet.Region] finds nothing, for a component's Validate. A nil image is no error, nor is a slice that is hidden
// in that frame.
func (s Sheet) Check(m *Image, name string, frame int) error {
	file, size := m.sheet(), m.Bounds().Max
	switch {
	case m == nil:
		return nil
	case file == nil && name != "":
		return errors.New("a plain picture has no regions; as the image, name the JSON file of an atlas, or an Aseprite file with slices")
	case file == nil:
	case name != "" && !file.Has(name):
		return fmt.Errorf("the image has no region %q%s", name, file.Advice(name))
	case s != Sheet{}:
		size = file.Region(name, 0).Frame.Size()
	case frame < 0 || frame >= len(file.Frames):
		return fmt.Errorf("there is no frame %d: the image has %d, numbered from 0", frame, len(file.Frames))
	default:
		return nil
	}
	switch frames := s.fitting(size); {
	case frames == 0:
		return fmt.Errorf("no frame of the sheet fits in the %vx%v image; sheet.size is the width and height of one frame", size.X, size.Y)
	case frame < 0 || frame >= frames:
		return fmt.Errorf("there is no frame %d: sheet cuts the %vx%v image into %d", frame, size.X, size.Y, frames)
	}
	return nil
}
