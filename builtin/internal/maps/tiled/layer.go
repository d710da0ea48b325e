package tiled

import (
	"slices"

	"github.com/trellis/trellis/builtin/internal/maps"
	"github.com/trellis/trellis/builtin/render"
)

// group is a layer with the properties that it hands to what is in it.
type group struct {
	*maps.Layer
	properties maps.Properties
	top        bool // it is the map itself
}

func (r *reader) readLayers(parent *element, outer group) {
	for _, e := range parent.children {
		if !slices.Contains([]string{"group", "layer", "objectgroup", "imagelayer"}, e.name) {
			continue
		}
		l := r.newLayer(e, outer)
		switch e.name {
		case "group":
			r.readLayers(e, l)
			continue
		case "layer":
			r.readTiles(e, l.Layer)
		case "objectgroup":
			for tag := range e.all("object") {
				o := r.readObject(tag, l.properties)
				if !r.reserveCopies(tag, o.Properties, len(o.Outline)) {
					return
				}
				l.AddObject(o)
			}
			l.OrderPictures(r.choice(e, "draworder", "topdown", "index") == "topdown")
		default:
			r.readImageLayer(e, l.Layer)
		}
		r.m.Layers = append(r.m.Layers, l.Layer)
	}
}

func (r *reader) readImageLayer(e *element, l *maps.Layer) {
	if _, modern := e.attribute("offsetx"); !modern {
		l.Offset = l.Offset.Add(r.vector(e, "x", "y", 0))
	}
	l.RepeatX, l.RepeatY = r.flag(e, "repeatx", false), r.flag(e, "repeaty", false)
	if tag := e.child("image"); tag != nil && (tag.text("source", "") != "" || tag.child("data") != nil) {
		l.Image = r.image(tag)
		l.Frame = l.Image.Bounds()
	}
}

func (r *reader) newLayer(e *element, outer group) group {
	holder := outer.Layer
	if outer.top {
		holder = nil
	}
	l := maps.NewLayer(e.text("name", ""), holder)
	l.Visible = r.flag(e, "visible", true) && outer.Visible
	l.Opacity = r.number(e, "opacity", 1) * outer.Opacity
	l.Tint = multiply(r.color(e, e.text("tintcolor", "#ffffff")), outer.Tint)
	l.Offset = r.vector(e, "offsetx", "offsety", 0).Add(outer.Offset)
	l.Parallax, l.ParallaxOrigin = r.vector(e, "parallaxx", "parallaxy", 1).ScaledXY(outer.Parallax), r.parallaxOrigin
	properties := r.properties(e, e.text("class", "")).Over(outer.properties)
	sorted, _ := properties.Find(maps.YSort)
	l.Solidity, l.YSort = properties.Solidity(), sorted.Value == "true"
	if mode := e.text("mode", "normal"); mode != "normal" {
		r.fault(e, "layer %q has the blend mode %q, which is not supported; set it to Normal", l.Name, mode)
	}
	if z, ok := properties.Get(maps.Z); ok {
		l.Z, ok = parseNumber(z.Value)
		if !ok {
			r.fault(e, "the property %q of layer %q is %q; make it a float", maps.Z, l.Name, z.Value)
		}
	}
	for i := range properties {
		properties[i].Inherited, properties[i].OfLayer = true, true
	}
	return group{Layer: l, properties: properties}
}

func multiply(a, b render.Color) (product render.Color) {
	for shift := 0; shift < 32; shift += 8 {
		product |= ((a>>shift&0xff)*(b>>shift&0xff) + 127) / 255 << shift
	}
	return product
}
