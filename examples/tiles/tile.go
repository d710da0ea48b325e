package main

import (
	"fmt"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
)

// Rock is what a tile is made of.
type Rock string

// The rocks, from soft to hard.
const (
	Dirt  Rock = "dirt"
	Stone Rock = "stone"
	Rune  Rock = "rune"
)

var rockColors = map[Rock]render.Color{Dirt: 0xb0733fff, Stone: 0x7d8699ff, Rune: 0x553c9aff}

// Tile is a block that fills one cell of the cave.
type Tile struct {
	Rock Rock `help:"dirt, stone or rune"`
	Loot Item `help:"what it holds, if anything: gem, potion, scroll or bomb"`
}

// Validate refuses an unknown rock or loot.
func (t Tile) Validate() error {
	if _, ok := rockColors[t.Rock]; !ok {
		return fmt.Errorf("there is no rock %q; write dirt, stone or rune", t.Rock)
	}
	if t.Loot == "" {
		return nil
	}
	return t.Loot.check()
}

func (Tile) System() TileSystem { return TileSystem{} }

type TileSystem struct {
	ect.System[Tile]
	Cell Cell
}

func (s *TileSystem) OnDraw(c *render.Canvas) {
	tile, cell := s.Component(), s.Cell
	face := rockColors[tile.Rock].Lerp(0x3a1f35ff, 0.04*float64(cell.Y)+0.04*cell.scatter(0))
	light, dark := face.Lerp(0xffe9c4ff, 0.2), face.Lerp(night, 0.38)
	c.Transform(pixel.IM.Moved(cell.center()))
	c.FillRoundRect(pixel.R(-20, -20, 20, 20), 5, dark)
	c.FillRoundRect(pixel.R(-19, -10, 19, 19.5), 5, light)
	c.FillRoundRect(pixel.R(-19, -16, 19, 17), 5, face)
	switch tile.Rock {
	case Dirt:
		for i := range 4 {
			at := pixel.V(float64(i%2*16-8)+6*cell.scatter(i+1), float64(i/2*14-7)+5*cell.scatter(i+5))
			c.FillCircle(at, 1.7+0.8*cell.scatter(i+9), face.Lerp([]render.Color{dark, light, dark}[i%3], 0.6))
		}
	case Stone:
		bend := pixel.V(7*cell.scatter(1), 5*cell.scatter(2))
		c.FillPolygon([]pixel.Vec{{X: -16, Y: 15}, {X: 8 * cell.scatter(3), Y: 15}, bend, {X: -16, Y: 6 * cell.scatter(4)}}, light.Fade(0.5))
		c.Polyline([]pixel.Vec{{X: 17, Y: 8 * cell.scatter(5)}, bend, {X: 9 * cell.scatter(6), Y: -15}}, 1.5, dark.Fade(0.7))
	case Rune:
		c.StrokeRoundRect(pixel.R(-16, -13, 16, 15), 3, 1.5, magic.Fade(0.55))
		if tile.Loot == "" {
			c.Polyline([]pixel.Vec{{X: -4, Y: -8}, {X: -4, Y: 10}, {X: 5, Y: 5}, {X: -4, Y: 1}, {X: 5, Y: -8}}, 2, magic)
		}
	}
	if cell.Y == 1 {
		for i := range 4 {
			c.FillCircle(pixel.V(float64(i*10-15), 13+1.5*cell.scatter(i)), 5, 0x4f9d45ff)
		}
		c.FillRect(pixel.R(-20, 14, 20, 21), 0x72c850ff)
	}
	if tile.Loot != "" {
		c.FillRadial(pixel.ZV, 19, night.Fade(0.6), night.Fade(0))
		tile.Loot.draw(c)
	}
}
