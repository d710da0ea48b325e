package syntax

import (
	"iter"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/codec"
	"github.com/trellis/trellis/internal/names"
	"github.com/trellis/trellis/internal/toml/tomldoc"
)

// Format is the newest version of the file format, and FormatKey the key under which a file gives its own.
const (
	Format    = 1
	FormatKey = "format"
)

// DataFormat is the newest version of the format of data assets, and BaseKey the key under which one names the file that it builds on.
const (
	DataFormat = 1
	BaseKey    = "base"
)

// FormerPathsKey is the key at the top of a file that lists the paths which the file used to have.
const FormerPathsKey = "was"

// Table is a kind of table at the top of a file. Its value is its key.
type Table string

// The kinds of table. A file has at most one Root, and a list of each of the others.
const (
	Root     Table = "root"
	Entity   Table = "entity"
	Override Table = "override"
	Connect  Table = "connect"
)

// Tables lists the kinds of table, in the order in which a tidy file has them.
func Tables() []Table { return []Table{Root, Entity, Override, Connect} }

// FileKeys lists the keys at the top of a file.
func FileKeys() []string {
	keys := []string{FormatKey, FormerPathsKey}
	for _, t := range Tables() {
		keys = append(keys, string(t))
	}
	return keys
}

// The keys of a [[connect]].
const (
	From = "from"
	To   = "to"
	Arg  = "arg"

	Confirmed = "confirmed"
)

// ConnectKeys lists the keys of a [[connect]].
func ConnectKeys() []string { return []string{From, To, Arg, Confirmed} }

// IsPrefab reports whether a file has a [root].
func IsPrefab(doc *tomldoc.Doc) bool { return Root.In(doc) != nil }

// In returns what a file has under the kind's key, or nil.
func (t Table) In(doc *tomldoc.Doc) *tomldoc.Node { return Member(doc.Root, string(t)) }

// Header returns the line that starts such a table.
func (t Table) Header() string {
	if t == Root {
		return "[" + string(t) + "]"
	}
	return "[[" + string(t) + "]]"
}

// Elements yields the tables of a list such as [[entity]], which may be nil, with their indexes. It reports anything else to faultf.
func Elements(list *tomldoc.Node, faultf func(offset int32, format string, args ...any)) iter.Seq2[int, *tomldoc.Node] {
	return func(yield func(int, *tomldoc.Node) bool) {
		if list != nil && list.Kind != tomldoc.Array {
			faultf(list.KeyStart, "%s must be a list of tables; start each with [[%[1]s]], in double brackets", names.Fold(list.Key))
			return
		}
		i := 0
		for n := range list.All() {
			if n.Kind != tomldoc.Table {
				faultf(n.Start, "each %s must be a table, not %s", names.Fold(list.Key), codec.Describe(n))
			} else if !yield(i, n) {
				return
			}
			i++
		}
	}
}

// Refusal says why a [root], [[entity]] or [[override]] cannot have one of an entity's keys. It is empty if the table can.
func (t Table) Refusal(key Role) string {
	switch {
	case t == Root && key == KeyPath:
		return "[root] has no path, since an instance is named where it is used; remove the key"
	case t == Root && key == KeyWas:
		return "[root] has no name that could have changed; write was on the instance, or for a former path of the file above [root]"
	case t == Root && key == KeyDelete:
		return "[root] cannot be deleted; delete the instance where it is used"
	case t == Entity && key == KeyDelete:
		return "delete belongs in an [[override]]; to drop this entity, take its table out of the file"
	case t == Override && key == KeyPrefab:
		return "an [[override]] cannot change an entity's prefab; delete the entity, and add an [[entity]] in its place"
	}
	return ""
}

// Settings lists the keys other than components that a [root], [[entity]] or [[override]] takes.
func (t Table) Settings() []Role {
	return slices.DeleteFunc(Settings(), func(key Role) bool { return t.Refusal(key) != "" })
}

// Path reads the key `path` of an [[entity]] or an [[override]], and reports whether it names the top, as only an override may.
// Any other path has yet to pass [CheckPath].
func (t Table) Path(written string) (p string, isTop bool) {
	if t == Override && (written == "." || written == "/") {
		return Top, true
	}
	return strings.TrimPrefix(strings.TrimPrefix(written, "./"), "/"), false
}

// NewTable returns an [[entity]] or an [[override]] that has only its path.
func NewTable(p string) *tomldoc.Node {
	t := &tomldoc.Node{}
	t.Put(KeyPath.Key(), tomldoc.NewString(SpellPath(p)))
	return t
}

// NewDeletion returns the [[override]] that deletes an entity.
func NewDeletion(p string) *tomldoc.Node {
	t := NewTable(p)
	t.Put(KeyDelete.Key(), tomldoc.NewBool(true))
	return t
}

// Deletes reports whether an [[override]] deletes its entity.
func Deletes(table *tomldoc.Node) bool {
	n := KeyDelete.In(table)
	return n != nil && n.Bool()
}
