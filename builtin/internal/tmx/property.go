package tmx

import (
	"slices"
	"strconv"
	"strings"

	"github.com/trellis/trellis/internal/toml/tomldoc"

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

	items Properties // of a list, or of a class within one
}

// Spell returns Value, with each object that it points at given as object spells that one's id. A list is a TOML array.
func (p Property) Spell(object func(id string) string) string {
	switch p.Type {
	case "object":
		return object(p.Value)
	case "list":
		return p.node(object).String()
	}
	return p.Value
}

func (p Property) node(object func(id string) string) *tomldoc.Node {
	switch p.Type {
	case "list":
		list := &tomldoc.Node{Kind: tomldoc.Array}
		for _, item := range p.items {
			list.Append(item.node(object))
		}
		return list
	case "class":
		table := &tomldoc.Node{}
		for _, member := range p.items {
			table.Put(member.Name, member.node(object))
		}
		return table
	case "int", "float", "bool":
		if n, err := tomldoc.ParseValue(p.Value); err == nil {
			return n
		}
	}
	return tomldoc.NewString(p.Spell(object))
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

// These mean something too, but keep the spelling that the file has: a game may read one of its own by that. Use [Properties.find].
const (
	shadow      = "shadow"
	ySort       = "y_sort"
	ySortOffset = "y_sort_offset"
)

func loosely(name string) string { return names.Fold(strings.ReplaceAll(name, " ", "")) }

// find is Get for any spelling of a name.
func (ps Properties) find(name string) (Property, bool) {
	for _, p := range slices.Backward(ps) { // Inherited ones come first.
		if loosely(p.Name) == loosely(name) {
			return p, true
		}
	}
	return Property{}, false
}

func canonical(name string) string {
	switch loose := loosely(name); loose {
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
	case name == Solid || name == OneWay:
		on, err := strconv.ParseBool(strings.TrimSpace(p.Value))
		if err != nil {
			r.fault(e, "the property %q is %q; make it a bool", name, p.Value)
		}
		p.Value = strconv.FormatBool(on)
	case p.Type == "list":
		for item := range e.all("item") {
			p.items = append(p.items, r.property(item, ""))
		}
		p.Value = p.Spell(func(id string) string { return id })
	case p.Type == "class": // Only an item is one: members takes any other apart.
		for list := range e.all("properties") {
			for tag := range list.all("property") {
				p.items = append(p.items, r.property(tag, tag.text("name", "")))
			}
		}
	case p.Value == "":
	case names.Distance(strings.ToLower(name), Prefab) == 1 && strings.HasSuffix(p.Value, ".toml"):
		r.fault(e, "the property %q spawns nothing; did you mean %q?", name, Prefab)
	case name == Prefab:
		file, _ := r.resolve(e, "prefab", strings.TrimSpace(p.Value))
		p.Value = "/" + file
	case p.Type == "file":
		if file, ok := join(e, p.Value); ok { // One outside the project is a fault only where it is used.
			p.Value = "/" + file
		}
	case p.Type == "color":
		p.Value = r.color(e, p.Value).String()
	}
	return p
}

// Solidity is what the properties solid and one_way say of a layer, a tile or an object.
type Solidity struct {
	Yes, No, OneWay bool
	Clear           bool // light passes, as over water
}

func (ps Properties) solidity() Solidity {
	solid, _ := ps.Get(Solid)
	oneWay, _ := ps.Get(OneWay)
	casts, _ := ps.find(shadow)
	no := solid.Value == "false" && oneWay.Value != "true"
	return Solidity{Yes: solid.Value == "true" || oneWay.Value == "true", No: no, OneWay: oneWay.Value == "true", Clear: casts.Value == "false"}
}
