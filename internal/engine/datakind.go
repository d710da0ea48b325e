package engine

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/trellis/trellis/internal/names"
	"github.com/trellis/trellis/internal/shape"
)

// DefineData describes a type of data asset. Its [Kind] has no System, and is in no list of components.
func DefineData[T any](defaults T) Definition {
	ops := &operations{copyData: func(data any) any {
		c := *data.(*T) //nolint:forcetypeassert // A kind's data is of its definition's type.
		return &c
	}}
	return Definition{name: reflect.TypeFor[T]().Name(), component: reflect.TypeFor[T](), defaults: &defaults, ops: ops}
}

func (d Definition) isData() bool { return d.ops != nil && d.system == nil }

func (c *Catalog) addData(d Definition) error {
	k := &Kind{Name: d.name, Was: d.was, Component: d.component, defaults: d.defaults, ops: d.ops}
	if d.component.Kind() != reflect.Struct {
		return fmt.Errorf("the data type %s is not a struct; pass prefab.DefineData a struct value", d.component)
	}
	for _, other := range c.data {
		if other.Component == k.Component || d.answersTo(other.Name) || slices.ContainsFunc(other.Was, d.answersTo) {
			return fmt.Errorf("the data types %s and %s have one name or one type; define each once, or rename one with Named", other.Component, k.Component)
		}
	}
	k.Data, c.data = shape.Of(k.Component), append(c.data, k)
	k.Fields = k.Data.Keys.List
	var err error
	k.limited, err = k.Data.CheckData()
	if err != nil {
		return err
	}
	k.defaults = k.CloneData(k.defaults)
	return checkComponentName(k.Name)
}

// DataKinds lists the types of data asset, in the order given.
func (c *Catalog) DataKinds() []*Kind { return c.data }

// DataNamed finds a type of data asset by any spelling of its name, or of a former one.
func (c *Catalog) DataNamed(name string) (*Kind, bool) {
	same := func(own string) bool { return names.Equal(own, name) }
	return c.findData(func(k *Kind) bool { return same(k.Name) || slices.ContainsFunc(k.Was, same) })
}

// DataOf finds a type of data asset by its Go type.
func (c *Catalog) DataOf(t reflect.Type) (*Kind, bool) {
	return c.findData(func(k *Kind) bool { return k.Component == t })
}

func (c *Catalog) findData(wanted func(*Kind) bool) (*Kind, bool) {
	if i := slices.IndexFunc(c.data, wanted); i >= 0 {
		return c.data[i], true
	}
	return nil, false
}

// NameOfSystem names a system's type, or an interface, as messages do.
func (c *Catalog) NameOfSystem(t reflect.Type) string {
	for _, k := range c.kinds {
		if reflect.PointerTo(k.System) == t {
			return k.Name
		}
	}
	return typeName(t)
}
