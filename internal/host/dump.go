package host

import (
	"bufio"
	"fmt"
	"io"
	"reflect"

	"github.com/trellis/trellis/internal/codec"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/toml/tomldoc"
)

// Dump writes the world as JSON, with a line for each entity and each component, so that two dumps compare well.
// The root is listed only if it has components.
func (s *Session) Dump(w io.Writer) error {
	out := bufio.NewWriter(w)
	d := dumper{state: codec.Encoder{State: true}}
	fmt.Fprintf(out, `{"tick": %d, "hash": %s, "entities": [`, s.World.Tick(), tomldoc.Quote(s.World.Hash()))
	comma := ""
	for e := range s.World.Root().Subtree() {
		var components []byte
		for system := range e.Systems() {
			if components != nil {
				components = append(components, ',')
			}
			components = fmt.Appendf(components, "\n    %s: ", tomldoc.Quote(system.Key()))
			components = codec.AppendJSON(components, d.system(system))
		}
		if e == s.World.Root() && components == nil {
			continue
		}
		fmt.Fprintf(out, "%s\n  "+`{"path": %s, "id": "%s", "enabled": %t, "active": %t, "components": {%s}}`,
			comma, tomldoc.Quote(e.Path()), e.ID(), e.Enabled(), e.Active(), components)
		comma = ","
	}
	fmt.Fprint(out, "\n]}\n")
	return out.Flush()
}

type dumper struct{ data, state codec.Encoder }

func (d *dumper) system(s *engine.System) *tomldoc.Node {
	entry, refs, state := &tomldoc.Node{}, &tomldoc.Node{}, &tomldoc.Node{}
	status, reason := s.Status()
	put(entry, "status", tomldoc.NewString(status.String()))
	if reason != "" {
		put(entry, "reason", tomldoc.NewString(reason))
	}
	put(entry, "data", d.data.Node(reflect.ValueOf(s.Data()).Elem()))
	for i, links := 0, s.Links(); i < len(links); i++ {
		if f := links[i].Field(); f.Kind.IsReference() {
			put(refs, f.Key, boundPaths(&links[i]))
		}
	}
	if refs.Len > 0 {
		put(entry, "refs", refs)
	}
	for i, f := range s.Kind().State {
		put(state, f.Key, d.state.Node(s.State(i)))
	}
	put(entry, "state", state)
	return entry
}

// boundPaths returns a reference's path or null, and an array of those for a list.
func boundPaths(l *engine.Link) *tomldoc.Node {
	list := &tomldoc.Node{Kind: tomldoc.Array}
	for _, target := range l.Targets() {
		path := tomldoc.NewNull()
		if target.Met {
			path = tomldoc.NewString(target.Entity.Path())
		}
		if l.Field().Kind != engine.ListRef {
			return path
		}
		list.Append(path)
	}
	return list
}

func put(table *tomldoc.Node, key string, value *tomldoc.Node) {
	value.Key = key
	table.Append(value)
}
