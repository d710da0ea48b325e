package engine

import (
	"encoding/binary"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/trellis/trellis/internal/shape"
)

// Hash returns a digest of all that is shared: the tree, each system's references and state, the random generator and what
// each [Keeper] holds. It leaves out the tick and the counter of ids, so undoing a change gives the hash from before it, and the
// components' data, so edited data shows from the tick in which it first matters.
//
// Replays of format 2 hold these digests, so what this file computes must never change. [shape.Sum] explains the arithmetic.
// Whatever is added to it needs a name in the [Layout], so that an older replay can leave it out.
func (w *World) Hash() string { return w.catalog.hasher().hash(w, w.keepers) }

// Hasher hashes the part of a world that a [Layout] names.
type Hasher struct {
	kinds      []kindHasher // by Kind.index
	keepers    []string
	keptFields map[string][]string
}

// kindHasher is how the systems of one kind are hashed.
type kindHasher struct {
	name       shape.Sum
	state      *shape.Plan
	references []shape.Recorded // each Index is of Kind.Links
}

// Hasher returns what gives the hashes that a world with that layout gave, though the game has gained or renamed fields since.
func (c *Catalog) Hasher(layout Layout) *Hasher {
	h := &Hasher{kinds: make([]kindHasher, len(c.kinds)), keepers: layout.Keepers, keptFields: layout.KeptFields}
	for i, k := range c.kinds {
		h.kinds[i] = k.hasher(k.StoredName(), ComponentLayout{})
	}
	for _, entry := range slices.Sorted(maps.Keys(layout.Components)) {
		first, stored := shape.SplitEntry(entry)
		k, ok := c.Named(stored)
		if !ok {
			k, ok = c.Named(first)
		}
		if ok {
			h.kinds[k.index] = k.hasher(first, layout.Components[entry])
		}
	}
	return h
}

func (k *Kind) hasher(name string, layout ComponentLayout) kindHasher {
	fields, links := k.references()
	references := layout.References.Match(referencesWeight, fields)
	for i := range references {
		references[i].Index = links[references[i].Index]
	}
	return kindHasher{shape.SumOf(name), shape.NewPlan(k.State, layout.State), references}
}

// The weights of what is not a field: odd numbers with no pattern, the fractions of the cube roots of the first primes.
const (
	idWeight         shape.Weight = 0x428a2f98d728ae23
	nameWeight       shape.Weight = 0x7137449123ef65cd
	numberWeight     shape.Weight = 0xb5c0fbcfec4d3b2f
	flagsWeight      shape.Weight = 0xe9b5dba58189dbbd
	aliasWeight      shape.Weight = 0x3956c25bf348b539
	groupsWeight     shape.Weight = 0x59f111f1b605d019
	referencesWeight shape.Weight = 0x923f82a4af194f9b
)

// Hash returns the digest of w, which has the catalog that h was made for.
func (h *Hasher) Hash(w *World) string {
	return h.hash(w, slices.DeleteFunc(slices.Clone(w.keepers), func(k namedKeeper) bool { return !slices.Contains(h.keepers, k.name) }))
}

func (h *Hasher) hash(w *World, keepers []namedKeeper) string {
	total := shape.SumOf(w.RandomState())
	for _, k := range keepers {
		if !k.unhashed {
			total = total.PlusSum(shape.WeightOf(0, k.name), shape.SumOf(k.hashed(h.keptFields[k.name])))
		}
	}
	var position uint64
	var names nameSums
	for n := w.root; n != nil; {
		if n.is(local) {
			n = n.after(w.root)
			continue
		}
		total = total.Add(n.sum(&names).At(position))
		position++
		for s := n.systems; s != nil; s = s.next {
			total = total.Add(h.kinds[s.chunk.kind.index].sum(s).At(position))
			position++
		}
		n = n.following(w.root)
	}
	return fmt.Sprintf("%016x%016x", total.Hi, total.Lo)
}

func bit(on bool, at uint) uint64 {
	if on {
		return 1 << at
	}
	return 0
}

// nameSums remembers the last name's part of a node's sum, since the instances of a prefab share theirs.
type nameSums struct {
	name string
	sum  shape.Sum
}

func (n *node) sum(last *nameSums) shape.Sum {
	name, number := n.splitName()
	if name != last.name {
		last.name, last.sum = name, shape.Sum{}.PlusSum(nameWeight, shape.SumOf(name))
	}
	flags := bit(n.is(disabled), 0) | bit(n.pausedForAll(), 1) | bit(n.is(childrenInactive), 2) | uint64(n.depth)<<32
	sum := last.sum.PlusSum(idWeight, idSum(&n.id)).Plus(numberWeight, uint64(number)).Plus(flagsWeight, flags)
	if x := n.extra; x != nil {
		sum = sum.PlusSum(aliasWeight, shape.SumOf(x.alias))
		for i, group := range x.groups {
			sum = sum.PlusSum(groupsWeight, shape.SumOf(group).At(uint64(i)))
		}
	}
	return sum
}

// splitName returns "Bullet" and 12 for "Bullet#12", whether the number was added on a clash or given with the name.
func (n *node) splitName() (string, serial) {
	name := n.name()
	if n.suffix != 0 && !n.is(suffixSpelled) {
		return name, n.suffix
	}
	if at := strings.LastIndexByte(name, '#'); at >= 0 && at+1 < len(name) && name[at+1] >= '1' && name[at+1] <= '9' {
		if n.suffix != 0 {
			return name[:at], n.suffix
		}
		if number := parseSerial(name[at+1:]); number != 0 {
			return name[:at], number
		}
	}
	return name, 0
}

func idSum(id *uuid.UUID) shape.Sum {
	return shape.Sum{Hi: binary.LittleEndian.Uint64(id[:8]), Lo: binary.LittleEndian.Uint64(id[8:])}
}

// sum counts a local entity as a dead one, since on another machine it may be.
func (e Entity) sum() shape.Sum {
	if n := e.live(); n != nil && !n.is(local) {
		return idSum(&n.id)
	}
	return shape.Sum{Lo: bit(e.node != nil, 0)}
}

func (h *kindHasher) sum(s *System) shape.Sum {
	flags := bit(s.is(systemDisabled), 0) | bit(s.is(running), 1) | uint64(s.depth())<<32
	sum := s.at().sum(h.state).Add(h.name).Plus(flagsWeight, flags)
	if label := s.part.Label; label != "" {
		sum = sum.PlusSum(nameWeight, shape.SumOf(label))
	}
	for i := range h.references {
		r := &h.references[i]
		sum = sum.PlusSum(r.Weight, s.links()[r.Index].sum())
	}
	return sum
}

// sum counts the living, shared entities that a reference is bound to.
func (l *Link) sum() (sum shape.Sum) {
	if !l.isHead() {
		if l.watch == nil || l.watch.node == nil || l.watch.node.is(dying|local) {
			return sum
		}
		return idSum(&l.watch.node.id)
	}
	var position uint64
	members := l.members()
	for i := range members {
		if target := members[i].sum(); target != (shape.Sum{}) {
			sum = sum.Add(target.At(position))
			position++
		}
	}
	return sum
}
