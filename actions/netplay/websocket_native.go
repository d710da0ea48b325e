//go:build !js

package netplay

import (
	"cmp"
	"context"
	"crypto/tls"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/coder/websocket"
)

const (
	headerTimeout  = 10 * time.Second
	maxHeaderBytes = 16 << 10
)

func (t WebSocket) listen(address string) (Listener, error) {
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		return nil, fmt.Errorf("cannot listen at %q; write host:port, such as 127.0.0.1:7777", address)
	}
	if host == "" {
		host = "127.0.0.1"
	}
	socket, err := net.Listen("tcp", net.JoinHostPort(host, port))
	if err != nil {
		return nil, err
	}
	l := &webListener{
		url: "ws://" + socket.Addr().String(), origins: originPatterns(t.Origins), header: t.AddressHeader,
		conns: make(chan Conn), closed: make(chan struct{}),
	}
	if t.TLS != nil {
		socket, l.url = tls.NewListener(socket, t.TLS), "wss://"+socket.Addr().String()
	}
	l.server = &http.Server{Handler: l, ReadTimeout: headerTimeout, MaxHeaderBytes: maxHeaderBytes, ErrorLog: log.New(io.Discard, "", 0)}
	l.server.SetKeepAlivesEnabled(false)
	go func() {
		_ = l.server.Serve(socket) // Accept reports the end.
		l.stop()
	}()
	return l, nil
}

// originPatterns returns the patterns that the library matches a page's host and port against.
func originPatterns(hosts []string) (patterns []string) {
	for _, host := range hosts {
		host = ipv6.ReplaceAllString(strings.TrimSuffix(host, "/"), `\[$1\]`)
		patterns = append(patterns, host, host+":[0-9]*")
	}
	return patterns
}

// ipv6 finds an address such as "[::1]", which path.Match would take for a class of characters.
var ipv6 = regexp.MustCompile(`\[([0-9a-fA-F.]*:[0-9a-fA-F:.]*)\]`)

func (t WebSocket) dial(ctx context.Context, url string) (Conn, error) {
	client := &http.Client{
		Transport:     &http.Transport{Proxy: http.ProxyFromEnvironment, TLSClientConfig: t.TLS, DisableKeepAlives: true},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	c, _, err := websocket.Dial(ctx, url, &websocket.DialOptions{HTTPClient: client}) //nolint:bodyclose // The library closes it.
	if err != nil {
		return nil, err
	}
	return webConn{conn: c}, nil
}

type webListener struct {
	url     string
	origins []string
	header  string
	server  *http.Server
	conns   chan Conn
	closed  chan struct{}
	once    sync.Once
}

func (l *webListener) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	// The library lets in a page whose host is the request's, which any page can arrange by pointing its name at loopback.
	r = r.Clone(r.Context())
	r.Host = "listed origins"
	c, err := websocket.Accept(w, r, &websocket.AcceptOptions{OriginPatterns: l.origins})
	if err != nil {
		return // Accept has answered.
	}
	select {
	case l.conns <- webConn{c, l.addressOf(r)}:
	case <-l.closed:
		_ = c.CloseNow()
	}
}

func (l *webListener) addressOf(r *http.Request) string {
	given := strings.Join(r.Header.Values(l.header), ",")
	address := cmp.Or(strings.TrimSpace(given[strings.LastIndexByte(given, ',')+1:]), r.RemoteAddr)
	if host, _, err := net.SplitHostPort(address); err == nil {
		return host
	}
	return address
}

func (l *webListener) Accept() (Conn, error) {
	select {
	case c := <-l.conns:
		return c, nil
	case <-l.closed:
		return nil, net.ErrClosed
	}
}

func (l *webListener) URL() string { return l.url }

func (l *webListener) stop() { l.once.Do(func() { close(l.closed) }) }

func (l *webListener) Close() error {
	l.stop()
	return l.server.Close()
}

type webConn struct {
	conn    *websocket.Conn
	address string
}

func (c webConn) RemoteAddress() string { return c.address }

func (c webConn) Send(ctx context.Context, message []byte) error {
	return c.conn.Write(ctx, websocket.MessageText, message)
}

func (c webConn) Receive(ctx context.Context, limit int) ([]byte, error) {
	c.conn.SetReadLimit(int64(limit))
	_, message, err := c.conn.Read(ctx)
	return message, err
}

// Close returns at once, though closing TLS may wait for a peer that does not read.
func (c webConn) Close() error {
	go c.conn.CloseNow() //nolint:errcheck // There is nothing left to do about it.
	return nil
}
