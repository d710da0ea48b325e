//go:build trellis_noclasses

package scene

import (
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/leftout"
)

func (p *Project) variantWithOptional(_ *engine.World, prefab *Scene, texts []Text) (*Scene, error) {
	for i := range texts {
		if texts[i].Optional {
			return nil, leftout.Error{Part: "classes", What: "match a map's properties with a prefab's keys"}
		}
	}
	return p.variant(prefab, texts)
}
