package scene

import (
	"fmt"

	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/toml/tomldoc"
)

// siblingValidator is a component whose data must agree with that of others on its entity.
type siblingValidator interface {
	ValidateSiblings(siblings []any) error
}

// validateSiblings reports at a component's table, or if that is in another file, at the table of this file that leads to it.
func (f *flattener) validateSiblings(e, written *Entity) {
	for i := range e.Parts {
		v, ok := e.Parts[i].Data.(siblingValidator)
		if !ok || len(f.faults) >= tomldoc.MaxFaults {
			continue
		}
		if err := askAboutSiblings(v, e.Parts, i); err != nil {
			at := &written.Place
			if own := ComponentOf(&e.Parts[i]); own != nil && own.File == f.scene.Name {
				at = &own.Place
			}
			f.faults = append(f.faults, at.FaultAt(at.Table.KeyStart, "%s: %v", e.Parts[i].Kind.Name, err))
		}
	}
}

func askAboutSiblings(v siblingValidator, parts []engine.Part, own int) (err error) {
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("ValidateSiblings panicked: %v", r)
		}
	}()
	siblings := make([]any, 0, len(parts)-1)
	for i := range parts {
		if i != own {
			siblings = append(siblings, parts[i].Data)
		}
	}
	return v.ValidateSiblings(siblings)
}
