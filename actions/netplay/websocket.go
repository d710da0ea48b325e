package netplay

import (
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

// WebSocket is the [Transport] that a game has unless it names another.
type WebSocket struct {
	// TLS makes a server speak wss:// with its certificates. For a client it holds the authorities to trust, and nil
	// trusts the system's.
	TLS *tls.Config
	// Origins lists the hosts of the web pages that may connect, as patterns of path.Match: "*.example.com". One with
	// no port stands for every port. A request with any other Origin header is refused. Games send none.
	Origins []string
}

const (
	headerTimeout  = 10 * time.Second
	maxHeaderBytes = 16 << 10
)

// Listen listens at "host:port". With no host it listens on loopback alone; "0.0.0.0:7777" is open to every network.
// Port 0 takes a free one.
func (t WebSocket) Listen(address string) (Listener, error) {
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
	l := &webListener{url: "ws://" + socket.Addr().String(), origins: originPatterns(t.Origins), conns: make(chan Conn), closed: make(chan struct{})}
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

// Dial connects to a ws:// or wss:// URL. It follows no redirect. In a browser, the browser decides whom to trust.
func (t WebSocket) Dial(ctx context.Context, url string) (Conn, error) {
	if !strings.HasPrefix(url, "ws://") && !strings.HasPrefix(url, "wss://") {
		return nil, fmt.Errorf("%q is not a WebSocket URL; write ws://host:port or wss://host:port", url)
	}
	c, err := t.dial(ctx, url)
	if err != nil {
		return nil, err
	}
	return webConn{c}, nil
}

type webListener struct {
	url     string
	origins []string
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
	case l.conns <- webConn{c}:
	case <-l.closed:
		_ = c.CloseNow()
	}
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

type webConn struct{ conn *websocket.Conn }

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
	go hangUp(c.conn)
	return nil
}
