package engine

import (
	"encoding"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/trellis/trellis/internal/names"
)

// Field is a key of a struct, with what its tags say.
type Field struct {
	Name     string   // the Go name
	Key      string   // the toml tag, or else the name in snake_case
	Was      []string // former keys, from `ect:"was=old"`
	Help     string
	Min, Max *float64 // nil without the tag; in seconds for a duration
	Type     reflect.Type
	Index    []int // for reflect.Value.FieldByIndex; it never passes through a pointer

	late, skipped bool
}

// Fields lists the keys of a struct that files can set: its exported fields, those of embedded structs among them,
// without the ones tagged `toml:"-"`. The error tells of bad tags and clashing keys. Nothing is cached.
func Fields(t reflect.Type) ([]Field, error) {
	fields, err := appendFields(nil, t, nil)
	return fields, errors.Join(err, checkKeys(t.Name(), fields))
}

func appendFields(fields []Field, t reflect.Type, index []int) ([]Field, error) {
	var errs []error
	for sf := range t.Fields() {
		at := append(slices.Clip(index), sf.Index...)
		var err error
		switch tag := sf.Tag.Get("toml"); {
		case tag == "-":
		case sf.Anonymous && tag == "" && sf.Type.Kind() == reflect.Struct && !IsText(sf.Type) && !isEnginePart(sf.Type):
			fields, err = appendFields(fields, sf.Type, at)
		case sf.IsExported():
			var f Field
			f, err = readTags(t, sf, at)
			fields = append(fields, f)
		}
		errs = append(errs, err)
	}
	return fields, errors.Join(errs...)
}

func readTags(owner reflect.Type, sf reflect.StructField, index []int) (Field, error) {
	f := Field{Name: sf.Name, Key: names.SnakeCase(sf.Name), Help: sf.Tag.Get("help"), Type: sf.Type, Index: index}
	if key, _, _ := strings.Cut(sf.Tag.Get("toml"), ","); key != "" && key != "-" {
		f.Key = key
	}
	var minErr, maxErr, optionErr error
	f.Min, minErr = readLimit(sf, "min")
	f.Max, maxErr = readLimit(sf, "max")
	if f.Min != nil && f.Max != nil && *f.Min > *f.Max {
		maxErr = errors.New("its min tag is above its max tag")
	}
	for option := range strings.SplitSeq(sf.Tag.Get("ect"), ",") {
		option = strings.TrimSpace(option)
		old, renamed := strings.CutPrefix(option, "was=")
		switch {
		case option == "":
		case option == "-":
			f.skipped = true
		case option == "late":
			f.late = true
		case renamed && old != "":
			f.Was = append(f.Was, old)
		default:
			optionErr = fmt.Errorf(`its ect tag has the unknown option %q; use "-", "late" or "was=old_key"`, option)
		}
	}
	if err := errors.Join(minErr, maxErr, optionErr); err != nil {
		return f, fmt.Errorf("%s.%s: %w", owner.Name(), sf.Name, err)
	}
	return f, nil
}

func readLimit(sf reflect.StructField, tag string) (*float64, error) {
	text, ok := sf.Tag.Lookup(tag)
	if !ok {
		return nil, nil
	}
	if !holdsNumbers(sf.Type, 0) {
		return nil, fmt.Errorf("it has a %s tag but %s holds no number; remove the tag", tag, sf.Type)
	}
	limit, err := strconv.ParseFloat(text, 64)
	if err != nil {
		d, err := time.ParseDuration(text)
		if err != nil {
			return nil, fmt.Errorf("its %s tag %q is not a number or a duration", tag, text)
		}
		limit = d.Seconds()
	}
	return &limit, nil
}

// holdsNumbers looks a few levels into t, which is enough for a list of vectors and ends on recursive types.
func holdsNumbers(t reflect.Type, depth int) bool {
	switch kind := t.Kind(); {
	case depth > 4:
		return false
	case kind == reflect.Slice || kind == reflect.Array || kind == reflect.Map || kind == reflect.Pointer:
		return holdsNumbers(t.Elem(), depth+1)
	case kind == reflect.Struct:
		for sf := range t.Fields() {
			if holdsNumbers(sf.Type, depth+1) {
				return true
			}
		}
		return false
	default:
		return kind >= reflect.Int && kind <= reflect.Float64
	}
}

// checkKeys refuses two fields that a file could not tell apart.
func checkKeys(owner string, fields []Field) error {
	var errs []error
	taken := map[string]int{}
	for i, f := range fields {
		for _, key := range append([]string{f.Key}, f.Was...) {
			if other, ok := taken[names.Fold(key)]; ok && other != i {
				errs = append(errs, fmt.Errorf("%s: the fields %s and %s both have the key %q; rename one, or give it a toml tag",
					owner, fields[other].Name, f.Name, key))
			}
			taken[names.Fold(key)] = i
		}
	}
	return errors.Join(errs...)
}

// IsText reports whether values of t are read from a string by encoding.TextUnmarshaler.
func IsText(t reflect.Type) bool {
	return reflect.PointerTo(t).Implements(reflect.TypeFor[encoding.TextUnmarshaler]())
}

// IsEntity reports whether t is [Entity] or a type declared over it.
func IsEntity(t reflect.Type) bool {
	return t.Kind() == reflect.Struct && t.ConvertibleTo(reflect.TypeFor[Entity]())
}

// IsAddress reports whether t is [Address] or a type declared over it.
func IsAddress(t reflect.Type) bool {
	return t.Kind() == reflect.Struct && t.ConvertibleTo(reflect.TypeFor[Address]())
}
