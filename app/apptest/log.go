package apptest

import (
	"strings"
	"sync"
	"testing"
)

// log keeps what a game writes, from any goroutine.
type log struct {
	t    testing.TB
	mu   sync.Mutex
	text strings.Builder
}

func (l *log) Write(line []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.t.Logf("%s", strings.TrimSuffix(string(line), "\n"))
	return l.text.Write(line)
}

func (l *log) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.String()
}
