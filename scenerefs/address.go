package scenerefs

import (
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/engine"
)

// Address is a reference inside a component's data, such as the road of each wave in a list of waves. It is checked when
// its file loads. Being shared by all instances it binds to nothing, and keeps no system from running: resolve it when it
// is needed. The zero Address leads nowhere.
type Address engine.Address

// ParseAddress reads an address as a file would write it. A leading "/" is the world's root.
func ParseAddress(text string) (Address, error) {
	a, err := engine.ParseAddress(text)
	return Address(a), err
}

// Resolve returns the entity that a leads to now. holder is the entity whose component holds a.
func (a Address) Resolve(holder ect.Entity) (ect.Entity, bool) {
	e, ok := engine.Address(a).Resolve(engine.Entity(holder))
	return ect.Entity(e), ok
}

// String returns the address as it was written.
func (a Address) String() string { return engine.Address(a).Text() }
