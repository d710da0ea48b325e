package maps

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// MaxFaults is the most that are reported of one map.
const MaxFaults = 50

// NamesPrefab reports whether an object has a prefab from anything but the defaults of a class. Its properties are then written for
// that prefab.
func (o *Object) NamesPrefab() bool {
	p, _ := o.Properties.Get(Prefab)
	return o.Prefab != "" && !p.Default
}

// Overrides returns the properties that an object hands to the prefab that it names. Of those that it has from its tile or its layer,
// which may be there for other ends, only the ones that look like overrides count.
func (o *Object) Overrides() Properties {
	return slices.DeleteFunc(slices.Clone(o.Properties), func(p Property) bool {
		return p.isForMap() || p.Default || p.Inherited && !p.looksLikeOverride()
	})
}

// DefaultOverrides returns the defaults of classes that may be further overrides for the prefab that an object names.
func (o *Object) DefaultOverrides() Properties {
	return slices.DeleteFunc(slices.Clone(o.Properties), func(p Property) bool { return !p.Default || !p.looksLikeOverride() })
}

// Offers returns the properties that may be overrides when an object spawns by its class.
func (o *Object) Offers() Properties {
	return slices.DeleteFunc(slices.Clone(o.Properties), func(p Property) bool { return p.isForMap() || p.OfLayer && !p.looksLikeOverride() })
}

func (p *Property) isForMap() bool { return p.Name == Prefab || p.Name == Solid || p.Name == OneWay }

func (p *Property) looksLikeOverride() bool {
	return strings.Contains(p.Name, ".") || p.Name == "alias" || p.Name == "groups" || p.Name == "enabled"
}

// IdleOverrides returns a fault for each object that has no prefab, and has a property of its own that could only be an override:
// one such as "Body.gravity" or "alias". In a map that spawns byClass, the objects that have a class are left out.
func (m *Map) IdleOverrides(byClass bool) (faults []error) {
	isOverride := func(p Property) bool {
		first, _ := utf8.DecodeRuneInString(p.Name)
		return !p.Inherited && !p.Default && (p.Name == "alias" || p.Name == "groups" || unicode.IsUpper(first) && strings.Contains(p.Name, "."))
	}
	for _, l := range m.Layers {
		for _, o := range l.Objects {
			if o.Prefab != "" || byClass && o.Class != "" || len(faults) == MaxFaults {
				continue
			}
			if i := slices.IndexFunc(o.Properties, isOverride); i >= 0 {
				faults = append(faults, fmt.Errorf("%s: object %q has no prefab, so its property %q overrides nothing; give it the file property %q",
					o.Place, cmp.Or(o.Name, strconv.Itoa(o.ID)), o.Properties[i].Name, Prefab))
			}
		}
	}
	return faults
}

// DanglingReference is the fault of a property that points at an object which does not spawn.
func DanglingReference(p, reference *Property) error {
	return fmt.Errorf("%s: the property %q points at object %s, which is gone or spawns nothing; give that a prefab", p.Place, p.Name, reference.Value)
}
