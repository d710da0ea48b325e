package netplay

import "time"

// Options is app.Config.Network. The zero Options plays over WebSocket with the default limits.
type Options struct {
	// Transport, if set, replaces the zero [WebSocket]. The flags for TLS and origins override those fields of a WebSocket, and are
	// refused with any other.
	Transport Transport
	Limits    Limits

	// Predict has a client run ahead of the server, so that its player's input takes effect at once.
	Predict bool
	// MaxPrediction is how far ahead it may run: 300 ms. On a slower line it delays the input by the rest.
	MaxPrediction time.Duration
}

// Limits is what a server puts up with, so that no client holds up the others. A field that is zero has its default.
type Limits struct {
	// Clients is how many players there may be, the dropped ones among them: 64.
	Clients int
	// MessageSize is the most bytes in a message from a client: 64 KiB. A client refuses a larger command itself, and
	// one that sends it all the same is dropped.
	MessageSize int
	// Rate is how many messages the server reads from a client in a second, and in one burst: 240. Each full KiB counts
	// as one more. The rest wait, and a client refuses new commands while ten seconds' worth are waiting.
	Rate int
	// SendQueue is how many bytes may wait to be sent to one client, snapshots aside, before it is dropped: 4 MiB.
	SendQueue int
	// Silence is how long a client may send nothing, or read nothing of what waits for it, before it is dropped: 10 seconds.
	// Clients send a sign of life three times as often, and reconnect after as long a silence from the server.
	Silence time.Duration
	// Grace is how long a dropped player's place is kept, and how long a client tries to get back to it: 10 seconds.
	Grace time.Duration
}
