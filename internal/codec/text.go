package codec

import (
	"encoding"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/names"
)

// maxEnum is how many values of an integer type are tried for a name.
const maxEnum = 512

// Names lists the values of t if it is an enumeration: an integer type of which some small values, and not all, turn into
// a name and back.
func (ts *Types) Names(t reflect.Type) []string {
	s := ts.Of(t)
	if s.scanned || s.Class != Text || s.under != Int && s.under != Uint {
		return s.known
	}
	s.scanned = true
	v, tried := reflect.New(t).Elem(), 0
	for ; tried < maxEnum && setSmall(v, tried); tried++ {
		if name, ok := spell(v); ok && name != "" && !strings.ContainsAny(name, "()") && reads(name, v) {
			s.known = append(s.known, name)
		}
	}
	if len(s.known) == tried {
		s.known = nil
	}
	return s.known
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

// spell returns the text of the addressable v, by MarshalText or else String.
func spell(v reflect.Value) (text string, ok bool) {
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

// reads reports whether text unmarshals to the value of v.
func reads(text string, v reflect.Value) bool {
	back, err := unmarshal(v.Type(), text)
	return err == nil && reflect.DeepEqual(back.Interface(), v.Interface())
}

func unmarshal(t reflect.Type, text string) (v reflect.Value, err error) {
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

// readText unmarshals text as it is, and otherwise in another case or with other "_" and "-".
func (ts *Types) readText(t reflect.Type, text string) (reflect.Value, error) {
	v, err := unmarshal(t, text)
	if err == nil || len(text) > 64 {
		return v, err
	}
	known, folded := ts.Names(t), names.Fold(text)
	candidates := slices.DeleteFunc(slices.Clone(known), func(name string) bool { return names.Fold(name) != folded })
	if len(candidates) > 1 {
		return v, fmt.Errorf("%q could be %q or %q; write one of them exactly", text, candidates[0], candidates[1])
	}
	if len(candidates) == 0 && !strings.ContainsAny(text, "0123456789") { // in a number, "-" has a meaning
		candidates = respell(text)
	}
	for _, candidate := range candidates {
		if other, err := unmarshal(t, candidate); err == nil {
			return other, nil
		}
	}
	if !strings.Contains(err.Error(), "did you mean") {
		err = fmt.Errorf("%w%s", err, names.DidYouMean(text, known))
	}
	return v, err
}

// respell returns the usual spellings of a name.
func respell(name string) []string {
	snake := names.SnakeCase(strings.ReplaceAll(name, "-", "_"))
	var camel strings.Builder
	for word := range strings.SplitSeq(snake, "_") {
		if word != "" {
			camel.WriteString(strings.ToUpper(word[:1]) + word[1:])
		}
	}
	spellings := []string{snake, strings.ReplaceAll(snake, "_", "-"), names.Fold(name), camel.String(), strings.ToUpper(snake)}
	return slices.DeleteFunc(spellings, func(s string) bool { return s == "" })
}
