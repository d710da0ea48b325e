package tiled

import (
	"strconv"
	"strings"

	"github.com/trellis/trellis/builtin/internal/maps"
	"github.com/trellis/trellis/builtin/internal/maps/mapfile"
	"github.com/trellis/trellis/internal/names"
)

// properties returns those of an element, over the defaults of its class.
func (r *reader) properties(e *element, class string) maps.Properties {
	return r.members(e, "", "").Over(r.defaults(class, ""))
}

// members returns the properties that an element has itself, each with a prefix. If it is the value of a property, class is its type.
func (r *reader) members(e *element, prefix, class string) (found maps.Properties) {
	for list := range e.all("properties") {
		for tag := range list.all("property") {
			name := maps.Canonical(prefix + tag.text("name", ""))
			tag = r.declared(tag, class)
			if _, twice := found.Get(name); twice {
				r.fault(tag, "the property %q is given twice; remove one", name)
			} else if own := tag.text("propertytype", ""); tag.text("type", "") == "class" {
				found = append(found, r.members(tag, name+".", own).Over(r.defaults(own, name+"."))...)
			} else {
				found = append(found, r.property(tag, name))
			}
			if len(found) > maxProperties {
				r.fault(tag, "there are more than %d properties here, with the members of their classes", maxProperties)
				return nil
			}
		}
	}
	return found
}

const maxProperties = 4096

// reserveCopies counts the properties and the points of an object or a tile against the limit on the map. A tag of a few bytes gets
// a copy of all that its template, its tile, its layer and its class have.
func (r *reader) reserveCopies(e *element, properties maps.Properties, points int) bool {
	const perProperty, perPoint = 32, 4 // in cells
	return r.Reserve(e.where(), "with its properties and shapes", int64(perProperty*len(properties)+perPoint*points))
}

func (r *reader) property(e *element, name string) maps.Property {
	p := maps.Property{Name: name, Value: e.text("value", string(e.content)), Type: e.text("type", "string"), Place: e.place()}
	switch {
	case name == maps.Solid || name == maps.OneWay:
		on, err := strconv.ParseBool(strings.TrimSpace(p.Value))
		if err != nil {
			r.fault(e, "the property %q is %q; make it a bool", name, p.Value)
		}
		p.Value = strconv.FormatBool(on)
	case p.Type == "list":
		for item := range e.all("item") {
			p.Items = append(p.Items, r.property(item, ""))
		}
		p.SpellAsWritten()
	case p.Type == "class": // Only an item is one: members takes any other apart.
		for list := range e.all("properties") {
			for tag := range list.all("property") {
				p.Items = append(p.Items, r.property(r.declared(tag, e.text("propertytype", "")), tag.text("name", "")))
			}
		}
	case p.Value == "":
	case names.Distance(strings.ToLower(name), maps.Prefab) == 1 && strings.HasSuffix(p.Value, ".toml"):
		r.fault(e, "the property %q spawns nothing; did you mean %q?", name, maps.Prefab)
	case name == maps.Prefab:
		file, _ := r.Resolve(e.where(), "prefab", strings.TrimSpace(p.Value))
		p.Value = "/" + file
	case p.Type == "file":
		if file, ok := mapfile.Join(e.file, p.Value); ok { // One outside the project is a fault only where it is used.
			p.Value = "/" + file
		}
	case p.Type == "color":
		p.Value = r.color(e, p.Value).String()
	case p.Type == "object":
		p.Target = r.keyOf(p.Value)
	}
	return p
}
