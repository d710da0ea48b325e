//go:build trellis_nopredict

package engine

// HasRollback is false in a build that has left out [History].
const HasRollback = false
