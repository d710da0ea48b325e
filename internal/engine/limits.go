package engine

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"time"
)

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
		return fmt.Errorf("must be at least %v%s, not %v", *f.Min, unit, spell(v))
	case f.Max != nil && n > round(*f.Max):
		return fmt.Errorf("must be at most %v%s, not %v", *f.Max, unit, spell(v))
	}
	return nil
}

func spell(v reflect.Value) string { return fmt.Sprint(v) }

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
		slices.SortFunc(keys, func(a, b reflect.Value) int { return cmp.Compare(spell(a), spell(b)) })
		for i := 0; i < len(keys) && err == nil; i++ {
			err = visit("."+spell(keys[i]), v.MapIndex(keys[i]))
		}
	default:
	}
	return err
}

// dataTypes holds the keys of each struct within a component's data.
type dataTypes struct {
	fields  map[reflect.Type][]Field
	limited bool // whether any of them has a min or max tag
}

// scan records the structs within t, and refuses what a file cannot hold.
func (d *dataTypes) scan(where string, t reflect.Type) error {
	switch kind := t.Kind(); {
	case IsEntity(t) || isEnginePart(t):
		return fmt.Errorf("%s: a component is shared by its instances and cannot hold %s; move the field to the system", where, t)
	case IsText(t) || IsAddress(t):
		return nil
	case kind == reflect.Map && t.Key().Kind() != reflect.String && !IsText(t.Key()):
		return fmt.Errorf("%s: a file cannot hold %s; give the map string keys", where, t)
	case kind == reflect.Slice || kind == reflect.Array || kind == reflect.Map || kind == reflect.Pointer:
		if _, seen := d.fields[t]; seen {
			return nil
		}
		d.fields[t] = nil
		return d.scan(where, t.Elem())
	case kind == reflect.Struct:
		return d.scanStruct(where, t)
	case isScalar(kind):
		return nil
	default:
		return fmt.Errorf("%s: a file cannot hold %s; move the field to the system, or tag it `toml:\"-\"`", where, t)
	}
}

func (d *dataTypes) scanStruct(where string, t reflect.Type) error {
	if _, seen := d.fields[t]; seen {
		return nil
	}
	fields, err := Fields(t)
	d.fields[t] = fields
	errs := []error{err}
	for _, f := range fields {
		d.limited = d.limited || f.Min != nil || f.Max != nil
		errs = append(errs, d.scan(where+"."+f.Name, f.Type))
	}
	return errors.Join(errs...)
}

// check holds v against the min and max tags within it. An error starts with the way to the value: ".speed must be".
func (d *dataTypes) check(v reflect.Value) error {
	fields, ok := d.fields[v.Type()]
	if !ok {
		return nil
	}
	if v.Kind() != reflect.Struct {
		if isScalar(v.Type().Elem().Kind()) {
			return nil
		}
		return eachElement(v, func(step string, element reflect.Value) error {
			if err := d.check(element); err != nil {
				return fmt.Errorf("%s%w", step, err)
			}
			return nil
		})
	}
	for i := range fields {
		f := &fields[i]
		value := v.FieldByIndex(f.Index)
		if err := f.CheckLimits(value); err != nil {
			return fmt.Errorf(".%s %w", f.Key, err)
		}
		if err := d.check(value); err != nil {
			return fmt.Errorf(".%s%w", f.Key, err)
		}
	}
	return nil
}

func isScalar(kind reflect.Kind) bool {
	return kind == reflect.Bool || kind == reflect.String || kind >= reflect.Int && kind <= reflect.Float64 && kind != reflect.Uintptr
}
