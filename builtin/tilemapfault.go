package builtin

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/trellis/trellis/builtin/internal/maps"
	"github.com/trellis/trellis/internal/names"
)

// maxListed is how many of a map's layers or levels a message names.
const maxListed = 24

// listed quotes the first of some names, each once.
func listed(all []string) string {
	var quoted []string
	for _, name := range all {
		if len(quoted) == maxListed {
			return strings.Join(quoted, ", ") + " and more"
		}
		if name := strconv.Quote(name); !slices.Contains(quoted, name) {
			quoted = append(quoted, name)
		}
	}
	return strings.Join(quoted, ", ")
}

func noLevel(m *maps.Map, file, name string) error {
	if !maps.HasLevels || len(m.PartNames()) == 0 {
		return fmt.Errorf("%s has no levels; remove level, which goes with a .ldtk or a .world file", file)
	}
	return fmt.Errorf("%s has no level %q%s", file, name, cmp.Or(names.DidYouMean(name, m.PartNames()), "; it has "+listed(m.PartNames())))
}

func noLayer(m *maps.Map, file, name string, tiled bool) error {
	kind, known := "layer", []string{}
	if tiled {
		kind = "tile layer"
	}
	if m != nil {
		for _, l := range m.Layers {
			if l.Tiled || !tiled {
				known = append(known, l.PathInLevel)
			}
		}
	}
	if len(known) == 0 {
		return fmt.Errorf("the map has no %s %q, nor any other", kind, name)
	}
	return fmt.Errorf("%s has no %s %q; it has %s", cmp.Or(file, "the map"), kind, name, listed(known))
}

func noLayerOrValue(m *maps.Map, file, name string) error {
	if !maps.HasLDtk {
		return noLayer(m, file, name, false)
	}
	var values, spellings []string
	for _, l := range m.Layers {
		spellings = append(spellings, l.PathInLevel)
		for _, v := range l.Values {
			if v != nil {
				values, spellings = append(values, v.Names[0]), append(spellings, v.Names...)
			}
		}
	}
	if len(values) == 0 {
		return noLayer(m, file, name, false)
	}
	if hint := names.DidYouMean(name, spellings); hint != "" {
		return fmt.Errorf("%s has no layer or IntGrid value %q%s", file, name, hint)
	}
	return fmt.Errorf("%w, and the IntGrid values %s", noLayer(m, file, name, false), listed(values))
}
