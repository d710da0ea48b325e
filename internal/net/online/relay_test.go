package online_test

import (
	"net"
	"strings"
	"sync"
	"testing"
	"time"
)

// relay stands between clients and a test's server. It delays what passes, and can cut or refuse connections.
type relay struct {
	url string

	mu    sync.Mutex
	conns []net.Conn
	down  bool
}

func newRelay(t *testing.T, serverURL string, delay time.Duration) *relay {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	r := &relay{url: "ws://" + listener.Addr().String()}
	t.Cleanup(func() {
		_ = listener.Close()
		r.setDown(true)
	})
	go func() {
		for {
			near, err := listener.Accept()
			if err != nil {
				return
			}
			r.connect(near, strings.TrimPrefix(serverURL, "ws://"), delay)
		}
	}()
	return r
}

func (r *relay) connect(near net.Conn, address string, delay time.Duration) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.down {
		if far, err := net.Dial("tcp", address); err == nil {
			r.conns = append(r.conns, near, far)
			go carry(near, far, delay)
			go carry(far, near, delay)
			return
		}
	}
	_ = near.Close()
}

// setDown cuts every connection, losing what is on its way, and says whether to refuse new ones.
func (r *relay) setDown(down bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, c := range r.conns {
		_ = c.Close()
	}
	r.conns, r.down = nil, down
}

func carry(from, to net.Conn, delay time.Duration) {
	type chunk struct {
		data []byte
		due  time.Time
	}
	line := make(chan chunk, 1<<12)
	defer close(line)
	go func() {
		for c := range line {
			time.Sleep(time.Until(c.due))
			_, _ = to.Write(c.data)
		}
		_ = to.Close()
	}()
	for {
		data := make([]byte, 1<<12)
		n, err := from.Read(data)
		if err != nil {
			return
		}
		line <- chunk{data[:n], time.Now().Add(delay)}
	}
}
