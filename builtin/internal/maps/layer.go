package maps

import (
	"cmp"
	"image"
	"slices"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/internal/geom"
	"github.com/trellis/trellis/builtin/render"
)

// Layer is a layer of tiles, of objects or of one picture, with what its groups say folded in.
type Layer struct {
	Name, Path       string
	PathInLevel      string // Path without the name of its level
	Level            int    // its place in the map's Levels
	Visible          bool
	Opacity          float64
	Tint             render.Color
	Offset, Parallax pixel.Vec
	ParallaxOrigin   pixel.Vec
	Origin           pixel.Vec  // of its level
	Zoom             float64    // of its picture, around Origin
	Clip             pixel.Rect // what is drawn of it, unless that is empty
	Z                float64
	Solidity         Solidity
	YSort            bool
	Extent           pixel.Rect // its SolidExtent, in a map of several levels

	Tiled  bool
	Grid   Grid
	Cells  image.Rectangle // that may hold a tile
	Whole  []geom.Shape    // a cell, from its corner
	Reach  Reach           // of the tiles that it has in the file
	Values []*Value        // what its cells mean if they hold numbers and not tiles, by those numbers
	stamps

	Image            *render.Image
	Frame            pixel.Rect // what is shown of Image
	Stretch          pixel.Vec
	RepeatX, RepeatY bool
	Fill             render.Color // for all of Clip

	Objects    []*Object  // as written
	Pictures   []*Object  // the visible tile objects that have no prefab, in the order of drawing
	PictureMap geom.Index // their boxes, by their places in Pictures
	Walls      []Wall     // the shapes of the objects that have no prefab
	WallMap    geom.Index

	stored   image.Rectangle // the cells of gids
	gids     []uint32
	anyReach Reach // of the tiles that it may be given too
	groups   []string
}

// NewLayer returns a plain, empty layer. group is the one that it is in, or nil.
func NewLayer(name string, group *Layer) *Layer {
	l := &Layer{Name: name, Path: name, Visible: true, Opacity: 1, Tint: render.White, Parallax: pixel.V(1, 1), Zoom: 1, Stretch: pixel.V(1, 1)}
	if group != nil {
		l.groups = slices.Clip(group.groups)
		if group.Path != "" {
			l.Path = group.Path + "/" + name
		}
	}
	l.groups, l.PathInLevel = append(l.groups, l.Name, l.Path), l.Path
	return l
}

// Wall is a piece of an object. Whether it is solid depends on its layer too.
type Wall struct {
	Shape    geom.Shape
	Solidity Solidity
	Class    string
}

// MakeCells makes l a layer of tiles, with room for [Layer.Put] in a range of cells.
func (l *Layer) MakeCells(grid Grid, cells image.Rectangle) {
	l.Tiled, l.Grid, l.Cells, l.stored, l.gids = true, grid, cells, cells, make([]uint32, cells.Dx()*cells.Dy())
}

// Put gives a cell the global id that it has in the file.
func (l *Layer) Put(cell image.Point, gid uint32) { l.gids[l.indexOf(cell)] = gid }

// At returns the global id in a cell, and 0 for one that is empty or off the map.
func (l *Layer) At(cell image.Point) uint32 {
	if !cell.In(l.stored) {
		return 0
	}
	return l.gids[l.indexOf(cell)]
}

func (l *Layer) indexOf(cell image.Point) int {
	return (cell.Y-l.stored.Min.Y)*l.stored.Dx() + cell.X - l.stored.Min.X
}

// CellUnder returns the cell of l that has the middle of a cell of its map.
func (l *Layer) CellUnder(m *Map, cell image.Point) image.Point {
	if !HasLevels || l.Grid.isLike(&m.Grid) {
		return cell
	}
	return l.Grid.CellAt(m.Grid.Centre(cell))
}

// Seen returns the matrix from the layer's picture to the map, when a point of that is in the middle of the screen.
func (l *Layer) Seen(middle pixel.Vec) pixel.Matrix {
	drift := l.ParallaxOrigin.To(middle).ScaledXY(pixel.V(1, 1).Sub(l.Parallax))
	if HasLDtk && l.Zoom != 1 {
		return pixel.IM.Moved(l.Offset).Scaled(l.Origin, l.Zoom).Moved(drift)
	}
	return pixel.IM.Moved(l.Offset.Add(drift))
}

// SolidArea returns the box of the map in which some cells may be solid, whatever they hold.
func (l *Layer) SolidArea(cells image.Rectangle) pixel.Rect {
	return l.Grid.Cover(cells, l.anyReach.Solid).Moved(l.Offset)
}

// SolidExtent returns the box of the map in which l may be solid, or geom.Nowhere.
func (l *Layer) SolidExtent() pixel.Rect {
	if l.Tiled {
		return l.SolidArea(l.Cells)
	}
	extent := geom.Nowhere()
	for i := range l.Walls {
		extent = geom.Union(extent, l.Walls[i].Shape.Bounds.Moved(l.Offset))
	}
	return extent
}

func (l *Layer) isCalled(name string) bool {
	return l.Name == name || l.Path == name || l.PathInLevel == name
}

// Answers reports whether one of the names is the name or path of the layer, or of a group or level that holds it.
func (l *Layer) Answers(names []string) bool { return shareOne(names, l.groups) }

func shareOne(a, b []string) bool {
	return slices.ContainsFunc(a, func(name string) bool { return slices.Contains(b, name) })
}

// AddObject adds an object whose properties are complete.
func (l *Layer) AddObject(o *Object) {
	l.Objects = append(l.Objects, o)
	if o.Prefab != "" {
		return
	}
	if o.Tile != nil && o.Visible {
		l.Pictures = append(l.Pictures, o)
	}
	solidity := o.Properties.Solidity()
	solidity.Yes = solidity.Yes || !solidity.No && o.Tile != nil && len(o.Tile.Shapes) > 0
	for _, shape := range o.Shapes() {
		l.WallMap.Set(len(l.Walls), shape.Bounds)
		l.Walls = append(l.Walls, Wall{shape, solidity, o.Class})
		l.Reach.AnySolid = l.Reach.AnySolid || solidity.Yes
	}
}

// OrderPictures follows the last AddObject. The order is from the top down, or else as added.
func (l *Layer) OrderPictures(topDown bool) {
	if topDown {
		slices.SortStableFunc(l.Pictures, func(a, b *Object) int { return cmp.Compare(a.Frame[5], b.Frame[5]) })
	}
	for i, o := range l.Pictures {
		l.PictureMap.Set(i, geom.Union(o.Bounds(), o.pictureBounds()))
	}
}
