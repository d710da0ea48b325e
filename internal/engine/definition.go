package engine

import (
	"fmt"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/shape"
)

// Definition is a component, its defaults and its system, as a game declares them.
type Definition struct {
	name      string
	was       []string
	hooks     []reflect.Type
	brackets  []Bracket
	component reflect.Type
	system    reflect.Type
	defaults  any // a *C
	ops       *operations
}

// operations is the code that needs to know C and S.
type operations struct {
	newSlab   func(n int) slab
	construct func(at place, data any)
	bind      func(at place, data any)
	clear     func(at place)
	copy      func(to, from place)
	copyData  func(data any) any
	newBatch  func() batch // nil without an OnBatch
}

// Define describes the component C. onBatch is its batch hook, or nil.
func Define[C interface{ System() S }, S any](defaults C, bind func(*S, *C), onBatch func([][]S, float64)) Definition {
	ops := &operations{
		newSlab: func(n int) slab { return make(slabOf[S], n) },
		construct: func(at place, data any) {
			*as[S](at) = (*data.(*C)).System() //nolint:forcetypeassert // A Part's data is of its definition's type.
		},
		bind:  func(at place, data any) { bind(as[S](at), data.(*C)) }, //nolint:forcetypeassert // As above.
		clear: func(at place) { *as[S](at) = *new(S) },
		copy:  func(to, from place) { *as[S](to) = *as[S](from) },
		copyData: func(data any) any {
			c := *data.(*C) //nolint:forcetypeassert // As above.
			return &c
		},
	}
	if onBatch != nil {
		ops.newBatch = func() batch { return &batchOf[S]{hook: onBatch} }
	}
	component := reflect.TypeFor[C]()
	return Definition{name: component.Name(), component: component, system: reflect.TypeFor[S](), defaults: &defaults, ops: ops}
}

// Named returns d under another name.
func (d Definition) Named(name string) Definition {
	d.name = name
	return d
}

// Was returns d with more former names.
func (d Definition) Was(names ...string) Definition {
	d.was = slices.Concat(d.was, names)
	return d
}

// Calling returns d with one more interface whose methods are hooks.
func (d Definition) Calling(hook reflect.Type) Definition {
	d.hooks = append(slices.Clip(d.hooks), hook)
	return d
}

// Bracket is a hook that the engine calls before the OnStart, or after the OnStop, of every system of a type.
type Bracket struct {
	Of     reflect.Type // an interface
	Closes bool         // it follows OnStop
	Call   func(system any)
}

// Bracketing returns d with one more [Bracket], whose interface's methods are hooks.
func (d Definition) Bracketing(b Bracket) Definition {
	d.brackets = append(slices.Clip(d.brackets), b)
	return d.Calling(b.Of)
}

// Kind is a [Definition] that has been checked and taken into a [Catalog]. It is read-only.
type Kind struct {
	Name      string   // as files, dumps and messages spell it; Qualified for a built-in that the game shadows
	Qualified string   // "ui.Label" for a built-in, else empty
	Was       []string // former names
	Component reflect.Type
	System    reflect.Type
	Data      *shape.Type   // describes Component
	Fields    []shape.Field // the component's keys
	Links     []LinkField   // the system's validations and references
	Actions   []ActionField // its actions and Values
	State     []shape.Field // those that hold plain data; for a Value, its content
	Warnings  []string      // methods that nearly are hooks

	index    int
	defaults any
	ops      *operations
	header   uintptr
	headed   bool          // whether header has been found
	limited  bool          // whether the component has a min or max tag anywhere
	flat     bool          // whether the system has only links, actions and state that an assignment copies
	unshared []shape.Field // the state of which each instance needs a copy of its own
	hooks    hookSet
	brackets []Bracket
	wantedBy linkKinds // the kinds of link, in the whole catalog, that this system can satisfy
}

// NewData returns a *C that holds a copy of the defaults.
func (k *Kind) NewData() any { return k.CloneData(k.defaults) }

// CloneData returns a deep copy of data, a *C.
func (k *Kind) CloneData(data any) any {
	c := k.ops.copyData(data)
	if k.Data.Owns {
		k.Data.Unshare(reflect.ValueOf(c).Elem(), shape.AsData)
	}
	return c
}

// Check holds data, a *C, against the min and max tags and then the component's own Validate.
func (k *Kind) Check(data any) error {
	if k.limited {
		if err := k.Data.CheckLimits(reflect.ValueOf(data).Elem()); err != nil {
			return fmt.Errorf("%s%w", k.Name, err)
		}
	}
	return k.Validate(data)
}

// Validate calls the component's own Validate on data, a *C, if it has one. A panic becomes the error.
func (k *Kind) Validate(data any) (err error) {
	v, ok := data.(validator)
	if !ok {
		return nil
	}
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("%s: Validate panicked: %v", k.Name, r)
		}
	}()
	if err := v.Validate(); err != nil {
		return componentError{k.Name, err}
	}
	return nil
}

// componentError names a component on every line of an error, since each line becomes a fault of its own.
type componentError struct {
	name string
	err  error
}

func (e componentError) Error() string {
	return e.name + ": " + strings.ReplaceAll(e.err.Error(), "\n", "\n"+e.name+": ")
}

func (e componentError) Unwrap() error { return e.err }

func qualify(d Definition) string { return path.Base(d.component.PkgPath()) + "." + d.name }

func checkComponentName(name string) error {
	if name == "" || strings.ContainsAny(name, "#/:.[] \t\n") {
		return fmt.Errorf("%q cannot name a component: use no spaces and none of # / : . [ ]; choose a name with Named", name)
	}
	return nil
}
