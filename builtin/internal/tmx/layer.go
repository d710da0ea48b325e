package tmx

import (
	"cmp"
	"image"
	"slices"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/internal/geom"
	"github.com/trellis/trellis/builtin/render"
)

// Layer is a layer of tiles, of objects or of one image, with what its groups say folded in.
type Layer struct {
	Name, Path       string
	Visible          bool
	Opacity          float64
	Tint             render.Color
	Offset, Parallax pixel.Vec
	Z                float64
	Solidity         Solidity
	YSort            bool

	Tiled bool
	Reach Reach
	cells image.Rectangle
	gids  []uint32

	Image            *render.Image
	RepeatX, RepeatY bool

	Objects    []*Object  // as written
	Pictures   []*Object  // the visible tile objects that spawn nothing, in the order of drawing
	PictureMap geom.Index // their boxes, by their places in Pictures
	Walls      []Wall     // the shapes of the objects that spawn nothing
	WallMap    geom.Index

	groups     []string
	properties Properties
}

// Wall is a piece of an object. Whether it is solid depends on its layer too.
type Wall struct {
	Shape    geom.Shape
	Solidity Solidity
}

// At returns the global id in a cell, and 0 for one that is empty or off the map.
func (l *Layer) At(cell image.Point) uint32 {
	if !cell.In(l.cells) {
		return 0
	}
	return l.gids[(cell.Y-l.cells.Min.Y)*l.cells.Dx()+cell.X-l.cells.Min.X]
}

// Answers reports whether one of the names is the name or path of the layer or of a group that holds it.
func (l *Layer) Answers(names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return slices.Contains(l.groups, name) })
}

// SolidityWith returns the layer's solidity in a map where all is solid in the layers and groups of some names.
func (l *Layer) SolidityWith(solid []string) Solidity {
	solidity := l.Solidity
	if l.Answers(solid) {
		solidity.Yes, solidity.No = true, false
	}
	return solidity
}

func (r *reader) readLayers(parent *element, group *Layer) {
	for _, e := range parent.children {
		if !slices.Contains([]string{"group", "layer", "objectgroup", "imagelayer"}, e.name) {
			continue
		}
		l := r.newLayer(e, group)
		switch e.name {
		case "group":
			r.readLayers(e, l)
			continue
		case "layer":
			r.readTiles(e, l)
		case "objectgroup":
			r.readObjects(e, l)
		default:
			if _, modern := e.attribute("offsetx"); !modern {
				l.Offset = l.Offset.Add(r.vector(e, "x", "y", 0))
			}
			l.RepeatX, l.RepeatY = r.flag(e, "repeatx", false), r.flag(e, "repeaty", false)
			if tag := e.child("image"); tag != nil && (tag.text("source", "") != "" || tag.child("data") != nil) {
				l.Image = r.image(tag)
			}
		}
		r.m.Layers = append(r.m.Layers, l)
	}
}

func (r *reader) newLayer(e *element, group *Layer) *Layer {
	l := &Layer{
		Name:       e.text("name", ""),
		Visible:    r.flag(e, "visible", true) && group.Visible,
		Opacity:    r.number(e, "opacity", 1) * group.Opacity,
		Tint:       multiply(r.color(e, e.text("tintcolor", "#ffffff")), group.Tint),
		Offset:     r.vector(e, "offsetx", "offsety", 0).Add(group.Offset),
		Parallax:   r.vector(e, "parallaxx", "parallaxy", 1).ScaledXY(group.Parallax),
		properties: r.properties(e, group.properties),
	}
	l.Path = l.Name
	if group.Path != "" {
		l.Path = group.Path + "/" + l.Name
	}
	l.groups = append(slices.Clip(group.groups), l.Name, l.Path)
	sorted, _ := l.properties.find(ySort)
	l.Solidity, l.YSort = l.properties.solidity(), sorted.Value == "true"
	if mode := e.text("mode", "normal"); mode != "normal" {
		r.fault(e, "layer %q has the blend mode %q, which is not supported; set it to Normal", l.Name, mode)
	}
	if z, ok := l.properties.Get(Z); ok {
		l.Z, ok = parseNumber(z.Value)
		if !ok {
			r.fault(e, "the property %q of layer %q is %q; make it a float", Z, l.Name, z.Value)
		}
	}
	return l
}

func multiply(a, b render.Color) (product render.Color) {
	for shift := 0; shift < 32; shift += 8 {
		product |= ((a>>shift&0xff)*(b>>shift&0xff) + 127) / 255 << shift
	}
	return product
}

func (r *reader) readObjects(e *element, l *Layer) {
	for tag := range e.all("object") {
		o := r.readObject(tag, l)
		l.Objects = append(l.Objects, o)
		if o.Prefab != "" {
			continue
		}
		if o.Tile != nil && o.visible {
			l.Pictures = append(l.Pictures, o)
		}
		solidity := o.Properties.solidity()
		solidity.Yes = solidity.Yes || !solidity.No && o.Tile != nil && len(o.Tile.Shapes) > 0
		for _, shape := range r.shapes(o) {
			l.WallMap.Set(len(l.Walls), shape.Bounds)
			l.Walls = append(l.Walls, Wall{shape, solidity})
			l.Reach.AnySolid = l.Reach.AnySolid || solidity.Yes
		}
	}
	if r.choice(e, "draworder", "topdown", "index") == "topdown" {
		slices.SortStableFunc(l.Pictures, func(a, b *Object) int { return cmp.Compare(a.frame[5], b.frame[5]) })
	}
	for i, o := range l.Pictures {
		l.PictureMap.Set(i, geom.Union(o.Bounds(), o.pictureBounds()))
	}
}
