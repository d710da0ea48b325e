package builtin

import "github.com/trellis/trellis/ect"

func logicDefinitions() []ect.Definition {
	return nil
}
