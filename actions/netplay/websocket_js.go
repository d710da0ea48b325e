package netplay

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"syscall/js"
)

// This file uses the browser's WebSocket directly. The library's wrapper for it imports net/http, and with that TLS and
// the HTTP/2 client: a fifth of a game's download.

func (WebSocket) listen(string) (Listener, error) {
	return nil, errors.New("a browser cannot take connections; run the server on a desktop")
}

func (WebSocket) dial(ctx context.Context, url string) (Conn, error) {
	socket, err := newSocket(url)
	if err != nil {
		return nil, err
	}
	socket.Set("binaryType", "arraybuffer")
	c := &browserConn{socket: socket, arrived: make(chan struct{}, 1), closed: make(chan struct{})}
	opened := make(chan struct{})
	c.on("onopen", func(js.Value) { close(opened) })
	c.on("onmessage", func(event js.Value) { c.push(event.Get("data")) })
	c.on("onclose", func(js.Value) { _ = c.Close() })
	select {
	case <-opened:
		return c, nil
	case <-c.closed: // A browser keeps the cause from the page.
		return nil, errors.New("the server is out of reach, or does not let this page in; it must name the page's host with --origin")
	case <-ctx.Done():
		_ = c.Close()
		return nil, ctx.Err()
	}
}

// newSocket returns as an error what the browser throws: for a malformed URL, or for ws:// on a page from https://.
func newSocket(url string) (socket js.Value, err error) {
	defer func() {
		if thrown := recover(); thrown != nil {
			err = fmt.Errorf("the browser refuses to connect: %v", thrown)
		}
	}()
	return js.Global().Get("WebSocket").New(url), nil
}

// browserConn is a browser's WebSocket. That cannot be told to wait, so what arrives is queued.
type browserConn struct {
	socket   js.Value
	handlers map[string]js.Func
	arrived  chan struct{} // holds a value if the queue may have grown
	closed   chan struct{}
	closing  sync.Once

	mu    sync.Mutex
	queue []js.Value // strings and ArrayBuffers
}

var errClosed = errors.New("the connection is closed")

func (c *browserConn) on(property string, handle func(event js.Value)) {
	if c.handlers == nil {
		c.handlers = map[string]js.Func{}
	}
	c.handlers[property] = js.FuncOf(func(_ js.Value, args []js.Value) any {
		handle(args[0])
		return nil
	})
	c.socket.Set(property, c.handlers[property])
}

func (c *browserConn) push(data js.Value) {
	c.mu.Lock()
	c.queue = append(c.queue, data)
	c.mu.Unlock()
	select {
	case c.arrived <- struct{}{}:
	default:
	}
}

func (c *browserConn) pop() (data js.Value, ok bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.queue) == 0 {
		return js.Value{}, false
	}
	data, c.queue[0] = c.queue[0], js.Value{}
	c.queue = c.queue[1:]
	return data, true
}

func (c *browserConn) Send(ctx context.Context, message []byte) error {
	select {
	case <-c.closed:
		return errClosed
	case <-ctx.Done():
		return ctx.Err()
	default:
		c.socket.Call("send", string(message))
		return nil
	}
}

// Receive returns the messages that came before the connection closed, and only then its end.
func (c *browserConn) Receive(ctx context.Context, limit int) ([]byte, error) {
	for open := true; ; {
		if data, ok := c.pop(); ok {
			return bytesOf(data, limit)
		}
		if !open {
			return nil, errClosed
		}
		select {
		case <-c.arrived:
		case <-c.closed:
			open = false
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

func bytesOf(data js.Value, limit int) ([]byte, error) {
	if data.Type() == js.TypeString {
		data = js.Global().Get("TextEncoder").New().Call("encode", data)
	} else {
		data = js.Global().Get("Uint8Array").New(data)
	}
	if data.Length() > limit {
		return nil, fmt.Errorf("a message is too big: it has %d bytes, and the limit is %d", data.Length(), limit)
	}
	message := make([]byte, data.Length())
	js.CopyBytesToGo(message, data)
	return message, nil
}

func (c *browserConn) Close() error {
	c.closing.Do(func() {
		const normalClosure = 1000
		for property, handler := range c.handlers {
			c.socket.Set(property, js.Null())
			handler.Release()
		}
		c.socket.Call("close", normalClosure)
		close(c.closed)
	})
	return nil
}
