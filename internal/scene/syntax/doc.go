// Package syntax knows how scenes and prefabs are spelled, as docs/format.md describes them. The loader, the editor, the saver
// and the schema all ask it, so a new key or kind of table is added here and nowhere else.
//
//	table.go      the tables of a file, and the keys that each takes
//	key.go        what a key of an entity's or a component's table stands for
//	component.go  labels, nested components, and the ends of a connection
//	path.go       paths of entities, and former names
//	value.go      finding and reading values, and what a file can hold
//
// It reads no other file and builds nothing. What prefabs and overrides add up to is worked out by package scene.
package syntax
