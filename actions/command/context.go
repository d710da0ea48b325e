package command

import (
	"math/rand/v2"

	"github.com/google/uuid"

	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/command/journal"
	"github.com/trellis/trellis/internal/engine"
)

// Context is what a command runs in. It is good only during the call that receives it.
type Context journal.Entry

func (c *Context) entry() *journal.Entry { return (*journal.Entry)(c) }

// World returns the world to change.
func (c *Context) World() *ect.World { return (*ect.World)(c.entry().World()) }

// Sender returns who submitted the command. Online the server sets it, so it can be trusted.
func (c *Context) Sender() Player { return Player(c.entry().Sender()) }

// Rand returns a generator that is seeded from the world's, and gives the same numbers again in a redo.
func (c *Context) Rand() *rand.Rand { return c.entry().Rand() }

// Destroy destroys e and its subtree, and keeps them so that an undo brings them back: in the same place, with the same
// ids and state. They are new to an [ect.Entity] kept from before, which stays dead.
func (c *Context) Destroy(e ect.Entity) { c.entry().Destroy(engine.Entity(e)) }

// Revert destroys what Execute spawned, and brings back what it gave to [Context.Destroy]. It happens by itself after
// Undo; call it from an Undo that needs to reach those entities. A second call does nothing.
func (c *Context) Revert() error { return c.entry().Revert() }

// Lookup returns the system that is a T on the entity with an id. The error is fit to be a command's reason for refusal.
// It finds no local entity, since that would be there on one machine alone.
func Lookup[T ect.AnySystem](c *Context, id uuid.UUID) (T, error) {
	return journal.Lookup[T](c.entry(), id)
}
