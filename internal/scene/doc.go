// Package scene turns scene and prefab files into plans that the engine can instantiate.
//
// A [Project] reads each file once. Compiling a file gives a tree of [Entity] that shares with the trees of its prefabs
// whatever it does not override, so a file's size once expanded is known before anything is expanded. Only a file that is
// itself loaded or spawned is then flattened into a plan. The tree stays as the plan's provenance.
package scene
