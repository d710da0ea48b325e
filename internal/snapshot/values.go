package snapshot

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/google/uuid"

	"github.com/trellis/trellis/internal/codec"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/shape"
	"github.com/trellis/trellis/internal/toml/tomldoc"
)

// values reads components' data and systems' state.
type values struct{ decoder codec.Decoder }

func newValues(files codec.Files) *values {
	return &values{codec.Decoder{Faults: new(tomldoc.Faults), Files: files, State: true, Exact: true, Entity: readEntity, Address: readAddress}}
}

func readEntity(n *tomldoc.Node) (engine.Entity, error) {
	id, err := uuid.Parse(n.Text)
	return engine.StandIn(id), err
}

func readAddress(n *tomldoc.Node) (engine.Address, error) {
	if n.Kind != tomldoc.Array || n.Len != 3 {
		return engine.Address{}, errors.New("it was not saved as an address")
	}
	return addressRecord{n.First.Text, n.First.Next.Text, int(n.First.Next.Next.Int())}.address()
}

// read reads a component's data, or a connection's arg.
func (v *values) read(text []byte, into reflect.Value, label string) error {
	n, err := codec.ParseJSON(text)
	if err != nil {
		return damaged("%s: %v", label, err)
	}
	return v.decode(n, into, label, shape.AsData)
}

func (v *values) decode(n *tomldoc.Node, into reflect.Value, label string, view shape.View) error {
	v.decoder.Data = view == shape.AsData
	if v.decoder.Decode(n, into, label) {
		return nil
	}
	return (*v.decoder.Faults)[0]
}

// component is data that has been read.
type component struct {
	kind  *engine.Kind
	data  any           // a *C
	fresh reflect.Value // what its System method returns, once that was needed
}

// component lays saved data over part's, or the defaults, which so supply the fields that were added since.
func (v *values) component(kind *engine.Kind, part *engine.Part, text []byte) (*component, error) {
	c := &component{kind: kind, data: kind.NewData()}
	if part != nil {
		c.data = kind.CloneData(part.Data)
	}
	if err := v.read(text, reflect.ValueOf(c.data).Elem(), kind.Name); err != nil {
		return nil, err
	}
	if part != nil && shape.Same(reflect.ValueOf(c.data).Elem(), reflect.ValueOf(part.Data).Elem()) {
		c.data = part.Data
		return c, nil
	}
	return c, kind.Check(c.data)
}

// state returns an invalid value for each field that was not saved.
func (v *values) state(c *component, text []byte) ([]reflect.Value, error) {
	if text == nil {
		return nil, nil
	}
	table, err := codec.ParseJSON(text)
	if err != nil || table.Kind != tomldoc.Table {
		return nil, damaged("the state of %s is not a table", c.kind.Name)
	}
	fields := c.kind.State
	state := make([]reflect.Value, len(fields))
	for n := range table.All() {
		i := slices.IndexFunc(fields, func(f shape.Field) bool { return f.Key == n.Key })
		if i < 0 {
			i = slices.IndexFunc(fields, func(f shape.Field) bool { return f.AnswersTo(n.Key) })
		}
		if i < 0 {
			continue
		}
		state[i], err = c.starting(&fields[i])
		if err != nil {
			return nil, err
		}
		if err := v.decode(n, state[i], c.kind.Name+"."+fields[i].Key, shape.AsState); err != nil {
			return nil, err
		}
	}
	return state, nil
}

// starting returns what saved state is laid over. For a struct that is its starting value, in case it has gained fields.
func (c *component) starting(f *shape.Field) (value reflect.Value, err error) {
	if f.Type.Kind() != reflect.Struct {
		return reflect.New(f.Type).Elem(), nil
	}
	if !c.fresh.IsValid() {
		defer func() {
			if r := recover(); r != nil {
				err = fmt.Errorf("%s.System panicked: %v", c.kind.Name, r)
			}
		}()
		c.fresh = reflect.New(c.kind.System).Elem()
		c.fresh.Set(reflect.ValueOf(c.data).MethodByName("System").Call(nil)[0])
	}
	return f.Shape.CloneState(f.In(c.fresh)), nil
}
