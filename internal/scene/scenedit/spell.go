package scenedit

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"reflect"
	"slices"

	"github.com/trellis/trellis/internal/codec"
	"github.com/trellis/trellis/internal/scene/syntax"
	"github.com/trellis/trellis/internal/shape"
	"github.com/trellis/trellis/internal/toml/tomldoc"
)

// encode returns a value as the file would write it. Unlike a component's field, it may be a list or a map of any.
func (d *Document) encode(v reflect.Value) (*tomldoc.Node, error) {
	if v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	if !v.IsValid() {
		return nil, errors.New("TOML has no nil; use Revert to take a key out")
	}
	if n, ok := reflect.TypeAssert[*tomldoc.Node](v); ok {
		own := *n
		own.Next = nil
		return &own, nil
	}
	isMap := v.Kind() == reflect.Map && v.Type().Key().Kind() == reflect.String
	if !isMap && v.Kind() != reflect.Slice && v.Kind() != reflect.Array || v.Type().Elem().Kind() != reflect.Interface {
		encoder := codec.Encoder{Dir: path.Dir(d.Name())}
		n := encoder.Node(v)
		if err := syntax.Writable(n); err != nil {
			return nil, fmt.Errorf("the %s %w", v.Type(), err)
		}
		return n, nil
	}
	n := &tomldoc.Node{Kind: tomldoc.Array}
	var members []*tomldoc.Node
	for key, element := range v.Seq2() {
		m, err := d.encode(element)
		if err != nil {
			return nil, err
		}
		if isMap {
			m.Key = key.String()
		}
		members = append(members, m)
	}
	if isMap {
		n.Kind = tomldoc.Table
		slices.SortFunc(members, func(a, b *tomldoc.Node) int { return cmp.Compare(a.Key, b.Key) })
	}
	for _, m := range members {
		n.Append(m)
	}
	return n, nil
}

// equivalent reports whether what is written is another spelling of a value, as "red" and 0.25 are of a colour and a duration.
func (d *Document) equivalent(written *tomldoc.Node, given any) bool {
	if _, isNode := given.(*tomldoc.Node); isNode || syntax.IsTable(written) { // a table may leave keys to the prefab
		return false
	}
	want := shape.Clone(reflect.ValueOf(given))
	got := reflect.New(want.Type()).Elem()
	decoder := codec.Decoder{Faults: new(tomldoc.Faults), Dir: path.Dir(d.Name())}
	if !decoder.Decode(written, got, "") {
		return false
	}
	encoder := codec.Encoder{}
	return encoder.Node(got).String() == encoder.Node(want).String()
}
