package scene

import (
	"fmt"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/trellis/trellis/internal/codec"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/scene/syntax"
	"github.com/trellis/trellis/internal/toml/tomldoc"
)

// Place is a table in a file.
type Place struct {
	File  string       // from the project's root
	Doc   *tomldoc.Doc // nil for overrides given as [Text]
	Table *tomldoc.Node
}

// Position returns "file:line:column".
func (p *Place) Position() string {
	if p.Doc == nil {
		return p.File
	}
	line, column := p.Doc.Position(p.Table.Start)
	return fmt.Sprintf("%s:%d:%d", p.Doc.Name, line, column)
}

// FaultAt returns a fault at an offset of the file.
func (p *Place) FaultAt(offset int32, format string, args ...any) tomldoc.Fault {
	if p.Doc == nil {
		return tomldoc.Fault{File: p.File, Message: fmt.Sprintf(format, args...)}
	}
	return p.Doc.Faultf(offset, format, args...)
}

// Entity is an entity as it stands once a table has been applied to it. It is read-only.
type Entity struct {
	Place          // the last [root], [[entity]] or [[override]] that wrote it; the whole file for the top of a scene
	Prefab string  // the file that this table names as its prefab
	Base   *Entity // what it was before this table: the prefab's root, or what an override changed. Nil for the first table

	Name            string
	ID              uuid.UUID // as written, or zero
	Was             []string  // as written: former names, and former paths that start with "/"
	Disabled, Local bool
	Alias           string
	Groups          []string
	Parts           []engine.Part
	Children        []*Entity
	Connections     []*Connection // those of the files whose top this is

	owner          *Scene         // the file that may change it while it is compiled
	idOwner        *Scene         // the file that wrote ID
	moves          []syntax.Move  // those of the files whose top this is
	byName         map[string]int // indexes Children, once they are many
	size           int            // entities in the subtree
	partCount      int            // components and connections in the subtree
	height         int            // levels below it
	sharesChildren bool           // Children is still another entity's
	incomplete     bool           // its prefab did not load
}

// Component is the Source of an engine.Part: the last table that wrote it.
type Component struct {
	Place
	Base *engine.Part // what it was before this table, or nil for the defaults
}

// Locate returns the last table that wrote something on the way to a value, and the deepest node of that way in it.
// If none did, it returns c and its table.
func (c *Component) Locate(way ...codec.Step) (*Component, *tomldoc.Node) {
	best, found, depth := c, c.Table, 0
	for layer := c; layer != nil; layer = layer.below() {
		n, reached := layer.Table, 0
		for ; reached < len(way); reached++ {
			next := follow(n, way[reached])
			if next == nil {
				break
			}
			n = next
		}
		if reached > depth {
			best, found, depth = layer, n, reached
		}
		if reached == len(way) || n.Kind != tomldoc.Table || slices.ContainsFunc(way[:reached], func(s codec.Step) bool { return s.Index >= 0 }) {
			break // this layer replaced all that was below
		}
	}
	return best, found
}

func (c *Component) below() *Component {
	if c.Base == nil {
		return nil
	}
	return ComponentOf(c.Base)
}

// follow returns the member of a table, or the element of an array, that a step leads to.
func follow(n *tomldoc.Node, step codec.Step) *tomldoc.Node {
	if n.Kind != tomldoc.Array {
		return syntax.Member(n, step.Key)
	}
	element := n.First
	for i := 0; element != nil && i != step.Index; i++ {
		element = element.Next
	}
	return element
}

// ComponentOf returns where a part was written, or nil if it was added from Go.
func ComponentOf(part *engine.Part) *Component {
	c, _ := part.Source.(*Component)
	return c
}

// Origin is the Source of an engine.PlanEntity: Scene.Plan.Entities[Index].
type Origin struct {
	*Entity
	Scene *Scene
	Index int
}

// Path returns the entity's path from the top of its scene or prefab, which is "" for a prefab's root.
func (o *Origin) Path() string {
	e := &o.Scene.Plan.Entities[o.Index]
	switch {
	case e.Parent >= 0:
		return syntax.Join(OriginOf(&o.Scene.Plan.Entities[e.Parent]).Path(), e.Name)
	case o.Scene.IsPrefab:
		return ""
	}
	return e.Name
}

// OriginOf returns where an entity was written, or nil if it was made from Go.
func OriginOf(planned *engine.PlanEntity) *Origin {
	if planned == nil {
		return nil
	}
	o, _ := planned.Source.(*Origin)
	return o
}

// EntityOf is [OriginOf] without the plan.
func EntityOf(planned *engine.PlanEntity) *Entity {
	if o := OriginOf(planned); o != nil {
		return o.Entity
	}
	return nil
}

// fewChildren is how many children are searched one by one.
const fewChildren = 8

// childIndex returns the index of a child, or -1. While its file is compiled, a deleted child leaves a nil.
func (e *Entity) childIndex(name string) int {
	if len(e.Children) <= fewChildren {
		return slices.IndexFunc(e.Children, func(c *Entity) bool { return c != nil && c.Name == name })
	}
	if e.byName == nil {
		e.byName = make(map[string]int, len(e.Children))
		for i, c := range e.Children {
			if c != nil {
				e.byName[c.Name] = i
			}
		}
	}
	if i, ok := e.byName[name]; ok && e.Children[i] != nil {
		return i
	}
	return -1
}

// Child returns the child of that name, or nil.
func (e *Entity) Child(name string) *Entity {
	if i := e.childIndex(name); i >= 0 {
		return e.Children[i]
	}
	return nil
}

// Find returns the entity at a clean path below e, which is e for "", or nil.
func (e *Entity) Find(path string) *Entity {
	for path != "" && e != nil {
		var name string
		name, path, _ = strings.Cut(path, "/")
		e = e.Child(name)
	}
	return e
}

// copyFor returns a copy of e that the file may change.
func (e *Entity) copyFor(owner *Scene) *Entity {
	c := *e
	c.owner, c.sharesChildren = owner, true
	return &c
}

func (e *Entity) unshareChildren() {
	if e.sharesChildren {
		e.Children, e.byName, e.sharesChildren = slices.Clone(e.Children), nil, false
	}
}

func (e *Entity) addChild(child *Entity) {
	e.unshareChildren()
	if e.byName != nil {
		e.byName[child.Name] = len(e.Children)
	}
	e.Children = append(e.Children, child)
}

// mutableAt returns the entity at a path, which exists, as one that e's file may change.
func (e *Entity) mutableAt(path string) *Entity {
	for path != "" {
		var name string
		name, path, _ = strings.Cut(path, "/")
		i := e.childIndex(name)
		if e.Children[i].owner != e.owner {
			e.unshareChildren()
			e.Children[i] = e.Children[i].copyFor(e.owner)
		}
		e = e.Children[i]
	}
	return e
}

// countEntities closes the gaps that deleted children left, and works out sizes, in all that e's file has changed.
func (e *Entity) countEntities() {
	if e.sharesChildren {
		return
	}
	if slices.Contains(e.Children, nil) {
		e.Children, e.byName = slices.DeleteFunc(e.Children, func(c *Entity) bool { return c == nil }), nil
	}
	e.size, e.height = 1, 0
	for _, c := range e.Children {
		if c.owner == e.owner {
			c.countEntities()
		}
		e.size, e.height = e.size+c.size, max(e.height, c.height+1)
	}
}

// countParts sets and returns partCount, in all that e's file has changed.
func (e *Entity) countParts() int {
	e.partCount = len(e.Parts) + len(e.Connections)
	for _, c := range e.Children {
		if c.owner == e.owner {
			c.countParts()
		}
		e.partCount = min(e.partCount+c.partCount, maxParts+1)
	}
	return e.partCount
}

// walk visits e and all below it in tree order, each with its path from e.
func (e *Entity) walk(path string, visit func(path string, e *Entity)) {
	visit(path, e)
	for _, c := range e.Children {
		if c != nil {
			c.walk(syntax.Join(path, c.Name), visit)
		}
	}
}
