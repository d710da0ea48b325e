// Package display sets up the game's window: fullscreen, its size and monitor, vsync, the icon and the cursor. A game starts
// with the [Options] in its app.Config, and changes them through a service that every game has, with a window or without:
//
//	Display validation.Service[display.Control]
//
// docs/display.md is the manual.
package display

import (
	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/input"
)

// Control changes the game's window while it runs. A change reaches the window before the next frame is drawn. Use it from
// hooks and handlers, not from other goroutines. Only Trellis implements it, so it may gain methods.
//
// It is not state: no saved game, replay or hash holds any of it, and it differs from one player's machine to the next.
// So let what it reports steer only what is drawn, or a local system.
//
// A headless game has a pretend window on one monitor, which does at once all that it is asked.
type Control interface {
	// Options returns the options in force. Fullscreen, Size and Monitor follow what the player does to the window, so
	// these are what to store for the next run.
	Options() Options
	// SetOptions replaces the options. It changes nothing if one is out of range, or names a picture that cannot be read.
	SetOptions(Options) error
	// SetFullscreen changes [Options.Fullscreen] alone.
	SetFullscreen(on bool)
	// SetTitle changes [Options.Title] alone.
	SetTitle(title string)
	// SetCursor changes [Options.Cursor] alone. It panics if the mode is none of the constants.
	SetCursor(mode CursorMode)

	// Status returns what is true of the window in this frame.
	Status() Status
	// Monitors lists the monitors, the primary one first.
	Monitors() []Monitor
	// KeyLabel returns what the player's layout prints on a key, such as "Z" for input.KeyW on a French keyboard.
	KeyLabel(key input.Key) string
	// Copy puts text on the clipboard. What the player pastes arrives as an event of the kind input.Paste.
	Copy(text string)

	sealed()
}

// Status is what is true of the window, which may not be what the [Options] ask. A browser grants fullscreen and capture
// only at a click or a key, and the player may leave both with Escape.
type Status struct {
	Fullscreen bool
	// Captured says that the game holds the cursor.
	Captured bool
	// Hidden says that the window is minimised, or its tab is behind another. Nothing is drawn. The ticks go on,
	// except in a browser when the game is played alone.
	Hidden bool
	// Size is the size of the window's inside, in points.
	Size pixel.Vec
	// PixelRatio is the number of pixels along a point: 1 on a plain monitor, and often 1.5 or 2 on a HiDPI one.
	PixelRatio float64
	// Monitor is the index in [Control.Monitors] of the one that has most of the window.
	Monitor int
}

// Monitor describes one of the player's monitors.
type Monitor struct {
	Name string
	// Size is in points.
	Size pixel.Vec
	// RefreshRate is in frames a second, and is 0 if it is unknown.
	RefreshRate int
}
