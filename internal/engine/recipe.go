package engine

// A link to another system of the same entity has the same target in every instance of a prefab. So a spawn does not look for it:
// the first instance's result is kept as a recipe, and copied.

// recipe is how the links within one entity of a plan are bound.
type recipe struct {
	of            *PlanEntity
	targets       []int32 // for each link of each system in turn: the index of a system of the entity, or noTarget
	whole         bool    // it has no references, and each required link but those to ancestors is met
	needsAncestor bool
}

// noTarget stands for a link that has none within its entity.
const noTarget = -1

// recipes holds those of the entities that were built lately, by their addresses. A plan never changes, so none goes stale.
type recipes [64]recipe

// recipeFor returns the recipe of the entity that systems have just been built for.
func (w *World) recipeFor(pe *PlanEntity, systems []*System) *recipe {
	r := &w.storage.recipes[placeOf(pe).scatter()%uint(len(recipes{}))]
	if r.of != pe {
		r.learn(pe, systems)
	}
	return r
}

func (r *recipe) learn(pe *PlanEntity, systems []*System) {
	*r = recipe{of: pe, targets: r.targets[:0], whole: true}
	for _, s := range systems {
		links := s.links()
		for i := range links {
			l, target := &links[i], int32(noTarget)
			switch {
			case l.kind.in(localLinks):
				if t := l.findWithinEntity(); t != nil {
					target = int32(t.birth - 1)
				}
				r.whole = r.whole && (target != noTarget || !l.kind.IsRequired())
			case l.kind == Service && l.service() == nil, l.kind.IsReference():
				r.whole = false
			case l.kind == Ancestor:
				r.needsAncestor = true
			}
			r.targets = append(r.targets, target)
		}
	}
}

// bindSpawn binds the systems of a new entity, or readies them for the next rebind.
func (w *World) bindSpawn(pe *PlanEntity, systems []*System) {
	r := w.recipeFor(pe, systems)
	if r.whole && r.bind(systems) {
		for _, s := range systems {
			if !s.is(pending) {
				w.settler.pending = append(w.settler.pending, s)
				w.settler.pendingHooks |= s.chunk.hooks
			}
			s.flags = s.flags&^newborn | bound | pending
		}
		return
	}
	for _, s := range systems {
		s.touchAll()
	}
}

// bind fills every slot at once, which is right if the ancestors that they ask for are there and bound. If not, it reports false,
// and has changed only the candidates of those.
func (r *recipe) bind(systems []*System) bool {
	if parent := systems[0].node.parent; (r.needsAncestor || parent.parent != nil || parent.systems != nil) && !findAncestors(systems) {
		return false
	}
	targets := r.targets
	for _, s := range systems {
		links := s.links()
		for i := range links {
			l := &links[i]
			if target := targets[i]; target >= 0 {
				l.target = systems[target]
			}
			if l.target != nil {
				l.flags = found | met
				l.write(l.target)
			} else if l.kind == Service {
				l.flags = found | met
				l.show()
			}
		}
		targets = targets[len(links):]
	}
	return true
}

func findAncestors(systems []*System) bool {
	for _, s := range systems {
		links := s.links()
		for i := range links {
			l := &links[i]
			if !l.kind.in(ancestorLinks) {
				continue
			}
			l.resolve()
			if l.target == nil && l.kind.IsRequired() || l.target != nil && !l.target.is(bound) {
				return false
			}
		}
	}
	return true
}
