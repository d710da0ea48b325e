package machine

import "github.com/trellis/trellis/internal/platform/js"

var (
	run   = js.Run
	speak = js.Speak
)

// Link returns the server that the page's address asks to join, if any, and its token.
func Link() (join, token string, err error) { return js.Link() }

// Fail shows the error that ends the game on the page.
func Fail(err error) { js.Fail(err) }
