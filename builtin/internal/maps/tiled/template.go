package tiled

import (
	"slices"
	"strconv"
	"strings"

	"github.com/trellis/trellis/builtin/internal/maps"
)

// template is a .tx or .tj file: an object that those of maps build on.
type template struct {
	object *element
	shift  uint32 // from the template's global ids to the map's
}

// templateOf returns the template that an <object> names, or nil.
func (r *reader) templateOf(e *element) *template {
	written := e.text("template", "")
	if written == "" {
		return nil
	}
	name, ok := r.Resolve(e.where(), "template", written)
	if t, seen := r.templates[name]; seen || !ok {
		return t
	}
	r.templates[name] = nil
	root := r.open(e, "template", "template")
	if root == nil {
		return nil
	}
	t := &template{object: root.child("object")}
	if t.object == nil {
		r.fault(root, "the template has no object")
		return nil
	}
	if tileset := root.child("tileset"); tileset != nil {
		source, ok := r.Resolve(tileset.where(), "tileset", tileset.text("source", ""))
		if !ok {
			return nil
		}
		first, known := r.tilesets[source]
		if !known {
			first = r.appendTileset(tileset)
		}
		t.shift = first - uint32(r.required(tileset, "firstgid"))
	}
	r.templates[name] = t
	return t
}

func isShape(e *element) bool {
	return slices.Contains([]string{"ellipse", "capsule", "point", "polygon", "polyline", "text"}, e.name)
}

// expand returns an <object> with its template's attributes and tags behind its own. Its own shape, which a
// tile is too, replaces the template's.
func (r *reader) expand(e *element) *element {
	t := r.templateOf(e)
	if t == nil {
		return e
	}
	inherited := t.object.children
	if _, isTile := e.attribute("gid"); isTile || slices.ContainsFunc(e.children, isShape) {
		inherited = slices.DeleteFunc(slices.Clone(inherited), isShape)
	}
	merged := *e
	merged.attributes, merged.children = slices.Concat(e.attributes, t.object.attributes), slices.Concat(e.children, inherited)
	return &merged
}

// tileOf returns the tile of an <object>, or else of its template, or nil.
func (r *reader) tileOf(e *element) (uint32, *maps.Tile) {
	global := r.global
	text, own := e.attribute("gid")
	if t := r.templateOf(e); !own && t != nil {
		text, global = t.object.text("gid", ""), func(gid uint32) uint32 { return gid + t.shift }
	}
	if text == "" || text == "0" {
		return 0, nil
	}
	number, err := strconv.ParseUint(strings.TrimSpace(text), 10, 32)
	gid := global(uint32(number))
	tile := r.tiles.Tile(gid)
	if err != nil || tile == nil {
		r.fault(e, "the object shows tile %s, and no tileset has that", text)
	}
	return gid, tile
}
