//go:build !js

package netplay

import (
	"net/http"

	"github.com/coder/websocket"
)

func (t WebSocket) dialOptions() *websocket.DialOptions {
	return &websocket.DialOptions{HTTPClient: &http.Client{
		Transport:     &http.Transport{Proxy: http.ProxyFromEnvironment, TLSClientConfig: t.TLS, DisableKeepAlives: true},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
}
