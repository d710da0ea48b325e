package tmx

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// pattern is the terrain at each side and corner of a tile, clockwise from the top, so that the corners are at the odd places.
// Terrains count from 1 in their set, and 0 is nothing.
type pattern [8]uint8

// maxTerrains is the most terrains in a set, and the most sets in a map.
const maxTerrains = 255

// terrainSet is one of Tiled's terrain sets, which its files call Wang sets.
type terrainSet struct {
	name           string
	number         uint8 // in its map, from 1
	corners, sides bool  // which places of a pattern count
	terrains       []terrain
	open           bool               // some tile leads to nothing
	patterns       map[uint32]pattern // by global id, without flips
	choices        map[pattern][]choice
	offered        []pattern // the keys of choices, in the file's order
}

type terrain struct {
	name        string
	probability float64
	icon        uint32 // the global id of its picture in Tiled, or 0
	rank        int    // where two meet in a set that has sides, the lower takes the border
}

type choice struct {
	gid    uint32
	weight float64
}

// Terrain is one terrain of a map. The zero Terrain is nothing.
type Terrain struct {
	set   *terrainSet
	index uint8
}

// Terrain returns the first terrain with a name, or with a path such as "Ground/Sand". The empty name is nothing.
func (m *Map) Terrain(name string) (Terrain, error) {
	if name == "" {
		return Terrain{}, nil
	}
	if m.terrainFault != nil {
		return Terrain{}, m.terrainFault
	}
	for _, set := range m.terrainSets {
		own, inSet := strings.CutPrefix(name, set.name+"/")
		for i, t := range set.terrains {
			if i == 0 || t.name != name && (!inSet || t.name != own) {
				continue
			}
			index := uint8(i) //nolint:gosec // See maxTerrains.
			if !slices.ContainsFunc(set.offered, func(p pattern) bool { return slices.Contains(p[:], index) }) {
				return Terrain{}, fmt.Errorf("the terrain %q has no tile with a probability above 0; mark its tiles in Tiled", name)
			}
			return Terrain{set, index}, nil
		}
	}
	var known []string
	for _, set := range m.terrainSets {
		for _, t := range set.terrains[1:] {
			known = append(known, strconv.Quote(t.name))
		}
	}
	if len(known) == 0 {
		return Terrain{}, fmt.Errorf("there is no terrain %q, nor any other; give the tileset a terrain set in Tiled", name)
	}
	return Terrain{}, fmt.Errorf("there is no terrain %q; there are %s", name, strings.Join(known, ", "))
}

// readTerrains reads the terrain sets of a <tileset>. A map can be shown without them, so their faults are kept apart.
func (r *reader) readTerrains(e *element, first uint32, tiles map[int]*Tile) {
	own := &reader{}
	if old := e.child("terraintypes"); old != nil {
		own.fault(old, savedTooEarly)
	}
	probabilities := map[int]float64{}
	for tag := range e.all("tile") {
		probabilities[own.whole(tag, "id", 0)] = own.probability(tag)
	}
	gidOf := func(id int) uint32 {
		if tiles[id] == nil {
			return 0
		}
		return first + uint32(id) //nolint:gosec // See MaxTiles.
	}
	flips, plainFirst := own.transformations(e)
	for sets := range e.all("wangsets") {
		for tag := range sets.all("wangset") {
			set := own.terrainSet(tag, gidOf)
			if len(r.m.terrainSets) == maxTerrains || len(set.terrains) > maxTerrains+1 {
				own.fault(tag, "there may be %d terrain sets, of %d terrains each", maxTerrains, maxTerrains)
				break
			}
			marked := own.markTiles(tag, set, gidOf)
			for _, id := range marked {
				probability, ok := probabilities[id]
				if !ok {
					probability = 1
				}
				set.offer(gidOf(id), probability, flips)
			}
			set.settle(plainFirst)
			r.m.terrainSets = append(r.m.terrainSets, set)
			set.number = uint8(len(r.m.terrainSets)) //nolint:gosec // See maxTerrains.
		}
	}
	r.m.terrainFault = errors.Join(r.m.terrainFault, errors.Join(own.faults...))
}

const savedTooEarly = "these terrains are from before Tiled 1.5; open the tileset in a newer Tiled and save it"

func (r *reader) probability(e *element) float64 {
	p := r.number(e, "probability", 1)
	if p < 0 {
		r.fault(e, "probability of <%s> is %v; it must be at least 0", e.name, p)
	}
	return p
}

// transformations returns the flips that a tileset allows its terrains, and whether a tile without any goes before those.
func (r *reader) transformations(tileset *element) (flips []uint32, plainFirst bool) {
	flips = []uint32{0}
	e := tileset.child("transformations")
	if e == nil {
		return flips, false
	}
	x, y, turn := r.flag(e, "hflip", false), r.flag(e, "vflip", false), r.flag(e, "rotate", false)
	for _, f := range []struct {
		flips   uint32
		allowed bool
	}{
		{FlipX, x || turn && y},
		{FlipY, y || turn && x},
		{FlipX | FlipY, turn || x && y},
		{FlipDiagonal | FlipX, turn},
		{FlipDiagonal | FlipY, turn},
		{FlipDiagonal, turn && (x || y)},
		{FlipDiagonal | FlipX | FlipY, turn && (x || y)},
	} {
		if f.allowed {
			flips = append(flips, f.flips)
		}
	}
	return flips, r.flag(e, "preferuntransformed", false)
}

func (r *reader) terrainSet(e *element, gidOf func(int) uint32) *terrainSet {
	kind := r.choice(e, "type", "mixed", "corner", "edge")
	set := &terrainSet{
		name: e.text("name", ""), corners: kind != "edge", sides: kind != "corner", terrains: []terrain{{probability: 1}},
		patterns: map[uint32]pattern{}, choices: map[pattern][]choice{},
	}
	for tag := range e.all("wangcolor") {
		icon := gidOf(int(r.number(tag, "tile", -1)))
		set.terrains = append(set.terrains, terrain{name: tag.text("name", ""), probability: r.probability(tag), icon: icon})
	}
	return set
}

// markTiles gives a set the patterns of its tiles, and returns their ids.
func (r *reader) markTiles(e *element, set *terrainSet, gidOf func(int) uint32) (ids []int) {
	for tag := range e.all("wangtile") {
		id, text := r.whole(tag, "tileid", 0), tag.text("wangid", "")
		p, ok := set.parse(text)
		switch {
		case strings.HasPrefix(text, "0x"):
			r.fault(e, savedTooEarly)
		case !ok:
			r.fault(tag, "wangid of <wangtile> is %.40q; it must be eight numbers from 0 to %d", text, len(set.terrains)-1)
		case gidOf(id) != 0 && p != pattern{}: // Tiled keeps what it knew of tiles that a smaller image has lost.
			set.patterns[gidOf(id)], ids = p, append(ids, id)
		}
	}
	return ids
}

func (s *terrainSet) parse(text string) (p pattern, ok bool) {
	fields := strings.Split(text, ",")
	if len(fields) != len(p) {
		return p, false
	}
	for i, field := range fields {
		n, err := strconv.ParseUint(strings.TrimSpace(field), 10, 8)
		if err != nil || int(n) >= len(s.terrains) {
			return p, false
		}
		if s.counts(i) {
			p[i] = uint8(n)
		}
	}
	return p, true
}

// counts reports whether the set's tiles must match at a place of their patterns.
func (s *terrainSet) counts(place int) bool {
	if place%2 == 1 {
		return s.corners
	}
	return s.sides
}

// offer lets painting choose a tile, under each of some flips. Its weight is its probability times that of each place's terrain.
func (s *terrainSet) offer(gid uint32, weight float64, flips []uint32) {
	plain := s.patterns[gid]
	for place, t := range plain {
		weight *= s.terrains[t].probability
		s.open = s.open || t == 0 && s.counts(place)
	}
	if weight <= 0 {
		return
	}
	for _, f := range flips {
		p := plain.flipped(f)
		if s.choices[p] == nil {
			s.offered = append(s.offered, p)
		}
		s.choices[p] = append(s.choices[p], choice{gid | f, weight})
	}
}

// settle ranks the terrains, and drops the flipped tiles that plainFirst rules out.
//
// A set of 47 tiles draws one terrain as a blob on another, and only that other ever has a corner without the sides next to it.
// So those that have most such corners go first, and then the order is the file's.
func (s *terrainSet) settle(plainFirst bool) {
	loose, order := make([]int, len(s.terrains)), make([]int, len(s.terrains))
	for _, p := range s.offered {
		for corner := 1; corner < len(p) && s.corners; corner += 2 {
			if p[corner] != p[corner-1] || p[corner] != p[(corner+1)%len(p)] {
				loose[p[corner]]++
			}
		}
		if plainFirst && slices.ContainsFunc(s.choices[p], func(c choice) bool { return c.gid&Flags == 0 }) {
			s.choices[p] = slices.DeleteFunc(s.choices[p], func(c choice) bool { return c.gid&Flags != 0 })
		}
	}
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(loose[b], loose[a]) })
	for rank, i := range order {
		s.terrains[i].rank = rank
	}
}

// flipped returns the pattern that a tile shows under the flips of a global id.
func (p pattern) flipped(gid uint32) pattern {
	for _, mirror := range [...]struct {
		flip uint32
		sum  int // of a place and its mirror image
	}{{FlipDiagonal, 14}, {FlipX, 8}, {FlipY, 12}} {
		if gid&mirror.flip != 0 {
			for place, t := range p {
				p[(mirror.sum-place)%len(p)] = t
			}
		}
	}
	return p
}
