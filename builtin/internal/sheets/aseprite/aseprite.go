// Package aseprite reads the files of the Aseprite editor, by docs/ase-file-specs.md in its repository, and composes their frames.
package aseprite

import (
	"image"
	"image/draw"
	"io/fs"

	"github.com/trellis/trellis/builtin/internal/sheets"
)

// Read composes every frame of a file. fsys gives the game's limits.
func Read(fsys fs.FS, data []byte) (*image.RGBA, *sheets.Sheet, error) {
	f, err := parse(data)
	if err != nil {
		return nil, nil, err
	}
	if err := f.checkSize(fsys, f.frames); err != nil {
		return nil, nil, err
	}
	sizes := make([]image.Point, len(f.frames))
	for i := range sizes {
		sizes[i] = f.canvas.Max
	}
	picture, places, err := sheets.Pack(fsys, sizes)
	if err != nil {
		return nil, nil, err
	}
	frames, composed := make([]sheets.Frame, len(f.frames)), image.NewNRGBA(f.canvas)
	for i, place := range places {
		if err := f.compose(composed, i); err != nil {
			return nil, nil, err
		}
		draw.Draw(picture, place, composed, image.Point{}, draw.Src)
		frames[i].Frame, frames[i].Seconds = sheets.FrameAt(picture, place), float64(f.frames[i].milliseconds)/1000
	}
	return picture, sheets.New(frames, f.slices, f.tags), nil
}

// ReadFirst composes the first frame alone.
func ReadFirst(fsys fs.FS, data []byte) (*image.NRGBA, error) {
	f, err := parse(data)
	if err != nil {
		return nil, err
	}
	if err := f.checkSize(fsys, f.frames[:1]); err != nil {
		return nil, err
	}
	composed := image.NewNRGBA(f.canvas)
	return composed, f.compose(composed, 0)
}
