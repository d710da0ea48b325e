// Package browsertest plays games in Chromium. It holds only tests, and is a module of its own so that the library that
// drives the browser stays out of games' builds.
package browsertest
