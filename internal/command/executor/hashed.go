package executor

import (
	"bytes"
	"encoding/json"
	"slices"
)

// Fields implements engine.GrowingKeeper. It is never nil.
func (r *Runner) Fields() []string { return append([]string{}, r.registry.fields...) }

// Hashed implements engine.GrowingKeeper for the commands that the simulation has submitted for the next tick.
func (r *Runner) Hashed(fields []string) []byte {
	if len(r.simulated) == 0 {
		return nil
	}
	hashed, _ := json.Marshal(r.registry.withFields(r.simulated, fields)) // It sorts the keys of maps.
	return hashed
}

// withFields returns the commands as trees of plain JSON values, with only those fields, or all for nil.
func (r *Registry) withFields(commands []Packed, fields []string) (trees []any) {
	for _, p := range commands {
		var data any
		var group packedGroup
		if p.Type == typeGroup && decode(p.Data, &group) == nil {
			data = []any{group.Amend, r.withFields(group.Commands, fields)}
		} else {
			d := json.NewDecoder(bytes.NewReader(p.Data))
			d.UseNumber()
			_ = d.Decode(&data) // It came from Marshal or through Unmarshal, or is empty.
			r.prune(data, p.Type, fields)
		}
		trees = append(trees, p.Type, data)
	}
	return trees
}

// prune deletes the fields of structs within a value that are not among those given.
func (r *Registry) prune(value any, path string, fields []string) {
	switch value := value.(type) {
	case []any:
		for _, element := range value {
			r.prune(element, path, fields)
		}
	case map[string]any:
		for key, member := range value {
			at := path + "." + key
			switch _, isField := slices.BinarySearch(r.fields, at); {
			case !isField:
				r.prune(member, path+".*", fields)
			case fields == nil || slices.Contains(fields, at):
				r.prune(member, at, fields)
			default:
				delete(value, key)
			}
		}
	}
}
