package tmx

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/internal/geom"
)

const (
	maxPoints     = 2048 // cutting a polygon into triangles takes quadratic time
	ellipseSlices = 24
)

// Object is an object of a layer, with what its template, its tile and its layer say folded in.
type Object struct {
	ID         int
	Name       string
	Place      string    // file:line:column
	Size       pixel.Vec // zero for a point, a polygon or a line
	Rotation   float64   // degrees, clockwise
	Opacity    float64
	Round      bool
	GID        uint32
	Tile       *Tile
	Prefab     string // from the project's root, starting with "/"
	Properties Properties

	visible bool
	capsule bool // the box has round ends
	isText  bool
	frame   pixel.Matrix // from around the object's position to its layer
	box     pixel.Rect   // around its position
	points  []pixel.Vec
	open    bool // the points are a line
}

// Centre returns the middle of the object's box or picture. For a polygon or a line it is the object's position.
func (o *Object) Centre() pixel.Vec {
	if o.Tile != nil {
		return o.Picture(o.Tile).Project(pixel.ZV)
	}
	return o.frame.Project(o.box.Center())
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
	points := slices.Clone(o.points)
	if len(points) == 0 {
		corners := o.box.Vertices()
		points = slices.Compact(corners[:])
	}
	for i, p := range points {
		points[i] = o.frame.Project(p)
	}
	return points
}

// Picture returns the matrix from around the centre of a picture, which is the object's tile or a frame of it, to the layer.
func (o *Object) Picture(shown *Tile) pixel.Matrix {
	return shown.inBox(o.GID, o.Size).Moved(pixel.V(o.box.Min.X, o.box.Max.Y)).Chained(o.frame)
}

func (o *Object) pictureBounds() pixel.Rect {
	m := o.Picture(o.Tile)
	return geom.Project(&m, o.Tile.box())
}

// figure reads what an object looks like, its tile aside.
func (r *reader) figure(e *element) Object {
	o := Object{
		ID: r.whole(e, "id", 0), Name: e.text("name", ""), Place: e.place(), visible: r.flag(e, "visible", true),
		Size: r.vector(e, "width", "height", 0), Rotation: r.number(e, "rotation", 0), Round: e.child("ellipse") != nil,
		Opacity: r.number(e, "opacity", 1), capsule: e.child("capsule") != nil, isText: e.child("text") != nil,
	}
	sin, cos := math.Sincos(o.Rotation * math.Pi / 180)
	if math.Mod(o.Rotation, 90) == 0 {
		sin, cos = math.Round(sin), math.Round(cos)
	}
	o.frame = pixel.Matrix{cos, sin, -sin, cos, r.number(e, "x", 0), r.number(e, "y", 0)}
	outline := e.child("polygon")
	if outline == nil {
		outline, o.open = e.child("polyline"), true
	}
	if outline != nil {
		o.points, o.Size = r.points(outline), pixel.ZV
	}
	if e.child("point") != nil { // Its template may have a size.
		o.Size = pixel.ZV
	}
	o.box = pixel.Rect{Max: o.Size}.Norm()
	o.Size = o.box.Size()
	return o
}

func (r *reader) points(e *element) (points []pixel.Vec) {
	for pair := range strings.FieldsSeq(e.text("points", "")) {
		xText, yText, _ := strings.Cut(pair, ",")
		x, xOK := parseNumber(xText)
		y, yOK := parseNumber(yText)
		if !xOK || !yOK {
			r.fault(e, "%.30q is not a point; write x,y", pair)
			return nil
		}
		points = append(points, pixel.V(x, y))
	}
	if len(points) > maxPoints {
		r.fault(e, "the <%s> has more than %d points; split it", e.name, maxPoints)
		return nil
	}
	return points
}

func (r *reader) readObject(tag *element, l *Layer) *Object {
	e := r.expand(tag)
	o := r.figure(e)
	inherited := slices.Clone(l.properties)
	o.GID, o.Tile = r.tileOf(tag)
	if o.Tile != nil {
		if o.Size.X == 0 {
			o.Size.X = o.Tile.Frame.W()
		}
		if o.Size.Y == 0 {
			o.Size.Y = o.Tile.Frame.H()
		}
		o.box = pixel.Rect{Max: o.Size}.Moved(o.Size.ScaledXY(o.Tile.set.alignment).Scaled(-1))
		inherited = o.Tile.Properties.over(inherited)
	}
	for i := range inherited {
		inherited[i].Inherited = true
	}
	if t := r.templateOf(tag); t != nil {
		inherited = r.properties(t.object, inherited)
	}
	o.Properties = r.properties(tag, inherited)
	prefab, _ := o.Properties.Get(Prefab)
	o.Prefab = prefab.Value
	return &o
}

// shapes returns the convex pieces of an object, in its layer.
func (r *reader) shapes(o *Object) (pieces []geom.Shape) {
	m := o.frame
	switch {
	case o.Tile != nil && len(o.Tile.Shapes) > 0:
		pieces, m = slices.Clone(o.Tile.Shapes), o.Picture(o.Tile)
	case len(o.points) > 0:
		closed := false
		if !o.open {
			pieces, closed = geom.Outline(o.points)
		}
		if !closed { // A polygon that crosses itself has no inside to speak of, and is its sides.
			for i := range o.points {
				if i > 0 || !o.open {
					pieces = append(pieces, geom.Polygon(o.points[(i+len(o.points)-1)%len(o.points)], o.points[i]))
				}
			}
		}
	case o.box.Area() == 0 || o.isText:
	case (o.Round || o.capsule) && o.Size.X == o.Size.Y:
		pieces = append(pieces, geom.Circle(o.box.Center(), o.Size.X/2))
	case o.capsule:
		radius := min(o.Size.X, o.Size.Y) / 2
		first, last, ends := o.box.Min.Add(pixel.V(radius, radius)), o.box.Max.Sub(pixel.V(radius, radius)), pixel.V(radius, 0)
		if o.Size.Y > o.Size.X {
			ends = pixel.V(0, radius)
		}
		pieces = append(pieces, geom.Circle(first, radius), geom.Box(pixel.Rect{Min: o.box.Min.Add(ends), Max: o.box.Max.Sub(ends)}), geom.Circle(last, radius))
	case o.Round:
		rim := func(i int) pixel.Vec {
			return o.box.Center().Add(pixel.Unit(2 * math.Pi * float64(i) / ellipseSlices).ScaledXY(o.Size.Scaled(0.5)))
		}
		for i := 0; i < ellipseSlices; i += 2 {
			pieces = append(pieces, geom.Polygon(o.box.Center(), rim(i), rim(i+1), rim(i+2)))
		}
	default:
		pieces = append(pieces, geom.Box(o.box))
	}
	for i := range pieces {
		pieces[i] = pieces[i].Under(&m)
	}
	return pieces
}

// checkReferences reports the properties of spawning objects that point at an object which spawns nothing.
func (r *reader) checkReferences() {
	spawns := map[string]bool{"0": true, "": true}
	var spawning []*Object
	for _, l := range r.m.Layers {
		for _, o := range l.Objects {
			if o.Prefab != "" {
				spawns[strconv.Itoa(o.ID)], spawning = true, append(spawning, o)
			}
		}
	}
	for _, o := range spawning {
		for _, p := range o.Overrides() {
			p.Spell(func(id string) string {
				if !spawns[id] {
					r.report(fmt.Errorf("%s: the property %q points at object %s, which is gone or spawns nothing; give that a prefab", p.Place, p.Name, id))
				}
				return ""
			})
		}
	}
}

// Overrides returns the properties that an object hands to its prefab. Of those that it has from its tile or its layer, which may
// be there for other ends, only the ones that look like overrides count.
func (o *Object) Overrides() Properties {
	return slices.DeleteFunc(slices.Clone(o.Properties), func(p Property) bool {
		return p.Name == Prefab || p.Name == Solid || p.Name == OneWay || p.Inherited && !strings.Contains(p.Name, ".") && !isSetting(p.Name)
	})
}

func isSetting(name string) bool { return name == "alias" || name == "groups" || name == "enabled" }

// IdleOverrides returns a fault for each object that spawns nothing, and has a property of its own that could only be an override:
// one such as "Body.gravity" or "alias".
func (m *Map) IdleOverrides() (faults []error) {
	isOverride := func(p Property) bool {
		first, _ := utf8.DecodeRuneInString(p.Name)
		return !p.Inherited && (p.Name == "alias" || p.Name == "groups" || unicode.IsUpper(first) && strings.Contains(p.Name, "."))
	}
	for _, l := range m.Layers {
		for _, o := range l.Objects {
			if i := slices.IndexFunc(o.Properties, isOverride); i >= 0 && o.Prefab == "" && len(faults) < maxFaults {
				faults = append(faults, fmt.Errorf("%s: object %q has no prefab, so its property %q overrides nothing; give it the file property %q",
					o.Place, cmp.Or(o.Name, strconv.Itoa(o.ID)), o.Properties[i].Name, Prefab))
			}
		}
	}
	return faults
}
