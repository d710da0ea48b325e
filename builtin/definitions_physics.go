package builtin

import "github.com/trellis/trellis/ect"

func physicsDefinitions() []ect.Definition {
	return nil
}
