package scene

import (
	"fmt"
	"maps"
	"path"
	"strings"

	"github.com/trellis/trellis/internal/codec"
	"github.com/trellis/trellis/internal/scene/syntax"
	"github.com/trellis/trellis/internal/toml/tomldoc"
)

// Text is an override of a prefab's root that is given as text.
type Text struct {
	Key, Value string
	From       codec.File // the file that wrote it, if any
	Optional   bool       // see Override.Optional

	property string // the Key that an optional text had before it was matched
}

// Variant is [Project.Scene] with texts applied, if there are any.
func (p *Project) Variant(name string, texts []Text) (*Scene, error) {
	s, err := p.Scene(name)
	if err != nil || len(texts) == 0 {
		return s, err
	}
	return p.variantWithOptional(nil, s, texts)
}

// Again returns the present version of s, with its plan.
func (p *Project) Again(s *Scene) (*Scene, error) {
	again, err := p.Variant(s.Name, s.Texts)
	if err == nil && s.isInstance {
		again = p.remapped(again)
		again.plan()
	}
	return again, err
}

// variant returns a prefab with texts applied to its root, as one table with no document.
func (p *Project) variant(prefab *Scene, texts []Text) (*Scene, error) {
	if !prefab.IsPrefab {
		return nil, fmt.Errorf("%s has no [root] to override; make it a prefab", p.Spell(prefab.Name))
	}
	s := p.newScene("", nil)
	s.IsPrefab, s.Texts, s.renames = true, texts, prefab.renames
	maps.Copy(s.reads, prefab.reads)
	maps.Copy(s.names, prefab.names)
	delete(s.reads, "")
	c := p.newCompiler(s, true)
	c.Bare = true
	whole := &tomldoc.Node{}
	for _, text := range texts {
		if text.From.Name != "" {
			c.Dir = path.Dir(text.From.Name)
		}
		if !setText(whole, text) {
			c.Faultf(0, "%q overlaps another override; keep one", text.Key)
		}
	}
	t := c.readTable(whole, refusalInSpawn)
	c.top = prefab.Root.copyFor(s)
	c.top.Place, c.top.Prefab, c.top.Base = c.place(whole), prefab.Name, prefab.Root
	t.entity = c.top
	c.addTable(t)
	c.fill(&t)
	s.Root = c.top
	if s.faults.Err() == nil {
		s.plan()
	}
	s.Name = prefab.Name
	if err := append(s.faults, s.planFaults...).Err(); err != nil {
		p.ForgetFailures()
		return nil, inFile(p.Spell(prefab.Name), err)
	}
	return s, nil
}

// refusalInSpawn is [syntax.Table.Refusal] for texts, which can neither place an entity nor say what it is.
func refusalInSpawn(key syntax.Role) string {
	if syntax.Root.Refusal(key) != "" || key == syntax.KeyPrefab || key == syntax.KeyID {
		return key.Key() + " cannot be overridden in a spawn"
	}
	return ""
}

// setText writes a dotted key into a table, over an earlier text with the same key.
func setText(table *tomldoc.Node, text Text) bool {
	keys := strings.Split(text.Key, ".")
	for i, key := range keys {
		wanted := tomldoc.Table
		if i == len(keys)-1 {
			wanted = tomldoc.String
		}
		n := table.Get(key)
		if n == nil {
			n = &tomldoc.Node{Key: key, Kind: wanted}
			table.Append(n)
		}
		table = n
		if n.Kind != wanted {
			return false
		}
	}
	table.Text = text.Value
	if len(keys) == 1 && strings.HasPrefix(text.Value, "{") { // a whole component
		if parsed, err := tomldoc.ParseValue(text.Value); err == nil {
			parsed.Key, parsed.Next = table.Key, table.Next
			*table = *parsed
		}
	}
	return true
}
