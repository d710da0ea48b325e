package check

import (
	"reflect"

	"github.com/trellis/trellis/internal/codec"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/shape"
)

// sharedPart is what a file has outside its local subtrees.
type sharedPart struct {
	kinds   map[*engine.Kind]bool
	prefabs []string     // those that its components name
	walked  map[any]bool // the data that has been searched for them
}

// noteSharing records a system of the file.
func (fc *fileCheck) noteSharing(s *engine.System) {
	fc.placed[s.Kind()] = true
	if s.Entity().Local() {
		return
	}
	part := fc.sharedParts[fc.scene.Name]
	if part == nil {
		part = &sharedPart{kinds: map[*engine.Kind]bool{}, walked: map[any]bool{}}
		fc.sharedParts[fc.scene.Name] = part
	}
	part.kinds[s.Kind()] = true
	if part.walked[s.Data()] {
		return
	}
	part.walked[s.Data()] = true
	codec.Walk(reflect.ValueOf(s.Data()).Elem(), func(_ []codec.Step, _ *shape.Field, class shape.Class, v reflect.Value) {
		if class != shape.Ref || codec.FileOf(v).Name == "" {
			return
		}
		if file, err := fc.project.Prefab(codec.FileOf(v).Name); err == nil {
			part.prefabs = append(part.prefabs, file.Name)
		}
	})
}

// sharedKinds tells for each component in the files whether it is shared anywhere. A prefab is shared where a shared entity
// includes or names it, and if nothing does either. A level is shared whoever leads to it.
func (c *checker) sharedKinds() map[string]bool {
	var queue []string
	for name := range c.sharedParts {
		if !c.used[name] || c.levels[name] {
			queue = append(queue, name)
		}
	}
	shared, seen := map[string]bool{}, map[string]bool{}
	for kind := range c.placed {
		shared[kind.Name] = false
	}
	for ; len(queue) > 0; queue = queue[1:] {
		part := c.sharedParts[queue[0]]
		if part == nil || seen[queue[0]] {
			continue
		}
		seen[queue[0]], queue = true, append(queue, part.prefabs...)
		for kind := range part.kinds {
			shared[kind.Name] = true
		}
	}
	return shared
}
