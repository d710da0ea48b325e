// Package engine stores a world, binds its validations and runs its schedule.
// Package ect is its public face; docs/architecture.md explains the design.
//
// Describing components: [Define], [Catalog].
// Building entities: [Plan], [Entity.Instantiate], [Entity.NewChild].
// Running: [NewWorld], [World.Step], [World.Close].
// Keeping and changing: [World.Capture], [World.Restore], [World.Revive], [World.Hash], [System.Rebase].
// Looking inside: [Entity.Systems], [System.Status], [System.State], [System.Links].
//
// The hard parts open with their idea and invariants: bind.go, settle.go and restore.go.
//
// A world belongs to one goroutine. The exception is OnCompute, during which the world is frozen.
package engine
