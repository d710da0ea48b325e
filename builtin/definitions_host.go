package builtin

import "github.com/trellis/trellis/ect"

func hostDefinitions() []ect.Definition {
	return nil
}
