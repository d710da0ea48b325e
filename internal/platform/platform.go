// Package platform says what the host's loop needs of a machine: a window and a sound device. It implements neither,
// so importing it needs no cgo. The packages below it do, one for each kind of machine.
package platform

import (
	"image"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/display"
	"github.com/trellis/trellis/builtin/input"
)

// Options are what a window should be like. Title and Size are never zero, and every value is in range.
type Options struct {
	display.Options
	// IconPicture and CursorPicture are the files that Icon and CursorImage name, or nil for the machine's own.
	// They never change, so compare the pointers.
	IconPicture, CursorPicture *image.NRGBA
	// Unscaled opens a desktop's window at exactly Size, with a pixel for each point on any monitor, as app/window promises.
	Unscaled bool
}

// Window is an open window. One goroutine calls its methods: in each frame Events, Status, Closed and perhaps Change, and then
// Target and Present unless it is hidden.
//
// The host sees to FullscreenKeys, MaxFPS and WholeScale, and the window to the other options.
type Window interface {
	// Target returns what the next frame is drawn on, and its size in real pixels. The origin is at the bottom left.
	Target() (pixel.BasicTarget, pixel.Vec)
	// Present shows the frame, and clears the next one to black. It may wait for the display or the next animation frame,
	// but must return if the window is hidden meanwhile.
	Present()
	// Events appends to events all that happened since the last call, in order, losing nothing.
	// Positions are in the target's pixels, and are set only for input.Move and for fingers. While the cursor is captured, a Move has a Delta
	// in those pixels instead, which is never zero. Mods are set only for the events of keys and mouse buttons.
	// What the player pastes comes as an input.Paste, after the press that asked for it.
	Events(events []input.Event) []input.Event
	// Closed reports whether the user has asked to close the window since the last call. The window stays open.
	Closed() bool
	// Picture reads back what has been drawn since Present.
	Picture() *image.RGBA

	// Change acts on the options that differ between from and to. It may take hold later, or never. What the player has
	// changed is in from already, once Status has told of it.
	Change(from, to Options)
	// Status returns what is true as of the last call of Events. Its Size is in whole points, and its PixelRatio is above 0.
	Status() display.Status
	// Monitors lists the monitors, the primary one first.
	Monitors() []display.Monitor
	// Copy puts text on the clipboard.
	Copy(text string)
}

// Page is a window in a browser. While it is hidden, a game that is played alone waits, and so does its sound.
type Page interface {
	Window
	// SetTyping is called in each frame with whether a widget takes text, and where that is in the target's pixels.
	SetTyping(area pixel.Rect, typing bool)
}

// Labeler is a [Window] that knows the player's layout.
type Labeler interface {
	// Labels returns what is printed on the keys that type. The caller keeps the map.
	Labels() map[input.Key]string
}

// AsksToPaste reports whether e is a press of Ctrl-V, Command-V or Shift-Insert.
func AsksToPaste(e input.Event) bool {
	return e.Shortcut(input.KeyV) || e.Pressed(input.KeyInsert) && e.Mods == input.Shift
}

// Speaker opens a sound device and plays on it until stop is called. It calls mix on another goroutine for the next
// samples. Its error is one line that says why the game is silent.
type Speaker func(mix func([][2]float64)) (stop func(), err error)
