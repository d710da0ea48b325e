//go:build !cgo || nowindow

package desktop

import (
	"errors"

	"github.com/trellis/trellis/internal/platform"
)

func run(platform.Options, func(platform.Window) error) error {
	return errors.New("cannot open a window: this program was built without one (CGO_ENABLED=0 or -tags nowindow); " +
		"run it with --headless, or build it again with cgo and a C compiler")
}
