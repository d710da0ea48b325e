package shape

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"sort"
	"time"
)

// CheckData refuses a struct that cannot be a component's data, and reports whether it has a min or max tag anywhere.
func (t *Type) CheckData() (limited bool, err error) {
	c := dataCheck{seen: map[reflect.Type]bool{}}
	err = c.fields(t.Go.Name(), t)
	return c.limited, err
}

type dataCheck struct {
	seen    map[reflect.Type]bool
	limited bool
}

func (c *dataCheck) value(where string, t *Type) error {
	switch {
	case t.Class == Entity || t.IsWiring():
		return fmt.Errorf("%s: a component is shared by its instances and cannot hold %s; move the field to the system", where, t.Go)
	case !t.hasKeysWithin() && t.Under != Unsupported || t.reads || c.seen[t.Go]:
		return nil
	case t.Under == Map && t.Key.Under != String && !t.Key.reads:
		return fmt.Errorf("%s: a file cannot hold %s; give the map string keys", where, t.Go)
	case t.Under == Struct:
		return c.fields(where, t)
	case t.Under == Unsupported:
		return fmt.Errorf("%s: a file cannot hold %s; move the field to the system, or tag it `toml:\"-\"`", where, t.Go)
	default:
		c.seen[t.Go] = true
		return c.value(where, t.Elem())
	}
}

func (c *dataCheck) fields(where string, t *Type) error {
	c.seen[t.Go] = true
	errs := []error{t.Err}
	for _, f := range t.Keys.List {
		c.limited = c.limited || f.Min != nil || f.Max != nil
		errs = append(errs, c.value(where+"."+f.Name, f.Shape))
	}
	return errors.Join(errs...)
}

// hasKeysWithin reports whether a file spells a t by its fields or elements.
func (t *Type) hasKeysWithin() bool {
	return !t.reads && t.Class != Address && !t.Under.IsScalar() && t.Under != Unsupported
}

// CheckLimits holds v, a t, against the min and max tags within it. An error starts with the way to the value: ".speed must be".
func (t *Type) CheckLimits(v reflect.Value) error {
	if t.Under != Struct {
		return t.checkElements(v)
	}
	for i := range t.Keys.List {
		f := &t.Keys.List[i]
		value := v.FieldByIndex(f.Index)
		if err := f.CheckLimits(value); err != nil {
			return fmt.Errorf(".%s %w", f.Key, err)
		}
		if !f.Shape.hasKeysWithin() {
			continue
		}
		if err := f.Shape.CheckLimits(value); err != nil {
			return fmt.Errorf(".%s%w", f.Key, err)
		}
	}
	return nil
}

func (t *Type) checkElements(v reflect.Value) error {
	elem := t.Elem()
	if !elem.hasKeysWithin() {
		return nil
	}
	return eachElement(v, func(step string, element reflect.Value) error {
		if err := elem.CheckLimits(element); err != nil {
			return fmt.Errorf("%s%w", step, err)
		}
		return nil
	})
}

// CheckLimits returns an error, such as "must be at least 0, not -3", if a number in v breaks f's min or max tag.
// The tags of a vector, list or map hold for each number in it.
func (f *Field) CheckLimits(v reflect.Value) error {
	if f.Min == nil && f.Max == nil {
		return nil
	}
	var n float64
	unit := ""
	switch {
	case v.Type() == reflect.TypeFor[time.Duration]():
		n, unit = time.Duration(v.Int()).Seconds(), "s"
	case v.CanInt():
		n = float64(v.Int())
	case v.CanUint():
		n = float64(v.Uint())
	case v.CanFloat():
		n = v.Float()
	default:
		return eachElement(v, func(_ string, element reflect.Value) error { return f.CheckLimits(element) })
	}
	// A float32 is held against the limit as a float32, so that 0.1 meets max:"0.1".
	round := func(limit float64) float64 {
		if v.Kind() == reflect.Float32 {
			return float64(float32(limit))
		}
		return limit
	}
	switch {
	case math.IsNaN(n):
		return errors.New("must be a number, not NaN")
	case f.Min != nil && n < round(*f.Min):
		return fmt.Errorf("must be at least %v%s, not %v", *f.Min, unit, fmt.Sprint(v))
	case f.Max != nil && n > round(*f.Max):
		return fmt.Errorf("must be at most %v%s, not %v", *f.Max, unit, fmt.Sprint(v))
	}
	return nil
}

// eachElement visits what a container holds, in a fixed order, until visit fails. The step leads from v to the element.
func eachElement(v reflect.Value, visit func(step string, element reflect.Value) error) error {
	var err error
	switch v.Kind() {
	case reflect.Pointer:
		if !v.IsNil() {
			err = visit("", v.Elem())
		}
	case reflect.Slice, reflect.Array:
		for i := 0; i < v.Len() && err == nil; i++ {
			err = visit(fmt.Sprintf("[%d]", i), v.Index(i))
		}
	case reflect.Struct:
		for i := 0; i < v.NumField() && err == nil; i++ {
			if v.Type().Field(i).IsExported() {
				err = visit("", v.Field(i))
			}
		}
	case reflect.Map:
		keys := v.MapKeys()
		sort.Slice(keys, func(i, j int) bool { return fmt.Sprint(keys[i]) < fmt.Sprint(keys[j]) })
		for i := 0; i < len(keys) && err == nil; i++ {
			err = visit("."+fmt.Sprint(keys[i]), v.MapIndex(keys[i]))
		}
	default:
	}
	return err
}
