package main

import (
	"context"
	"fmt"
	"time"

	"github.com/trellis/trellis/builtin/render"
)

// PlayerID names a player to the registry.
type PlayerID string

// Profile is the passport's model.
type Profile struct {
	Name, Trade, Motto string
	Color              render.Color
	Level              int
	Progress           float64
	Earned, Sought     []string
}

// Registry stands for a server that knows the players.
type Registry interface {
	Profile(ctx context.Context, id PlayerID) (Profile, error)
}

type slowRegistry struct{ delay time.Duration }

func (r slowRegistry) Profile(ctx context.Context, id PlayerID) (Profile, error) {
	select {
	case <-ctx.Done():
		return Profile{}, ctx.Err()
	case <-time.After(r.delay):
	}
	switch id {
	case "fox":
		return Profile{
			Name: "Fox", Trade: "Cartographer", Color: 0xf08a4bff, Level: 14, Progress: 0.62,
			Motto:  "Every coast is longer than it looks, and I mean to walk all of it before the rains come.",
			Earned: []string{"First steps", "Shell seeker", "Night walker", "Hill top", "Map maker", "Ferry friend"},
			Sought: []string{"Deep diver", "Storm rider"},
		}, nil
	case "heron":
		return Profile{
			Name: "Heron", Trade: "Fisher", Color: 0x8fc7f2ff, Level: 31, Progress: 0.2,
			Motto:  "Stand still for long enough, and supper comes to you.",
			Earned: []string{"First steps", "Big catch", "Deep diver"},
			Sought: []string{"Hill top", "Map maker", "Night walker"},
		}, nil
	}
	return Profile{}, fmt.Errorf("the registry has no record of %q", id)
}
