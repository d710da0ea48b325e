package engine

import "github.com/trellis/trellis/internal/shape"

// DefaultTickRate is the ticks in a second when [Options] does not say.
const DefaultTickRate = 60

// Options is what a host gives a world.
type Options struct {
	Catalog  *Catalog
	Services []any // a validation gets the first that is assignable to its type
	Seed     uint64
	TickRate int               // ticks in a second
	Log      func(line string) // nil discards
	Limits   Limits
}

// World is a tree of entities and the schedule of their systems. Each of its parts has one job, and a file of its own.
type World struct {
	schedule schedule
	current  *System // whose hook or handler is being run, outside the schedule's own loop
	frozen   string  // the name of the hook that has frozen the world, or empty

	catalog *Catalog
	limits  Limits
	log     func(string)
	dt      float64
	root    *node
	tick    uint64
	seq     uint64 // orders siblings, births, starts and connections

	inTick, restoring, closed bool
	atTickEnd                 []tickEndCall
	executing                 []*source // the actions that are being executed, outermost first

	storage   storage
	ids       idCounter
	random    randomStreams
	index     index
	lineups   lineups
	binder    binder
	settler   settler
	failures  failureLog
	services  services
	keepers   []namedKeeper
	history   *History // nil unless it may go back
	rollbacks uint64
	sharing
}

// NewWorld returns a world that holds only its root.
func NewWorld(o Options) *World {
	if o.TickRate <= 0 {
		o.TickRate = DefaultTickRate
	}
	w := &World{
		catalog: o.Catalog, limits: o.Limits.WithDefaults(), log: o.Log, dt: 1 / float64(o.TickRate),
		index:    index{aliases: map[string]*alias{}, groups: map[string]*group{}},
		failures: failureLog{repeats: map[failureKind]int{}, reasons: map[*System]error{}},
	}
	w.random = randomStreams{newStream(w, o.Seed, 0), newStream(w, o.Seed, 1), newStream(w, o.Seed, 2)}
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

// Moves counts how often an entity has been given another parent or index, and how often the world has gone back or caught up.
func (w *World) Moves() uint64 { return w.schedule.moves }

// TickLength returns the seconds in a tick.
func (w *World) TickLength() float64 { return w.dt }

// Log writes a line to the game's log, but not again when its tick runs again.
func (w *World) Log(line string) {
	defer w.unlockCaches(w.lockCaches())
	switch {
	case w.log == nil:
	case w.Simulating():
		w.Once(shape.SumOf(line).Lo, 0, func() Effect {
			w.log(line)
			return nil
		})
	default:
		w.log(line)
	}
}

func (w *World) nextSeq() uint64 {
	w.seq++
	return w.seq
}
