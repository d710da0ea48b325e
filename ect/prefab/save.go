package prefab

import (
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/scene/scenesave"
)

// Save writes e's subtree as a prefab, at once, to the file name within the project's root dir. The world's root gives a scene.
// It writes the tree, flags, component data, references and the connections within the subtree, and never a system's state:
// for that, see [SaveGame]. It leaves out what a system built below its own entity in OnInit or OnStart, as a map does with its
// objects, since loading builds that again. To keep an existing file's comments, use a [Document].
//
// An instance keeps the link to its prefab, and only its overrides are written. If e is an instance the file is a variant,
// unless it takes the place of that prefab. What no override can say, such as another order of a prefab's children, is written
// out in full. A reference is written as the path to where it leads now, unless it is an alias or the id of something outside.
//
// Nothing is written unless the result loads, and a save that fails or is killed leaves the old file whole.
func Save(e ect.Entity, dir, name string) error { return scenesave.Save(engine.Entity(e), dir, name) }
