// Package machine is the platform that the program was built for: the browser for GOOS=js, and otherwise the desktop.
package machine

import (
	"github.com/jeandeaual/go-locale"

	"github.com/trellis/trellis/internal/platform"
)

// Run opens a window, calls play, and closes the window when play returns. It returns play's error, or the reason why no
// window can be opened. Call it from the main goroutine, once in a process.
func Run(options platform.Options, play func(platform.Window) error) error {
	return run(options, play)
}

// Speak is the machine's [platform.Speaker]. Call it once in a process.
func Speak(mix func([][2]float64)) (stop func(), err error) { return speak(mix) }

// Languages returns the tags of the languages that the player has asked the system for, best first.
func Languages() []string {
	tags, _ := locale.GetLocales() // With none, a game is in its own language.
	return tags
}
