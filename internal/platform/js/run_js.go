package js

import (
	"errors"
	"fmt"
	"runtime/debug"

	"github.com/trellis/trellis/internal/platform"
	"github.com/trellis/trellis/internal/platform/speaker"
)

// Run calls play with the page's canvas as its window. It returns play's error, or the reason why it cannot draw.
// A panic is shown on the page before it ends the program.
func Run(options platform.Options, play func(platform.Window) error) error {
	if !inPage() {
		return errors.New("cannot open a window: there is no web page; open the game in a browser, or run it with --headless")
	}
	defer func() {
		if thrown := recover(); thrown != nil {
			Fail(fmt.Errorf("panic: %v\n\n%s", thrown, debug.Stack()))
			panic(thrown)
		}
	}()
	w, err := open(options)
	if err != nil {
		return err
	}
	defer w.close()
	return play(w)
}

// Speak plays through the browser until stop is called. Nothing is heard before the player's first click or key.
func Speak(mix func([][2]float64)) (stop func(), err error) { return speaker.Open(mix) }
