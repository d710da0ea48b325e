package scene

import (
	"io/fs"

	"github.com/trellis/trellis/internal/scene/syntax"
	"github.com/trellis/trellis/internal/toml/tomldoc"
)

// Outliner builds the trees of files for an editor, which must find entities in a file that does not load, and may not know the
// game's components. It places entities exactly as a [Project] does, and reads each prefab once.
//
// An outline's entities have their Name, Place, Base and Children. Faults are passed over: a prefab that does not parse brings
// nothing, and an entity that cannot be placed is left out. There is no limit on its size, so do not walk all of it.
type Outliner struct{ project *Project }

// NewOutliner returns an Outliner that reads prefabs from fsys.
func NewOutliner(fsys fs.FS) Outliner {
	p := NewProject(nil, fsys)
	p.outlinesOnly = true
	return Outliner{p}
}

// Outline returns the top of a document's tree. The document's name is its path from the project's root.
func (o Outliner) Outline(doc *tomldoc.Doc) *Entity {
	s := o.project.newScene(doc.Name, doc)
	o.project.build(s, false)
	return s.Root
}

// outline is compile without the components and connections. Its result is never broken.
func (c *compiler) outline() {
	c.placeAll()
	for i := range c.tables {
		c.addLayer(&c.tables[i])
	}
	c.scene.Root, c.scene.broken = c.top, false
}

// appendSettings is [compiler.members] for an outline.
func appendSettings(list []member, table *tomldoc.Node) []member {
	for n := range table.All() {
		if syntax.IsTable(n) {
			continue
		}
		if role, ok := syntax.Setting(n.Key); ok {
			list = append(list, member{&syntax.Meaning{Role: role, Name: role.Key()}, n})
		}
	}
	return list
}
