package check

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/internal/codec"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/names"
	"github.com/trellis/trellis/internal/shape"
)

// checkLooks warns of a built-in's keys that cannot work as they are written. They are no faults, since Go may supply the rest.
func (fc *fileCheck) checkLooks(s *engine.System) {
	switch system := s.Self().(type) {
	case *builtin.LightSystem:
		if len(system.Mask) > 0 && !system.Shadows {
			fc.report(s, wayTo("mask"), true, s.Key()+".mask does nothing without shadows; write shadows = true")
		}
	case *builtin.SpriteSystem:
		if system.Size == pixel.ZV && system.Repeat {
			fc.report(s, wayTo("repeat"), true, s.Key()+".repeat does nothing without a size to fill; write size = [width, height]")
		}
	case *builtin.TilemapSystem:
		if len(system.YSort) == 0 || fc.scene.IsPrefab || isSorted(s.Entity()) {
			return
		}
		// Whatever uses the file may have the YSort.
		if fault, _, ok := fc.fault(s, wayTo("y_sort"), true, s.Key()+".y_sort does nothing without a YSort; write YSort = {} on this entity or above it"); ok {
			fc.pending = append(fc.pending, pendingFault{fault: fault, file: fc.scene.Name})
		}
	case *builtin.TweenSystem:
		fc.checkTweenLimits(s, system)
	}
}

func wayTo(key string) []codec.Step { return []codec.Step{{Key: key, Index: -1}} }

func isSorted(e engine.Entity) bool {
	for ; e.Alive(); e = e.Parent() {
		if _, ok := engine.Lookup[*builtin.YSortSystem](e); ok {
			return true
		}
	}
	return false
}

// checkTweenLimits holds a tween's keys against the limits that its field has in a file.
func (fc *fileCheck) checkTweenLimits(s *engine.System, tween *builtin.TweenSystem) {
	target, found := s.Entity(), true
	if address := engine.Address(tween.Target); address.Kind() != engine.NoAddress {
		target, found = address.Resolve(target)
	}
	if !found || tween.Relative {
		return
	}
	key, values := "values", reflect.ValueOf(tween.Values)
	if len(tween.Vectors) > 0 {
		key, values = "vectors", reflect.ValueOf(tween.Vectors)
	}
	for _, field := range fieldsAlong(target, tween.Field) {
		if err := field.CheckLimits(values); err != nil {
			fc.report(s, wayTo(key), true, fmt.Sprintf("%s.%s: %s %v", s.Key(), key, tween.Field, err))
			return
		}
	}
}

// fieldsAlong returns the keys of a component that a path such as "Sprite.size.x" passes, as far as it has them.
func fieldsAlong(e engine.Entity, path string) (fields []*shape.Field) {
	parts := strings.Split(path, ".")
	for s := range e.Systems() {
		if !names.Equal(s.Key(), parts[0]) {
			continue
		}
		owner := s.Kind().Data
		for _, key := range parts[1:] {
			if owner.Under != shape.Struct {
				break
			}
			i, _ := owner.Keys.Find(key)
			if i < 0 {
				break
			}
			fields, owner = append(fields, &owner.Keys.List[i]), owner.Keys.List[i].Shape
		}
	}
	return fields
}
