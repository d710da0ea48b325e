// Package reload brings new versions of scenes, prefabs and assets into a running world.
// [Reloader.Apply] takes them from memory, and a [Watcher] from disk.
//
// # The idea
//
// A reload is a three-way merge of a file's old plan, its new plan, and each live instance. The two plans are compared once
// (change.go), which pairs their entities. The differences are then carried into every instance (instance.go, patch.go). What
// the two plans agree on is not touched, so whatever gameplay did to it stays.
//
// # Invariants
//
//   - The world runs on the held version of each file (sources.go), never on what happens to be on disk. The held versions
//     load together.
//   - A set of files is applied whole or not at all. Everything is compiled before the first entity changes.
//   - Where gameplay has changed nothing, a reloaded world has the structure of a fresh load of the held files.
//   - After a reload every live entity's origin is in the new plan, so the next reload starts from there.
package reload
