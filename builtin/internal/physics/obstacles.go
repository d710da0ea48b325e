package physics

import (
	"image"
	"math"
	"slices"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/internal/geom"
	"github.com/trellis/trellis/ect"
)

// Obstacles is the part of a space that paths go round: the solid tiles and the solid colliders that no body moves, as far as
// a mask selects them. What is one-way is no obstacle. The space must have only what runs or is about to.
type Obstacles struct {
	Space  *Space
	Mask   []string
	Local  bool       // what is local counts too
	Ignore ect.Entity // left out, with all below it
}

// Select reports whether something in some layers would be one of the obstacles, Ignore aside.
func (o *Obstacles) Select(layers []string, local bool) bool {
	return (o.Local || !local) && maskSelects(o.Mask, layers)
}

func (o *Obstacles) ignores(e ect.Entity) bool {
	return o.Ignore != ect.Entity{} && isWithin(e, o.Ignore)
}

func (o *Obstacles) includeClass(c *Class) bool {
	return c.BlocksPaths() && c.count() > 0 && o.Select(c.Layers, c.Local)
}

func (o *Obstacles) includeSlot(slot int) bool {
	return !o.ignores(o.Space.proxies[slot].entity)
}

func (o *Obstacles) includeMap(t *terrain) bool {
	return t.content != nil && o.Select(t.layers, t.local) && !o.ignores(t.entity)
}

// Find calls wanted for the shapes near a box until it returns true, and reports whether it has.
func (o *Obstacles) Find(box pixel.Rect, wanted func(geom.Shape) bool) bool {
	s := o.Space
	box = geom.Grown(box, 2*geom.Slop)
	for _, c := range s.classes {
		if o.includeClass(c) && c.find(&box, func(slot int) bool { return o.includeSlot(slot) && wanted(s.proxies[slot].shape) }) {
			return true
		}
	}
	for i, t := range s.terrains {
		if o.includeMap(t) && !t.isOpen(&box) && t.find(box, s.mapAt(i), func(piece obstacle) bool { return !piece.oneWay && wanted(piece.shape) }) {
			return true
		}
	}
	return false
}

// Bounds returns the box round all of them, or geom.Nowhere.
func (o *Obstacles) Bounds() pixel.Rect {
	s, bounds := o.Space, geom.Nowhere()
	for _, c := range s.classes {
		if !o.includeClass(c) {
			continue
		}
		for _, slots := range [...][]int32{c.awake.slots, c.asleep.slots} {
			for _, slot := range slots {
				if box := &s.proxies[slot].shape.Bounds; !geom.Holds(&bounds, box) && geom.Finite(box.Size()) && o.includeSlot(int(slot)) {
					bounds = geom.Union(bounds, *box)
				}
			}
		}
	}
	for _, t := range s.terrains {
		if o.includeMap(t) {
			bounds = geom.Union(bounds, geom.Project(&t.toWorld, t.extent))
		}
	}
	return bounds
}

// Cells returns a corner and the size of the cells of the first map, or of a map of 16 pixels if there is none.
// For diamonds and hexagons they are the middle of one, and twice the way to its neighbour below and to the right.
func (o *Obstacles) Cells() (corner, size pixel.Vec, slanted bool) {
	i := slices.IndexFunc(o.Space.terrains, o.includeMap)
	if i < 0 {
		return pixel.ZV, pixel.V(16, 16), false
	}
	t := o.Space.terrains[i]
	grid := &t.content.Grid
	cell := pixel.Rect{Max: grid.Size}
	if grid.Slanted() {
		cell = pixel.Rect{Max: grid.Stride().Scaled(2)}.Moved(grid.Centre(image.Point{}))
	}
	cell = geom.Project(&t.toWorld, cell)
	return cell.Min, cell.Size().Map(func(side float64) float64 { return min(max(side, 1), math.MaxInt16) }), grid.Slanted()
}

// Stops reports whether the members of c stop a body of another class.
func (c *Class) Stops(other *Class) bool { return !c.Trigger && other.noticesClass(c) }
