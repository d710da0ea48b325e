package check

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/names"
)

// checkClasses warns of the classes of a map's objects that spawn nothing.
func (fc *fileCheck) checkClasses(s *engine.System) {
	tilemap, ok := s.Self().(*builtin.TilemapSystem)
	if !ok {
		return
	}
	idle, given := tilemap.IdleClasses(), slices.Sorted(maps.Keys(tilemap.Classes))
	if len(idle) == 0 {
		return
	}
	for i, class := range idle {
		idle[i] = strconv.Quote(class)
		if near, ok := names.Suggest(class, given); ok {
			idle[i] += fmt.Sprintf(" (classes has %q)", near)
		}
	}
	fc.report(s, wayTo("map"), true, fmt.Sprintf(`%s: these classes of %s spawn nothing: %s; give each a prefab in %s.classes, or "" if it needs none`,
		s.Key(), tilemap.Map, strings.Join(idle, ", "), s.Key()))
}
