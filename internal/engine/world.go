package engine

import (
	"math/rand/v2"
	"reflect"
	"sync"

	"github.com/google/uuid"

	"github.com/trellis/trellis/internal/shape"
)

// DefaultTickRate is the ticks in a second when [Options] does not say.
const DefaultTickRate = 60

// Options is what a host gives a world.
type Options struct {
	Catalog  *Catalog
	Services []any // a validation gets the first that is assignable to its type
	Seed     uint64
	TickRate int               // ticks in a second
	Log      func(line string) // nil discards
}

// World is a tree of entities and the schedule of their systems.
type World struct {
	cursor  cursor
	current *System
	frozen  string // the name of the hook that has frozen the world, or empty

	catalog       *Catalog
	services      services
	dataObservers []func(*System)
	keepers       []namedKeeper
	log           func(string)
	dt            float64
	root          *node

	tick                  uint64
	seq                   uint64 // orders siblings, births, starts and connections
	serials, localSerials serial
	reissuing             Span
	random, localRandom   *stream
	sharing

	stores      []store
	nodeSlab    []node
	freeNodes   []*node
	freeWatches []*watch
	graves      []*node   // destroyed, to be recycled
	corpses     []*System // likewise
	buried      struct{ graves, corpses int }

	caches     sync.Mutex // guards what getters build on first use, while the world is frozen
	byID       map[uuid.UUID]*node
	awaitedIDs map[uuid.UUID]*waitList
	aliases    map[string]*alias
	groups     map[string]*group
	typed      map[reflect.Type]*list

	dirty     []*Link
	lingering []*Link
	reviewing []*System

	updates, lateUpdates, computes, validates list
	batches                                   []*store
	crowd                                     crowd
	soiled                                    []soiledBlock
	moved                                     []*node
	moves, measured                           uint64 // the count of moves, and its value when the graves' depths were last right

	stops, disposals, pending []*System
	round                     []*System // those that runStarts is working through
	deferred                  []*System // started once in this pass already
	resumed                   []*System // no longer paused
	fresh                     []*System
	doubted                   []*System
	revivals                  []revival
	afterPass                 []errand
	errandDepth               int
	atTickEnd                 []func()
	pendingHooks              hookSet // those of the pending systems
	settleSeq                 uint64  // seq when this settle began
	generation                uint16  // for the systems born now

	inTick, settling, stopping, restoring, runaway, closed bool

	executing  []*source
	objections map[*System]error // why it failed, or what its Validate said
	failures   []*Failure

	scratch struct {
		nodes          []*node
		made           []*node // by the OnStarts that a restore calls
		systems, round []*System
		entity         PlanEntity
	}
}

// NewWorld returns a world that holds only its root.
func NewWorld(o Options) *World {
	if o.TickRate <= 0 {
		o.TickRate = DefaultTickRate
	}
	w := &World{
		catalog: o.Catalog, log: o.Log, dt: 1 / float64(o.TickRate),
		aliases: map[string]*alias{}, groups: map[string]*group{}, typed: map[reflect.Type]*list{}, objections: map[*System]error{},
	}
	w.random, w.localRandom, w.drawRandom = newStream(w, o.Seed, 0), newStream(w, o.Seed, 1), newStream(w, o.Seed, 2)
	w.root = w.allocateNode()
	w.root.id = serial(0).id()
	w.makeSchedule()
	for _, service := range o.Services {
		w.AddService(service)
	}
	return w
}

// Root returns the entity above all others.
func (w *World) Root() Entity { return w.root.handle() }

// Catalog returns the components that the world knows.
func (w *World) Catalog() *Catalog { return w.catalog }

// Tick returns the number of the tick that is running or ran last. It is 0 before the first.
func (w *World) Tick() uint64 { return w.tick }

// TickLength returns the seconds in a tick.
func (w *World) TickLength() float64 { return w.dt }

// Log writes a line to the game's log.
func (w *World) Log(line string) {
	defer w.unlockCaches(w.lockCaches())
	if w.log != nil {
		w.log(line)
	}
}

func (w *World) nextSeq() uint64 {
	w.seq++
	return w.seq
}

// stream is a random generator that refuses to be used in a frozen world, even through a *rand.Rand kept from before.
type stream struct {
	world *World
	pcg   rand.PCG
	rand  *rand.Rand
}

func newStream(w *World, seed, side uint64) *stream {
	s := &stream{world: w}
	s.pcg.Seed(shape.Scramble(seed), shape.Scramble(side+1))
	s.rand = rand.New(s) //nolint:gosec // Gameplay needs the same numbers on every run.
	return s
}

func (s *stream) Uint64() uint64 {
	s.world.checkThawed("Rand")
	if s.world.drawing {
		s = s.world.drawRandom
	}
	return s.pcg.Uint64()
}
