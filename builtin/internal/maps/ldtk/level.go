//go:build !trellis_noldtk

package ldtk

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/internal/maps"
	"github.com/trellis/trellis/builtin/internal/maps/mapfile"
)

// The names of the two layers under all others. No name of LDtk's has a space.
const (
	colorLayer = "Level color"
	imageLayer = "Level image"
)

// readLevel returns a level as a map that has yet to be finished.
func (r *reader) readLevel(l *level) *maps.Map {
	m, file := &maps.Map{Tiles: r.tiles}, r.file
	at := r.where(file, "level", l.Identifier)
	if l.LayerInstances == nil && l.ExternalRelPath != "" {
		var ok bool
		file, ok = r.Resolve(at, "level's file", l.ExternalRelPath)
		if !ok || !r.ReserveFile(at, file) {
			return m
		}
		own := new(level)
		if !decode(r, file, own) {
			return m
		}
		l, at = own, r.where(file, "level", l.Identifier)
	}
	size := pixel.V(float64(l.PxWid), float64(l.PxHei))
	if min(size.X, size.Y) < 1 || l.LayerInstances == nil {
		r.Fault(at, "it lacks its size or its layers; save the project again from LDtk")
		return m
	}
	if !r.within(at, "its size", size.X, size.Y) {
		return m
	}
	side := r.gridSize(l)
	m.Grid, m.Bounds = maps.Grid{Size: pixel.V(side, side)}, pixel.Rect{Max: size}
	m.Cells = image.Rect(0, 0, int(math.Ceil(size.X/side)), int(math.Ceil(size.Y/side)))
	m.Properties = r.fields(at, l.FieldInstances, side)
	for i := range m.Properties { // A level's points are spelled from its middle, as those of its entities are when it is shown alone.
		p := &m.Properties[i]
		p.Value = p.Spell(&maps.Speller{Reference: func(p *maps.Property) string { return p.Value }, Place: pixel.Matrix{1, 0, 0, -1, -size.X / 2, size.Y / 2}})
	}
	m.Layers = []*maps.Layer{r.backgroundColor(at, l, m.Bounds), r.backgroundImage(at, l, m.Bounds)}
	for i := range slices.Backward(l.LayerInstances) {
		if layer := r.readLayer(at, &l.LayerInstances[i], m.Bounds); layer != nil {
			m.Layers = append(m.Layers, layer)
		}
	}
	return m
}

// gridSize returns the side of a level's cells: the project's default if a layer of cells has that, and otherwise that of the top one.
func (r *reader) gridSize(l *level) float64 {
	var size int32
	for i := range l.LayerInstances {
		if layer := &l.LayerInstances[i]; layer.Type != "Entities" && (size == 0 || layer.GridSize == r.project.DefaultGridSize) {
			size = layer.GridSize
		}
	}
	return float64(max(cmp.Or(size, r.project.DefaultGridSize), 1))
}

func (r *reader) backgroundColor(at mapfile.Where, l *level, bounds pixel.Rect) *maps.Layer {
	layer := maps.NewLayer(colorLayer, nil)
	layer.Clip = bounds
	if l.Color != "" && layer.Fill.UnmarshalText([]byte(l.Color)) != nil {
		r.Fault(at, "its background %.20q is not a colour; write #RRGGBB", l.Color)
	}
	return layer
}

func (r *reader) backgroundImage(at mapfile.Where, l *level, bounds pixel.Rect) *maps.Layer {
	layer, place := maps.NewLayer(imageLayer, nil), l.Background
	if l.BgRelPath == "" || place == nil {
		return layer
	}
	crop := place.CropRect
	if !r.within(at, "its background", slices.Concat(crop[:], place.TopLeftPx[:], place.Scale[:], []float64{l.BgPivotX, l.BgPivotY})...) {
		return layer
	}
	layer.Image, layer.Clip = r.Image(at, l.BgRelPath, 0), bounds
	whole := layer.Image.Bounds()
	if l.BgPos == "Repeat" {
		layer.Frame, layer.RepeatX, layer.RepeatY = whole, true, true
		layer.Offset = bounds.Size().Sub(whole.Size()).ScaledXY(pixel.V(l.BgPivotX, l.BgPivotY)).Map(math.Round)
		return layer
	}
	layer.Frame = pixel.R(crop[0], whole.H()-crop[1]-crop[3], crop[0]+crop[2], whole.H()-crop[1]).Intersect(whole)
	layer.Offset, layer.Stretch = pixel.V(place.TopLeftPx[0], place.TopLeftPx[1]), pixel.V(place.Scale[0], place.Scale[1])
	return layer
}
