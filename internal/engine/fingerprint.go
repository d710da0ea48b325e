package engine

import (
	"bytes"
	"fmt"

	"github.com/google/uuid"

	"github.com/trellis/trellis/internal/shape"
)

// Fingerprint is the parts of a world's hash, kept apart so that a difference can be named.
type Fingerprint struct {
	entities []entityPrint
	random   []byte
}

type entityPrint struct {
	id      uuid.UUID
	path    string
	sum     shape.Sum
	systems []systemPrint
}

type systemPrint struct {
	kind   *Kind
	key    string
	flags  systemFlags
	fields []shape.Sum // by the index of Kind.State, and then of Kind.Links
}

// Fingerprint returns that of the world as it is now.
func (w *World) Fingerprint() *Fingerprint {
	f := &Fingerprint{random: w.RandomState()}
	var names nameSums
	for n := w.root; n != nil; {
		if n.is(local) {
			n = n.after(w.root)
			continue
		}
		e := entityPrint{id: n.id, path: n.path(), sum: n.sum(&names)}
		for s := n.systems; s != nil; s = s.next {
			e.systems = append(e.systems, s.print())
		}
		f.entities = append(f.entities, e)
		n = n.following(w.root)
	}
	return f
}

func (s *System) print() systemPrint {
	kind, links := s.kind(), s.links()
	p := systemPrint{kind, s.Key(), s.flags & (systemDisabled | running), make([]shape.Sum, len(kind.State)+len(links))}
	for i := range kind.State {
		p.fields[i] = kind.State[i].Shape.Hash(s.State(i), entitySum)
	}
	for i := range links {
		if links[i].kind.IsReference() {
			p.fields[len(kind.State)+i] = links[i].sum()
		}
	}
	return p
}

// Difference says how a second run differs from f's: by the first field in the tree that does, or else by anything else.
func (f *Fingerprint) Difference(second *Fingerprint) string {
	byID := map[uuid.UUID]*entityPrint{}
	for i := range second.entities {
		byID[second.entities[i].id] = &second.entities[i]
	}
	for i := range f.entities {
		if other := byID[f.entities[i].id]; other != nil {
			if text := f.entities[i].difference(other); text != "" {
				return text
			}
		}
	}
	for i, e := range f.entities {
		switch other := byID[e.id]; {
		case other == nil:
			return e.path + " is there only the first time"
		case other.sum != e.sum:
			return e.path + " has another name, parent, flag, alias or group"
		case i < len(second.entities) && second.entities[i].id != e.id && len(second.entities) == len(f.entities):
			return e.path + " has another place in the tree"
		}
		delete(byID, e.id)
	}
	for _, e := range second.entities {
		if byID[e.id] != nil {
			return e.path + " is there only the second time"
		}
	}
	if !bytes.Equal(f.random, second.random) {
		return "the shared systems have taken another count of random numbers"
	}
	return "the waiting commands differ"
}

func (e *entityPrint) difference(second *entityPrint) string {
	for i, s := range e.systems {
		if i == len(second.systems) || second.systems[i].key != s.key {
			return fmt.Sprintf("%s has its %s only the first time", e.path, s.key)
		}
		other := second.systems[i]
		for j, sum := range s.fields {
			if sum != other.fields[j] {
				return fmt.Sprintf("%s: %s: the field %s differs", e.path, s.key, s.kind.fieldName(j))
			}
		}
		if s.flags != other.flags {
			return fmt.Sprintf("%s: %s runs only one of the two times", e.path, s.key)
		}
	}
	if len(second.systems) > len(e.systems) {
		return fmt.Sprintf("%s has its %s only the second time", e.path, second.systems[len(e.systems)].key)
	}
	return ""
}

// fieldName spells a field as Go does, and as a dump does.
func (k *Kind) fieldName(i int) string {
	var f *shape.Field
	if i < len(k.State) {
		f = &k.State[i]
	} else {
		f = &k.Links[i-len(k.State)].Field
	}
	if f.Name == f.Key {
		return f.Name
	}
	return fmt.Sprintf("%s (%s)", f.Name, f.Key)
}
