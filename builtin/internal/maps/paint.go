package maps

import (
	"image"
	"iter"
	"math"
	"slices"
)

// Painting gives each painted cell, and each of its neighbours, the pattern that it should show, and then a tile for that.
// Only the sides and corners that touch a painted cell change, and all the cells that share one get the same terrain there.
//
// In a set of corners that is the painted terrain, so a painted cell is whole and the border lies in its neighbours. In a set that has
// sides it is the terrain of lowest rank among those cells, so a road or a blob joins its like and ends within its own cells.

// Mark is what a cell is in terms of terrain. The zero Mark is in no set.
type Mark struct {
	Set     uint8 // its number
	Terrain uint8 // of the cell itself
	Pattern pattern
}

// around is the neighbour at each place of a pattern.
var around = [8]image.Point{{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}

// TerrainAt returns the name of a cell's terrain, or nothing.
func (x *EditIndex) TerrainAt(list EditList, layer int, cell image.Point) string {
	for _, set := range x.Map.terrainSets {
		if mark, _ := x.markAt(list, layer, cell, set); mark.Set != 0 {
			return set.terrains[mark.Terrain].name
		}
	}
	return ""
}

// markAt returns what a cell is in a set, which is the zero Mark if it is not of the set, and what it holds.
func (x *EditIndex) markAt(list EditList, layer int, cell image.Point, set *TerrainSet) (Mark, uint32) {
	gid := x.At(list, layer, cell)
	if c := x.written(layer, cell); c != nil && c.Mark.Set == set.number && c.GID == gid &&
		int(max(c.Mark.Terrain, slices.Max(c.Mark.Pattern[:]))) < len(set.terrains) {
		return c.Mark, gid
	}
	return set.markOf(gid), gid
}

// markOf returns what a tile tells of its cell. Its terrain is that of most corners in a set of corners, and otherwise the one of highest rank.
func (s *TerrainSet) markOf(gid uint32) Mark {
	if gid == 0 {
		return Mark{}
	}
	p, ok := s.patterns[gid&^Flags]
	if !ok {
		return Mark{}
	}
	p = p.flipped(gid)
	return Mark{s.number, s.terrainOf(p), p}
}

func (s *TerrainSet) terrainOf(p pattern) (found uint8) {
	best := -1
	for place, t := range p {
		if t == 0 || !s.counts(place) {
			continue
		}
		score := s.terrains[t].rank
		if !s.sides {
			score = int(t)
			for _, other := range p {
				if other == t {
					score += MaxTerrains + 1
				}
			}
		}
		if score > best {
			best, found = score, t
		}
	}
	return found
}

// PaintRange is [EditIndex.Paint] for a range of cells.
func (x *EditIndex) PaintRange(list EditList, layer int, t Terrain, cells image.Rectangle) image.Rectangle {
	return x.Paint(list, layer, t, points(cells))
}

// Paint gives some cells of the map a terrain, and fits their neighbours to them. It returns the box around all that may have changed.
func (x *EditIndex) Paint(list EditList, layer int, t Terrain, cells iter.Seq[image.Point]) (changed image.Rectangle) {
	l, rim := x.Map.Layers[layer], 1
	if l.Grid.staggers() {
		rim = 2
	}
	s := stroke{EditIndex: x, list: list, layer: layer, grid: &l.Grid, cells: l.Cells}
	var others []*TerrainSet // that are painted over, whose neighbours need a border too
	for cell := range cells {
		s.add(cell)
		changed = changed.Union(image.Rect(-rim, -rim, rim+1, rim+1).Add(cell))
		for _, set := range x.Map.terrainSets {
			if set == t.set || slices.Contains(others, set) {
				continue
			}
			if mark, _ := x.markAt(list, layer, cell, set); mark.Set != 0 {
				others = append(others, set)
			}
		}
	}
	if t.set == nil && len(others) == 0 {
		others = append(others, &TerrainSet{}) // This empties the cells, and leaves their neighbours alone.
	}
	for _, set := range others {
		s.apply(Terrain{set: set})
	}
	if t.set != nil {
		s.apply(t)
	}
	return changed.Intersect(l.Cells)
}

// stroke is the cells of one call of Paint.
type stroke struct {
	*EditIndex
	list    EditList
	layer   int
	grid    *Grid
	cells   image.Rectangle // of the layer
	blocks  []*strokeBlock  // in the order in which they were met
	byPlace map[image.Point]*strokeBlock
	last    *strokeBlock
	nearest map[Mark]pattern // for those that the set has no tile for
}

type strokeBlock struct {
	at      image.Point
	painted [blockArea]bool
	beside  [blockArea]uint8 // a bit for each place of a pattern at which the neighbour is painted
}

func (s *stroke) add(cell image.Point) {
	s.blockAt(cell).painted[placeInBlock(cell)] = true
	for place, step := range around {
		if other := s.grid.Neighbour(cell, step.Mul(-1)); other.In(s.cells) {
			s.blockAt(other).beside[placeInBlock(other)] |= 1 << place
		}
	}
}

func (s *stroke) blockAt(cell image.Point) *strokeBlock {
	at := blockOf(cell)
	if s.last != nil && s.last.at == at {
		return s.last
	}
	if s.byPlace == nil {
		s.byPlace = map[image.Point]*strokeBlock{}
	}
	s.last = s.byPlace[at]
	if s.last == nil {
		s.last = &strokeBlock{at: at}
		s.byPlace[at], s.blocks = s.last, append(s.blocks, s.last)
	}
	return s.last
}

// apply writes as it goes. That is safe because a cell asks only for the terrain of neighbours that are not painted, which stays.
func (s *stroke) apply(t Terrain) {
	var numbers block
	o := s.overlay(s.layer)
	s.nearest = nil
	for _, b := range s.blocks {
		o.read(b.at, &numbers)
		for cell := range points(cellsOfBlock(b.at)) {
			place := placeInBlock(cell)
			if !b.painted[place] && b.beside[place] == 0 {
				continue
			}
			if c, ok := s.contentFor(t, cell, b.painted[place], b.beside[place]); ok {
				numbers[place] = o.number(c)
				s.follow(s.list, s.layer, cell, c.GID)
			}
		}
		o.write(b.at, &numbers)
	}
}

// contentFor returns what a cell is to hold, unless it stays as it is.
func (s *stroke) contentFor(t Terrain, cell image.Point, painted bool, beside uint8) (Content, bool) {
	set := t.set
	if painted && t.index == 0 {
		return Content{}, true
	}
	mark, old := Mark{Terrain: t.index}, Mark{}
	if !painted {
		var gid uint32
		old, gid = s.markAt(s.list, s.layer, cell, set)
		if old.Set == 0 && (gid != 0 || !set.open) || t.index == 0 && !set.open {
			return Content{}, false
		}
		mark = old
	}
	for place := range mark.Pattern {
		sharers := uint8(1) << place
		if place%2 == 1 {
			sharers |= 1<<(place-1) | 1<<((place+1)%len(around))
		}
		switch {
		case !set.counts(place) || !painted && beside&sharers == 0:
		case !set.sides:
			mark.Pattern[place] = t.index
		default:
			mark.Pattern[place] = s.border(t, mark.Terrain, cell, sharers, beside)
		}
	}
	if !painted && mark == old {
		return Content{}, false
	}
	if !set.sides {
		mark.Terrain = set.terrainOf(mark.Pattern)
	}
	if mark.Terrain == 0 && mark.Pattern == (pattern{}) {
		return Content{}, true
	}
	mark.Set = set.number
	gid := s.choose(set, mark, cell)
	if set.markOf(gid) == mark {
		return Content{GID: gid}, true
	}
	return Content{gid, mark}, true
}

// border returns the terrain of lowest rank among a cell's own and those of some neighbours. What is off the map does not count.
func (s *stroke) border(t Terrain, own uint8, cell image.Point, sharers, beside uint8) uint8 {
	for place, step := range around {
		if sharers>>place&1 == 0 {
			continue
		}
		neighbour := s.grid.Neighbour(cell, step)
		if !neighbour.In(s.cells) {
			continue
		}
		other := t.index
		if beside>>place&1 == 0 {
			mark, _ := s.markAt(s.list, s.layer, neighbour, t.set)
			other = mark.Terrain
		}
		if (other != 0 || t.set.open) && t.set.terrains[other].rank < t.set.terrains[own].rank {
			own = other
		}
	}
	return own
}

// choose returns a tile for a cell. Among equals the choice depends on their weights and the cell's place alone.
func (s *stroke) choose(set *TerrainSet, mark Mark, cell image.Point) uint32 {
	// Tiled cannot mark the tile of a cell that is all alone, so the terrain's picture stands for it.
	if icon := set.terrains[mark.Terrain].icon; icon != 0 && !slices.Contains(mark.Pattern[:], mark.Terrain) && set.markOf(icon).Set == 0 {
		return icon
	}
	choices := set.choices[mark.Pattern]
	if choices == nil {
		choices = set.choices[s.nearestTo(set, mark)]
	}
	var total float64
	for _, c := range choices {
		total += c.weight
	}
	var gid uint32
	left := float64(total * chance(cell)) // The conversion keeps the product from being fused, which machines do differently.
	for _, c := range choices {
		gid, left = c.gid, left-c.weight
		if left < 0 {
			break
		}
	}
	return gid
}

// nearestTo returns the first of the set's patterns that differ least from a mark's. One that has the cell's terrain goes before any other.
func (s *stroke) nearestTo(set *TerrainSet, mark Mark) pattern {
	found, ok := s.nearest[mark]
	if ok {
		return found
	}
	least := math.MaxInt
	for _, p := range set.offered {
		cost := 0
		for place := range p {
			if p[place] != mark.Pattern[place] {
				cost += 2 - place%2 // A side is longer than a corner.
			}
		}
		if !slices.Contains(p[:], mark.Terrain) {
			cost += 2 * len(p)
		}
		if cost < least {
			least, found = cost, p
		}
	}
	if s.nearest == nil {
		s.nearest = map[Mark]pattern{}
	}
	s.nearest[mark] = found
	return found
}

// chance returns a number from 0 up to 1 that is fixed for a cell. Replays depend on it.
func chance(cell image.Point) float64 {
	x := uint64(cell.X)*0x9e3779b97f4a7c15 + uint64(cell.Y)*0xd1342543de82ef95 + 1 //nolint:gosec // Wrapping is meant.
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return float64((x^x>>31)>>11) / (1 << 53)
}
