package ect

import "github.com/trellis/trellis/internal/engine"

// Limits is app.Config.Limits: how large things may grow before they are refused, so that a mistake or a bad file gives an
// error and does not fill the memory. A field that is zero has its default. docs/limits.md says what happens beyond each.
type Limits struct {
	// Entities is the most entities in a world, and in one file: 2,000,000. Local entities are counted on their own.
	Entities int
	// SaveSize is the most bytes in a saved game once it is unpacked: 128 MiB. It holds for the world in a replay or from a server too.
	SaveSize int
	// Failures is how many times the same failure is logged in full: 10. Later ones are counted.
	Failures int
	// AssetSize is the most bytes in one picture, sound, font or map, as a file and once decoded: 512 MiB. A pixel takes 4,
	// and so does a cell of a tile layer.
	AssetSize int
}

// ErrFull is the cause when a load or a spawn would pass [Limits.Entities].
var ErrFull = engine.ErrFull

// Limits returns the limits that the world runs with. No field is zero.
func (w *World) Limits() Limits { return Limits((*engine.World)(w).Limits()) }
