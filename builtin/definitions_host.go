package builtin

import "github.com/trellis/trellis/ect"

func hostDefinitions() []ect.Definition {
	return []ect.Definition{
		ect.Define(Input{}),
		ect.Define(InputAction{}),
		ect.Define(Players{}),
		ect.Define(Owner{Player: 1}),
		ect.Define(Mine{}),
		ect.Define(Sound{Volume: 1, Pitch: 1, Linger: true}),
	}
}
