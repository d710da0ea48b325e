//go:build trellis_noclasses

package maps

// HasClasses tells whether the build spawns objects by their classes.
const HasClasses = false
