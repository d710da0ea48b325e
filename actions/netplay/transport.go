package netplay

import "context"

// Transport connects clients to a server.
type Transport interface {
	// Listen starts to take connections at the address given to --listen.
	Listen(address string) (Listener, error)
	// Dial connects to the URL given to --join. ctx bounds the attempt, not the connection.
	Dial(ctx context.Context, url string) (Conn, error)
}

// Listener is a server's end of a [Transport].
type Listener interface {
	// Accept waits for the next connection. It returns an error once the Listener is closed.
	Accept() (Conn, error)
	// URL returns what clients dial.
	URL() string
	// Close takes no more connections, and leaves open those that Accept has returned.
	Close() error
}

// Conn carries whole messages, in order and without loss, until it breaks. One Send, one Receive and Close may be called
// at the same time. After any error, that of a context too, the connection is of no more use.
//
// One that a Listener returns may also have a method RemoteAddress() string, which gives the client's IP address.
// Without it there are no limits by address.
type Conn interface {
	// Send sends a message, and does not change it.
	Send(ctx context.Context, message []byte) error
	// Receive waits for the next message. One of more than limit bytes is an error, and is not read into memory.
	Receive(ctx context.Context, limit int) ([]byte, error)
	// Close breaks the connection without waiting, and ends any Send and Receive. A second call does no harm.
	Close() error
}
