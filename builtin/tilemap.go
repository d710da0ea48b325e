package builtin

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/internal/geom"
	"github.com/trellis/trellis/builtin/internal/maps"
	"github.com/trellis/trellis/builtin/internal/maps/ldtk"
	"github.com/trellis/trellis/builtin/internal/maps/tiled"
	"github.com/trellis/trellis/builtin/internal/overview"
	"github.com/trellis/trellis/builtin/internal/physics"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
	"github.com/trellis/trellis/internal/leftout"
	"github.com/trellis/trellis/validation"
)

// TiledMap is a map or a world of the Tiled editor, or a project of LDtk, with all the files that it names.
type TiledMap struct{ content *maps.Map }

// LoadAsset reads a .ldtk file, a .world file, or else a map of Tiled's in XML or JSON. The error lists its faults, each with its
// file and place.
func (m *TiledMap) LoadAsset(fsys fs.FS, name string) error {
	read := tiled.Read
	switch strings.ToLower(path.Ext(name)) {
	case ".ldtk", ".ldtkl":
		read = ldtk.Read
	case ".world":
		read = tiled.ReadWorld
	}
	content, err := read(fsys, name)
	if err == nil {
		m.content = content
	}
	return err
}

// Tilemap shows a map from Tiled or LDtk, with its centre at its Transform. Its solid tiles stop bodies and answer queries, and
// each of its objects that has a class in Classes, or a property "prefab", is spawned as a child, with its properties as overrides.
// With a Tileset and a Size in place of a Map it starts empty, for Go to fill.
//
// A tile is solid if it has collision shapes, if it or its layer has the property "solid" or "one_way", or if its layer is
// named in Solid or OneWay.
type Tilemap struct {
	Map     prefab.Asset[TiledMap] `help:"a map of Tiled's (.tmx, .tmj, .json), a .world file or a .ldtk file"`
	Level   string                 `help:"the one level of a world to show; none means all of them, laid out"`
	Classes map[string]prefab.Ref  `help:"the prefab that the objects of each class spawn, as in coin = \"prefabs/coin.toml\""`
	Solid   []string               `help:"the map's layers, groups or IntGrid values that are solid"`
	OneWay  []string               `help:"the map's layers, groups or IntGrid values that are solid only from above"`
	Hidden  []string               `help:"the map's layers or groups that are not drawn"`
	YSort   []string               `help:"the map's tile layers or groups whose tiles a YSort puts among the characters"`
	Layers  []string               `help:"names for what its solid tiles are, as a Collider has; none means \"default\""`
	Tint    render.Color           `help:"multiplies the map's colours"`
	Unlit   bool                   `help:"keep its own colours in the dark"`
	Z       float64                `help:"higher is drawn above lower, within a layer; a property z of one of the map's layers adds to it"`

	Tileset    prefab.Asset[Tileset] `help:"in place of a map: a tileset of Tiled's (.tsx, .tsj), or a picture that sheet cuts into tiles"`
	Sheet      render.Sheet          `help:"how a tileset that is a picture is cut into tiles"`
	Size       [2]int                `help:"with a tileset: the columns and rows"`
	TileLayers []string              `help:"with a tileset: the names of its layers, bottom first; none means \"Ground\""`
}

// Validate refuses the name of a level or a layer that the map does not have, and keys that make no map.
func (t Tilemap) Validate() error {
	m, source := contentOf(t.Map), t.Map.String()
	switch {
	case !maps.HasClasses && len(t.Classes) > 0:
		return leftout.Error{Part: "classes", What: "spawn a map's objects by class"}
	case t.Tileset.Get() != nil && m != nil:
		return errors.New("it has both a map and a tileset, and a map names its own tilesets; remove one")
	case t.Tileset.Get() != nil:
		var err error
		blank := blankMapOf(t.Tileset, t.Sheet, t.Size, t.TileLayers)
		m, err = blank.build()
		if err != nil {
			return err
		}
	case m != nil && (t.Size != [2]int{} || len(t.TileLayers) > 0 || t.Sheet != render.Sheet{}):
		return errors.New("a map has its own size, layers and tiles; remove size, tile_layers and sheet, which go with a tileset")
	}
	if m == nil {
		return nil
	}
	shown := m.Part(t.Level)
	if shown == nil {
		return noLevel(m, cmp.Or(source, t.Tileset.String()), t.Level)
	}
	var errs []error
	for _, name := range slices.Concat(t.Solid, t.OneWay) {
		if !m.HasLayer(name, true) {
			errs = append(errs, noLayerOrValue(shown, source, name))
		}
	}
	for _, name := range slices.Concat(t.Hidden, t.YSort) {
		if !m.HasLayer(name, false) {
			errs = append(errs, noLayer(shown, source, name, false))
		}
	}
	return errors.Join(errs...)
}

// System returns the state in which a Tilemap starts.
func (t Tilemap) System() TilemapSystem {
	return TilemapSystem{
		Map: t.Map, Level: t.Level, Classes: t.Classes, Solid: t.Solid, OneWay: t.OneWay,
		Hidden: t.Hidden, YSort: t.YSort, Layers: t.Layers, Tint: t.Tint, Unlit: t.Unlit, Z: t.Z,
		Tileset: t.Tileset, Sheet: t.Sheet, Size: t.Size, TileLayers: t.TileLayers,
	}
}

// TilemapSystem runs a [Tilemap]. Objects are spawned when it first starts. When the map's file is reloaded, those that
// changed in it are spawned anew and the others are left as they are. Another Map or Level replaces them all, and drops changed tiles.
// Another Tileset, Size or TileLayers keeps the tiles, by their layers' names and their cells.
type TilemapSystem struct {
	ect.System[Tilemap]
	Map     prefab.Asset[TiledMap]
	Level   string
	Classes map[string]prefab.Ref
	Solid   []string
	OneWay  []string
	Hidden  []string
	YSort   []string
	Layers  []string
	Tint    render.Color
	Unlit   bool
	Z       float64

	Tileset    prefab.Asset[Tileset] // counts only while there is no Map, as do the next three
	Sheet      render.Sheet
	Size       [2]int
	TileLayers []string

	transform validation.Sibling[*TransformSystem]
	space     validation.Service[*Space]
	clock     float64 // seconds, for animated tiles
	edits     []tileEdit
	overlays  []maps.Overlay // what has been filled or painted, and every tile of a map without a file
	edited    string         // the mapKey that edits and overlays belong to
	spawned   []spawnedObject

	blank      blankMap            `ect:"-"` // what built and blankFault come from
	built      *maps.Map           `ect:"-"`
	blankFault error               `ect:"-"`
	changes    physics.TileChanges `ect:"-"`
	editIndex  maps.EditIndex      `ect:"-"`
	reconciled *maps.Map           `ect:"-"` // the map that spawned was last compared with
	classes    classTable          `ect:"-"`
	objects    objectPlans         `ect:"local"`
	motion     Motion              `ect:"-"`
	pictures   []int               `ect:"local"` // scratch for drawing
	overview   overview.Cache      `ect:"local"`
	walls      physics.Walls       `ect:"local"` // that cast shadows
	shownEdits []tileEdit          `ect:"local"` // edits as overview shows them
	changing   []int               `ect:"local"` // scratch: the layers that are being filled or painted
}

// WorldBounds returns the upright box around the map's cells, in the world. It suits a Camera's Bounds.
func (s *TilemapSystem) WorldBounds() pixel.Rect {
	m := s.content()
	if m == nil {
		return pixel.Rect{}
	}
	toWorld := s.toWorld(m)
	return geom.Project(&toWorld, m.Bounds)
}

// Property returns a custom property of the map or a field of the level, spelled as Trellis's files would spell it.
// In a whole world its name starts with its level's, as in "Cave/music".
func (s *TilemapSystem) Property(name string) (string, bool) {
	if m := s.content(); m != nil {
		p, ok := m.Properties.Get(name)
		return p.Value, ok
	}
	return "", false
}

// OnStart joins the space, and spawns the objects unless it has before. One that cannot be spawned fails the system.
func (s *TilemapSystem) OnStart() {
	s.space.Get().noteMap(s.Entity())
	s.indexEdits()
	if len(s.spawned) > 0 {
		return
	}
	if err := s.spawnObjects(); err != nil {
		ect.Fail(s, err)
	}
}

// OnStop leaves the space.
func (s *TilemapSystem) OnStop() { s.space.Get().noteMap(s.Entity()) }

// OnCheck reports the objects that cannot be spawned, those that have overrides and no prefab, and a size without a tileset.
func (s *TilemapSystem) OnCheck() error {
	if s.content() == nil && (s.Size != [2]int{} || len(s.TileLayers) > 0) { // Validate lets this pass, so that the inspector can set one key at a time.
		return errors.New("size and tile_layers make no map without a tileset; name a .tsx file or a picture in the key tileset")
	}
	return errors.Join(s.spawnObjects(), s.idleOverrides())
}

func (s *TilemapSystem) idleOverrides() error {
	if m := s.content(); m != nil {
		return errors.Join(m.IdleOverrides(len(s.Classes) > 0)...)
	}
	return nil
}

// OnUpdate animates the tiles, and follows a change of the map.
func (s *TilemapSystem) OnUpdate(dt float64) {
	s.clock += dt
	if m := s.followClasses(s.content()); m != s.reconciled {
		s.reconciled = m
		s.claimEdits()
		err := errors.Join(s.spawnObjects(), s.idleOverrides(), s.contentFault())
		if err != nil {
			s.World().Logf("%s: %v", s.Entity().Path(), err)
		}
	}
}

func (s *TilemapSystem) view() physics.Map {
	return physics.Map{
		System: s, Layers: &s.Layers, Solid: &s.Solid, OneWay: &s.OneWay, Spawned: &s.classes.spawned,
		Edits: (*tileEdits)(&s.edits), EditIndex: &s.editIndex, Changes: &s.changes,
	}
}

// content returns the map as it is before any change of its cells, or nil.
func (s *TilemapSystem) content() *maps.Map {
	if m := contentOf(s.Map); m != nil {
		return m.Part(s.Level)
	}
	if blank := blankMapOf(s.Tileset, s.Sheet, s.Size, s.TileLayers); !blank.equal(&s.blank) {
		blank.layers = slices.Clone(blank.layers)
		s.blank = blank
		s.built, s.blankFault = blank.build()
	}
	return s.built
}

// contentFault returns why there is no content, if that is a fault.
func (s *TilemapSystem) contentFault() error {
	if m := contentOf(s.Map); m != nil && m.Part(s.Level) == nil {
		return noLevel(m, s.Map.String(), s.Level)
	}
	return s.blankFault
}

// current is content, with all that the space and the drawing need of it up to date.
func (s *TilemapSystem) current() *maps.Map { return s.followClasses(s.indexEdits()) }

// mapKey tells the map and the level from any other.
func (s *TilemapSystem) mapKey() string {
	if s.Level == "" {
		return s.Map.String()
	}
	return s.Map.String() + "#" + s.Level
}

// source returns the name of the file that the tiles come from.
func (s *TilemapSystem) source() string { return cmp.Or(s.Map.String(), s.Tileset.String()) }

func contentOf(asset prefab.Asset[TiledMap]) *maps.Map {
	if m := asset.Get(); m != nil {
		return m.content
	}
	return nil
}

// fromTiled returns the matrix from the map's coordinates to the entity's own.
func fromTiled(m *maps.Map) pixel.Matrix {
	centre := m.Bounds.Center()
	return pixel.Matrix{1, 0, 0, -1, -centre.X, centre.Y}
}

func (s *TilemapSystem) toWorld(m *maps.Map) pixel.Matrix {
	return fromTiled(m).Chained(s.transform.Get().Matrix())
}
