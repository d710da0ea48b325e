package apptest

import "github.com/trellis/trellis/builtin/display"

// Display returns the service that steers the game's window, which in a test is a pretend one.
func (g *Game) Display() display.Control { return &g.session.Display }

// AskToClose does what the window's close button does. The game is done, unless it has set
// [display.Options.AskBeforeClosing]: then it gets an input.Close in the next tick.
func (g *Game) AskToClose() { g.session.AskToClose() }

// Clipboard returns the text that was copied last. Each game has a clipboard of its own, and never touches the machine's.
func (g *Game) Clipboard() string { return g.session.Display.Clipboard }

// SetClipboard copies text as another program would. Pressing Ctrl-V pastes it.
func (g *Game) SetClipboard(text string) { g.session.Display.Clipboard = text }
