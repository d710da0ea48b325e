//go:build !(js && trellis_notls)

package netplay

import "crypto/tls"

// WebSocket is the [Transport] that a game has unless it names another.
type WebSocket struct {
	// TLS makes a server speak wss:// with its certificates. For a client it holds the authorities to trust, and nil
	// trusts the system's.
	TLS *tls.Config
	// Origins lists the hosts of the web pages that may connect, as patterns of path.Match: "*.example.com". One with
	// no port stands for every port. A request with any other Origin header is refused. Games send none.
	Origins []string
	// AddressHeader names the header in which a proxy gives a client's address, such as "X-Forwarded-For". Its last value counts.
	// Set it only if every client comes through that proxy.
	AddressHeader string
}
