// Package paths finds the way round obstacles for a walker of some size.
//
// A [Grid] is a lattice of nodes, and knows between which of them the walker can go. A [Route] spreads from a target over that
// lattice, so one search serves any number of walkers, and tells each where to head.
//
// Both are worked out only as far as they are asked, and kept until an obstacle changes. Every answer is nevertheless a function of
// the obstacles, the target and the question alone: never of what was asked before. That is why a restored game goes on exactly.
package paths

import (
	"image"
	"math"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/internal/geom"
)

// Obstacles is what paths go round.
type Obstacles interface {
	// Find calls wanted for the shapes near a box until it returns true, and reports whether it has. wanted must not keep the shape.
	Find(box pixel.Rect, wanted func(geom.Shape) bool) bool
	// Bounds returns the box round all of them, or geom.Nowhere.
	Bounds() pixel.Rect
	// Cells returns a corner and the size of the tiles that they are mostly made of, and whether the corridors between
	// those run along the diagonals of that size.
	Cells() (corner, size pixel.Vec, slanted bool)
}

// Walker is the shape that has to fit: an upright box, or a circle whose radius is Half.X.
type Walker struct {
	Half  pixel.Vec
	Round bool
}

func (w Walker) at(p pixel.Vec) (shape geom.Shape) {
	if w.Round && w.Half.X > 0 {
		shape.SetCircle(p, w.Half.X)
	} else {
		shape.SetBox(p.Sub(w.Half), p.Add(w.Half))
		shape.Thicken()
	}
	return shape
}

// Grid knows where one kind of walker can go.
type Grid struct {
	obstacles Obstacles
	walker    Walker

	origin, spacing, perUnit pixel.Vec
	weights                  [8]uint32       // of a step in each direction
	nodes                    image.Rectangle // all that lies outside is open
	chunks                   map[image.Point]*chunk
	dirty                    []*chunk
	changed                  bool   // an obstacle has, since Update
	version                  uint64 // rises when an answer may have changed

	shapes []geom.Shape // scratch
	probe  geom.Shape
	sight  sight
}

const (
	chunkBits = 5
	chunkSide = 1 << chunkBits
	chunkArea = chunkSide * chunkSide
	// A grid starts afresh once it has this many chunks, of 1 KiB each.
	mostChunks = 1 << 14
)

// chunk has, for each node, a bit for each direction in which the walker can go on. A node where it does not fit has none.
type chunk struct {
	at    image.Point
	dirty bool
	exits [chunkArea]uint8
}

// directions go anticlockwise from east, so the opposite of d is d^4, and the odd ones are diagonal.
var directions = [8]image.Point{{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}

const allExits = 0xff

// NewGrid returns the grid of a walker. [Grid.Update] must come before its first use.
func NewGrid(obstacles Obstacles, walker Walker) *Grid {
	return &Grid{obstacles: obstacles, walker: walker, changed: true, chunks: map[image.Point]*chunk{}}
}

// Disturb says that the obstacles in a box may have changed.
func (g *Grid) Disturb(box pixel.Rect) {
	g.changed = true
	if len(g.chunks) == 0 || !geom.Finite(box.Size()) {
		return
	}
	nodes := g.nodesNear(box).Inset(-1)
	first, last := chunkOf(nodes.Min), chunkOf(nodes.Max)
	mark := func(c *chunk) {
		if c != nil && !c.dirty {
			c.dirty, g.dirty = true, append(g.dirty, c)
		}
	}
	if across, down := last.X-first.X+1, last.Y-first.Y+1; across > len(g.chunks)/down {
		for at, c := range g.chunks {
			if at.In(image.Rectangle{first, last.Add(image.Pt(1, 1))}) {
				mark(c)
			}
		}
		return
	}
	for y := first.Y; y <= last.Y; y++ {
		for x := first.X; x <= last.X; x++ {
			mark(g.chunks[image.Pt(x, y)])
		}
	}
}

// Forget says that any obstacle may have changed.
func (g *Grid) Forget() {
	clear(g.chunks)
	g.dirty, g.changed = g.dirty[:0], true
	g.version++
}

// Update takes in what has been disturbed.
func (g *Grid) Update() {
	const fewChunks = 16 // up to which it is worth a look whether they have really changed
	if !g.changed && len(g.chunks) <= mostChunks {
		return
	}
	if g.layOut() || len(g.dirty) > fewChunks || len(g.chunks) > mostChunks {
		g.Forget()
	}
	g.changed = false
	for _, c := range g.dirty {
		before := c.exits
		g.fill(c)
		if c.exits != before {
			g.version++
		}
	}
	g.dirty = g.dirty[:0]
	nodes := image.Rectangle{}
	if bounds := g.obstacles.Bounds(); bounds.Min.X <= bounds.Max.X {
		nodes = g.nodesNear(bounds).Inset(-2)
		nodes = image.Rectangle{chunkOf(nodes.Min).Mul(chunkSide), chunkOf(nodes.Max).Add(image.Pt(1, 1)).Mul(chunkSide)}
	}
	if nodes != g.nodes {
		g.nodes = nodes
		g.version++
	}
}

// layOut sets the lattice, and reports whether that has changed. Nodes lie on the middles, sides and corners of tiles, so one
// runs along the middle of every corridor. For a small walker they are closer still.
func (g *Grid) layOut() bool {
	corner, cell, slanted := g.obstacles.Cells()
	finest := max(2*min(g.walker.Half.X, g.walker.Half.Y), 4)
	spacing := cell.Map(func(side float64) float64 {
		side /= 2
		for side > min(finest, cell.X, cell.Y) {
			side /= 2
		}
		for side < 1 {
			side *= 2
		}
		return side
	})
	const flattest = 4                                                  // beyond which the weights would be too large for a field's ring
	if slanted && max(cell.X, cell.Y) <= flattest*min(cell.X, cell.Y) { // The diagonal steps keep the slope of the corridors.
		spacing = cell.Scaled(0.5)
		for max(spacing.X, spacing.Y) > finest && min(spacing.X, spacing.Y) >= 2 {
			spacing = spacing.Scaled(0.5)
		}
	}
	if corner == g.origin && spacing == g.spacing {
		return false
	}
	g.origin, g.spacing, g.perUnit = corner, spacing, pixel.V(1/spacing.X, 1/spacing.Y)
	for d, step := range directions {
		way := pixel.V(float64(step.X), float64(step.Y)).ScaledXY(spacing)
		g.weights[d] = uint32(math.Round(5 * math.Sqrt(way.Dot(way)) / min(spacing.X, spacing.Y)))
	}
	return true
}

func chunkOf(node image.Point) image.Point { return image.Pt(node.X>>chunkBits, node.Y>>chunkBits) }

func indexOf(node image.Point) int { return node.Y&(chunkSide-1)<<chunkBits | node.X&(chunkSide-1) }

func (g *Grid) place(node image.Point) pixel.Vec {
	return pixel.V(g.origin.X+float64(node.X)*g.spacing.X, g.origin.Y+float64(node.Y)*g.spacing.Y)
}

func (g *Grid) nearest(p pixel.Vec) image.Point {
	return image.Pt(geom.Floor((p.X-g.origin.X)*g.perUnit.X+0.5), geom.Floor((p.Y-g.origin.Y)*g.perUnit.Y+0.5))
}

// nodesNear returns the nodes at which, or on a step from which, the walker may meet something in a box.
func (g *Grid) nodesNear(box pixel.Rect) image.Rectangle {
	reach := g.walker.Half.Add(g.spacing)
	return image.Rectangle{g.nearest(box.Min.Sub(reach)), g.nearest(box.Max.Add(reach)).Add(image.Pt(1, 1))}
}

func (g *Grid) chunkAt(at image.Point) *chunk {
	c := g.chunks[at]
	if c == nil {
		c = &chunk{at: at}
		g.fill(c)
		g.chunks[at] = c
	}
	return c
}

func (g *Grid) exitsOf(node image.Point) uint8 { return g.chunkAt(chunkOf(node)).exits[indexOf(node)] }

// fill works out a chunk's exits. It looks at a rim of nodes too, and at each step from one end only, so neighbours agree.
func (g *Grid) fill(c *chunk) {
	const side, blocked = chunkSide + 2, 0x80
	area := image.Rect(0, 0, chunkSide, chunkSide).Add(c.at.Mul(chunkSide)).Inset(-1)
	var closed [side * side]uint8 // blocked, or a bit for each of the first four directions in which the step is
	at := func(node image.Point) *uint8 { return &closed[(node.Y-area.Min.Y)*side+node.X-area.Min.X] }
	g.shapes = g.shapes[:0]
	g.obstacles.Find(pixel.Rect{Min: g.place(area.Min).Sub(g.walker.Half), Max: g.place(area.Max).Add(g.walker.Half)}, func(shape geom.Shape) bool {
		g.shapes = append(g.shapes, shape)
		return false
	})
	eachNodeNear := func(visit func(node image.Point, walker, obstacle *geom.Shape)) {
		for i := range g.shapes {
			nodes := g.nodesNear(g.shapes[i].Bounds).Intersect(area)
			for node := nodes.Min; node.Y < nodes.Max.Y; node.Y++ {
				for node.X = nodes.Min.X; node.X < nodes.Max.X; node.X++ {
					if *at(node) != blocked {
						g.probe = g.walker.at(g.place(node))
						visit(node, &g.probe, &g.shapes[i])
					}
				}
			}
		}
	}
	eachNodeNear(func(node image.Point, walker, obstacle *geom.Shape) {
		if overlaps(walker, obstacle) {
			*at(node) = blocked
		}
	})
	eachNodeNear(func(node image.Point, walker, obstacle *geom.Shape) {
		for d, step := range directions[:4] {
			if next := node.Add(step); next.In(area) && *at(next) != blocked && meets(walker, g.place(node).To(g.place(next)), obstacle) {
				*at(node) |= 1 << d
			}
		}
	})
	c.dirty = false
	for i := range c.exits {
		node := area.Min.Add(image.Pt(1+i&(chunkSide-1), 1+i>>chunkBits))
		c.exits[i] = 0
		for d := 0; d < 4 && *at(node) != blocked; d++ {
			if *at(node)&(1<<d) == 0 && *at(node.Add(directions[d])) != blocked {
				c.exits[i] |= 1 << d
			}
			if *at(node.Sub(directions[d]))&(blocked|1<<d) == 0 {
				c.exits[i] |= 1 << (d ^ 4)
			}
		}
	}
}
