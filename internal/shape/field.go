package shape

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/trellis/trellis/internal/names"
)

// Field is a field of a struct, with what its tags say.
type Field struct {
	Name     string   // the Go name
	Key      string   // the toml tag, or else the name in snake_case
	Was      []string // former keys, from `ect:"was=old"`
	Help     string
	Min, Max *float64 // nil without the tag; in seconds for a duration
	Late     bool     // tagged `ect:"late"`
	Skipped  bool     // tagged `ect:"-"`, or within an embedded struct that is
	Hidden   bool     // it is among a type's Saved fields, and not among its Keys
	Tag      reflect.StructTag
	Err      error // tells of bad tags

	Type   reflect.Type
	Shape  *Type   // describes Type
	Index  []int   // for reflect.Value.FieldByIndex; it never passes through a pointer
	Offset uintptr // from the start of the struct that Index starts at

	exported, embedded bool
	local              bool // tagged `ect:"local"`: Skipped, and left alone by a [Copier]
}

// Members returns the fields of a struct as they are declared, with an embedded struct as one field.
func (t *Type) Members() []Field { return t.members }

// Embedded reports whether the field has no name of its own.
func (f *Field) Embedded() bool { return f.embedded }

// In returns the field within the addressable struct v. It can be read and set even if it is unexported.
func (f *Field) In(v reflect.Value) reflect.Value {
	v = v.FieldByIndex(f.Index)
	if !v.CanSet() {
		return Exposed(v)
	}
	return v
}

// Within returns f as a field of the struct that embeds its own as outer.
func (f Field) Within(outer *Field) Field {
	f.Index, f.Offset = slices.Concat(outer.Index, f.Index), outer.Offset+f.Offset
	f.Skipped = f.Skipped || outer.Skipped
	return f
}

// AnswersTo reports whether key is any spelling of the field's key, or of a former one.
func (f *Field) AnswersTo(key string) bool {
	return f.Key == key || names.Fold(f.Key) == names.Fold(key) || f.was(key)
}

func (f *Field) was(key string) bool {
	return slices.ContainsFunc(f.Was, func(old string) bool { return names.Fold(old) == names.Fold(key) })
}

// counts reports whether the field has a say in whether its struct is plain.
func (f *Field) counts() bool { return !f.Skipped && f.Name != "_" }

func readField(owner reflect.Type, sf reflect.StructField) Field {
	f := Field{
		Name: sf.Name, Key: names.SnakeCase(sf.Name), Help: sf.Tag.Get("help"), Tag: sf.Tag,
		Type: sf.Type, Index: sf.Index, Offset: sf.Offset, exported: sf.IsExported(), embedded: sf.Anonymous,
	}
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
			f.Skipped = true
		case option == "local":
			f.Skipped, f.local = true, true
		case option == "late":
			f.Late = true
		case renamed && old != "":
			f.Was = append(f.Was, old)
		default:
			optionErr = fmt.Errorf(`its ect tag has the unknown option %q; use "-", "local", "late" or "was=old_key"`, option)
		}
	}
	if err := errors.Join(minErr, maxErr, optionErr); err != nil {
		f.Err = fmt.Errorf("%s.%s: %w", owner.Name(), sf.Name, err)
	}
	return f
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
	switch class := classOfKind(t.Kind()); {
	case depth > 4:
		return false
	case class == List || class == Map || class == Pointer:
		return holdsNumbers(t.Elem(), depth+1)
	case class == Struct:
		for sf := range t.Fields() {
			if holdsNumbers(sf.Type, depth+1) {
				return true
			}
		}
		return false
	default:
		return class == Int || class == Uint || class == Float
	}
}

// isOwned tells a struct's own data from what it only points to: an asset, an entity, something that files do not set.
func (f *Field) isOwned() bool {
	return f.Tag.Get("toml") != "-" && (f.exported || f.Type.Kind() != reflect.Pointer)
}
