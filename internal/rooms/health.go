package rooms

import (
	"cmp"
	"sync"
	"time"
)

// health is whether the store works. The notes and the logs count apart, since a store that is full may still take notes.
type health struct {
	logf func(format string, args ...any)

	mu          sync.Mutex
	notes, logs trouble
	told        bool
}

// trouble is a run of failures.
type trouble struct {
	err         error
	first, last time.Time
}

// note takes the outcome of a write.
func (h *health) note(of *trouble, err error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if err != nil && !of.goesOn() {
		of.first = time.Now()
	}
	of.err = err
	if err != nil {
		of.last = time.Now()
	}
	switch fault := cmp.Or(h.notes.fault(0), h.logs.fault(0)); {
	case fault != nil && !h.told:
		h.logf("the store does not work: %v", fault)
		h.told = true
	case fault == nil && h.told && time.Since(h.logs.last) > lease: // One room's failures must not fill the log.
		h.logf("the store works again")
		h.told = false
	}
}

func (t *trouble) goesOn() bool { return t.err != nil && time.Since(t.last) < 2*storeTimeout }

func (t *trouble) fault(atLeast time.Duration) error {
	if t.goesOn() && t.last.Sub(t.first) >= atLeast {
		return t.err
	}
	return nil
}

// fault returns why the store has not worked for at least so long, or nil.
func (h *health) fault(atLeast time.Duration) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	return cmp.Or(h.notes.fault(atLeast), h.logs.fault(atLeast))
}
