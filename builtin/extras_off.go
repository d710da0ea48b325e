//go:build trellis_noextras

package builtin

import "github.com/trellis/trellis/ect"

const hasExtras = false

func extraDefinitions() []ect.Definition { return nil }
