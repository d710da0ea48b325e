package engine

import (
	"math/rand/v2"
	"reflect"

	"github.com/google/uuid"

	"github.com/trellis/trellis/internal/shape"
)

// Image is a world or a subtree at one moment. It shares nothing that changes with the world that it came from, and can be
// restored any number of times, into any world with the same catalog.
//
// Entities are named by their ids. An id that names no entity on restoring stands for one that is dead.
type Image struct {
	Tick                  uint64
	Counter, LocalCounter uint64 // the last numbers given to entities
	Random                rand.PCG
	Kept                  map[string][]byte // by each [Keeper] that has anything, under its name

	Parent uuid.UUID // of a subtree: the entity that it was under
	Place  int       // of a subtree: how many siblings came before it, not counting local ones

	Entities    []EntityImage // in tree order; the first is the world's root or the subtree's top
	Locals      []LocalImage  // in tree order
	Connections []ConnectionImage

	// Strays names the subscriptions that were made outside OnStart, which a restore cannot bring back.
	Strays []string
}

// EntityImage is one entity of an [Image].
type EntityImage struct {
	Parent           int    // the index of an earlier entity; -1 for the first
	Name             string // without its number
	Number           uint64 // the 12 of a clashing name that became "Bullet#12", or 0
	ID               uuid.UUID
	Disabled, Paused bool
	Generated        bool
	HidesChildren    bool
	Local            bool // only the top of a subtree's image and what is below it can be local
	Alias            string
	AliasRank        int // rises from the oldest holder of the alias to the newest
	Groups           []string
	Homes            []uuid.UUID // its ancestors before it was first moved, nearest first
	Origin           *PlanEntity // may be nil
	Systems          []SystemImage
}

// SystemImage is one system of an [EntityImage]. Each is followed by its nested ones.
type SystemImage struct {
	Kind     *Kind
	Label    string
	Parent   int   // the index of the enclosing system, or -1
	Origin   *Part // may be nil
	Disabled bool
	Data     any // a *C

	// State is by the index of Kind.State. A missing or invalid value leaves the field as the component's System made it.
	// Each Entity in it is zero or a [StandIn].
	State []reflect.Value
	// Refs is by the index of Kind.Links. A missing or nil entry leaves the reference as Origin has it.
	Refs [][]RefImage

	Initialized bool   // it has had OnInit's turn
	Started     uint64 // 0 unless it runs; else its place, from 1, among the image's starts and connections
	Failed      bool
	Objection   string // why it failed, or what its Validate said
}

// RefImage is where one reference, or one member of a list, points.
type RefImage struct {
	Address Address   // zero if it was given to Set, or is not set
	Entity  uuid.UUID // zero while nothing is there
	Lost    string    // as [Target.Lost]
}

// LocalImage says how to build a local subtree again. One that a local system spawned is not listed: that system is
// built again too.
type LocalImage struct {
	Parent int // an index of Image.Entities
	Place  int // how many shared siblings came before it
	ID     uuid.UUID
	Plan   *Plan
	Index  int   // of Plan.Entities
	Data   []any // by the index of that entity's Parts; nil where the plan's own data holds
}

// ConnectionImage is a connection between systems that are not rebuilt from a [LocalImage].
type ConnectionImage struct {
	From, To Endpoint
	Wiring   *Wiring
	Source   Source // may be nil
	Order    uint64 // as SystemImage.Started
}

// Endpoint names a system by its entity and its [System.Key].
type Endpoint struct {
	Entity uuid.UUID
	Key    string
}

// StandIn returns a dead handle that carries an id through the state of an [Image]. The zero id gives the zero Entity.
func StandIn(id uuid.UUID) Entity {
	if id == (uuid.UUID{}) {
		return Entity{}
	}
	return Entity{node: &node{id: id}, gen: 1}
}

// StandsFor returns the id that e was given by [StandIn], and the zero id for any other handle.
func (e Entity) StandsFor() uuid.UUID {
	if e.node == nil || e.node.world != nil {
		return uuid.UUID{}
	}
	return e.node.id
}

// entityRewriter returns what passes each Entity in a system's state through replace, in an order that depends only on that state.
func entityRewriter(replace func(Entity) Entity) *shape.Rewrite {
	return &shape.Rewrite{Class: shape.Entity, View: shape.AsState, Order: entitySum, Change: func(v reflect.Value) bool {
		e := as[Entity](placeOfValue(v))
		*e = replace(*e)
		return true
	}}
}
