package builtin

import "github.com/trellis/trellis/ect"

func hostDefinitions() []ect.Definition {
	return []ect.Definition{
		ect.Define(Input{}),
		ect.Define(InputAction{}),
	}
}
