package netplay

import "time"

// Options is app.Config.Network. The zero Options plays over WebSocket with the default limits.
type Options struct {
	// Transport, if set, replaces [WebSocket], and the flags for TLS and origins are refused.
	Transport Transport
	Limits    Limits
}

// Limits is what a server puts up with. A client that passes one is dropped, and the others play on.
// A field that is zero has its default.
type Limits struct {
	// Clients is how many players there may be, the dropped ones among them: 64.
	Clients int
	// MessageSize is the most bytes in a message from a client: 64 KiB. A client refuses a larger command itself.
	MessageSize int
	// Rate is how many commands a client may send in a second, and in one burst: 240. A client keeps to it by holding
	// commands back, and refuses new ones when it holds ten seconds' worth.
	Rate int
	// SendQueue is how many bytes may wait to be sent to one client, snapshots aside: 4 MiB.
	SendQueue int
	// Silence is how long a client may send nothing, or take to accept one message: 10 seconds. Clients send a sign of
	// life three times as often, and take as long a silence from the server for a broken connection.
	Silence time.Duration
	// Grace is how long a dropped player's place is kept, and how long a client tries to get back to it: 30 seconds.
	Grace time.Duration
}
