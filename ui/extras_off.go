//go:build trellis_noextras

package ui

import "github.com/trellis/trellis/ect"

const hasExtras = false

func extraDefinitions() []ect.Definition { return nil }
