//go:build trellis_nogrids

package maps

// HasSlantedGrids tells whether the build has the grids that are not orthogonal.
const HasSlantedGrids = false
