package snapshot

import (
	"reflect"
	"slices"

	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/shape"
)

// FollowFiles is a service. In a world that has it, a saved game takes the values that its files have gained since, as a hot
// reload would give them. They would otherwise pass for each instance's own, and no later edit would reach them.
type FollowFiles struct{}

// renewal is the present data for one system of an image.
type renewal struct {
	at   engine.Endpoint
	data any
}

func fieldOf(data any, index []int) reflect.Value {
	return reflect.ValueOf(data).Elem().FieldByIndex(index)
}

// ownKeys lists the fields in which a system's data differs from its file's.
func ownKeys(s *engine.SystemImage) (keys []string) {
	if s.Data == s.Origin.Data {
		return nil
	}
	for _, f := range s.Kind.Fields {
		if !shape.Same(fieldOf(s.Data, f.Index), fieldOf(s.Origin.Data, f.Index)) {
			keys = append(keys, f.Key)
		}
	}
	return keys
}

// renewals lists the systems whose saved data is not their file's, but for the fields that were their own.
func (d *decoder) renewals() (all []renewal) {
	for i := range d.image.Entities {
		e := &d.image.Entities[i]
		for j := range e.Systems {
			s, own := &e.Systems[j], d.record.Entities[i].Systems[j].Own
			if s.Origin == nil {
				continue
			}
			data := s.Origin.Data
			if len(own) > 0 {
				data = s.Kind.CloneData(data)
			}
			for _, f := range s.Kind.Fields {
				if slices.ContainsFunc(own, f.AnswersTo) {
					fieldOf(data, f.Index).Set(fieldOf(s.Data, f.Index))
				}
			}
			if !shape.Same(fieldOf(data, nil), fieldOf(s.Data, nil)) && s.Kind.Check(data) == nil {
				all = append(all, renewal{engine.Endpoint{Entity: e.ID, Key: systemKey(e.Systems, j)}, data})
			}
		}
	}
	return all
}

func renew(w *engine.World, all []renewal) {
	for _, r := range all {
		e, _ := w.ByID(r.at.Entity)
		for _, s := range slices.Collect(e.Systems()) {
			if s.Key() == r.at.Key {
				s.SetData(r.data)
			}
		}
	}
	w.Settle()
}
