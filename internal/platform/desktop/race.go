//go:build cgo && !nowindow

package desktop

import (
	"errors"
	"runtime/debug"
	"strings"
)

// checkRace refuses a build that would crash. The race detector turns on pointer checks, and Pixel's OpenGL layer passes
// offsets as pointers, as OpenGL wants them.
func checkRace() error {
	race, unchecked := false, false
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, s := range info.Settings {
			race = race || s.Key == "-race" && s.Value == "true"
			unchecked = unchecked || s.Key == "-gcflags" && strings.Contains(s.Value, "checkptr=0")
		}
	}
	if race && !unchecked {
		return errors.New("cannot open a window: with -race, Pixel needs the build flag " +
			"-gcflags=github.com/faiface/glhf=-d=checkptr=0; add that, or run with --headless")
	}
	return nil
}
