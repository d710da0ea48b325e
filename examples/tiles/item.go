package main

import (
	"fmt"
	"slices"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/render"
)

// Item is something that a tile hides and a miner carries.
type Item string

// The items.
const (
	Gem    Item = "gem"
	Potion Item = "potion"
	Scroll Item = "scroll"
	Bomb   Item = "bomb"
)

var items = [...]Item{Gem, Potion, Scroll, Bomb}

func (i Item) check() error {
	if !slices.Contains(items[:], i) {
		return fmt.Errorf("there is no item %q; write gem, potion, scroll or bomb", i)
	}
	return nil
}

// draw draws the item around the origin, about 26 pixels across.
func (i Item) draw(c *render.Canvas) {
	switch i {
	case Gem:
		c.FillRadial(pixel.ZV, 19, 0x5ff0ff70, 0x5ff0ff00)
		c.FillPolygon([]pixel.Vec{{X: -11, Y: 3}, {X: -6, Y: 10}, {X: 6, Y: 10}, {X: 11, Y: 3}, {Y: -11}}, 0x1fb6dcff)
		c.FillPolygon([]pixel.Vec{{X: -11, Y: 3}, {X: -6, Y: 10}, {X: 6, Y: 10}, {X: 11, Y: 3}}, 0x8ff3ffff)
		c.FillPolygon([]pixel.Vec{{X: -4, Y: 3}, {X: 4, Y: 3}, {Y: -11}}, 0x5fdcf5ff)
		c.FillPolygon([]pixel.Vec{{X: -4, Y: 3}, {Y: 10}, {X: 4, Y: 3}}, render.White)
	case Potion:
		c.FillRect(pixel.R(-3.5, 2, 3.5, 10), 0xe8f1ffff)
		c.FillCircle(pixel.V(0, -3), 9.5, 0xe8f1ffff)
		c.FillCircle(pixel.V(0, -3), 7.5, tonic)
		c.FillCircle(pixel.V(-3, 0), 2, 0xffffffc0)
		c.FillRoundRect(pixel.R(-4.5, 9, 4.5, 13), 1.5, 0xd9a05bff)
	case Scroll:
		c.FillRect(pixel.R(-8, -9, 8, 9), 0xf7e7bdff)
		c.FillRoundRect(pixel.R(-11, 7, 11, 12), 2.5, 0xdcbd80ff)
		c.FillRoundRect(pixel.R(-11, -11, 11, -6), 2.5, 0xdcbd80ff)
		c.Line(pixel.V(-5, 3), pixel.V(5, 3), 1.6, 0x7a4fd6ff)
		c.Line(pixel.V(-5, -1.5), pixel.V(2, -1.5), 1.6, 0x7a4fd6ff)
	case Bomb:
		c.Line(pixel.V(3, 4), pixel.V(8, 10), 2.5, 0xe8d2a6ff)
		c.FillCircle(pixel.V(-1, -2), 10, 0xaab2ccff)
		c.FillCircle(pixel.V(-1, -2), 8.8, 0x23243aff)
		c.FillCircle(pixel.V(-4, 1.5), 2.2, 0xffffffa0)
		c.FillRadial(pixel.V(9, 11), 7, 0xffb030ff, 0xff600000)
		c.FillCircle(pixel.V(9, 11), 1.8, 0xfff6c0ff)
	}
}
