package maps

import (
	"math"
	"slices"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/internal/geom"
)

const ellipseSlices = 24

// Object is an object of a layer, with what its template, its tile, its class and its layer say folded in.
type Object struct {
	ID         int    // tells it from others of its name
	Key        string // is what a property points at it by. No other in its file has it
	Name       string
	Class      string
	Place      string    // where it is written, for messages
	Size       pixel.Vec // zero for a point, a polygon or a line
	Rotation   float64   // degrees, clockwise
	Opacity    float64
	Visible    bool
	GID        uint32
	Tile       *Tile
	Prefab     string // from the project's root, starting with "/"
	Properties Properties

	Orientation Orientation  // of its map
	Frame       pixel.Matrix // from around the object's position to its layer
	Skew        float64      // if Frame lays it on diamonds: how far a pixel of its own goes sideways, as it goes half a pixel down
	Box         pixel.Rect   // around its position
	Round       bool
	Capsule     bool // the box has round ends
	IsText      bool
	Outline     []pixel.Vec
	Open        bool // the outline is a line
}

// Centre returns the middle of the object's box or picture. For a polygon or a line it is the object's position.
func (o *Object) Centre() pixel.Vec {
	if o.Tile != nil {
		return o.Picture(o.Tile).Project(pixel.ZV)
	}
	return o.Frame.Project(o.Box.Center())
}

// Footprint returns the size of the object in the map's picture, before it is turned.
func (o *Object) Footprint() pixel.Vec {
	switch {
	case o.Skew == 0:
		return o.Size
	case o.Round:
		return pixel.V(o.Skew, 0.5).Scaled(math.Sqrt(o.Size.Dot(o.Size)))
	}
	return pixel.V(o.Skew, 0.5).Scaled(o.Size.X + o.Size.Y)
}

// Bounds returns the upright box around the object.
func (o *Object) Bounds() pixel.Rect {
	points := o.Points()
	box := pixel.Rect{Min: points[0], Max: points[0]}
	for _, p := range points {
		box = geom.Union(box, pixel.Rect{Min: p, Max: p})
	}
	return box
}

// Points returns the points of a polygon or a line, the corners of a box, or the one point of an object with no size.
func (o *Object) Points() []pixel.Vec {
	points := slices.Clone(o.Outline)
	if len(points) == 0 {
		corners := o.Box.Vertices()
		points = slices.Compact(corners[:])
	}
	for i, p := range points {
		points[i] = o.Frame.Project(p)
	}
	return points
}

// Picture returns the matrix from around the centre of a picture, which is the object's tile or a frame of it, to the layer.
func (o *Object) Picture(shown *Tile) pixel.Matrix {
	return shown.inBox(o.GID, o.Size, o.Orientation).Moved(pixel.V(o.Box.Min.X, o.Box.Max.Y)).Chained(o.Frame)
}

func (o *Object) pictureBounds() pixel.Rect {
	m := o.Picture(o.Tile)
	return geom.Project(&m, o.Tile.box())
}

// Shapes returns the convex pieces of an object, in its layer.
func (o *Object) Shapes() (pieces []geom.Shape) {
	m := o.Frame
	switch {
	case o.Tile != nil && len(o.Tile.Shapes) > 0:
		pieces, m = slices.Clone(o.Tile.Shapes), o.Picture(o.Tile)
	case len(o.Outline) > 0:
		closed := false
		if !o.Open {
			pieces, closed = geom.Outline(o.Outline)
		}
		if !closed { // A polygon that crosses itself has no inside to speak of, and is its sides.
			for i := range o.Outline {
				if i > 0 || !o.Open {
					pieces = append(pieces, geom.Polygon(o.Outline[(i+len(o.Outline)-1)%len(o.Outline)], o.Outline[i]))
				}
			}
		}
	case o.Box.Area() == 0 || o.IsText:
	case (o.Round || o.Capsule) && o.Size.X == o.Size.Y:
		pieces = o.appendCircle(pieces, o.Box.Center(), o.Size.X/2)
	case o.Capsule:
		radius := min(o.Size.X, o.Size.Y) / 2
		first, last, ends := o.Box.Min.Add(pixel.V(radius, radius)), o.Box.Max.Sub(pixel.V(radius, radius)), pixel.V(radius, 0)
		if o.Size.Y > o.Size.X {
			ends = pixel.V(0, radius)
		}
		pieces = append(o.appendCircle(pieces, first, radius), geom.Box(pixel.Rect{Min: o.Box.Min.Add(ends), Max: o.Box.Max.Sub(ends)}))
		pieces = o.appendCircle(pieces, last, radius)
	case o.Round:
		pieces = appendEllipse(pieces, o.Box.Center(), o.Size.Scaled(0.5))
	default:
		pieces = append(pieces, geom.Box(o.Box))
	}
	for i := range pieces {
		pieces[i] = pieces[i].Under(&m)
	}
	return pieces
}

func (o *Object) appendCircle(pieces []geom.Shape, centre pixel.Vec, radius float64) []geom.Shape {
	if o.Skew != 0 {
		return appendEllipse(pieces, centre, pixel.V(radius, radius))
	}
	return append(pieces, geom.Circle(centre, radius))
}

func appendEllipse(pieces []geom.Shape, centre, radii pixel.Vec) []geom.Shape {
	rim := func(i int) pixel.Vec {
		return centre.Add(pixel.Unit(2 * math.Pi * float64(i) / ellipseSlices).ScaledXY(radii))
	}
	for i := 0; i < ellipseSlices; i += 2 {
		pieces = append(pieces, geom.Polygon(centre, rim(i), rim(i+1), rim(i+2)))
	}
	return pieces
}
