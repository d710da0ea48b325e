package scenesave

import (
	"fmt"
	"strings"

	"github.com/trellis/trellis/internal/names"
	"github.com/trellis/trellis/internal/scene/syntax"
	"github.com/trellis/trellis/internal/toml/tomldoc"
)

// wrapWidth is the length from which an array gets a line for each element.
const wrapWidth = 80

// members returns what the tables have under any spelling of a key.
func members(tables []*tomldoc.Node, key string) (found []*tomldoc.Node) {
	for _, t := range tables {
		for m := range t.All() {
			if t.Kind == tomldoc.Table && names.Equal(m.Key, key) {
				found = append(found, m)
			}
		}
	}
	return found
}

// writeTable gives each value a line of its own, so that files merge well.
func writeTable(b *strings.Builder, kind syntax.Table, table *tomldoc.Node) error {
	b.WriteString("\n" + kind.Header() + "\n")
	return writePairs(b, "", table)
}

func writePairs(b *strings.Builder, prefix string, table *tomldoc.Node) error {
	for m := range table.All() {
		key := prefix + tomldoc.Key(m.Key)
		if m.Kind == tomldoc.Table && m.Len > 0 && syntax.Writable(tomldoc.NewString(m.Key)) == nil {
			if err := writePairs(b, key+".", m); err != nil {
				return err
			}
			continue
		}
		if err := syntax.Writable(m); err != nil {
			return fmt.Errorf("%s %w", key, err)
		}
		text := m.String()
		if m.Kind == tomldoc.Array && len(text) >= wrapWidth && !m.First.IsNumber() {
			var lines strings.Builder
			for element := range m.All() {
				lines.WriteString("  " + element.String() + ",\n")
			}
			text = "[\n" + lines.String() + "]"
		}
		b.WriteString(key + " = " + text + "\n")
	}
	return nil
}
