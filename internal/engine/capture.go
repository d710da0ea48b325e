package engine

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/trellis/trellis/internal/shape"
)

// Capture returns an image of the whole world. Call it when the world is not [World.Busy].
func (w *World) Capture() *Image {
	w.Settle()
	image := w.Root().Capture()
	image.Kept = w.Kept()
	return image
}

// Capture returns an image of e's subtree, with the connections into and out of it, for [World.Revive].
// It returns nil for a dead entity.
func (e Entity) Capture() *Image {
	top := e.live()
	if top == nil {
		return nil
	}
	w := top.world
	c := &capture{top: top, index: map[*node]int{}, standIns: map[Entity]Entity{}}
	c.rewriter = entityRewriter(c.standIn)
	c.image = &Image{Tick: w.tick, Counter: uint64(w.ids.shared), LocalCounter: uint64(w.ids.local), Random: w.random.shared.pcg}
	if top.parent != nil {
		c.image.Parent, c.image.Place = top.parent.id, top.place()
	} else { // A server's tick waits for this, and growing the slice would take half of the time.
		c.image.Entities = make([]EntityImage, 0, 1+*w.population(false))
	}
	for n := top; n != nil; {
		if c.holds(n) {
			c.entity(n)
			n = n.following(top)
		} else {
			c.local(n)
			n = n.after(top)
		}
	}
	c.rank()
	return c.image
}

type capture struct {
	image    *Image
	top      *node
	index    map[*node]int
	children []int // by the index of image.Entities: how many it has in the image so far
	standIns map[Entity]Entity
	dead     uint64
	systems  []*System // spare room for one entity's
	rewriter *shape.Rewrite
}

// holds reports whether n is on the image's side of the line between shared and local.
func (c *capture) holds(n *node) bool { return !n.is(local) || c.top.is(local) }

// place counts the siblings before n: all of them for a local n in a local parent, and otherwise the shared ones.
func (n *node) place() int {
	place := 0
	for c := n.parent.first; c != n; c = c.next {
		if c.is(local) == n.parent.is(local) {
			place++
		}
	}
	return place
}

func (c *capture) entity(n *node) {
	e := EntityImage{
		Parent: -1, Name: n.name(), Number: uint64(n.suffix), ID: n.id, Origin: n.origin,
		Disabled: n.is(disabled), Paused: n.pausedForAll(), Local: n.is(localRoot), HidesChildren: n.is(childrenInactive), Generated: n.is(generated),
	}
	if n.suffix != 0 && n.is(suffixSpelled) {
		e.Name = n.name()[:strings.LastIndexByte(n.name(), '#')]
	}
	if n != c.top {
		e.Parent = c.index[n.parent]
		c.children[e.Parent]++
	}
	c.children = append(c.children, 0)
	if n.first != nil {
		c.index[n] = len(c.image.Entities)
	}
	if x := n.extra; x != nil {
		e.Alias, e.Groups = x.alias, x.groups
		if x.alias != "" {
			e.AliasRank = n.world.index.aliases[x.alias].rank(n)
		}
		for _, home := range x.homes {
			e.Homes = append(e.Homes, c.standIn(home).StandsFor())
		}
	}
	systems := slices.AppendSeq(c.systems[:0], n.handle().Systems())
	c.systems = systems
	e.Systems = make([]SystemImage, len(systems))
	for i, s := range systems {
		e.Systems[i] = c.system(s)
		e.Systems[i].Parent = slices.Index(systems, s.enclosing())
		c.subscriptions(s)
	}
	c.image.Entities = append(c.image.Entities, e)
}

func (c *capture) system(s *System) SystemImage {
	kind := s.kind()
	image := SystemImage{
		Kind: kind, Label: s.part.Label, Origin: s.part, Data: s.Data(), State: s.cloneState(),
		Disabled: s.is(systemDisabled), Initialized: s.is(initialized), Failed: s.is(failed),
	}
	if s.is(running) {
		image.Started = s.startSeq()
	} else if err := s.chunk.world.failures.reasons[s]; err != nil {
		image.Objection = err.Error()
	}
	for i := range kind.State {
		c.rewriter.In(kind.State[i].Shape, image.State[i])
	}
	links := s.links()
	for i := range links {
		if !links[i].kind.IsReference() {
			continue
		}
		if image.Refs == nil {
			image.Refs = make([][]RefImage, len(links))
		}
		image.Refs[i] = []RefImage{}
		for _, t := range links[i].Targets() {
			image.Refs[i] = append(image.Refs[i], RefImage{Address: t.Address, Entity: t.Entity.ID(), Lost: t.Lost})
		}
	}
	return image
}

func (s *System) cloneState() []reflect.Value {
	state := make([]reflect.Value, len(s.kind().State))
	for i := range state {
		state[i] = s.kind().State[i].Shape.CloneState(s.State(i))
	}
	return state
}

// standIn numbers the dead, so that handles that differ now still differ after a restore, and from the zero Entity.
func (c *capture) standIn(e Entity) Entity {
	if e.node == nil {
		return e
	}
	standIn, ok := c.standIns[e]
	if !ok {
		var id uuid.UUID
		if n := e.live(); n != nil {
			id = n.id
		} else {
			c.dead++
			binary.BigEndian.PutUint64(id[8:], c.dead)
		}
		standIn = StandIn(id)
		c.standIns[e] = standIn
	}
	return standIn
}

func (c *capture) subscriptions(s *System) {
	for sub := s.owned(); sub != nil; sub = sub.next {
		switch {
		case sub.stray:
			c.image.Strays = append(c.image.Strays, fmt.Sprintf("%s subscribed to %s outside its OnStart", s, sub.in.source))
		case sub.connection != nil && !sub.connection.From.node.within(c.top):
			c.connection(sub.connection)
		}
	}
	for action := range s.kind().Actions {
		for _, sub := range s.Subscribers(action) {
			if sub.Connection != nil {
				c.connection(sub.Connection)
			}
		}
	}
}

// connection leaves out one with a local end that a plan, or that end's OnInit, will make again.
func (c *capture) connection(k *Connection) {
	for _, end := range []*System{k.From, k.To} {
		if !end.Alive() || !c.holds(end.node) && end.node.within(c.top) {
			return
		}
	}
	c.image.Connections = append(c.image.Connections, ConnectionImage{
		From: Endpoint{k.From.node.id, k.From.Key()}, To: Endpoint{k.To.node.id, k.To.Key()},
		Wiring: k.Wiring, Source: k.Source, Order: k.seq,
	})
}

func (c *capture) local(n *node) {
	if n.extra == nil || n.extra.plan == nil {
		return
	}
	l := LocalImage{Parent: c.index[n.parent], Place: c.children[c.index[n.parent]], ID: n.id, Plan: n.extra.plan, Index: n.extra.planIndex}
	parts := l.Plan.Entities[l.Index].Parts
	for s := n.systems; s != nil; s = s.next {
		for i := range parts {
			if s.part == &parts[i] && s.Data() != s.part.Data {
				l.Data = append(l.Data, make([]any, max(0, len(parts)-len(l.Data)))...)
				l.Data[i] = s.Data()
			}
		}
	}
	c.image.Locals = append(c.image.Locals, l)
}

// rank replaces the world's sequence numbers, which local subtrees also draw on, by ranks.
func (c *capture) rank() {
	var numbers []*uint64
	for _, e := range c.image.Entities {
		for i := range e.Systems {
			if s := &e.Systems[i]; s.Started != 0 {
				numbers = append(numbers, &s.Started)
			}
		}
	}
	for i := range c.image.Connections {
		numbers = append(numbers, &c.image.Connections[i].Order)
	}
	slices.SortFunc(numbers, func(a, b *uint64) int { return cmp.Compare(*a, *b) })
	for i, number := range numbers {
		*number = uint64(i) + 1
	}
}
