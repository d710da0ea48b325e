package ect_test

import (
	"slices"
	"strings"

	"github.com/trellis/trellis/ect"
)

// This file is the naive model: a plain tree in which everything is looked up again after every change.

type species int

const (
	plain    species = iota // needs nothing
	needy                   // a sibling plain
	hopeful                 // an optional sibling needy
	ringA                   // a sibling ringB
	ringB                   // a sibling ringA
	lower                   // an ancestor needy
	inner                   // an enclosing plain
	outer                   // a nested needy
	follower                // a reference to a needy
	chained                 // a reference to another chained
	watcher                 // an optional reference to a follower
	speciesCount
)

func (s species) wants() species {
	return [...]species{needy: plain, hopeful: needy, ringA: ringB, ringB: ringA, lower: needy, inner: plain, outer: needy,
		follower: needy, chained: chained, watcher: follower}[s]
}

func (s species) optional() bool { return s == plain || s == hopeful || s == watcher }

func (s species) refers() bool { return s >= follower }

type modelEntity struct {
	real            ect.Entity
	parent          *modelEntity
	children        []*modelEntity
	systems         []*modelSystem // the top level
	off, dead       bool
	name            string
	alias           string
	aliasTakenOrder int
}

type modelSystem struct {
	real      probed
	species   species
	entity    *modelEntity
	enclosing *modelSystem
	nested    []*modelSystem
	off, dead bool

	address string       // of its reference, unless that was Set
	points  *modelEntity // where its reference is

	candidate *modelSystem
	bound     bool

	inits, starts, stops, disposals int
	startedWith                     *modelSystem
	updatedAt, bornAt               uint64
}

func (e *modelEntity) subtree() []*modelEntity {
	all := []*modelEntity{e}
	for _, child := range e.children {
		all = append(all, child.subtree()...)
	}
	return all
}

func flatten(systems []*modelSystem) (all []*modelSystem) {
	for _, s := range systems {
		all = append(append(all, s), flatten(s.nested)...)
	}
	return all
}

func (e *modelEntity) allSystems() (all []*modelSystem) {
	for _, each := range e.subtree() {
		all = append(all, flatten(each.systems)...)
	}
	return all
}

func (e *modelEntity) active() bool { return e == nil || !e.off && e.parent.active() }

// lineage is s and what encloses it, outermost first.
func (s *modelSystem) lineage() []*modelSystem {
	if s == nil {
		return nil
	}
	return append(s.enclosing.lineage(), s)
}

// nearest returns the first of the systems of a species that are the fewest steps from origin, which is nil for their entity.
func nearest(systems []*modelSystem, wanted species, origin *modelSystem) (best *modelSystem) {
	steps := func(s *modelSystem) int {
		a, b := s.lineage(), origin.lineage()
		for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
			a, b = a[1:], b[1:]
		}
		return len(a) + len(b)
	}
	for _, s := range flatten(systems) {
		if s.species == wanted && s != origin && (best == nil || steps(s) < steps(best)) {
			best = s
		}
	}
	return best
}

func (e *modelEntity) find(root *modelEntity, address string) *modelEntity {
	if alias, ok := strings.CutPrefix(address, "@"); ok {
		var newest *modelEntity
		for _, each := range root.subtree() {
			if each.alias == alias && (newest == nil || each.aliasTakenOrder > newest.aliasTakenOrder) {
				newest = each
			}
		}
		return newest
	}
	for i, name := range strings.Split(address, "/") {
		switch {
		case e == nil:
		case i == 0 && name == "":
			e = root
		case name == "..":
			e = e.parent
		default:
			at := slices.IndexFunc(e.children, func(child *modelEntity) bool { return child.name == name })
			if at < 0 {
				return nil
			}
			e = e.children[at]
		}
	}
	return e
}

func (s *modelSystem) look(root *modelEntity) *modelSystem {
	wanted := s.species.wants()
	switch s.species {
	case plain:
	case inner:
		if s.enclosing != nil && s.enclosing.species == wanted {
			return s.enclosing
		}
	case outer:
		return nearest(s.nested, wanted, s)
	case lower:
		for e := s.entity.parent; e != nil; e = e.parent {
			if found := nearest(e.systems, wanted, nil); found != nil {
				return found
			}
		}
	case follower, chained, watcher:
		if s.points != nil && s.points.dead {
			s.points = nil
		}
		if s.address != "" && (s.points == nil || s.address[0] == '@') {
			s.points = s.entity.find(root, s.address)
		}
		if s.points != nil {
			return nearest(s.points.systems, wanted, nil)
		}
	default:
		return nearest(s.entity.systems, wanted, s)
	}
	return nil
}

func (e *modelEntity) validateAll() {
	systems := e.allSystems()
	for _, s := range systems {
		s.candidate, s.bound = s.look(e), true
	}
	for again := true; again; {
		again = false
		for _, s := range systems {
			if s.bound && !s.species.optional() && s.target() == nil {
				s.bound, again = false, true
			}
		}
	}
}

func (s *modelSystem) target() *modelSystem {
	if s.candidate != nil && s.candidate.bound {
		return s.candidate
	}
	return nil
}

func (s *modelSystem) mayRun() bool {
	return s == nil || !s.dead && s.bound && !s.off && s.entity.active() && s.enclosing.mayRun()
}
