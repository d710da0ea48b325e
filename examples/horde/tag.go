package main

import (
	"github.com/trellis/trellis/actions/netplay"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/validation"
)

// Tag has the Text beside it show its player's name.
type Tag struct {
	Colors [4]render.Color `help:"one for each player"`
}

func (Tag) System() TagSystem { return TagSystem{} }

type TagSystem struct {
	ect.System[Tag]
	Text    validation.Sibling[*builtin.TextSystem]
	Session validation.Service[netplay.Session]
}

func (s *TagSystem) OnInit() {
	player, colors := builtin.OwnerOf(s.Entity()), s.Component().Colors
	s.Text.Get().Text, s.Text.Get().Color = s.Session.Get().Name(player), colors[int(player)%len(colors)]
}
