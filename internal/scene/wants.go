package scene

import (
	"fmt"
	"reflect"

	"github.com/trellis/trellis/internal/codec"
	"github.com/trellis/trellis/internal/engine"
)

// Offers returns an error unless the first entity of a file has a system of a type.
func (s *Scene) Offers(system reflect.Type) error {
	if len(s.Plan.Entities) > 0 {
		parts := s.Plan.Entities[0].Parts
		for i := range parts {
			if reflect.PointerTo(parts[i].Kind.System).AssignableTo(system) {
				return nil
			}
		}
	}
	return fmt.Errorf("%s has no %s on its top entity; add one, or name another prefab", s.Name, s.Project.Catalog.NameOfSystem(system))
}

// Offers is [Scene.Offers] for a file that is about to be built under parent.
func Offers(parent engine.Entity, file codec.File, system reflect.Type) error {
	p, err := projectOf(parent, file)
	if err != nil {
		return err
	}
	s, err := p.Scene(file.Name)
	if err != nil {
		return err
	}
	return s.Offers(system)
}
