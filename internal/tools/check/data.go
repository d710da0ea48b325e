package check

import (
	"fmt"
	"path"
	"reflect"

	"github.com/trellis/trellis/internal/codec"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/shape"
	"github.com/trellis/trellis/internal/toml/tomldoc"
)

// checkData checks a data asset, and queues the files that it names.
func (c *checker) checkData(kind *engine.Kind, name string) {
	c.dataIn[path.Dir(name)] = kind
	content, faults := c.project.ExamineData(kind, name)
	c.faults = append(c.faults, faults...)
	if !content.IsValid() {
		return
	}
	codec.Walk(content.Elem(), func(way []codec.Step, _ *shape.Field, class shape.Class, v reflect.Value) {
		if class == shape.Asset {
			c.enqueueData(v)
		}
		if class != shape.Ref || codec.FileOf(v).Name == "" {
			return
		}
		prefab := codec.FileOf(v).Name
		c.enqueue(prefab)
		c.named[prefab], c.used[prefab] = true, true
		if err := c.lacksSystem(v, prefab); err != nil {
			where := codec.Label(append([]codec.Step{{Key: kind.Name, Index: -1}}, way...))
			c.faults = append(c.faults, tomldoc.Fault{File: c.project.Spell(name), Message: fmt.Sprintf("%s: %v", where, err)})
		}
	})
}

// enqueueData queues the file of a prefab.Data, and passes over any other asset.
func (c *checker) enqueueData(v reflect.Value) {
	if _, isData := c.project.Catalog.DataOf(v.Field(1).Type().Elem()); isData && codec.FileOf(v).Name != "" {
		c.enqueue(codec.FileOf(v).Name)
	}
}

// lacksSystem returns an error if v is a prefab.RefTo whose prefab does not have the system. A broken one is reported by itself.
func (c *checker) lacksSystem(v reflect.Value, prefab string) error {
	wanted := shape.Of(v.Type()).Wants()
	if wanted == nil {
		return nil
	}
	if s, _ := c.project.Examine(prefab); s != nil && s.Sound() {
		return s.Offers(wanted)
	}
	return nil
}
