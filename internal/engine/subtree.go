package engine

import (
	"github.com/google/uuid"
)

// buildSubtree gives the top entity that id, if it is not zero. If it is the plan's, the others get the plan's too. The caller rebinds.
func (w *World) buildSubtree(parent *node, plan *Plan, index int, id uuid.UUID, changed []overridden) *node {
	keepIDs := id != uuid.UUID{} && id == plan.Entities[index].ID
	nodes := []*node{w.build(parent, plan, index, id, changed)}
	for i := index + 1; i < len(plan.Entities) && plan.Entities[i].Parent >= index; i++ {
		pe := &plan.Entities[i]
		id = pe.ID
		if !keepIDs || w.nodeByID(id) != nil {
			id = uuid.UUID{}
		}
		nodes = append(nodes, w.build(nodes[pe.Parent-index], plan, i, id, nil))
	}
	inside := func(at PartIndex) bool { return at.Entity >= index && at.Entity-index < len(nodes) }
	system := func(at PartIndex) *System {
		if inside(at) {
			return nodes[at.Entity-index].systemAt(at.Part)
		}
		pe := &plan.Entities[at.Entity]
		n := plan.counterpart(at.Entity, parent, plan.Entities[index].Parent)
		if keepIDs {
			n = w.nodeByID(pe.ID)
		}
		return n.system(pe.key(at.Part))
	}
	for _, c := range plan.Connections {
		if !inside(c.From) && !inside(c.To) {
			continue
		}
		if from, to := system(c.From), system(c.To); from != nil && to != nil && from.kind() == c.Wiring.From && to.kind() == c.Wiring.To {
			c.Wiring.connect(from, to, c.Source)
		}
	}
	return nodes[0]
}

// counterpart returns the node for Entities[wanted] in the instance in which known stands for Entities[index], or nil.
// It goes by names. The index -1 is the entity that the plan was instantiated under.
func (p *Plan) counterpart(wanted int, known *node, index int) *node {
	var names []string
	levels := 0
	for wanted != index {
		if wanted > index {
			names, wanted = append(names, p.Entities[wanted].Name), p.Entities[wanted].Parent
		} else {
			levels, index = levels+1, p.Entities[index].Parent
		}
	}
	n := known.fileTop(levels)
	for i := len(names) - 1; i >= 0 && n != nil; i-- {
		n = n.child(names[i])
	}
	return n
}

// key returns the [System.Key] that Parts[part] gets.
func (pe *PlanEntity) key(part int) string {
	p := &pe.Parts[part]
	if p.Parent >= 0 {
		return pe.key(p.Parent) + "/" + p.name()
	}
	return p.name()
}

func (p *Part) name() string {
	if p.Label != "" {
		return p.Kind.Name + "#" + p.Label
	}
	return p.Kind.Name
}
