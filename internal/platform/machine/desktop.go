//go:build !js

package machine

import "github.com/trellis/trellis/internal/platform/desktop"

var (
	run   = desktop.Run
	speak = desktop.Speak
)

// Link returns the query of the page's address that a player may give. A desktop has none.
func Link() (join, token string, err error) { return "", "", nil }
