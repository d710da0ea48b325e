package prefs

import (
	"fmt"
	"reflect"

	"github.com/trellis/trellis/internal/codec"
	"github.com/trellis/trellis/internal/shape"
	"github.com/trellis/trellis/internal/toml/tomldoc"
)

// File is one struct of a [Store].
type File struct {
	Definition
	Store *Store

	value   reflect.Value // addressable; a change replaces it
	path    string        // empty for one that is never written
	text    []byte        // on disk, as last seen
	intact  bool          // text is there, and is not damaged
	written *tomldoc.Node // the values as last read or written
	unsaved bool
	failed  bool // the latest save; the next Save tries again
}

// Service returns the file as the type that systems ask for.
func (f *File) Service() any { return f.service(f) }

// InUse reports whether the file has been stored and can be read, or is about to be stored.
func (f *File) InUse() bool { return f.intact || f.unsaved }

// Value returns the struct, which is addressable. Do not change it.
func (f *File) Value() reflect.Value { return f.value }

// Change edits a copy of the struct, and keeps that unless edit, a limit or its Validate method refuses.
func (f *File) Change(edit func(reflect.Value) error) error { return f.change(edit, true) }

// Follow is Change for what need not be written by itself.
func (f *File) Follow(edit func(reflect.Value) error) error { return f.change(edit, false) }

// Override edits the values for this run, as a flag does. The file keeps what it has until they are changed.
func (f *File) Override(edit func(reflect.Value)) {
	edit(f.value)
	f.written = encode(f.value)
}

func (f *File) change(edit func(reflect.Value) error, save bool) error {
	next := shape.Clone(f.value)
	err := edit(next)
	if err == nil {
		err = validate(next)
	}
	if err != nil || shape.Same(next, f.value) {
		return err
	}
	f.value, f.unsaved = shape.Clone(next), f.unsaved || save
	f.Store.Changed.Execute(f)
	return nil
}

func validate(v reflect.Value) error {
	if err := shape.Of(v.Type()).CheckLimits(v); err != nil {
		return fmt.Errorf("%s%w", v.Type().Name(), err)
	}
	if own, ok := reflect.TypeAssert[interface{ Validate() error }](v.Addr()); ok {
		return own.Validate()
	}
	return nil
}

func encode(v reflect.Value) *tomldoc.Node { return (&codec.Encoder{}).Node(v) }

func (f *File) setText(text string) {
	f.value = shape.Clone(f.defaults)
	if table, err := tomldoc.ParseValue(text); err == nil && table.Kind == tomldoc.Table {
		readKeys(&codec.Decoder{Faults: new(tomldoc.Faults)}, table, f.value, nil)
	}
}
