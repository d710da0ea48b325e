package scene

import (
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/names"
	"github.com/trellis/trellis/internal/scene/syntax"
	"github.com/trellis/trellis/internal/toml/tomldoc"
)

// keyCache remembers what the keys mean that files have used in one kind of table. They are few, so a scan beats a map.
type keyCache struct {
	keys []cachedKey
	// validDefaults tells that the component's defaults keep its limits, so that only what a table writes needs checking.
	validDefaults bool
}

type cachedKey struct {
	key     string
	isTable bool
	meaning *syntax.Meaning
}

// maxCachedKeys bounds the scan, since there is no end of possible labels.
const maxCachedKeys = 128

// keysOf returns the cache for the table of a component, or with a nil owner for that of an entity.
func (p *Project) keysOf(owner *engine.Kind) *keyCache {
	cache := p.keyCaches[owner]
	if cache == nil {
		cache = &keyCache{validDefaults: owner != nil && owner.Check(owner.NewData()) == nil}
		p.keyCaches[owner] = cache
	}
	return cache
}

// lookup is [syntax.Lookup] through a cache.
func (p *Project) lookup(cache *keyCache, owner *engine.Kind, key string, isTable bool) (*syntax.Meaning, error) {
	for i := range cache.keys {
		if k := &cache.keys[i]; k.key == key && k.isTable == isTable {
			return k.meaning, nil
		}
	}
	m, err := syntax.Lookup(p.Catalog, owner, key, isTable)
	if err == nil && len(cache.keys) < maxCachedKeys {
		cache.keys = append(cache.keys, cachedKey{strings.Clone(key), isTable, &m})
	}
	return &m, err
}

// member is a key of a table whose meaning is known.
type member struct {
	*syntax.Meaning
	node *tomldoc.Node
}

// labelledKey identifies a component with a label within one table.
type labelledKey struct {
	kind  *engine.Kind
	label string // folded
}

// members appends the keys of a table that mean something, and reports the others.
func (c *compiler) members(list []member, owner *engine.Kind, table *tomldoc.Node) []member {
	start, cache := len(list), c.project.keysOf(owner)
	var labelled map[labelledKey]*tomldoc.Node // Labels have no limit, so they are not found by a scan.
	for n := table.First; n != nil && !c.Full(); n = n.Next {
		m, err := c.project.lookup(cache, owner, n.Key, n.Kind == tomldoc.Table || n.Form == tomldoc.Header)
		if err != nil {
			c.Faultf(n.KeyStart, "%v", err)
			continue
		}
		if len(list)-start > maxComponents {
			c.tooManyComponents(n)
			break
		}
		if m.Label != "" {
			key := labelledKey{m.Kind, names.Fold(m.Label)}
			if first := labelled[key]; first != nil {
				c.Twice(first, n)
				continue
			}
			if labelled == nil {
				labelled = map[labelledKey]*tomldoc.Node{}
			}
			labelled[key] = n
		} else if i := slices.IndexFunc(list[start:], func(other member) bool { return other.Same(m) }); i >= 0 {
			c.Twice(list[start+i].node, n)
			continue
		}
		if m.Former {
			c.Renamed(n, m.Name)
		}
		list = append(list, member{m, n})
	}
	return list
}

// fixedKeys returns the members of a table whose keys are all known in advance, and reports any other key through unknown.
func (c *compiler) fixedKeys(table *tomldoc.Node, known []string, unknown func(n *tomldoc.Node)) map[string]*tomldoc.Node {
	found := map[string]*tomldoc.Node{}
	for n := table.First; n != nil && !c.Full(); n = n.Next {
		switch key := names.Fold(n.Key); {
		case !slices.Contains(known, key):
			unknown(n)
		case found[key] != nil:
			c.Twice(found[key], n)
		default:
			found[key] = n
		}
	}
	return found
}
