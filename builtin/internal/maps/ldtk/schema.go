//go:build !trellis_noldtk

package ldtk

import "encoding/json"

// The parts of LDtk's JSON that are read. A key without a tag is matched whatever its case.

type projectFile struct {
	JSONVersion     string
	DefaultGridSize int32
	Defs            struct {
		Layers   []layerDef
		Tilesets []tilesetDef
	}
	WorldLayout string
	Levels      []level
	Worlds      []world
}

type world struct {
	Identifier, IID string
	WorldLayout     string
	Levels          []level
}

type layerDef struct {
	UID                              int32
	Identifier                       string
	ParallaxFactorX, ParallaxFactorY float64
	ParallaxScaling                  bool
	TilePivotX, TilePivotY           float64
	IntGridValues                    []struct {
		Value, GroupUID int32
		Identifier      string
	}
	IntGridValuesGroups []struct {
		UID        int32
		Identifier string
	}
}

type tilesetDef struct {
	UID                             int32
	Identifier, RelPath, EmbedAtlas string
	PxWid, PxHei                    int32
	TileGridSize, Spacing, Padding  int32
	EnumTags                        []struct {
		EnumValueID string
		TileIDs     []int32
	}
	CustomData []struct {
		TileID int32
		Data   string
	}
}

type level struct {
	Identifier, IID            string
	WorldX, WorldY, WorldDepth int32
	PxWid, PxHei               int32
	ExternalRelPath            string
	FieldInstances             []field
	LayerInstances             []layer

	Color              string `json:"__bgColor"`
	BgRelPath, BgPos   string
	BgPivotX, BgPivotY float64
	Background         *struct {
		TopLeftPx, Scale [2]float64
		CropRect         [4]float64
	} `json:"__bgPos"`
}

type layer struct {
	Identifier string   `json:"__identifier"`
	Type       string   `json:"__type"`
	Columns    int32    `json:"__cWid"`
	Rows       int32    `json:"__cHei"`
	GridSize   int32    `json:"__gridSize"`
	Opacity    *float64 `json:"__opacity"`
	OffsetX    int32    `json:"__pxTotalOffsetX"`
	OffsetY    int32    `json:"__pxTotalOffsetY"`
	Tileset    *int32   `json:"__tilesetDefUid"`

	LayerDefUID               int32
	Visible                   *bool
	IntGridCSV                []uint32
	GridTiles, AutoLayerTiles []tile
	EntityInstances           []entity
}

type tile struct {
	Px    [2]int32
	ID    int32    `json:"t"`
	Flips uint32   `json:"f"`
	Alpha *float64 `json:"a"`
}

type entity struct {
	Identifier string     `json:"__identifier"`
	Pivot      [2]float64 `json:"__pivot"`

	IID            string
	Px             [2]int32
	Width, Height  int32
	FieldInstances []field
}

type field struct {
	Identifier string          `json:"__identifier"`
	Type       string          `json:"__type"`
	Value      json.RawMessage `json:"__value"`
}
