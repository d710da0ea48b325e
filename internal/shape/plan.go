package shape

import (
	"reflect"
	"slices"
)

// Plan is the steps that hash the state in one type: a flat list of offsets and weights, with a plan of its own for the
// elements of each list and map. Running it needs no reflection, except to step through a map. It is read-only.
//
// Padding is never read, every NaN counts alike, a nil slice or map counts as an empty one, and a number counts by its
// value whatever its size.
type Plan struct{ steps []step }

type step struct {
	op     op
	offset uintptr
	weight Weight
	*detail
}

// detail is what a step needs for a list, a map or a text.
type detail struct {
	of        *Type
	size      uintptr // of an element
	length    int     // of an array
	key, elem *Plan
	text      textReader
}

type op uint8

const (
	hashFloat64 op = iota
	hashFloat32
	hash64
	hashInt32
	hashInt16
	hashInt8
	hashUint32
	hashUint16
	hashUint8
	hashString
	hashEntity
	hashText
	hashArray
	hashSlice
	hashMap
)

// NewPlan returns the plan for a struct whose state is those fields, or the part of them that a layout names.
func NewPlan(fields []Field, layout Layout) *Plan {
	p := &Plan{}
	p.addFields(&compiler{}, 0, 0, fields, layout)
	return p
}

// Hash returns the sum of the state in the addressable v, a value of the plain type t.
func (t *Type) Hash(v reflect.Value, ids IDs) Sum { return t.plan().Sum(v.Addr().UnsafePointer(), ids) }

// compiler makes plans. A type can hold itself only through a slice or a map, and each of those is compiled once for each
// layout, so compiling ends.
type compiler struct {
	open []Layout // those around the one that is being compiled, outermost first
	done map[compiled]*detail
}

type compiled struct {
	of     reflect.Type
	layout uintptr
}

// elementPlan returns the plan of a value that stands alone, as an element does.
func (c *compiler) elementPlan(t *Type, layout Layout) *Plan {
	p := &Plan{}
	p.add(c, 0, WeightOf(0, elements), t, layout)
	return p
}

func (p *Plan) addFields(c *compiler, offset uintptr, outer Weight, fields []Field, layout Layout) {
	for _, r := range layout.Match(outer, fields) {
		f := &fields[r.Index]
		p.add(c, offset+f.Offset, r.Weight, f.Shape, r.Layout)
	}
}

func (p *Plan) add(c *compiler, offset uintptr, weight Weight, t *Type, layout Layout) {
	add := func(op op, d *detail) { p.steps = append(p.steps, step{op, offset, weight, d}) }
	switch {
	case t.Under.IsScalar():
		add(scalarOp(t), nil)
	case t.Class == Entity:
		add(hashEntity, nil)
	case t.Class == Address: // by its target and its level, and not by the text that it was written as
		p.add(c, offset+t.members[1].Offset, weight, t.members[1].Shape, nil)
		p.add(c, offset+t.members[2].Offset, WeightOf(weight, "levels"), t.members[2].Shape, nil)
	case t.Class == Ref || t.Class == Asset: // by the file's name, which comes first
		add(hashString, nil)
	case t.byText:
		add(hashText, &detail{text: newTextReader(t.Go)})
	default:
		p.addComposite(c, offset, weight, t, layout)
	}
}

func (p *Plan) addComposite(c *compiler, offset uintptr, weight Weight, t *Type, layout Layout) {
	defer func(open []Layout) { c.open = open }(c.open)
	if n := layout.levelsOut(); n > 0 && n <= len(c.open) {
		layout, c.open = c.open[len(c.open)-n], c.open[:len(c.open)-n]
	}
	c.open = append(slices.Clip(c.open), layout)
	if t.Under == Struct {
		p.addFields(c, offset, weight, t.State.List, layout)
		return
	}
	p.steps = append(p.steps, step{containerOp(t), offset, weight, c.container(t, layout)})
}

func (c *compiler) container(t *Type, layout Layout) *detail {
	key := compiled{t.Go, reflect.ValueOf(layout).Pointer()}
	if d := c.done[key]; d != nil {
		return d
	}
	d := &detail{of: t, size: t.elem.Go.Size()}
	if c.done == nil {
		c.done = map[compiled]*detail{}
	}
	c.done[key] = d
	d.elem = c.elementPlan(t.elem, layout[elements])
	if t.Under == Map {
		d.key = c.elementPlan(t.Key, layout[mapKeys])
	} else if t.Go.Kind() == reflect.Array {
		d.length = t.Go.Len()
	}
	return d
}

func containerOp(t *Type) op {
	switch t.Go.Kind() {
	case reflect.Array:
		return hashArray
	case reflect.Slice:
		return hashSlice
	default:
		return hashMap
	}
}

func scalarOp(t *Type) op {
	size := t.Go.Size()
	switch {
	case t.Under == String:
		return hashString
	case t.Under == Float && size == 8:
		return hashFloat64
	case t.Under == Float:
		return hashFloat32
	case t.Under == Int:
		return map[uintptr]op{1: hashInt8, 2: hashInt16, 4: hashInt32, 8: hash64}[size]
	default:
		return map[uintptr]op{1: hashUint8, 2: hashUint16, 4: hashUint32, 8: hash64}[size]
	}
}
