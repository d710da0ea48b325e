package engine

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/google/uuid"

	"github.com/trellis/trellis/internal/shape"
)

// Restoring builds entities from an [Image], for saved games, late joiners, rewinding and undoing a destruction alike.
//
// The idea: first build the whole tree with its ids, then fill in state and references, which may point anywhere in it, and bind.
// No game code but System methods runs so far. OnStart is then called again, in the order in which the systems first started,
// so that they subscribe and rebuild their caches. See restorestart.go.
//
// These hold:
//   - The image is checked before anything changes, and is never written to.
//   - Afterwards the world has the hash that it had when the image was taken, and goes on as it did. So whatever those OnStarts
//     do to state, the tree, ids or the random generator is ignored or put back.
//   - Each action has its handlers in their old order.

// Restore stops and disposes all that is in the world, and puts a world's image in its place. Handles from before are dead.
// The world must not be [World.Busy]; see [World.AtTickEnd]. After an error, unless it is a [Keeper]'s, nothing has changed.
func (w *World) Restore(image *Image) error {
	if w.Busy() || w.closed {
		return errors.New("a world can be restored only between its ticks")
	}
	if err := image.check(); err != nil {
		return err
	}
	if len(image.Entities)-1 > w.limits.Entities {
		return w.errFull()
	}
	w.empty()
	w.closed = false
	w.tick, w.ids.shared, w.random.shared.pcg = image.Tick, serial(image.Counter), image.Random
	w.ids.local = max(w.ids.local, serial(image.LocalCounter))
	w.buildImage(image, nil)
	w.finishRestore()
	err := w.restoreKept(image.Kept)
	w.settle()
	return err
}

// Revive brings a subtree back from its image, to its old place and with its old ids. Its state is there at once.
// When the pass ends, its systems start as in a restore. After an error nothing has changed.
func (w *World) Revive(image *Image) (Entity, error) {
	w.checkNotFrozen("bringing an entity back")
	if err := image.check(); err != nil {
		return Entity{}, err
	}
	name, parent := image.Entities[0].Name, w.nodeByID(image.Parent)
	if parent == nil {
		return Entity{}, fmt.Errorf("cannot bring %q back under its parent: %w", name, ErrDead)
	}
	for i := range image.Entities {
		if n := w.nodeByID(image.Entities[i].ID); n != nil {
			return Entity{}, fmt.Errorf("cannot bring %q back: %s has its id", name, n.path())
		}
	}
	top := w.buildImage(image, parent)
	top.moveToIndex(image.Place)
	return top.handle(), nil
}

// check refuses what would break the engine's own invariants, as an image from a damaged file could.
func (image *Image) check() error {
	if image == nil || len(image.Entities) == 0 {
		return errors.New("the image is empty")
	}
	ids := make(map[uuid.UUID]bool, len(image.Entities))
	for i := range image.Entities {
		e := &image.Entities[i]
		if i > 0 && (e.Parent < 0 || e.Parent >= i) {
			return fmt.Errorf("the entity %q comes before its parent", e.Name)
		}
		if ids[e.ID] || e.ID == (uuid.UUID{}) || i > 0 && e.ID == serial(0).id() {
			return fmt.Errorf("the entity %q has no id of its own", e.Name)
		}
		ids[e.ID] = true
		var open []int // the systems that may still get a nested one, outermost first
		for j, s := range e.Systems {
			depth := slices.Index(open, s.Parent) + 1
			if depth == 0 && s.Parent != -1 || depth >= maxNesting {
				return fmt.Errorf("the entity %q has a %s that is nested in nothing before it", e.Name, s.Kind.Name)
			}
			open = append(open[:depth], j)
		}
	}
	for _, l := range image.Locals {
		if l.Parent < 0 || l.Parent >= len(image.Entities) || l.Index < 0 || l.Index >= len(l.Plan.Entities) {
			return errors.New("a local subtree has no place")
		}
	}
	return nil
}

// restorer turns an image into entities.
type restorer struct {
	world  *World
	image  *Image
	nodes  []*node // by the index of image.Entities
	byID   map[uuid.UUID]*node
	dead   map[uuid.UUID]Entity
	locals map[int]int // by the index of their parent: how many local subtrees have been built again

	rewriter *shape.Rewrite
}

// buildImage builds an image under parent, or into the empty root for nil, and has the next settle start it.
func (w *World) buildImage(image *Image, parent *node) *node {
	u := &restorer{world: w, image: image, byID: make(map[uuid.UUID]*node, len(image.Entities)), dead: map[uuid.UUID]Entity{}, locals: map[int]int{}}
	u.rewriter = entityRewriter(func(e Entity) Entity { return u.handle(e.StandsFor()) })
	for i := range image.Entities {
		e, n := &image.Entities[i], w.root
		if i > 0 {
			n = u.node(e, u.nodes[e.Parent])
		} else if parent != nil {
			n = u.node(e, parent)
		}
		n.set(disabled, e.Disabled)
		n.set(paused, e.Paused)
		n.set(pausedLocally, false) // The root is not new.
		n.set(generated, e.Generated)
		n.set(childrenInactive, e.HidesChildren)
		n.inherit()
		for _, group := range e.Groups {
			n.handle().SetInGroup(group, true)
		}
		u.nodes, u.byID[e.ID] = append(u.nodes, n), n
		u.buildSystems(n, e)
	}
	u.restoreAliases()
	for _, l := range image.Locals {
		u.rebuild(l)
	}
	var r pendingRestore
	for i, n := range u.nodes {
		e, s := &image.Entities[i], n.systems
		for _, id := range e.Homes {
			n.more().homes = append(n.more().homes, u.handle(id))
		}
		for j := range e.Systems {
			u.fill(s, &e.Systems[j])
			r.add(s, e.Systems[j].Started)
			s = s.next
		}
	}
	for _, c := range image.Connections {
		from, to := u.find(c.From.Entity).system(c.From.Key), u.find(c.To.Entity).system(c.To.Key)
		if from != nil && to != nil && from.kind() == c.Wiring.From && to.kind() == c.Wiring.To {
			r.steps = append(r.steps, restoreStep{order: c.Order, connection: c.Wiring.connect(from, to, c.Source).connection})
		}
	}
	w.rebind()
	w.settler.restores = append(w.settler.restores, r)
	return u.nodes[0]
}

func (u *restorer) node(e *EntityImage, parent *node) *node {
	n := u.world.allocateNode()
	n.parent, n.origin, n.id = parent, e.Origin, e.ID
	n.set(localRoot, e.Local)
	n.inherit()
	if name, number := FitName(e.Name), serial(e.Number); number != 0 && parent.suffixedChild(number) == nil {
		n.takeSuffixed(name, number)
	} else {
		n.takeName(name, 0)
	}
	n.attach(parent)
	*u.world.population(n.is(local))++
	u.world.registerID(n)
	if h := u.world.past(); h != nil {
		h.noteBirth(n, birthKey{})
	}
	return n
}

func (u *restorer) buildSystems(n *node, e *EntityImage) {
	var last *System
	for i := range e.Systems {
		s := &e.Systems[i]
		part := s.Origin
		if part == nil || part.Kind != s.Kind || part.Label != s.Label {
			part = &Part{Kind: s.Kind, Label: s.Label, Data: s.Data}
		}
		var enclosing *System
		if s.Parent >= 0 {
			enclosing = n.systemAt(s.Parent)
		}
		last = u.world.newSystem(n, enclosing, last, part, s.Data)
		last.touchAll()
	}
}

func (u *restorer) restoreAliases() {
	var holders []int
	for i := range u.image.Entities {
		if u.image.Entities[i].Alias != "" {
			holders = append(holders, i)
		}
	}
	slices.SortStableFunc(holders, func(a, b int) int { return cmp.Compare(u.image.Entities[a].AliasRank, u.image.Entities[b].AliasRank) })
	for _, i := range holders {
		u.world.holdAlias(u.nodes[i], u.image.Entities[i].Alias)
	}
}

func (u *restorer) rebuild(l LocalImage) {
	var changed []overridden
	for i, data := range l.Data {
		if data != nil {
			changed = append(changed, overridden{i, data})
		}
	}
	if u.find(l.ID) != nil {
		l.ID = uuid.UUID{}
	}
	u.world.buildSubtree(u.nodes[l.Parent], l.Plan, l.Index, l.ID, changed).handle().SetIndex(l.Place + u.locals[l.Parent])
	u.locals[l.Parent]++
}

// moveToIndex undoes [node.place] for the last child n.
func (n *node) moveToIndex(place int) {
	index := 0
	for c := n.parent.first; c != n; c, index = c.next, index+1 {
		if c.is(local) == n.parent.is(local) {
			place--
			if place < 0 {
				n.handle().SetIndex(index)
				return
			}
		}
	}
}

func (u *restorer) find(id uuid.UUID) *node {
	if n := u.byID[id]; n != nil || id == (uuid.UUID{}) {
		return n
	}
	return u.world.nodeByID(id)
}

func (u *restorer) handle(id uuid.UUID) Entity {
	if n := u.find(id); n != nil || id == (uuid.UUID{}) {
		return n.handle()
	}
	if _, ok := u.dead[id]; !ok {
		u.dead[id] = Entity{node: &node{world: u.world}, gen: 1}
	}
	return u.dead[id]
}

// system returns the system with that [System.Key], or nil.
func (n *node) system(key string) *System {
	for s := range n.handle().Systems() {
		if s.Key() == key {
			return s
		}
	}
	return nil
}

func (u *restorer) fill(s *System, image *SystemImage) {
	kind := s.kind()
	s.flags &^= systemDisabled
	if image.Disabled {
		s.flags |= systemDisabled
	}
	if image.Initialized {
		s.flags |= initialized
	}
	if image.Failed {
		s.markFailed(errors.New(image.Objection))
	} else if image.Objection != "" && s.has(hookValidate) {
		s.markInvalid(errors.New(image.Objection))
	}
	for i, saved := range image.State[:min(len(image.State), len(kind.State))] {
		if f := &kind.State[i]; saved.IsValid() && saved.Type() == f.Type {
			f.Shape.CopyState(s.State(i), saved)
			u.rewriter.In(f.Shape, s.State(i))
		}
	}
	links := s.links()
	for i, refs := range image.Refs[:min(len(image.Refs), len(links))] {
		if refs != nil && links[i].kind.IsReference() {
			u.aim(&links[i], refs)
		}
	}
}

func (u *restorer) aim(l *Link, refs []RefImage) {
	addresses, nodes := make([]Address, len(refs)), make([]*node, len(refs))
	for i, ref := range refs {
		addresses[i], nodes[i] = ref.Address, u.find(ref.Entity)
	}
	l.aim(addresses, nodes)
	for i, ref := range refs {
		one := l
		if l.isHead() {
			one = &l.members()[i]
		}
		if ref.Lost != "" {
			one.flags |= lost
			if one.watch.address == nil {
				one.watch.address = &Address{text: ref.Lost}
			}
		}
	}
}
