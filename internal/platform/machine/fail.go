//go:build !js && !(windows && trellis_desktop)

package machine

// Fail shows the error that ends the game to a player who has no standard error. This build has one.
func Fail(error) {}
