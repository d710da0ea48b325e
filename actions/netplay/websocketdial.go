//go:build !js

package netplay

import (
	"context"
	"net/http"

	"github.com/coder/websocket"
)

func (t WebSocket) dial(ctx context.Context, url string) (*websocket.Conn, error) {
	client := &http.Client{
		Transport:     &http.Transport{Proxy: http.ProxyFromEnvironment, TLSClientConfig: t.TLS, DisableKeepAlives: true},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	c, _, err := websocket.Dial(ctx, url, &websocket.DialOptions{HTTPClient: client}) //nolint:bodyclose // The library closes it.
	return c, err
}

func hangUp(c *websocket.Conn) { _ = c.CloseNow() }
