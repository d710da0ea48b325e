package scene

import (
	"strings"

	"github.com/google/uuid"

	"github.com/trellis/trellis/internal/codec"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/toml/tomldoc"
)

// SharingFaults returns what would let one machine's local entities change the game that all machines share.
func (s *Scene) SharingFaults() tomldoc.Faults {
	if !s.sharingKnown {
		s.sharing, s.sharingKnown = checkSharing(s.Plan), true
	}
	return s.sharing
}

func checkSharing(plan *engine.Plan) (faults tomldoc.Faults) {
	local := make([]bool, len(plan.Entities))
	named := map[string]int{} // local entities by "@alias" and id
	for i := range plan.Entities {
		e := &plan.Entities[i]
		local[i] = e.Local || e.Parent >= 0 && local[e.Parent]
		if local[i] {
			named["@"+e.Alias], named[e.ID.String()] = i, i
		}
	}
	if len(named) == 0 {
		return nil
	}
	index := planIndex{plan: plan}
	for _, c := range plan.Connections {
		if written, ok := c.Source.(*Connection); ok && local[c.From.Entity] && !local[c.To.Entity] {
			faults = append(faults, written.FaultAt(written.To.Node.Start,
				"%q is local and %q is shared, so this connection would change the game on one machine only; "+
					"submit a command instead, or make both local or both shared", index.path(c.From.Entity), index.path(c.To.Entity)))
		}
	}
	for i := range plan.Entities {
		for j := range plan.Entities[i].Parts {
			part := &plan.Entities[i].Parts[j]
			for k, addresses := range part.Refs {
				link := &part.Kind.Links[k]
				if local[i] || !link.Kind.IsRequired() || len(addresses) == 0 {
					continue
				}
				if target, ok := index.target(i, addresses[0], named); ok && target >= 0 && local[target] {
					source, n := ComponentOf(part).Locate(codec.Step{Key: link.Key, Index: -1})
					faults = append(faults, source.FaultAt(n.Start,
						"%s.%s: %q is shared and requires %q, which is local to one machine; make both local or both shared",
						part.Kind.Name, link.Key, index.path(i), index.path(target)))
				}
			}
		}
	}
	return faults
}

// target returns the entity that an address leads to from holder. Aliases and ids are looked up in named.
func (x *planIndex) target(holder int, a engine.Address, named map[string]int) (int, bool) {
	switch a.Kind() {
	case engine.PathAddress:
		if rest, absolute := strings.CutPrefix(a.Target(), "/"); absolute {
			return x.find(holder, strings.Repeat("../", max(a.Levels(), 0))+rest)
		}
		return x.find(holder, a.Target())
	case engine.IDAddress:
		i, ok := named[uuid.MustParse(a.Target()).String()]
		return i, ok
	default:
		i, ok := named[a.Target()]
		return i, ok
	}
}
