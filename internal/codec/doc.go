// Package codec turns TOML values into Go values and back, spelled as scene files spell them. The same
// spelling in JSON serves dumps and snapshots.
package codec
