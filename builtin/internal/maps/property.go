package maps

import (
	"slices"
	"strings"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/internal/names"
	"github.com/trellis/trellis/internal/toml/tomldoc"
)

// Property is a custom property or a field. The members of one that is a class are properties of their own, as in "Patrol.speed".
type Property struct {
	Name string
	// Value is spelled as in Trellis's files: a colour has its alpha last, and a file's path starts with "/".
	Value string
	Type  string // Tiled's: "string", "file", "object" and so on; or "point"
	Place string // where it is written, for messages

	Target string     // the Key of the object that it points at, if any
	Point  pixel.Vec  // in its layer
	Items  Properties // of a list, or of a class within one

	Inherited bool // an object has it from its tile or its layer
	OfLayer   bool // from the latter
	Default   bool // it is the default of a class
}

// Speller spells what depends on where a map is shown.
type Speller struct {
	// Reference returns the path of the entity that a property points at, or nothing.
	Reference func(*Property) string
	// Place is the matrix from the coordinates of a layer to those in which points are spelled.
	Place pixel.Matrix
}

// Spell returns Value as s would have it. A list is a TOML array, without the references that lead nowhere.
func (p *Property) Spell(s *Speller) string {
	switch p.Type {
	case "object":
		return s.Reference(p)
	case "list", "point":
		return p.node(s).String()
	}
	return p.Value
}

func (p *Property) node(s *Speller) *tomldoc.Node {
	switch p.Type {
	case "list":
		list := &tomldoc.Node{Kind: tomldoc.Array}
		for i := range p.Items {
			if n := p.Items[i].node(s); n.Text != "" || p.Items[i].Type != "object" || p.Items[i].Target == "" {
				list.Append(n)
			}
		}
		return list
	case "class":
		table := &tomldoc.Node{}
		for i := range p.Items {
			table.Put(p.Items[i].Name, p.Items[i].node(s))
		}
		return table
	case "point":
		pair := &tomldoc.Node{Kind: tomldoc.Array}
		if HasLDtk {
			at := s.Place.Project(p.Point)
			pair.Append(tomldoc.NewFloat(at.X, 64))
			pair.Append(tomldoc.NewFloat(at.Y, 64))
		}
		return pair
	case "int", "float", "bool":
		if n, err := tomldoc.ParseValue(p.Value); err == nil {
			return n
		}
	}
	return tomldoc.NewString(p.Spell(s))
}

// SpellAsWritten sets the Value of a list or a point, with each reference as the file has it.
func (p *Property) SpellAsWritten() {
	p.Value = p.Spell(&Speller{Reference: func(p *Property) string { return p.Value }, Place: pixel.IM})
}

// Properties are in the order written, each name once.
type Properties []Property

// Get returns the property with a name.
func (ps Properties) Get(name string) (Property, bool) {
	if i := ps.index(name); i >= 0 {
		return ps[i], true
	}
	return Property{}, false
}

func (ps Properties) index(name string) int {
	for i := range ps {
		if ps[i].Name == name {
			return i
		}
	}
	return -1
}

// Over returns base with ps in place of those that have their names. The default of a class replaces only that of a layer's class.
func (ps Properties) Over(base Properties) Properties {
	merged := slices.Clone(base)
	for _, p := range ps {
		switch i := merged.index(p.Name); {
		case i < 0:
			merged = append(merged, p)
		case !p.Default || merged[i].OfLayer && merged[i].Default:
			merged = append(slices.Delete(merged, i, i+1), p)
		}
	}
	return merged
}

// The properties that mean something to Trellis, whatever their case, "_" or "-".
const (
	Prefab = "prefab"
	Solid  = "solid"
	OneWay = "one_way"
	Z      = "z"
)

// These mean something too, but keep the spelling that the file has: a game may read one of its own by that. Use [Properties.Find].
const (
	Shadow      = "shadow"
	YSort       = "y_sort"
	YSortOffset = "y_sort_offset"
)

func loosely(name string) string { return names.Fold(strings.ReplaceAll(name, " ", "")) }

// Find is Get for any spelling of a name.
func (ps Properties) Find(name string) (Property, bool) {
	name = loosely(name)
	for _, p := range slices.Backward(ps) { // Inherited ones come first.
		if loosely(p.Name) == name {
			return p, true
		}
	}
	return Property{}, false
}

// Canonical returns the one spelling of a name that means something to Trellis, and any other name as it is.
func Canonical(name string) string {
	switch loose := loosely(name); loose {
	case Prefab, Solid, Z:
		return loose
	case "oneway":
		return OneWay
	}
	return name
}
