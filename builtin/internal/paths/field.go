package paths

// The distance from every node to a goal.
//
// This is Dijkstra's search, which stops as soon as the node in question is settled and goes on from there at the next question.
// Steps have small whole weights, so the queue is a ring of lists, one for each distance. For a single question the lists are by
// distance plus the least that can remain, which is A*.

import "image"

// mostNodes is how many nodes a search settles before it gives up. That is a map of 1,000 by 1,000 tiles.
const mostNodes = 1 << 22

// mostPages bounds A* too, whose nodes may lie along one line, a few to a page. It does not bound a search that is asked many
// questions: those make pages as well, so its answers would depend on the questions before.
const mostPages = 1 << 13

// field is the distances from a goal, as far as they have been worked out.
type field struct {
	grid    *Grid
	goal    image.Point
	nodes   image.Rectangle // the search stays within these
	towards *image.Point    // for A*: the one node that will be asked about

	pages   []*page
	spare   []*page
	byChunk map[image.Point]*page
	recent  [64]*page // by the low bits of their chunks

	ring    [64][]uint32 // of a page's number and an index in it, by their key modulo the length
	queued  int
	key     uint32 // all with a lesser one are settled
	settled int
}

// page is a field's part of one chunk.
type page struct {
	at       image.Point
	number   uint32
	exits    *[chunkArea]uint8
	distance [chunkArea]uint32 // plus one; 0 where the search has not been
	aims     [chunkArea]aim
}

// start begins a new search, in the memory of the last.
func (f *field) start(g *Grid, goal image.Point, towards *image.Point) {
	f.grid, f.goal, f.towards, f.queued, f.settled = g, goal, towards, 0, 0
	f.nodes = g.nodes.Union(image.Rectangle{goal, goal}.Inset(-2))
	f.spare, f.pages, f.recent = append(f.spare, f.pages...), f.pages[:0], [64]*page{}
	if f.byChunk == nil {
		f.byChunk = map[image.Point]*page{}
	}
	clear(f.byChunk)
	for i := range f.ring {
		f.ring[i] = f.ring[i][:0]
	}
	f.key = 1 + f.remaining(goal)
	f.reach(f.pageAt(goal), indexOf(goal), 1, f.key)
}

func (f *field) pageAt(node image.Point) *page {
	at := chunkOf(node)
	recent := &f.recent[at.Y&7<<3|at.X&7]
	if *recent == nil || (*recent).at != at {
		*recent = f.findPage(at)
	}
	return *recent
}

func (f *field) findPage(at image.Point) *page {
	p := f.byChunk[at]
	if p != nil {
		return p
	}
	if last := len(f.spare) - 1; last >= 0 {
		p, f.spare = f.spare[last], f.spare[:last]
		*p = page{}
	} else {
		p = &page{}
	}
	p.at, p.number, p.exits = at, uint32(len(f.pages)), &f.grid.chunkAt(at).exits
	f.pages, f.byChunk[at] = append(f.pages, p), p
	return p
}

func (f *field) reach(p *page, index int, distance, key uint32) {
	p.distance[index] = distance
	list := &f.ring[key%uint32(len(f.ring))]
	*list = append(*list, p.number<<(2*chunkBits)|uint32(index))
	f.queued++
}

// between returns the distance between two nodes with nothing in the way.
func (g *Grid) between(a, b image.Point) uint32 {
	x, y := uint32(max(a.X-b.X, b.X-a.X)), uint32(max(a.Y-b.Y, b.Y-a.Y))
	slant := min(x, y)
	return slant*g.weights[1] + (x-slant)*g.weights[0] + (y-slant)*g.weights[2]
}

func (f *field) remaining(node image.Point) uint32 {
	if f.towards == nil {
		return 0
	}
	return f.grid.between(node, *f.towards)
}

// isOver reports whether the search can go no further.
func (f *field) isOver() bool {
	return f.queued == 0 || f.settled >= mostNodes || f.hasTooManyPages()
}

func (f *field) hasTooManyPages() bool { return len(f.pages) >= mostPages && f.towards != nil }

// known returns a node's distance plus one if that is settled, and else 0.
func (f *field) known(node image.Point) uint32 {
	if distance := f.pageAt(node).distance[indexOf(node)]; distance+f.remaining(node) < f.key {
		return distance
	}
	return 0
}

// spread goes on until a node is settled, and reports whether it is. It pauses after about so many others.
func (f *field) spread(node image.Point, effort int) bool {
	for until := f.settled + effort; f.known(node) == 0; f.key++ {
		if f.isOver() || f.settled >= until {
			return false
		}
		for list := &f.ring[f.key%uint32(len(f.ring))]; len(*list) > 0; {
			if f.hasTooManyPages() {
				return false
			}
			next := (*list)[len(*list)-1]
			*list = (*list)[:len(*list)-1]
			f.queued--
			f.settle(f.pages[next>>(2*chunkBits)], int(next%chunkArea))
		}
	}
	return true
}

func (f *field) settle(p *page, index int) {
	x, y := index%chunkSide, index/chunkSide
	node, distance, exits, weights := p.at.Mul(chunkSide).Add(image.Pt(x, y)), p.distance[index], p.exits[index], &f.grid.weights
	if distance+f.remaining(node) != f.key {
		return // It was reached again by a shorter way.
	}
	f.settled++
	inside := uint(x-1) < chunkSide-2 && uint(y-1) < chunkSide-2 && node.In(f.nodes.Inset(1))
	for d, step := range &directions {
		if exits&(1<<d) == 0 {
			continue
		}
		next, there, at := node.Add(step), p, index+step.Y*chunkSide+step.X
		if !inside {
			if !next.In(f.nodes) {
				continue
			}
			there, at = f.pageAt(next), indexOf(next)
		}
		if further := distance + weights[d]; there.distance[at%chunkArea]-1 >= further { // 0 wraps round.
			f.reach(there, at, further, further+f.remaining(next))
		}
	}
}

// downhill returns the next node on a shortest way from a settled one that is not the goal. Of several it takes the one that
// points most nearly at the goal.
func (f *field) downhill(node image.Point) (next image.Point) {
	p, index, toGoal := f.pageAt(node), indexOf(node), f.grid.place(node).To(f.grid.place(f.goal))
	best, found := 0.0, false
	for d, step := range &directions {
		if p.exits[index]&(1<<d) == 0 {
			continue
		}
		other := node.Add(step)
		if distance := f.pageAt(other).distance[indexOf(other)]; distance != 0 && distance+f.grid.weights[d] == p.distance[index] {
			if along := f.grid.place(node).To(f.grid.place(other)).Dot(toGoal) / float64(f.grid.weights[d]); !found || along > best {
				next, best, found = other, along, true
			}
		}
	}
	return next
}
