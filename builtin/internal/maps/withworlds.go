//go:build !trellis_notiledjson

package maps

const hasTiledWorlds = true
