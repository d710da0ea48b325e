package tmx

import (
	"slices"
	"strconv"
	"strings"

	"github.com/trellis/trellis/internal/names"
)

// Property is a custom property. The members of one that is a class are properties of their own, as in "Patrol.speed".
type Property struct {
	Name string
	// Value is spelled as in Trellis's files: a colour has its alpha last, and a file's path starts with "/".
	Value string
	Type  string // Tiled's: "string", "file", "object" and so on
	Place string // file:line:column
	// Inherited is true of an object's property that comes from its tile or its layer.
	Inherited bool
}

// Properties are in the order written, each name once.
type Properties []Property

// Get returns the property with a name.
func (ps Properties) Get(name string) (Property, bool) {
	for _, p := range ps {
		if p.Name == name {
			return p, true
		}
	}
	return Property{}, false
}

// over returns base with ps in place of those that have their names.
func (ps Properties) over(base Properties) Properties {
	merged := slices.DeleteFunc(slices.Clone(base), func(p Property) bool {
		_, replaced := ps.Get(p.Name)
		return replaced
	})
	return append(merged, ps...)
}

// The properties that mean something to Trellis, whatever their case, "_" or "-".
const (
	Prefab = "prefab"
	Solid  = "solid"
	OneWay = "one_way"
	Z      = "z"
)

func canonical(name string) string {
	switch loose := names.Fold(strings.ReplaceAll(name, " ", "")); loose {
	case Prefab, Solid, Z:
		return loose
	case "oneway":
		return OneWay
	}
	return name
}

// properties returns those of an element, over inherited ones.
func (r *reader) properties(e *element, inherited Properties) Properties {
	return r.members(e, "").over(inherited)
}

func (r *reader) members(e *element, prefix string) (found Properties) {
	for list := range e.all("properties") {
		for tag := range list.all("property") {
			name := canonical(prefix + tag.text("name", ""))
			if _, twice := found.Get(name); twice {
				r.fault(tag, "the property %q is given twice; remove one", name)
			} else if tag.text("type", "") == "class" {
				found = append(found, r.members(tag, name+".")...)
			} else {
				found = append(found, r.property(tag, name))
			}
		}
	}
	return found
}

func (r *reader) property(e *element, name string) Property {
	p := Property{Name: name, Value: e.text("value", string(e.content)), Type: e.text("type", "string"), Place: e.place()}
	switch {
	case p.Type == "list":
		r.fault(e, "the property %q is a list, which is not supported; make it a string such as [1, 2]", name)
	case name == Solid || name == OneWay:
		on, err := strconv.ParseBool(strings.TrimSpace(p.Value))
		if err != nil {
			r.fault(e, "the property %q is %q; make it a bool", name, p.Value)
		}
		p.Value = strconv.FormatBool(on)
	case p.Value == "":
	case names.Distance(strings.ToLower(name), Prefab) == 1 && strings.HasSuffix(p.Value, ".toml"):
		r.fault(e, "the property %q spawns nothing; did you mean %q?", name, Prefab)
	case name == Prefab:
		file, _ := r.resolve(e, "prefab", strings.TrimSpace(p.Value))
		p.Value = "/" + file
	case p.Type == "file":
		file, _ := r.join(e, "file", p.Value)
		p.Value = "/" + file
	case p.Type == "color":
		p.Value = r.color(e, p.Value).String()
	}
	return p
}

// Solidity is what the properties solid and one_way say of a layer, a tile or an object.
type Solidity struct{ Yes, No, OneWay bool }

func (ps Properties) solidity() Solidity {
	solid, _ := ps.Get(Solid)
	oneWay, _ := ps.Get(OneWay)
	no := solid.Value == "false" && oneWay.Value != "true"
	return Solidity{Yes: solid.Value == "true" || oneWay.Value == "true", No: no, OneWay: oneWay.Value == "true"}
}
