package maps

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// pattern is the terrain at each side and corner of a tile, clockwise from the top, so that the corners are at the odd places.
// Terrains count from 1 in their set, and 0 is nothing.
type pattern [8]uint8

// MaxTerrains is the most terrains in a set, and the most sets in a map.
const MaxTerrains = 255

// TerrainSet is one of Tiled's terrain sets, which its files call Wang sets.
type TerrainSet struct {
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
	set   *TerrainSet
	index uint8
}

// Terrain returns the first terrain with a name, or with a path such as "Ground/Sand". The empty name is nothing.
func (ts *Tiles) Terrain(name string) (Terrain, error) {
	if name == "" {
		return Terrain{}, nil
	}
	if ts.TerrainFault != nil {
		return Terrain{}, ts.TerrainFault
	}
	for _, set := range ts.terrainSets {
		own, inSet := strings.CutPrefix(name, set.name+"/")
		for i, t := range set.terrains {
			if i == 0 || t.name != name && (!inSet || t.name != own) {
				continue
			}
			index := uint8(i) //nolint:gosec // See MaxTerrains.
			if !slices.ContainsFunc(set.offered, func(p pattern) bool { return slices.Contains(p[:], index) }) {
				return Terrain{}, fmt.Errorf("the terrain %q has no tile with a probability above 0; mark its tiles in Tiled", name)
			}
			return Terrain{set, index}, nil
		}
	}
	var known []string
	for _, set := range ts.terrainSets {
		for _, t := range set.terrains[1:] {
			known = append(known, strconv.Quote(t.name))
		}
	}
	if len(known) == 0 {
		return Terrain{}, fmt.Errorf("there is no terrain %q, nor any other; give the tileset a terrain set in Tiled", name)
	}
	return Terrain{}, fmt.Errorf("there is no terrain %q; there are %s", name, strings.Join(known, ", "))
}

// NewTerrainSet returns an empty set, whose tiles must match at their corners, their sides or both.
func NewTerrainSet(name string, corners, sides bool) *TerrainSet {
	return &TerrainSet{
		name: name, corners: corners, sides: sides, terrains: []terrain{{probability: 1}},
		patterns: map[uint32]pattern{}, choices: map[pattern][]choice{},
	}
}

// AddTerrain adds one, whose picture is the tile icon or 0.
func (s *TerrainSet) AddTerrain(name string, probability float64, icon uint32) {
	s.terrains = append(s.terrains, terrain{name: name, probability: probability, icon: icon})
}

// Len returns the number of terrains.
func (s *TerrainSet) Len() int { return len(s.terrains) - 1 }

// Mark gives a tile the terrain of each side and corner, clockwise from the top, and reports whether it has any that counts.
func (s *TerrainSet) Mark(gid uint32, terrains [8]uint8) bool {
	var p pattern
	for place, t := range terrains {
		if s.counts(place) {
			p[place] = t
		}
	}
	if p != (pattern{}) {
		s.patterns[gid] = p
	}
	return p != pattern{}
}

// TerrainSets returns the number of sets.
func (ts *Tiles) TerrainSets() int { return len(ts.terrainSets) }

// AddTerrainSet adds a set whose tiles have all been offered. With plainFirst, a flipped tile is chosen only where no other fits.
func (ts *Tiles) AddTerrainSet(s *TerrainSet, plainFirst bool) {
	s.settle(plainFirst)
	ts.terrainSets = append(ts.terrainSets, s)
	s.number = uint8(len(ts.terrainSets)) //nolint:gosec // See MaxTerrains.
}

// counts reports whether the set's tiles must match at a place of their patterns.
func (s *TerrainSet) counts(place int) bool {
	if place%2 == 1 {
		return s.corners
	}
	return s.sides
}

// Offer lets painting choose a tile that has been marked, under each of some flips.
// Its weight is its probability times that of each place's terrain.
func (s *TerrainSet) Offer(gid uint32, weight float64, flips []uint32) {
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
func (s *TerrainSet) settle(plainFirst bool) {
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
