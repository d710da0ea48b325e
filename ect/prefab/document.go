package prefab

import (
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/scene/scenedit"
)

// ErrChanged is the cause when [Document.Save] finds that somebody else has written the file.
var ErrChanged = scenedit.ErrChanged

// Document edits a scene or prefab as its author wrote it, and knows nothing of what gameplay did. Comments, order, spelling,
// line ends and the encoding stay, and one changed value changes one line. An edit that fails changes nothing.
//
// An entity is named by its path in the file, and a prefab's root by ".". The path may lead into an instance: an edit of
// an entity that a prefab brought is written as an [[override]], and the prefab's file is left alone.
type Document scenedit.Document

// Open reads the file name, given from the project's root dir.
func Open(dir, name string) (*Document, error) {
	d, err := scenedit.Open(dir, name)
	return (*Document)(d), err
}

func (d *Document) own() *scenedit.Document { return (*scenedit.Document)(d) }

// Bind lets d know the components and the limits of a world's game, and keeps nothing else of it. From then on an edit is refused, with the
// loader's faults, if the file would no longer load, and references are told from text by their fields' types.
func (d *Document) Bind(w *ect.World) { d.own().Bind((*engine.World)(w)) }

// Set writes a value, even one that equals the prefab's. key is "Health.max", "Movement.Jump.height", "Waves.list.2.count",
// or one of the entity's own, such as "alias"; a part with a dot in it takes double quotes. value is anything that a component's
// field can hold. A string is written as it is, and the path of a [Ref] or an [Asset] is made relative to the file.
func (d *Document) Set(entityPath, key string, value any) error {
	return d.own().Set(entityPath, key, value)
}

// Revert takes a key out of the file, so that the prefab's value or the default counts again. Given a component that a
// prefab brought, it takes out all its overrides, or its removal.
func (d *Document) Revert(entityPath, key string) error { return d.own().Revert(entityPath, key) }

// AddComponent gives an entity a component with its defaults, after those that it has: "Health", "Say#bye" or "Movement/Jump".
func (d *Document) AddComponent(entityPath, component string) error {
	return d.own().AddComponent(entityPath, component)
}

// RemoveComponent takes away a component, those nested in it and the file's connections to and from them.
func (d *Document) RemoveComponent(entityPath, component string) error {
	return d.own().RemoveComponent(entityPath, component)
}

// AddEntity adds an entity as the last child of its parent: an instance of prefab, or an empty one for the zero Ref.
func (d *Document) AddEntity(entityPath string, prefab Ref) error {
	return d.own().AddEntity(entityPath, prefab.String())
}

// RemoveEntity takes away an entity, its subtree, and the file's overrides and connections for them. References to them stay,
// for the command check to report.
func (d *Document) RemoveEntity(entityPath string) error { return d.own().RemoveEntity(entityPath) }

// Rename gives an entity of this file another name. The paths of its children, and the file's overrides, connections and
// references, follow. The old name goes into its `was`, so that what other files wrote still lands.
//
// Without [Document.Bind], a reference that is a bare name, such as "Sword", cannot be told from text. It stays, and lands by `was`.
func (d *Document) Rename(entityPath, name string) error { return d.own().Rename(entityPath, name) }

// Move makes an entity of this file the last child of another, by the rules of [Document.Rename]. Without [Document.Bind],
// it refuses to guess whether a bare name that would have to change is a reference.
func (d *Document) Move(entityPath, parentPath string) error {
	return d.own().Move(entityPath, parentPath, "")
}

// Duplicate writes an entity of this file again, with its subtree, overrides, connections and comments, and returns the copy's
// path: "Bat2" for "Bat". References within the subtree lead to the copy's own entities. The keys id, alias and was are not copied,
// and an alias that a prefab gives stays with the original.
func (d *Document) Duplicate(entityPath string) (string, error) { return d.own().Duplicate(entityPath) }

// Bytes returns the file as Save would write it.
func (d *Document) Bytes() []byte { return d.own().Bytes() }

// Save writes the file, if it has edits. A save that fails or is killed leaves the old file whole. If the file has changed on
// disk since it was opened or saved, nothing is written and the error is [ErrChanged].
func (d *Document) Save() error { return d.own().Save() }
