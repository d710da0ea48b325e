package executor

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/trellis/trellis/actions/command"
	"github.com/trellis/trellis/internal/command/journal"
	"github.com/trellis/trellis/internal/names"
)

// Packed is a command as it travels.
type Packed struct {
	Type string          `json:"type"`
	Data json.RawMessage `json:"data,omitempty"`
}

// String returns the type's name and the JSON.
func (p Packed) String() string { return strings.TrimSpace(p.Type + " " + string(p.Data)) }

// The types that the executor runs itself. Replays hold these names.
const (
	reserved  = "trellis."
	typeGroup = reserved + "Group"
	typeUndo  = reserved + "Undo"
	typeRedo  = reserved + "Redo"
	typeClear = reserved + "Clear"
	typeJoin  = reserved + "Join"
	typeDrop  = reserved + "Drop"
	typeLeave = reserved + "Leave"
	typeName  = reserved + "Name"
)

// packedGroup is the data of a Group or an Amend, flattened.
type packedGroup struct {
	Amend    bool     `json:"amend,omitempty"`
	Commands []Packed `json:"commands"`
}

// Registry is the commands that a game knows. It is read-only, so worlds may share one.
type Registry struct {
	types  map[string]reflect.Type
	known  map[reflect.Type]string
	shapes map[string]string
	fields []string // of all the commands, sorted; see jsonForm

	decoders sync.Pool // of *decoder
}

// NewRegistry checks the definitions, and reports all their faults at once.
func NewRegistry(lists ...[]command.Definition) (*Registry, error) {
	r := &Registry{types: map[string]reflect.Type{}, known: map[reflect.Type]string{}, shapes: map[string]string{}}
	var errs []error
	for _, d := range slices.Concat(lists...) {
		errs = append(errs, r.add(journal.Definition(d).Name(), journal.Definition(d).Type()))
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	slices.Sort(r.fields)
	return r, nil
}

func (r *Registry) add(name string, t reflect.Type) error {
	switch {
	case t == nil:
		return errors.New("a command's Definition is empty; make it with command.Define")
	case name == "" || strings.HasPrefix(name, reserved) || !utf8.ValidString(name):
		return fmt.Errorf("%q cannot name the command %s; choose a name with Named that does not start with %q", name, t, reserved)
	case r.known[t] != "":
		return fmt.Errorf("the command %s is defined twice; list it once in Config.Commands", t)
	case r.types[name] != nil:
		return fmt.Errorf("the commands %s and %s are both named %q; rename one with Named", r.types[name], t, name)
	}
	r.types[name], r.known[t] = t, name
	_, validates := reflect.PointerTo(t).MethodByName("Validate") // Any name but a constant has the linker keep every method.
	_, undoes := reflect.PointerTo(t).MethodByName("Undo")
	for method, unfit := range map[string]bool{"Validate": validates && !implements[command.Validator](t), "Undo": undoes && !implements[command.Undoer](t)} {
		if unfit {
			return fmt.Errorf("the command %s has a method %s that would never be called; make it %[2]s(*command.Context) error", name, method)
		}
	}
	shape, fields, err := describeJSON(name, t)
	r.shapes[name], r.fields = shape, append(r.fields, fields...)
	if err != nil {
		return fmt.Errorf("the command %w", err)
	}
	return nil
}

// Shapes describes, by name, the fields of each command. Builds that differ in it cannot play together.
func (r *Registry) Shapes() map[string]string { return maps.Clone(r.shapes) }

// Pack turns a command into data. A type that is not registered, or in a group has no Undo, is a panic. A value that
// JSON cannot hold is an error.
func (r *Registry) Pack(c command.Command) (Packed, error) {
	switch c.(type) {
	case command.Group, command.Amend:
		var group packedGroup
		if err := r.flatten(&group, c); err != nil {
			return Packed{}, err
		}
		data, err := json.Marshal(group)
		return Packed{typeGroup, data}, err
	}
	v := reflect.Indirect(reflect.ValueOf(c))
	if !v.IsValid() {
		panic("trellis: Submit was given a nil command")
	}
	name, ok := r.known[v.Type()]
	if !ok {
		panic(fmt.Sprintf("trellis: the command %s is not defined; add command.Define[%s]() to Config.Commands", v.Type(), v.Type().Name()))
	}
	addressable := reflect.New(v.Type()) // so that methods with a pointer receiver marshal, as they will unmarshal
	addressable.Elem().Set(v)
	data, err := json.Marshal(addressable.Interface())
	if err != nil {
		return Packed{}, fmt.Errorf("%s cannot travel: %w", name, err)
	}
	return Packed{name, data}, nil
}

func (r *Registry) flatten(group *packedGroup, c command.Command) error {
	switch c := c.(type) {
	case command.Amend:
		group.Amend = true
		return r.flatten(group, c.Command)
	case command.Group:
		for _, member := range c {
			if err := r.flatten(group, member); err != nil {
				return err
			}
		}
		return nil
	}
	p, err := r.Pack(c)
	if err != nil {
		return err
	}
	if !implements[command.Undoer](r.types[p.Type]) {
		panic(fmt.Sprintf("trellis: %s has no Undo, so it cannot be in a Group or an Amend; submit it by itself", p.Type))
	}
	group.Commands = append(group.Commands, p)
	return nil
}

// unpack returns a pointer to a new command of a registered type.
func (r *Registry) unpack(p Packed) (c command.Command, err error) {
	t, ok := r.types[p.Type]
	if !ok {
		return nil, fmt.Errorf("there is no command %.80q%s", p.Type, names.DidYouMean(fmt.Sprintf("%.80s", p.Type), slices.Sorted(maps.Keys(r.types))))
	}
	c, _ = reflect.TypeAssert[command.Command](reflect.New(t))
	defer func() {
		if cause := recover(); cause != nil { // from a game's own method to unmarshal
			c, err = nil, fmt.Errorf("%s cannot be read: %v", p.Type, cause)
		}
	}()
	if err := r.decode(p.Data, c); err != nil {
		return nil, fmt.Errorf("%s cannot be read: %w", p.Type, err)
	}
	return c, nil
}

func (r *Registry) unpackGroup(p Packed) (group packedGroup, members []command.Command, err error) {
	if err := decode(p.Data, &group); err != nil {
		return group, nil, fmt.Errorf("a group cannot be read: %w", err)
	}
	for _, member := range group.Commands {
		c, err := r.unpack(member)
		if err != nil {
			return group, nil, err
		}
		if _, ok := c.(command.Undoer); !ok {
			return group, nil, fmt.Errorf("%s has no Undo, so it cannot be in a group", member.Type)
		}
		members = append(members, c)
	}
	return group, members, nil
}

// asSubmitted returns the command in the form that a game submits it in, or nil for one of the executor's own.
func (r *Registry) asSubmitted(p Packed) command.Command {
	if p.Type != typeGroup {
		c, _ := r.unpack(p)
		return byValue(c)
	}
	group, members, _ := r.unpackGroup(p)
	for i, member := range members {
		members[i] = byValue(member)
	}
	switch {
	case !group.Amend:
		return command.Group(members)
	case len(members) == 1:
		return command.Amend{Command: members[0]}
	default:
		return command.Amend{Command: command.Group(members)}
	}
}

// byValue returns what c points to, if that is a command too.
func byValue(c command.Command) command.Command {
	if c != nil {
		if value, ok := reflect.TypeAssert[command.Command](reflect.ValueOf(c).Elem()); ok {
			return value
		}
	}
	return c
}
