package maps

import (
	"image"
	"slices"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/internal/geom"
)

// HasLevels is false in a build that reads no file with levels, which then has no code for them.
const HasLevels = hasTiledWorlds || HasLDtk

// Level is where one lies in a map.
type Level struct {
	Name   string
	Bounds pixel.Rect
}

// Placed is a finished map, and where its origin goes in a world.
type Placed struct {
	Name string
	Map  *Map
	At   pixel.Vec
}

// LayOut returns one map of several levels, which must share their Tiles and be at least one. It has the grid of the first.
//
// Each layer is moved by whole cells as far as that goes, and by its Offset for the rest. So the levels that lie on one grid have
// one numbering of their cells. The path of a layer, and the name of a level's property, start with the name of the level.
func LayOut(levels []Placed) *Map {
	world := &Map{Tiles: levels[0].Map.Tiles, Grid: levels[0].Map.Grid, Bounds: geom.Nowhere()}
	for i, level := range levels {
		bounds := level.Map.Bounds.Moved(level.At)
		world.Levels, world.Bounds = append(world.Levels, Level{level.Name, bounds}), geom.Union(world.Bounds, bounds)
		if grid, shift, _ := level.Map.Grid.movedTo(level.At, &world.Grid); grid.isLike(&world.Grid) {
			world.Cells = world.Cells.Union(level.Map.Cells.Add(shift))
		} else {
			world.Cells = world.Cells.Union(world.Grid.CellsNear(geom.Grown(bounds, -2*geom.Slop), pixel.Rect{Max: world.Grid.Size}))
		}
		for _, p := range level.Map.Properties {
			p.Name = level.Name + "/" + p.Name
			world.Properties = append(world.Properties, p)
		}
		for _, l := range level.Map.Layers {
			world.Layers = append(world.Layers, l.placed(i, &level, &world.Grid))
		}
	}
	world.listClasses()
	return world
}

// placed returns a copy of l as a layer of the index'th level of a world.
func (l *Layer) placed(index int, level *Placed, world *Grid) *Layer {
	placed, rest := *l, level.At
	if l.Tiled {
		var shift image.Point
		placed.Grid, shift, rest = l.Grid.movedTo(level.At, world)
		placed.Cells, placed.stored = l.Cells.Add(shift), l.stored.Add(shift)
	}
	placed.Level, placed.Path, placed.PathInLevel = index, level.Name+"/"+l.Path, l.Path
	placed.Offset, placed.Clip, placed.Origin = l.Offset.Add(rest), l.Clip.Moved(level.At), l.Origin.Add(level.At)
	placed.ParallaxOrigin = l.ParallaxOrigin.Add(level.At)
	placed.groups = append(slices.Clip(l.groups), level.Name)
	for _, name := range l.groups {
		placed.groups = append(placed.groups, level.Name+"/"+name)
	}
	placed.Extent = placed.SolidExtent()
	return &placed
}

// movedTo returns g as the grid of a map whose origin is at a point of a world, how far that moves its cells, and the rest of the way.
func (g Grid) movedTo(at pixel.Vec, world *Grid) (moved Grid, shift image.Point, rest pixel.Vec) {
	corner := g.Corner(image.Point{}).Add(at)
	g.Left = world.Left
	shift = g.CellAt(corner.Add(g.Size.Scaled(0.5)))
	if g.staggers() && g.StaggerX { // An odd number would put the other columns or rows out of line.
		shift.X &^= 1
	} else if g.staggers() {
		shift.Y &^= 1
	}
	return g, shift, g.Corner(shift).To(corner)
}

// AddPart lets [Map.Part] find a level or a world by some names, unless another has them. The first is the one for messages.
func (m *Map) AddPart(part *Map, names ...string) {
	if m.parts == nil {
		m.parts = map[string]*Map{}
	}
	m.partNames = append(m.partNames, names[0])
	for _, name := range names {
		if m.parts[name] == nil {
			m.parts[name] = part
		}
	}
}

// Part returns the level or the world of m's file that has a name, or nil. The empty name is m itself.
func (m *Map) Part(name string) *Map {
	if name == "" {
		return m
	}
	if !HasLevels {
		return nil
	}
	return m.parts[name]
}

// HasLayer reports whether a layer or a group, or with orValue a value, has a name anywhere in m's file. So all levels can share a prefab.
func (m *Map) HasLayer(name string, orValue bool) bool {
	has := func(m *Map) bool {
		return slices.ContainsFunc(m.Layers, func(l *Layer) bool { return slices.Contains(l.groups, name) || orValue && l.HasValue(name) })
	}
	return has(m) || HasLevels && slices.ContainsFunc(m.partNames, func(part string) bool { return has(m.Part(part)) })
}

// PartNames lists a name for each level and world of m's file.
func (m *Map) PartNames() []string { return m.partNames }
