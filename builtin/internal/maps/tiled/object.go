package tiled

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/internal/maps"
)

const maxPoints = 2048 // cutting a polygon into triangles takes quadratic time

// classOf returns the class of an object or a tile, which only Tiled 1.9 does not call its type.
func classOf(e *element) string { return cmp.Or(e.text("type", ""), e.text("class", "")) }

// figure reads what an object on a grid looks like, its tile aside.
func (r *reader) figure(e *element, grid *maps.Grid, isTile bool) maps.Object {
	o := maps.Object{
		ID: r.whole(e, "id", 0), Name: e.text("name", ""), Place: e.place(), Visible: r.flag(e, "visible", true),
		Size: r.vector(e, "width", "height", 0), Rotation: r.number(e, "rotation", 0), Round: e.child("ellipse") != nil,
		Opacity: r.number(e, "opacity", 1), Capsule: e.child("capsule") != nil, IsText: e.child("text") != nil, Orientation: grid.Orientation,
	}
	sin, cos := math.Sincos(o.Rotation * math.Pi / 180)
	if math.Mod(o.Rotation, 90) == 0 {
		sin, cos = math.Round(sin), math.Round(cos)
	}
	o.Frame = pixel.Matrix{cos, sin, -sin, cos, r.number(e, "x", 0), r.number(e, "y", 0)}
	if maps.HasSlantedGrids && grid.Orientation == maps.Isometric {
		layOnDiamonds(&o, grid, isTile || o.IsText)
	}
	outline := e.child("polygon")
	if outline == nil {
		outline, o.Open = e.child("polyline"), true
	}
	if outline != nil {
		o.Outline, o.Size = r.points(outline), pixel.ZV
	}
	if e.child("point") != nil { // Its template may have a size.
		o.Size = pixel.ZV
	}
	o.Box = pixel.Rect{Max: o.Size}.Norm()
	o.Size = o.Box.Size()
	return o
}

// layOnDiamonds moves an object to where it is in the picture of an isometric grid. There its measures run along the cells, each of
// which counts as much as it is high. What is upright keeps its shape.
func layOnDiamonds(o *maps.Object, grid *maps.Grid, upright bool) {
	across := grid.Size.X / grid.Size.Y / 2
	skew := pixel.Matrix{across, 0.5, -across, 0.5}
	at := skew.Project(pixel.V(o.Frame[4], o.Frame[5]))
	o.Frame[4], o.Frame[5] = at.X+grid.Left+grid.Size.X/2, at.Y
	if !upright {
		o.Frame, o.Skew = skew.Chained(o.Frame), across
	}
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
		r.fault(e, "%s has more than %d points; split it", e.label(), maxPoints)
		return nil
	}
	return points
}

func (r *reader) readObject(tag *element, ofLayer maps.Properties) *maps.Object {
	gid, tile := r.tileOf(tag)
	o, t := r.figure(r.expand(tag), &r.m.Grid, tile != nil), r.templateOf(tag)
	o.Key, o.Class = r.keyOf(strconv.Itoa(o.ID)), classOf(tag)
	var given maps.Properties
	if t != nil {
		o.Class = cmp.Or(o.Class, classOf(t.object))
	}
	if tile != nil {
		r.showTile(&o, gid, tile)
		o.Class, given = cmp.Or(o.Class, tile.Class), slices.Clone(tile.Properties)
		if o.Class != tile.Class {
			given = slices.DeleteFunc(given, func(p maps.Property) bool { return p.Default })
		}
		for i := range given {
			given[i].Inherited = true
		}
	}
	if t != nil {
		given = r.members(t.object, "", "").Over(given)
	}
	given = r.members(tag, "", "").Over(given)
	o.Properties = given.Over(r.defaults(o.Class, "").Over(ofLayer))
	prefab, _ := o.Properties.Get(maps.Prefab)
	o.Prefab = prefab.Value
	return &o
}

func (r *reader) showTile(o *maps.Object, gid uint32, tile *maps.Tile) {
	o.GID, o.Tile = gid, tile
	o.Size = pixel.V(cmp.Or(o.Size.X, tile.Frame.W()), cmp.Or(o.Size.Y, tile.Frame.H()))
	alignment := pixel.V(0, 1)
	if tile.Set.Alignment != nil {
		alignment = *tile.Set.Alignment
	} else if o.Orientation == maps.Isometric {
		alignment.X = 0.5
	}
	o.Box = pixel.Rect{Max: o.Size}.Moved(o.Size.ScaledXY(alignment).Scaled(-1))
}

// keyOf returns the Key of the object of the map at hand that has an id.
func (r *reader) keyOf(id string) string {
	switch {
	case id == "" || id == "0":
		return ""
	case r.world != nil:
		return r.world.scope + id
	}
	return id
}

// checkReferences reports the overrides that point at an object which nothing could spawn.
func (r *reader) checkReferences() {
	maySpawn := map[string]bool{"": true}
	var spawning []*maps.Object
	for _, l := range r.m.Layers {
		for _, o := range l.Objects {
			maySpawn[o.Key] = maySpawn[o.Key] || o.Prefab != "" || o.Class != ""
			if o.NamesPrefab() {
				spawning = append(spawning, o)
			}
		}
	}
	for _, o := range spawning {
		for _, p := range o.Overrides() {
			p.Spell(&maps.Speller{Reference: func(reference *maps.Property) string {
				if !maySpawn[reference.Target] {
					r.Report(maps.DanglingReference(&p, reference))
				}
				return ""
			}})
		}
	}
}
