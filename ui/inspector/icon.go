package inspector

import (
	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/render"
)

// icon is a small figure, as the x and y of points in pixels from its centre.
type icon struct{ lines, solids [][]float64 }

func playIcon() icon { return icon{solids: [][]float64{{-4, -5.5, 5.5, 0, -4, 5.5}}} }
func pauseIcon() icon {
	return icon{solids: [][]float64{{-4, -5, -1, -5, -1, 5, -4, 5}, {1, -5, 4, -5, 4, 5, 1, 5}}}
}
func stepIcon() icon {
	return icon{solids: [][]float64{{-5, -5, 2, 0, -5, 5}, {3, -5, 5, -5, 5, 5, 3, 5}}}
}
func undoIcon() icon {
	return icon{lines: [][]float64{{-2, 5.5, -5.5, 2, -2, -1.5}, {-5, 2, 2, 2, 4.5, 0.8, 5.4, -1.5, 4.5, -3.8, 2, -5, -1, -5}}}
}
func plusIcon() icon  { return icon{lines: [][]float64{{-4.5, 0, 4.5, 0}, {0, -4.5, 0, 4.5}}} }
func crossIcon() icon { return icon{lines: [][]float64{{-3, -3, 3, 3}, {-3, 3, 3, -3}}} }
func moreIcon() icon {
	return icon{lines: [][]float64{{-4, 3.5, 4, 3.5}, {-4, 0, 4, 0}, {-4, -3.5, 4, -3.5}}}
}
func jumpIcon() icon { return icon{lines: [][]float64{{-4.5, 0, 4, 0}, {0.5, 3.5, 4, 0, 0.5, -3.5}}} }
func cubeIcon() icon {
	return icon{solids: [][]float64{{0, 5, -4.2, 2.6, 0, 0.4, 4.2, 2.6}, {-4.6, 1.8, -0.5, -0.4, -0.5, -5, -4.6, -2.6}, {4.6, 1.8, 0.5, -0.4, 0.5, -5, 4.6, -2.6}}}
}

func chevronIcon(open bool) icon {
	if open {
		return icon{lines: [][]float64{{-3.5, 1.8, 0, -1.8, 3.5, 1.8}}}
	}
	return icon{lines: [][]float64{{-1.8, 3.5, 1.8, 0, -1.8, -3.5}}}
}

func (i icon) mirrored() icon {
	for _, figures := range [][][]float64{i.lines, i.solids} {
		for _, figure := range figures {
			for x := 0; x < len(figure); x += 2 {
				figure[x] = -figure[x]
			}
		}
	}
	return i
}

func (i icon) draw(c *render.Canvas, at pixel.Vec, color render.Color) {
	points := func(figure []float64) (points []pixel.Vec) {
		for x := 0; x < len(figure); x += 2 {
			points = append(points, at.Floor().Add(pixel.V(figure[x], figure[x+1])))
		}
		return points
	}
	for _, line := range i.lines {
		c.Polyline(points(line), 1.6, color)
	}
	for _, solid := range i.solids {
		c.FillPolygon(points(solid), color)
	}
}

func stopIcon() icon { return icon{solids: [][]float64{{-4.5, -4.5, 4.5, -4.5, 4.5, 4.5, -4.5, 4.5}}} }
func pointerIcon() icon {
	return icon{solids: [][]float64{{-3.5, 6, -3.5, -4, -1, -1.6, 1, -6, 2.8, -5.2, 0.9, -1, 4.4, -1}}}
}
func moveIcon() icon {
	return icon{
		lines:  [][]float64{{-4, 0, 4, 0}, {0, -4, 0, 4}},
		solids: [][]float64{{7, 0, 4, 2.6, 4, -2.6}, {-7, 0, -4, 2.6, -4, -2.6}, {0, 7, 2.6, 4, -2.6, 4}, {0, -7, 2.6, -4, -2.6, -4}},
	}
}
func turnIcon() icon {
	return icon{
		lines:  [][]float64{{4.6, -2, 2.5, -4.3, -0.5, -5, -3.5, -3.5, -5, -0.5, -4.3, 2.5, -2, 4.6, 1, 4.9, 3.5, 3.5}},
		solids: [][]float64{{6, 0.8, 5.8, 6, 1, 1.4}},
	}
}
func scaleIcon() icon {
	return icon{lines: [][]float64{{-3, -3, 4.5, 4.5}, {0.5, 5, 5, 5, 5, 0.5}}, solids: [][]float64{{-6, -6, -1, -6, -1, -1, -6, -1}}}
}
func lockIcon() icon {
	return icon{lines: [][]float64{{-2.3, 0, -2.3, 3, -1.2, 4.4, 1.2, 4.4, 2.3, 3, 2.3, 0}}, solids: [][]float64{{-4, -5, 4, -5, 4, 0.8, -4, 0.8}}}
}

func eyeIcon(open bool) icon {
	lid := []float64{-5.5, 0, -3, -2.6, 0, -3.4, 3, -2.6, 5.5, 0}
	if !open {
		return icon{lines: [][]float64{lid, {-4.5, -4.5, 4.5, 4.5}}}
	}
	return icon{lines: [][]float64{lid, {-5.5, 0, -3, 2.6, 0, 3.4, 3, 2.6, 5.5, 0}}, solids: [][]float64{{-1.6, 0, 0, 1.6, 1.6, 0, 0, -1.6}}}
}
