// Package js plays a game in a web page, when it is built with GOOS=js.
//
// It draws on the page's <canvas id="trellis">, and makes one that fills the page if there is none. The page may define
// globalThis.trellis = { ready(), fail(message) }: ready is called after the first frame, and fail with the error that
// ends the game. Its join and token, if it has them, name a server to play on.
package js
