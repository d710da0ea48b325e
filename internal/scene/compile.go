package scene

import (
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/trellis/trellis/internal/codec"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/names"
	"github.com/trellis/trellis/internal/scene/syntax"
	"github.com/trellis/trellis/internal/toml/tomldoc"
)

// The limits on a file with its prefabs. That on its entities is in [Project.Limits].
const (
	maxParts      = 20_000_000 // components and connections together
	maxNesting    = 256        // of entities, and of prefabs
	maxComponents = 10_000     // on one entity
)

// compiler turns one file into a [Scene]. It places all entities first, so that their components can refer to any of them.
type compiler struct {
	codec.Decoder
	project *Project
	scene   *Scene
	remap   bool // the file's ids will not be the world's
	top     *Entity

	tables   []table
	keys     []member // the backing array of the tables' keys
	count    int      // entities so far, deleted ones among them
	included map[*Scene]bool
	prefabs  map[string]*Scene // the good ones, by their paths as written
	deleted  map[string]bool
	unplaced map[string]bool // paths of entities that a fault kept out of the tree

	holder  string // the path of the entity whose values are being read
	ids     map[uuid.UUID]string
	aliases map[string]string

	parts      []engine.Part // of the entity being read
	base       []engine.Part // what it had before
	entities   []Entity      // allocated in bulk, and handed out one by one
	components []Component   // likewise
	partPool   []engine.Part // likewise
}

// table is a [root], [[entity]] or [[override]].
type table struct {
	node   *tomldoc.Node
	keys   []member
	path   string
	entity *Entity
}

func (t *table) key(role syntax.Role) *tomldoc.Node {
	for _, m := range t.keys {
		if m.Role == role {
			return m.node
		}
	}
	return nil
}

func (p *Project) newCompiler(s *Scene, remap bool) *compiler {
	c := &compiler{
		project: p, scene: s, remap: remap,
		included: map[*Scene]bool{}, prefabs: map[string]*Scene{}, deleted: map[string]bool{}, unplaced: map[string]bool{},
	}
	c.Decoder = codec.Decoder{Faults: &s.faults, Doc: s.Doc, Files: c, Dir: path.Dir(s.Name), Address: c.address}
	return c
}

func (c *compiler) compile() {
	if !knowsFormat(&c.Decoder, syntax.Member(c.Doc.Root, syntax.FormatKey), syntax.Format) {
		return
	}
	keys := c.fixedKeys(c.Doc.Root, syntax.FileKeys(), c.unknownTopKey)
	c.checkFormerPaths(keys[syntax.FormerPathsKey])
	if !c.placeAll() {
		return
	}
	for i := range c.tables {
		c.fill(&c.tables[i])
	}
	c.top.Connections = slices.Clip(c.top.Connections) // so far they are its prefab's
	for _, n := range syntax.Elements(syntax.Connect.In(c.Doc), c.Faultf) {
		c.connect(n)
	}
	if c.top.countParts() > maxParts {
		c.Faultf(0, "the file expands to more than 20,000,000 components and connections; nest fewer prefabs, or spawn them as they are needed")
		return
	}
	c.scene.Root = c.top
}

// placeAll builds the tree, and lists in c.tables what is to be applied to each entity. It fails if the tree is too large.
func (c *compiler) placeAll() bool {
	list, entities := syntax.Entity.In(c.Doc), 1
	if list != nil {
		entities += int(list.Len)
	}
	c.tables, c.entities = make([]table, 0, entities), make([]Entity, entities)
	c.scene.IsPrefab = syntax.IsPrefab(c.Doc)
	c.remap = c.remap || c.scene.IsPrefab

	c.placeTop(syntax.Root.In(c.Doc))
	changes := c.readOverrides(syntax.Override.In(c.Doc))
	for _, n := range syntax.Elements(list, c.Faultf) {
		c.placeEntity(c.readTable(n, syntax.Entity.Refusal), changes)
		if c.count > c.project.Limits.Entities && !c.project.outlinesOnly {
			c.Faultf(n.Start, "the file expands to more than %d entities (Config.Limits.Entities); nest fewer prefabs, or spawn them as they are needed", c.project.Limits.Entities)
			return false
		}
	}
	c.placeOverrides(changes)
	c.top.countEntities()
	return true
}

func knowsFormat(d *codec.Decoder, n *tomldoc.Node, newest int64) bool {
	var version int64
	switch {
	case n == nil || !d.Decode(n, reflect.ValueOf(&version).Elem(), syntax.FormatKey):
	case version > newest:
		d.Faultf(n.Start, "the file has format %d, and this game reads up to %d; update the game, or its version of Trellis", version, newest)
		return false
	case version < 1:
		d.Faultf(n.Start, "there is no format %d; write format = %d", version, newest)
	}
	return true
}

func (c *compiler) unknownTopKey(n *tomldoc.Node) {
	hint := names.Choices(n.Key, syntax.FileKeys(), "keys")
	if _, err := syntax.Lookup(c.project.Catalog, nil, n.Key, n.Kind == tomldoc.Table); err == nil {
		hint = "; it belongs to an entity, so put it under [[entity]] or [root], as in [entity." + tomldoc.Key(n.Key) + "]"
		if n.Kind != tomldoc.Table {
			hint = "; it belongs to an entity, so put it below a line [[entity]] or [root]"
		}
	} else if strings.HasPrefix(names.Fold(n.Key), "entiti") {
		hint = `; did you mean "entity"?`
	}
	c.Faultf(n.KeyStart, "a scene or prefab has no key %q%s", n.Key, hint)
}

// readTable finds what the keys of an entity's table mean. It reports and drops each setting for which refusal gives a reason.
func (c *compiler) readTable(n *tomldoc.Node, refusal func(syntax.Role) string) table {
	if cap(c.keys)-len(c.keys) < int(n.Len) {
		c.keys = make([]member, 0, max(int(n.Len), min(4*len(c.entities), 1024)))
	}
	start := len(c.keys)
	if c.project.outlinesOnly {
		c.keys = appendSettings(c.keys, n)
	} else {
		c.keys = c.members(c.keys, nil, n)
	}
	keys := slices.DeleteFunc(c.keys[start:], func(m member) bool {
		reason := refusal(m.Role)
		if reason != "" {
			c.Faultf(m.node.KeyStart, "%s", reason)
		}
		return reason != ""
	})
	return table{node: n, keys: slices.Clip(keys)}
}

func (c *compiler) place(n *tomldoc.Node) Place {
	return Place{File: c.scene.Name, Doc: c.Doc, Table: n}
}

// text returns the value of a key that takes a string.
func (c *compiler) text(n *tomldoc.Node, key string) (string, bool) {
	if n.Kind != tomldoc.String {
		c.Faultf(n.Start, "%s must be a string in quotes, not %s", key, codec.Describe(n))
	}
	return n.Text, n.Kind == tomldoc.String
}

// texts returns the strings of a key that takes several. One alone needs no brackets.
func (c *compiler) texts(n *tomldoc.Node, key string) []*tomldoc.Node {
	if c.Bare && n.Kind == tomldoc.String {
		if parsed, err := tomldoc.ParseValue(n.Text); err == nil && parsed.Kind == tomldoc.Array {
			n = parsed
		}
	}
	values, ok := syntax.List(n)
	if !ok {
		c.Faultf(n.Start, "%s must be an array of strings, not %s", key, codec.Describe(n))
	}
	return slices.DeleteFunc(values, func(m *tomldoc.Node) bool {
		_, isText := c.text(m, "each of "+key)
		return !isText
	})
}

// flag returns what a key that takes a boolean says.
func (c *compiler) flag(n *tomldoc.Node, key string, otherwise bool) bool {
	if n.Kind == tomldoc.Bool {
		return n.Bool()
	}
	value := otherwise
	c.Decode(n, reflect.ValueOf(&value).Elem(), key)
	return value
}

// Prefab implements codec.Files.
func (c *compiler) Prefab(name string) (codec.File, error) {
	if c.scene.names[name] {
		return c.project.file(name), nil
	}
	former := path.Base(name) // The decoder does not say where it is, so the warning goes to the first mention.
	name = c.followRename(name, func() int32 { return c.offsetOf(former) })
	file, err := c.project.Prefab(name)
	if err == nil {
		c.scene.names[name] = true
	}
	return file, c.project.explain(err, c.Dir, name)
}

// offsetOf returns where the file first has some text, or 0.
func (c *compiler) offsetOf(text string) int32 {
	if c.Doc == nil {
		return 0
	}
	return int32(max(strings.Index(c.Doc.Text, text), 0))
}

// Asset implements codec.Files.
func (c *compiler) Asset(t reflect.Type, name string) (codec.File, reflect.Value, error) {
	a := c.project.asset(t, name)
	for _, file := range a.files {
		c.scene.reads[file] = true
	}
	for _, prefab := range a.prefabs {
		c.scene.names[prefab] = true
	}
	return c.project.file(name), a.value, c.project.explain(a.err, c.Dir, name)
}

// IsSceneKey reports whether a key at the top of a file shows that the file is meant to be a scene or a prefab.
func (p *Project) IsSceneKey(n *tomldoc.Node) bool {
	tables := slices.DeleteFunc(syntax.FileKeys(), func(key string) bool { return key == syntax.FormatKey || key == syntax.FormerPathsKey })
	_, near := names.Suggest(n.Key, append(tables, "entities", "connections"))
	kind, isComponent := p.Catalog.Named(n.Key)
	return (n.Kind == tomldoc.Table || n.Kind == tomldoc.Array) && near || isComponent && kind.Name == n.Key || names.Equal(n.Key, syntax.KeyPrefab.Key())
}
