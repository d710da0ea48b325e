// Package scene is the loader: it turns scene and prefab files into plans that the engine can instantiate.
//
// # The idea
//
// A [Project] reads each file once, and takes it through three steps.
//
//  1. Place (place.go, override.go). The [root], [[entity]] and [[override]] tables become a tree of [Entity]. An instance of a
//     prefab shares the prefab's tree, and copies only the entities on the way to what it overrides. So a file's expanded size is
//     known, and held to the limits, before anything is expanded.
//  2. Fill (fill.go, connect.go). Components, references and connections are decoded. Every entity is in place by then, so they
//     may name any of them.
//  3. Flatten (flatten.go). The tree becomes an engine.Plan. Only a file that is itself loaded or spawned gets this far.
//
// Package syntax says what each key and path means. This package works out what they add up to.
//
// # Invariants
//
//   - A compiled [Scene] never changes. A new version of a file is a new Scene, so the old and the new can be compared.
//   - While a file compiles, it changes only the entities whose owner it is. It copies any other first.
//   - Each entity, component and connection of a plan leads back to the table that last wrote it, and through Base to the tables
//     before that. Faults, hot reload and the inspector rely on this.
//   - A fault does not stop the compiler, so one run reports them all. What merely follows from a fault is not reported.
//   - Nothing is built from a file that has a fault, or whose prefabs have one.
package scene
