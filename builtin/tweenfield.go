package builtin

import (
	"cmp"
	"fmt"

	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
)

// checkField refuses a field that an entity does not have, and keys of the wrong kind for it.
func (s *TweenSystem) checkField(e ect.Entity) error {
	field, err := s.path.find(e, s.Field)
	if err != nil {
		return fmt.Errorf("cannot change %s of %q: %w", s.Field, cmp.Or(s.Target.String(), "."), err)
	}
	switch vectors, colors := len(s.Vectors) > 0, len(s.Color) > 0; {
	case field.kind == numberField && (vectors || colors):
		return fmt.Errorf("%s is a number; write its keys in values", s.Field)
	case field.kind == vectorField && (!vectors || colors):
		return fmt.Errorf("%s is a vector; write its keys in vectors", s.Field)
	case field.kind == colorField && (vectors || !colors):
		return fmt.Errorf("%s is a colour; write its keys in color", s.Field)
	}
	return nil
}

// readField notes where the field begins.
func (s *TweenSystem) readField() {
	switch field, _ := s.path.find(s.origin.Entity, s.Field); field.kind {
	case numberField:
		s.origin.Value = field.get().number
	case vectorField:
		s.origin.Vector = field.get().vector
	case colorField:
		s.origin.Color = field.get().color
	case noField:
	}
}

// writeField sets the field and the tween's Value.
func (s *TweenSystem) writeField(t float64) {
	from, base := s.origin, tweenOrigin{}
	if s.Relative {
		from, base = base, from
	}
	value := t
	if len(s.Values) > 0 {
		value = keyAt(s.Values, from.Value, t, mixNumbers)
	}
	if s.origin.Entity.Alive() {
		switch field, _ := s.path.find(s.origin.Entity, s.Field); field.kind {
		case numberField:
			field.set(fieldValue{number: base.Value + value})
		case vectorField:
			field.set(fieldValue{vector: base.Vector.Add(keyAt(s.Vectors, from.Vector, t, mixVectors))})
		case colorField:
			field.set(fieldValue{color: keyAt(s.Color, s.origin.Color, max(0, min(t, 1)), render.Color.Lerp)})
		case noField:
		}
	}
	s.Value.Set(value)
}
