package netplay

import (
	"context"
	"errors"
	"net"

	"github.com/coder/websocket"
)

func (WebSocket) dial(ctx context.Context, url string) (*websocket.Conn, error) {
	c, _, err := websocket.Dial(ctx, url, nil) //nolint:bodyclose // It has none.
	if errors.Is(err, net.ErrClosed) {
		// A browser keeps the cause from the page.
		return nil, errors.New("the server is out of reach, or does not let this page in; it must name the page's host with --origin")
	}
	return c, err
}

// hangUp closes c with the one status that a browser lets a page send.
func hangUp(c *websocket.Conn) { _ = c.Close(websocket.StatusNormalClosure, "") }
