// Package starter is the one component of a new game. It is compiled into the tool, which can so write the game's schema
// without building the game.
package starter

import (
	_ "embed"
	"strings"
)

// DefaultSpeed is the default of Player.Speed.
const DefaultSpeed = 240

//go:embed player.go
var source string

// Source returns player.go as a file of package main.
func Source() string { return strings.Replace(source, "package starter", "package main", 1) }
