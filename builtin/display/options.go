package display

import (
	"fmt"
	"slices"
	"strings"

	"github.com/faiface/pixel"
)

// Options describe a window. They are plain data that can be compared and stored, and the zero value is a resizable window
// with vsync on the primary monitor.
//
// Sizes are in points, the unit in which the desktop lays out windows. On a HiDPI monitor a point is more than a pixel, and
// the game is drawn with all the pixels.
type Options struct {
	// Title is shown in place of app.Config's Title, which also names the folder of saved games and so should never change.
	Title string
	// Icon names a square PNG or Aseprite file of the project, such as one of 256 by 256 pixels.
	Icon string

	// Fullscreen covers the monitor, at the resolution that it has.
	Fullscreen bool
	// FullscreenKeys lets Alt-Enter and F11 switch Fullscreen. The game does not get those presses.
	FullscreenKeys bool
	// Size is the window's size while it is not fullscreen. Zero means app.Config's Size. A window opens no larger than
	// its monitor has room for.
	Size pixel.Vec
	// Monitor is an index in [Control.Monitors]. One that is not there means 0, the primary monitor.
	Monitor int

	// NoVSync shows each frame without waiting for the monitor, which is sooner and may tear. A browser always waits.
	NoVSync bool
	// MaxFPS is the most frames that are drawn in a second, from 10 up. Zero means 250. It never changes the rate of ticks.
	MaxFPS int
	// WholeScale enlarges the logical screen only by whole numbers, so that all of a picture's pixels come out the same size.
	WholeScale bool

	// Cursor says whether the mouse's cursor is shown, hidden or captured.
	Cursor CursorMode
	// CursorImage names a PNG or Aseprite file of the project to show in place of the arrow. Each of its pixels is a point.
	CursorImage string
	// CursorHotspot is the pixel of CursorImage that points, counted from its top left corner as paint programs do.
	CursorHotspot pixel.Vec

	// AskBeforeClosing turns the player's closing of the window into an event of the kind input.Close. The game then goes on
	// until it calls loop.Control's Quit. A browser asks a question of its own instead.
	AskBeforeClosing bool
}

// CursorMode says what the mouse's cursor does over the window.
type CursorMode uint8

// The modes of the cursor.
const (
	CursorShown  CursorMode = iota
	CursorHidden            // it moves as usual, unseen
	// CursorCaptured hides it and keeps it in the window. A Move's Delta has no bound, and its Position stops at the edge
	// of the screen.
	CursorCaptured
)

var cursorNames = [...]string{"shown", "hidden", "captured"}

// String returns "shown", "hidden" or "captured".
func (m CursorMode) String() string {
	if int(m) >= len(cursorNames) {
		return fmt.Sprintf("CursorMode(%d)", uint8(m))
	}
	return cursorNames[m]
}

// MarshalText returns the mode's name.
func (m CursorMode) MarshalText() ([]byte, error) { return []byte(m.String()), nil }

// UnmarshalText reads a mode's name.
func (m *CursorMode) UnmarshalText(text []byte) error {
	i := slices.Index(cursorNames[:], string(text))
	if i < 0 {
		return fmt.Errorf("there is no cursor mode %q; use one of %s", text, strings.Join(cursorNames[:], ", "))
	}
	*m = CursorMode(i)
	return nil
}
