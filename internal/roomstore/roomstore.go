// Package roomstore is what a server with rooms needs of a store: a log for each room, and a note from each host.
// Package folder and the public package natsstore implement it, and package storetest holds both to it.
package roomstore

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"strings"
	"time"
)

// ErrFenced is the cause when a log has gone on without the one who appends to it.
var ErrFenced = errors.New("another host has written to the room")

// ErrDamaged is the cause when a log is damaged or of a newer format. Trying again does not help.
var ErrDamaged = errors.New("the room's log cannot be read")

// MaxEntry is the most bytes in an entry or a note.
const MaxEntry = 512 << 10

// Store is safe for concurrent use. Keys and the ids of hosts come from [Key].
type Store interface {
	// Log returns the log of a room, which is empty if there is no such room. The store remembers nothing of the call.
	Log(key string) Log
	// Keys lists the logs that are not empty.
	Keys(ctx context.Context) ([]string, error)
	// Announce replaces a host's note. A nil note withdraws it. The store may drop one that is a minute old.
	Announce(ctx context.Context, host string, note []byte) error
	// Notes returns the latest note of each host.
	Notes(ctx context.Context) ([]Note, error)
	// LocalHost returns the address at which others who use the store can reach this machine, or nothing if it serves one process.
	LocalHost() string
	Close() error
}

// Note is what a host has said of itself.
type Note struct {
	Host    string
	Data    []byte
	Written time.Time // by the store's clock
}

// Log is a list of entries that grows at its end. One goroutine uses it at a time.
type Log interface {
	// Last returns the latest entry, or the zero Entry.
	Last(ctx context.Context) (Entry, error)
	// Read returns the entries whose numbers are above after, in order.
	Read(ctx context.Context, after uint64) ([]Entry, error)
	// Append adds an entry if the latest still has the number after, which is 0 for none. Otherwise it returns [ErrFenced].
	// After any other error, the entry may have been added. data holds no line break.
	Append(ctx context.Context, after uint64, data []byte) (number uint64, err error)
	// Trim deletes the entries up to a number, and that one.
	Trim(ctx context.Context, through uint64) error
	// Delete deletes all entries, even if they cannot be read.
	Delete(ctx context.Context) error
}

// Entry is one write to a log. The numbers rise, with gaps.
type Entry struct {
	Number uint64
	Data   []byte
}

// Key turns any text into a word that is safe as a file's name and in a subject. No two texts share one, even where case is ignored.
func Key(text string) string {
	readable := strings.Map(func(r rune) rune {
		if r >= 'a' && r <= 'z' || r >= '0' && r <= '9' {
			return r
		}
		return -1
	}, strings.ToLower(text))
	sum := sha256.Sum256([]byte(text))
	return fmt.Sprintf("%.20s_%x", readable, sum[:12])
}

// Options says which store to open.
type Options struct {
	URL  string
	Game string // keeps the rooms of different games apart
	// The files for logging in, and for TLS. Each may be empty.
	Credentials, Authority, Certificate, CertificateKey string
	// Serves says that a server opens it, which sets it up if it is new.
	Serves bool
	// Replicas is how many copies a new store keeps, or 0 for the store's choice.
	Replicas int
}

// Driver opens one kind of store. It is netplay.Store.
type Driver struct {
	open *func(context.Context, Options) (Store, error)
}

// NewDriver returns the driver that calls open.
func NewDriver(open func(context.Context, Options) (Store, error)) Driver { return Driver{&open} }

// Open connects. The zero Driver opens nothing, and must not be asked to.
func (d Driver) Open(ctx context.Context, o Options) (Store, error) { return (*d.open)(ctx, o) }
