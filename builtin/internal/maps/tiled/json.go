//go:build !trellis_notiledjson

package tiled

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"strings"
)

// Tiled's JSON says what its XML does, in another arrangement. A converter gives it the arrangement of the XML, so that one reader
// serves both. It also takes the forms from before Tiled 1.2, in which properties and tiles are objects and not arrays.
type converter struct {
	file string
	err  error // the first
}

// parseJSON is [reader.parseFile] for JSON.
func (r *reader) parseJSON(file string, data []byte, kind string) (*element, error) {
	v, err := parseValue(r.FS, file, data)
	if err != nil {
		return nil, err
	}
	c := &converter{file: file}
	var root *element
	switch found := kindOf(v); {
	case found == "ldtk":
		c.fault(v, "this is an LDtk project, and not a Tiled %s; give it the extension .ldtk", kind)
	case found == "world" && kind == "map":
		c.fault(v, "this is a Tiled world; give it the extension .world, and name it in the key map")
	case found == "":
		c.fault(v, "this JSON is not a Tiled %s; name a file that Tiled has saved", kind)
	case found != kind:
		c.fault(v, "this is not a Tiled %s: it is a %s", kind, found)
	case kind == "map":
		root = c.tiledMap(v)
	case kind == "tileset":
		root = c.tileset(v)
	case kind == "template":
		root = c.template(v)
	default:
		root = c.objectTypes(v)
	}
	return root, c.err
}

// kindOf tells what a file is. Older ones do not say.
func kindOf(v *value) string {
	switch kind := v.textOf("type"); {
	case v.kind == '[':
		return "objecttypes"
	case kind == "map" || kind == "tileset" || kind == "template" || kind == "world":
		return kind
	case v.get("jsonVersion") != nil:
		return "ldtk"
	case v.get("maps") != nil || v.get("patterns") != nil:
		return "world"
	case v.get("tilewidth") != nil && v.get("layers") != nil:
		return "map"
	case v.get("tilewidth") != nil:
		return "tileset"
	case v.get("object") != nil:
		return "template"
	}
	return ""
}

func (c *converter) fault(v *value, format string, args ...any) {
	if c.err == nil {
		c.err = fmt.Errorf("%s:%d:%d: %s", c.file, v.line, v.column, fmt.Sprintf(format, args...))
	}
}

// bare returns an element at the place of v.
func (c *converter) bare(name string, v *value) *element {
	return &element{name: name, file: c.file, line: v.line, column: v.column, isJSON: true}
}

// element returns one whose attributes are the scalars of the object v, and that has its properties.
func (c *converter) element(name string, v *value) *element {
	e := c.bare(name, v)
	if v.kind != '{' {
		c.fault(v, "the %s must be a JSON object", name)
		return e
	}
	for _, m := range v.members {
		if m.kind == 's' || m.kind == 'n' || m.kind == 'b' {
			e.set(m.key, m.text)
		}
	}
	c.properties(e, v.get("properties"), v.get("propertytypes"))
	return e
}

// set adds an attribute. One that the element has already goes first.
func (e *element) set(name, text string) {
	e.attributes = append(e.attributes, xml.Attr{Name: xml.Name{Local: name}, Value: text})
}

// add adds a child, and returns it.
func (e *element) add(child *element) *element {
	e.children = append(e.children, child)
	return child
}

// list returns the items of an array that is a member of v.
func (c *converter) list(v *value, key string) []*value {
	m := v.get(key)
	if m == nil {
		return nil
	}
	if m.kind != '[' {
		c.fault(m, "%s must be a JSON array", key)
		return nil
	}
	return m.members
}

func (c *converter) tiledMap(v *value) *element {
	e := c.element("map", v)
	for _, tileset := range c.list(v, "tilesets") {
		e.add(c.tileset(tileset))
	}
	c.layers(e, v)
	return e
}

func (c *converter) template(v *value) *element {
	e := c.bare("template", v)
	if tileset := v.get("tileset"); tileset != nil {
		e.add(c.tileset(tileset))
	}
	if object := v.get("object"); object != nil {
		e.add(c.object(object))
	}
	return e
}

func (c *converter) layers(parent *element, v *value) {
	for _, layer := range c.list(v, "layers") {
		switch kind := layer.textOf("type"); kind {
		case "tilelayer":
			c.cells(parent.add(c.element("layer", layer)), layer)
		case "objectgroup":
			parent.add(c.objects(layer))
		case "imagelayer":
			c.image(parent.add(c.element(kind, layer)), layer)
		case "group":
			c.layers(parent.add(c.element(kind, layer)), layer)
		default:
			c.fault(layer, "the layer's type is %.20q; it must be one of tilelayer, objectgroup, imagelayer, group", kind)
		}
	}
}

func (c *converter) cells(layer *element, v *value) {
	cells := cmp.Or(v.get("chunks"), v.get("data"))
	if cells == nil {
		return
	}
	data := layer.add(c.bare("data", cells))
	data.set("encoding", cmp.Or(v.textOf("encoding"), "csv"))
	data.set("compression", v.textOf("compression"))
	data.content = c.content(v.get("data"))
	for _, chunk := range c.list(v, "chunks") {
		data.add(c.element("chunk", chunk)).content = c.content(chunk.get("data"))
	}
}

// content returns the text of some cells.
func (c *converter) content(cells *value) []byte {
	if cells == nil {
		return nil
	}
	if len(cells.members) > 0 {
		c.fault(cells.members[0], "cell 1 is not a tile's number")
	}
	return []byte(cells.text)
}

func (c *converter) image(parent *element, v *value) {
	if source := v.get("image"); source != nil && source.text != "" {
		e := parent.add(c.bare("image", source))
		e.set("source", source.text)
		e.set("trans", v.textOf("transparentcolor"))
	}
}

func (c *converter) objects(v *value) *element {
	e := c.element("objectgroup", v)
	for _, object := range c.list(v, "objects") {
		e.add(c.object(object))
	}
	return e
}

func (c *converter) object(v *value) *element {
	e := c.element("object", v)
	for _, shape := range []string{"ellipse", "capsule", "point", "text"} {
		if m := v.get(shape); m != nil && m.text != "false" {
			e.add(c.bare(shape, m))
		}
	}
	for _, shape := range []string{"polygon", "polyline"} {
		var points []string
		for _, point := range c.list(v, shape) {
			points = append(points, point.textOf("x")+","+point.textOf("y"))
		}
		if m := v.get(shape); m != nil {
			e.add(c.bare(shape, m)).set("points", strings.Join(points, " "))
		}
	}
	return e
}

func (c *converter) tileset(v *value) *element {
	e := c.element("tileset", v)
	c.image(e, v)
	for _, name := range []string{"tileoffset", "grid", "transformations"} {
		if m := v.get(name); m != nil && m.kind == '{' {
			e.add(c.element(name, m))
		}
	}
	if old := v.get("terrains"); old != nil && len(old.members) > 0 {
		e.add(c.bare("terraintypes", old))
	}
	c.tiles(e, v)
	sets := e.add(c.bare("wangsets", v))
	for _, set := range c.list(v, "wangsets") {
		sets.add(c.terrainSet(set))
	}
	return e
}

func (c *converter) tiles(tileset *element, v *value) {
	byID := map[string]*element{}
	if tiles := v.get("tiles"); tiles != nil {
		for _, tile := range tiles.members {
			e := tileset.add(c.tile(tile))
			if tiles.kind == '{' {
				e.set("id", tile.key)
				byID[tile.key] = e
			}
		}
	}
	if old := v.get("tileproperties"); old != nil {
		types := membersByKey(v.get("tilepropertytypes"))
		for _, properties := range old.members {
			e := byID[properties.key]
			if e == nil {
				e = tileset.add(c.bare("tile", properties))
				e.set("id", properties.key)
			}
			c.properties(e, properties, types[properties.key])
		}
	}
}

func membersByKey(v *value) map[string]*value {
	if v == nil {
		return nil
	}
	members := map[string]*value{}
	for _, m := range v.members {
		members[m.key] = m
	}
	return members
}

func (c *converter) tile(v *value) *element {
	e := c.element("tile", v)
	c.image(e, v)
	if shapes := v.get("objectgroup"); shapes != nil {
		e.add(c.objects(shapes))
	}
	animation := e.add(c.bare("animation", v))
	for _, frame := range c.list(v, "animation") {
		animation.add(c.element("frame", frame))
	}
	return e
}

func (c *converter) terrainSet(v *value) *element {
	e := c.element("wangset", v)
	for _, terrain := range c.list(v, "colors") {
		e.add(c.element("wangcolor", terrain))
	}
	for _, tile := range c.list(v, "wangtiles") {
		var places []string
		for _, place := range c.list(tile, "wangid") {
			places = append(places, place.text)
		}
		if v.get("cornercolors") != nil { // as the XML from before Tiled 1.5 has it
			places = []string{"0x"}
		}
		e.add(c.element("wangtile", tile)).set("wangid", strings.Join(places, ","))
	}
	return e
}

// properties gives an element those of an array; or those of an object, whose types another may have.
func (c *converter) properties(parent *element, v, types *value) {
	if v == nil {
		return
	}
	list, declared := parent.add(c.bare("properties", v)), membersByKey(types)
	for _, m := range v.members {
		if v.kind == '[' {
			list.add(c.property("property", m))
			continue
		}
		e := list.add(c.bare("property", m))
		e.set("name", m.key)
		if kind := declared[m.key]; kind != nil {
			e.set("type", kind.text)
		}
		c.setValue(e, m)
	}
}

// property converts an object that has a type and a value.
func (c *converter) property(name string, v *value) *element {
	e := c.bare(name, v)
	for _, key := range []string{"name", "type", "propertytype", "propertyType"} { // The last is the project file's spelling.
		if m := v.get(key); m != nil {
			e.set(strings.ToLower(key), m.text)
		}
	}
	if m := v.get("value"); m != nil {
		c.setValue(e, m)
	}
	return e
}

// setValue gives a property its value, and the type of that unless it has one.
func (c *converter) setValue(e *element, v *value) {
	kind := "string"
	switch v.kind {
	case '{':
		kind = "class"
		c.properties(e, v, nil)
	case '[':
		kind = "list"
		for _, item := range v.members {
			if item.get("value") != nil {
				e.add(c.property("item", item))
			} else {
				c.setValue(e.add(c.bare("item", item)), item)
			}
		}
	case 'n':
		kind = "float"
	case 'b':
		kind = "bool"
	}
	e.set("type", kind)
	e.set("value", v.text)
}

// objectTypes converts the file in which Tiled kept classes before 1.9.
func (c *converter) objectTypes(v *value) *element {
	e := c.bare("objecttypes", v)
	for _, class := range v.members {
		e.add(c.element("objecttype", class))
	}
	return e
}
