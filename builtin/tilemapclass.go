package builtin

import (
	stdmaps "maps"
	"slices"

	"github.com/trellis/trellis/builtin/internal/maps"
	"github.com/trellis/trellis/ect/prefab"
	"github.com/trellis/trellis/internal/names"
)

// classTable is what the classes of a map's objects spawn.
type classTable struct {
	content *maps.Map
	given   map[string]prefab.Ref // a copy of the Classes that it was made from

	prefabs map[string]prefab.Ref // by the map's spelling of each class that is listed
	spawned []string              // those of them that name a prefab
}

// followClasses brings s.classes up to date with a map, which may be nil, and returns that.
func (s *TilemapSystem) followClasses(m *maps.Map) *maps.Map {
	if !maps.HasClasses {
		return m
	}
	t := &s.classes
	if t.content == m && (len(t.given)+len(s.Classes) == 0 || stdmaps.Equal(t.given, s.Classes)) {
		return m
	}
	*t = classTable{content: m, given: stdmaps.Clone(s.Classes), prefabs: map[string]prefab.Ref{}}
	s.objects = objectPlans{}
	if m == nil {
		return nil
	}
	s.reconciled = nil
	keys := slices.Sorted(stdmaps.Keys(s.Classes))
	for _, class := range m.Classes {
		i := slices.Index(keys, class)
		if i < 0 {
			i = slices.IndexFunc(keys, func(key string) bool { return names.Equal(key, class) })
		}
		if i < 0 {
			continue
		}
		t.prefabs[class] = s.Classes[keys[i]]
		if !t.prefabs[class].IsZero() {
			t.spawned = append(t.spawned, class)
		}
	}
	return m
}

// IdleClasses returns, sorted, the classes of the map's objects that spawn nothing and are not in Classes. check warns of them.
func (s *TilemapSystem) IdleClasses() []string {
	m := s.followClasses(s.content())
	if m == nil {
		return nil
	}
	idle := map[string]bool{}
	for _, l := range m.Layers {
		for _, o := range l.Objects {
			if _, listed := s.classes.prefabs[o.Class]; !listed && o.Class != "" && o.Prefab == "" {
				idle[o.Class] = true
			}
		}
	}
	return slices.Sorted(stdmaps.Keys(idle))
}
