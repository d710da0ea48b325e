package scene

import (
	"crypto/sha1"
	"fmt"
	"reflect"
	"strings"

	"github.com/google/uuid"

	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/names"
	"github.com/trellis/trellis/internal/scene/syntax"
	"github.com/trellis/trellis/internal/toml/tomldoc"
)

//nolint:gosec // Name-based UUIDs are defined by it.

// flattener expands the tree of a [Scene] into its plan.
type flattener struct {
	scene   *Scene
	plan    *engine.Plan
	origins []Origin
	faults  tomldoc.Faults
	index   planIndex
	aliases map[string]int
	ids     map[uuid.UUID]int
	tops    []top
}

// top is the root of a file that has connections, whose paths start there. Its index in the plan is -1 for the top of a scene.
type top struct {
	index       int
	connections []*Connection
}

func flatten(s *Scene) (*engine.Plan, tomldoc.Faults) {
	plan := &engine.Plan{Entities: make([]engine.PlanEntity, 0, s.Root.size)}
	f := flattener{scene: s, plan: plan, index: planIndex{plan: plan}, aliases: map[string]int{}, ids: map[uuid.UUID]int{}}
	f.origins = make([]Origin, 0, s.Root.size)
	if s.IsPrefab {
		f.add(s.Root, -1, uuid.UUID{}, s.Root)
	} else {
		f.below(s.Root, -1, uuid.UUID{}, s.Root)
	}
	for _, t := range f.tops {
		for _, c := range t.connections {
			f.connect(t.index, c)
		}
	}
	return plan, f.faults
}

// add appends e and its subtree. written is the nearest entity at or above e that the scene's own file wrote.
func (f *flattener) add(e *Entity, parent int, parentID uuid.UUID, written *Entity) {
	if e.File == f.scene.Name {
		written = e
	}
	index, id := len(f.plan.Entities), uuid.UUID{}
	switch {
	case e.idOwner == f.scene && e.ID != id:
		id = e.ID
	case f.scene.IsPrefab:
	case e.ID != id:
		id = deriveID(parentID, string(e.ID[:])+"/")
	default:
		id = deriveID(parentID, e.Name)
	}
	f.origins = append(f.origins, Origin{e, f.scene, index})
	f.plan.Entities = append(f.plan.Entities, engine.PlanEntity{
		Parent: parent, Name: e.Name, ID: id, Disabled: e.Disabled, Local: e.Local, Alias: e.Alias, Groups: e.Groups,
		Parts: e.Parts, Source: &f.origins[index],
	})
	if other, taken := f.ids[id]; taken {
		f.reportDuplicate(written, syntax.KeyID, id.String(), other, "give each its own, or leave the key out")
	} else if e.idOwner == f.scene && e.ID != (uuid.UUID{}) {
		f.ids[id] = index
	}
	if other, taken := f.aliases[e.Alias]; taken {
		f.reportDuplicate(written, syntax.KeyAlias, e.Alias, other, `give one another alias, or none with alias = ""`)
	} else if e.Alias != "" {
		f.aliases[e.Alias] = index
	}
	f.validateSiblings(e, written)
	f.below(e, index, id, written)
}

func (f *flattener) below(e *Entity, index int, id uuid.UUID, written *Entity) {
	for _, child := range e.Children {
		f.add(child, index, id, written)
	}
	if len(e.Connections) > 0 {
		f.tops = append(f.tops, top{index, e.Connections})
	}
}

// reportDuplicate reports that the entity added last has the id or the alias of an earlier one.
func (f *flattener) reportDuplicate(written *Entity, key syntax.Role, value string, other int, fix string) {
	if len(f.faults) >= tomldoc.MaxFaults {
		return
	}
	at := written.Table
	if n := at.Get(key.Key()); n != nil {
		at = n
	}
	f.faults = append(f.faults, written.FaultAt(at.Start, "the %s %q is given to both %q and %q; %s",
		key.Key(), value, f.index.path(other), f.index.path(len(f.plan.Entities)-1), fix))
}

// deriveID is uuid.NewSHA1 without its allocations. Replays hold these ids, so the function must never change.
func deriveID(parent uuid.UUID, name string) (id uuid.UUID) {
	var buffer [64]byte
	sum := sha1.Sum(append(append(buffer[:0], parent[:]...), name...)) //nolint:gosec // See the import.
	copy(id[:], sum[:])
	id[6], id[8] = id[6]&0x0f|0x50, id[8]&0x3f|0x80
	return id
}

func (f *flattener) connect(top int, c *Connection) {
	from, hasFrom := f.part(top, &c.From)
	to, hasTo := f.part(top, &c.To)
	if !hasFrom || !hasTo {
		return
	}
	if err := ValidateConnection(c.Wiring, f.plan.Entities[to.Entity].Parts, to.Part); err != nil && len(f.faults) < tomldoc.MaxFaults {
		f.faults = append(f.faults, c.FaultAt(c.To.Node.Start, "%s.%s: %v", c.To.Key, c.Wiring.Method.Name, err))
	}
	f.plan.Connections = append(f.plan.Connections, engine.PlanConnection{From: from, To: to, Wiring: c.Wiring, Source: c})
}

func (f *flattener) part(top int, end *End) (engine.PartIndex, bool) {
	if entity, ok := f.index.find(top, end.Path); ok && entity >= 0 {
		parts := f.plan.Entities[entity].Parts
		for i := range parts {
			if parts[i].Kind == end.kind && names.Equal(syntax.PartKey(parts, i), end.Key) {
				return engine.PartIndex{Entity: entity, Part: i}, true
			}
		}
	}
	return engine.PartIndex{}, false
}

// connectionValidator is a component that may refuse a connection to its system.
type connectionValidator interface {
	ValidateConnection(method string, value reflect.Type, siblings []ect.AnySystem) error
}

// ValidateConnection returns the refusal of a connection by the component that is to receive it, which is one of parts.
func ValidateConnection(w *engine.Wiring, parts []engine.Part, receiver int) (err error) {
	v, ok := parts[receiver].Data.(connectionValidator)
	if !ok {
		return nil
	}
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("ValidateConnection panicked: %v", r)
		}
	}()
	var siblings []ect.AnySystem
	for i := range parts {
		if s, ok := reflect.TypeAssert[ect.AnySystem](reflect.New(parts[i].Kind.System)); ok && i != receiver {
			siblings = append(siblings, s)
		}
	}
	var value reflect.Type
	if w.Arg.IsValid() {
		value = w.Arg.Type()
	} else if w.Parameter() != nil {
		value = w.From.Actions[w.Action].Type
	}
	return v.ValidateConnection(w.Method.Name, value, siblings)
}

// planIndex finds the entities of a finished plan by path.
type planIndex struct {
	plan     *engine.Plan
	children map[childKey]int
}

type childKey struct {
	parent int
	name   string
}

// find follows a clean path from an entity, or from -1, and fails if it leaves the plan.
func (x *planIndex) find(from int, p string) (int, bool) {
	if x.children == nil {
		x.children = make(map[childKey]int, len(x.plan.Entities))
		for i := range x.plan.Entities {
			x.children[childKey{x.plan.Entities[i].Parent, x.plan.Entities[i].Name}] = i
		}
	}
	for name := range strings.SplitSeq(p, "/") {
		ok := true
		switch {
		case name == "" || name == ".":
		case name == ".." && from >= 0:
			from = x.plan.Entities[from].Parent
		default:
			from, ok = x.children[childKey{from, name}]
		}
		if !ok {
			return 0, false
		}
	}
	return from, true
}

func (x *planIndex) path(i int) string {
	if i < 0 {
		return ""
	}
	return syntax.Join(x.path(x.plan.Entities[i].Parent), x.plan.Entities[i].Name)
}
