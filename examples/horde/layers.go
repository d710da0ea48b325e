package main

import "github.com/trellis/trellis/builtin"

// What the game's queries look for. The names are those of the colliders' layers in the prefabs.
var (
	monsters = builtin.Filter{Mask: []string{"walkers", "flyers"}}
	pickups  = builtin.Filter{Mask: []string{"gems", "gifts"}, Triggers: true}
	gems     = builtin.Filter{Mask: []string{"gems"}, Triggers: true}
	walls    = builtin.Filter{Mask: []string{"default"}}
)
