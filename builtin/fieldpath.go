package builtin

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/names"
)

// fieldPath finds a live value by a name such as "Light.radius", "Shape.points.0.x" or "Material.uniforms.amount". It remembers
// the way for a type, so that finding it again allocates nothing.
type fieldPath struct {
	text    string
	parts   []string
	system  ect.AnySystem // that had the component last
	entity  ect.Entity
	name    string     // of that system
	foundAt uint64     // the latest tick in which it was there
	ways    []fieldWay // for each part after the first
}

// fieldWay is where a struct of some type has a key.
type fieldWay struct {
	owner reflect.Type
	index []int
}

func (p *fieldPath) find(e ect.Entity, text string) (liveField, error) {
	if text != p.text {
		parts := strings.Split(text, ".")
		*p = fieldPath{text: text, parts: parts, ways: make([]fieldWay, len(parts)-1)}
	}
	if len(p.parts) < 2 {
		return liveField{}, errors.New(`name a component and one of its values, such as "Light.radius"`)
	}
	if err := p.findSystem(e); err != nil {
		return liveField{}, err
	}
	if material, ok := p.system.(*MaterialSystem); hasExtras && ok && len(p.parts) > 2 && strings.EqualFold(p.parts[1], "uniforms") {
		return uniformField(material, p.parts[2], p.parts[3:])
	}
	v := reflect.ValueOf(p.system).Elem()
	for i, key := range p.parts[1:] {
		var err error
		v, err = p.ways[i].follow(v, key)
		if err != nil {
			return liveField{}, fmt.Errorf("%s %w", strings.Join(p.parts[:i+1], "."), err)
		}
	}
	return fieldAt(v)
}

func (p *fieldPath) findSystem(e ect.Entity) error {
	// Another component may have taken a removed one's place. Asking for a name with a label allocates, so that is left out from
	// one tick to the next.
	for system := range e.Systems() {
		if system == p.system && e == p.entity && (e.World().Tick()-p.foundAt <= 1 || ect.NameOf(system) == p.name) {
			p.foundAt = e.World().Tick()
			return nil
		}
	}
	var known []string
	for system := range e.Systems() {
		if names.Equal(ect.NameOf(system), p.parts[0]) {
			p.system, p.entity, p.name, p.foundAt = system, e, ect.NameOf(system), e.World().Tick()
			return nil
		}
		known = append(known, ect.NameOf(system))
	}
	return fmt.Errorf("it has no %s%s", p.parts[0], names.Choices(p.parts[0], known, "components"))
}

// follow returns a struct's field or a list's element.
func (w *fieldWay) follow(v reflect.Value, key string) (reflect.Value, error) {
	if v.Kind() == reflect.Slice || v.Kind() == reflect.Array {
		i, err := strconv.Atoi(key)
		if err != nil || i < 0 || i >= v.Len() {
			return v, fmt.Errorf("has no element %q; it has %d, counted from 0", key, v.Len())
		}
		return v.Index(i), nil
	}
	if v.Type() == w.owner {
		return v.FieldByIndexErr(w.index)
	}
	var fields []reflect.StructField
	if v.Kind() == reflect.Struct {
		fields = slices.DeleteFunc(reflect.VisibleFields(v.Type()), func(f reflect.StructField) bool { return !f.IsExported() || f.Anonymous })
	}
	var known []string
	for _, f := range fields {
		if tag, _, _ := strings.Cut(f.Tag.Get("toml"), ","); names.Equal(f.Name, key) || tag == key && tag != "" {
			*w = fieldWay{v.Type(), f.Index}
			return v.FieldByIndexErr(w.index)
		}
		known = append(known, names.SnakeCase(f.Name))
	}
	return v, fmt.Errorf("has no live value %q%s", key, names.Choices(key, known, "values"))
}
