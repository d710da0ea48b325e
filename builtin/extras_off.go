//go:build trellis_noextras

package builtin

import "github.com/trellis/trellis/ect"

func extraDefinitions() []ect.Definition { return nil }
