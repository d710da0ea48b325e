package maps

import "slices"

// Solidity is what the properties solid and one_way say of a layer, a tile or an object.
type Solidity struct {
	Yes, No, OneWay bool
	Clear           bool // light passes, as over water
}

// Solidity returns what the properties say.
func (ps Properties) Solidity() Solidity {
	solid, _ := ps.Get(Solid)
	oneWay, _ := ps.Get(OneWay)
	casts, _ := ps.Find(Shadow)
	no := solid.Value == "false" && oneWay.Value != "true"
	return Solidity{Yes: solid.Value == "true" || oneWay.Value == "true", No: no, OneWay: oneWay.Value == "true", Clear: casts.Value == "false"}
}

// Rules is what a game says of a map's solid parts.
type Rules struct {
	Solid, OneWay []string // the names of layers, groups, levels and values
	Spawned       []string // the classes whose objects spawn, and so are no part of the map
}

// Equal reports whether two rules are the same.
func (r *Rules) Equal(other *Rules) bool {
	return slices.Equal(r.Solid, other.Solid) && slices.Equal(r.OneWay, other.OneWay) && slices.Equal(r.Spawned, other.Spawned)
}

// Clone returns a copy that shares nothing with r.
func (r *Rules) Clone() Rules {
	return Rules{slices.Clone(r.Solid), slices.Clone(r.OneWay), slices.Clone(r.Spawned)}
}

// under returns the solidity of something that has some names.
func (s Solidity) under(r *Rules, names []string) Solidity {
	if shareOne(r.OneWay, names) {
		s.Yes, s.No, s.OneWay = true, false, true
	} else if shareOne(r.Solid, names) {
		s.Yes, s.No = true, false
	}
	return s
}

// SolidityWith returns the layer's solidity under some rules.
func (l *Layer) SolidityWith(r *Rules) Solidity { return l.Solidity.under(r, l.groups) }

// Value is the meaning of a number in a layer of numbers, which LDtk calls an IntGrid.
type Value struct {
	Name     string
	Names    []string // all that it is known by
	Solidity Solidity // by itself
}

// Value returns the meaning of a number, or nil.
func (l *Layer) Value(number uint32) *Value {
	if HasLDtk && number < uint32(len(l.Values)) { //nolint:gosec // See MaxValue.
		return l.Values[number]
	}
	return nil
}

// HasValue reports whether one of the layer's values has a name.
func (l *Layer) HasValue(name string) bool {
	return HasLDtk && slices.ContainsFunc(l.Values, func(v *Value) bool { return v != nil && slices.Contains(v.Names, name) })
}

// ValueBlocks reports whether a number is solid in a layer of some solidity, and whether only from above.
func (l *Layer) ValueBlocks(number uint32, layer Solidity, r *Rules) (solid, oneWay bool) {
	v := l.Value(number)
	if v == nil {
		return false, false
	}
	own := v.Solidity.under(r, v.Names)
	return layer.Yes || own.Yes, layer.OneWay || own.OneWay
}
