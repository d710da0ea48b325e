//go:build trellis_noextras

package ui

import "github.com/trellis/trellis/ect"

func extraDefinitions() []ect.Definition { return nil }
