//go:build !trellis_noldtk

package maps

// HasLDtk tells whether the build reads LDtk, which alone has stamps, values and backgrounds.
const HasLDtk = true
