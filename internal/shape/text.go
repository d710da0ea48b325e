package shape

import (
	"encoding"
	"errors"
	"fmt"
	"reflect"
	"strings"
)

// maxEnum is how many values of an integer type are tried for a name.
const maxEnum = 512

// Names lists the values of t if it is an enumeration: an integer type of which some small values, and not all, turn into
// a name and back.
func (t *Type) Names() []string { return t.names() }

func (t *Type) findNames() (known []string) {
	if t.Class != Text || t.Under != Int && t.Under != Uint {
		return nil
	}
	v, tried := reflect.New(t.Go).Elem(), 0
	for ; tried < maxEnum && setSmall(v, tried); tried++ {
		if name, ok := TextOf(v); ok && name != "" && !strings.ContainsAny(name, "()") && ReadsAs(name, v) {
			known = append(known, name)
		}
	}
	if len(known) == tried {
		return nil
	}
	return known
}

func setSmall(v reflect.Value, n int) bool {
	switch {
	case v.CanInt() && !v.OverflowInt(int64(n)):
		v.SetInt(int64(n))
	case v.CanUint() && !v.OverflowUint(uint64(n)): //nolint:gosec // n is small.
		v.SetUint(uint64(n)) //nolint:gosec // As above.
	default:
		return false
	}
	return true
}

// TextOf returns the text of the addressable v, by MarshalText or else String.
func TextOf(v reflect.Value) (text string, ok bool) {
	defer func() {
		if recover() != nil { // a table of names that has no such value
			text, ok = "", false
		}
	}()
	switch m := v.Addr().Interface().(type) {
	case encoding.TextMarshaler:
		bytes, err := m.MarshalText()
		return string(bytes), err == nil
	case fmt.Stringer:
		return m.String(), true
	}
	return "", false
}

// ReadsAs reports whether text unmarshals to the value of v.
func ReadsAs(text string, v reflect.Value) bool {
	back, err := FromText(v.Type(), text)
	return err == nil && reflect.DeepEqual(back.Interface(), v.Interface())
}

// FromText returns the t that text unmarshals to. A panic becomes the error.
func FromText(t reflect.Type, text string) (v reflect.Value, err error) {
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("UnmarshalText of %s panicked: %v", t, r)
		}
	}()
	pointer := reflect.New(t)
	u, ok := reflect.TypeAssert[encoding.TextUnmarshaler](pointer)
	if !ok {
		return pointer.Elem(), errors.ErrUnsupported
	}
	return pointer.Elem(), u.UnmarshalText([]byte(text))
}
