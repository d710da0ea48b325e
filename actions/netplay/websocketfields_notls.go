//go:build js && trellis_notls

package netplay

// WebSocket is the [Transport] that a game has unless it names another. A browser does its own TLS, so this build, for a
// game that does not import crypto/tls, does without that package.
type WebSocket struct {
	TLS           *struct{}
	Origins       []string
	AddressHeader string
}
