package netplay

import (
	"context"
	"fmt"
	"strings"
)

// Listen listens at "host:port". With no host it listens on loopback alone; "0.0.0.0:7777" is open to every network.
// Port 0 takes a free one. A browser cannot listen.
func (t WebSocket) Listen(address string) (Listener, error) { return t.listen(address) }

// Dial connects to a ws:// or wss:// URL. It follows no redirect. In a browser, the browser decides whom to trust.
func (t WebSocket) Dial(ctx context.Context, url string) (Conn, error) {
	if !strings.HasPrefix(url, "ws://") && !strings.HasPrefix(url, "wss://") {
		return nil, fmt.Errorf("%q is not a WebSocket URL; write ws://host:port or wss://host:port", url)
	}
	return t.dial(ctx, url)
}
