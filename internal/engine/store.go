package engine

// slab is a run of systems of one type, side by side in memory.
type slab interface {
	element(i int) place
}

type slabOf[S any] []S

func (s slabOf[S]) element(i int) place { return placeOf(&s[i]) }

// chunk is a slab with the engine's records of its systems. It repeats what they ask of the store most often.
type chunk struct {
	world      *World
	kind       *Kind
	hooks      hookSet
	base       place // of the slab
	systemSize uintptr
	linkCount  int
	links      []Link

	store   *store
	slab    slab
	first   int // the index of its first system within the store
	systems []System
	extras  []systemExtra // by slot; nil until one is needed
	seen    []*System     // like links, if the kind has an OnStop

	rewinding bool // it has held a system that a [History] takes back
}

// store holds a world's systems of one kind. A system never moves, and its place is reused after its death.
type store struct {
	world     *World
	kind      *Kind
	hooks     hookSet
	listed    bool  // it has lists or a batch
	nilSystem any   // a *S
	model     place // if the kind is flat: what System made of modelOf, to be copied for its other instances
	modelOf   place
	services  []any // by the index of Kind.Links, once they have been found
	chunks    []*chunk
	size      int // places in all chunks
	used      int // places ever handed out
	free      []*System
	lists     []membership
	batch     batch
	batched   []uint64 // a bit for each system that the batch hook sees
	stale     bool     // batched has changed since the batch's runs were made
}

// membership is where a store's systems stand in one list.
type membership struct {
	list   *list
	blocks []*block // by System.index; nil while it is not listed
}

// Chunks double in size, so that a kind with one instance stays small, up to these limits.
const (
	maxChunkSystems = 1024
	maxChunkBytes   = 128 << 10
)

func (st *store) allocate() *System {
	last := len(st.free) - 1
	if last < 0 {
		return st.extend()
	}
	s := st.free[last]
	st.free = st.free[:last]
	return s
}

// extend hands out a place that has never been used.
func (st *store) extend() *System {
	if st.used == st.size {
		st.grow()
	}
	c := st.chunks[len(st.chunks)-1]
	s := &c.systems[st.used-c.first]
	s.chunk, s.slot = c, uint16(st.used-c.first)
	st.used++
	return s
}

func (st *store) grow() {
	if st.size == 0 && st.kind.flat {
		st.model = st.kind.ops.newSlab(1).element(0)
	}
	n := max(1, min(max(st.size, 4), maxChunkSystems, maxChunkBytes/int(st.kind.System.Size())))
	k := st.kind
	c := &chunk{
		world: st.world, kind: k, hooks: st.hooks, systemSize: k.System.Size(), linkCount: len(k.Links), links: make([]Link, max(1, n*len(k.Links))),
		store: st, slab: k.ops.newSlab(n), first: st.size, systems: make([]System, n),
	}
	c.base = c.slab.element(0)
	if st.hooks&hookStop != 0 {
		c.seen = make([]*System, n*len(k.Links))
	}
	st.chunks = append(st.chunks, c)
	st.size += n
	for i := range st.lists {
		m := &st.lists[i]
		m.blocks = append(m.blocks, make([]*block, n)...)
	}
	for st.batch != nil && len(st.batched)*64 < st.size {
		st.batched = append(st.batched, 0)
	}
}

// register makes l list this store's systems from their next start on.
func (st *store) register(l *list) {
	st.listed = true
	st.lists = append(st.lists, membership{list: l, blocks: make([]*block, st.size)})
}

// blockIn returns where s notes its block of l.
func (s *System) blockIn(l *list) **block {
	for i := range s.chunk.store.lists {
		if m := &s.chunk.store.lists[i]; m.list == l {
			return &m.blocks[s.index()]
		}
	}
	return nil
}

// scope picks among a system's lists.
type scope bool

const (
	everywhere scope = false
	ticking    scope = true // only the lists that a tick's updates run through
)

// join enters the running s in the lists where it belongs now and is not yet.
func (s *System) join() {
	if s.chunk.store.listed {
		s.joinLists()
	}
}

func (s *System) joinLists() {
	st := s.chunk.store
	st.world.compactLists()
	ticks := !s.is(fresh) && !s.node.is(inheritsPause)
	for i := range st.lists {
		if m := &st.lists[i]; m.blocks[s.index()] == nil && (ticks || !m.list.ticking) {
			m.list.insert(s)
		}
	}
	if ticks && st.batch != nil {
		st.batched[s.index()/64] |= 1 << (s.index() % 64)
		st.stale = true
	}
}

// leave takes s out of its lists. It is safe while they are being run through.
func (s *System) leave(which scope) {
	if s.chunk.store.listed {
		s.leaveLists(which)
	}
}

func (s *System) leaveLists(which scope) {
	st := s.chunk.store
	for i := range st.lists {
		m := &st.lists[i]
		if b := m.blocks[s.index()]; b != nil && (which == everywhere || m.list.ticking) {
			m.list.remove(b, s)
			m.blocks[s.index()] = nil
		}
	}
	if st.batch != nil {
		st.batched[s.index()/64] &^= 1 << (s.index() % 64)
		st.stale = true
	}
}
