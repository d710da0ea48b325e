package js

import (
	"errors"

	"github.com/trellis/trellis/internal/platform"
	"github.com/trellis/trellis/internal/platform/speaker"
)

// Run calls play with the page's canvas as its window. It returns play's error, or the reason why it cannot draw.
func Run(platform.Options, func(platform.Window) error) error {
	return errors.New("cannot open a window in a browser yet; run with --headless")
}

// Speak plays through the browser until stop is called.
func Speak(mix func([][2]float64)) (stop func(), err error) { return speaker.Open(mix) }

// Link returns the server that the page's address asks to join, if any, and its token.
func Link() (join, token string, err error) { return "", "", nil }

// Fail shows err on the page.
func Fail(error) {}
