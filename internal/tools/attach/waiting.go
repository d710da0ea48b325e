package attach

import (
	"bytes"
	"io"
)

// waitsOnce is a log that tells only once why a system waits. The editor builds its scene again and again, and lists those under Faults.
type waitsOnce struct {
	log  io.Writer
	told map[string]bool
}

func (w waitsOnce) Write(line []byte) (int, error) {
	if bytes.Contains(line, []byte(" is waiting: ")) {
		if w.told[string(line)] {
			return len(line), nil
		}
		w.told[string(line)] = true
	}
	return w.log.Write(line)
}
