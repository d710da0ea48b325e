package actions

import (
	"iter"
	"slices"

	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/engine"
)

// List is a slice that tells its observers when it changes. As a field of a system it is state, and a file can connect it as it
// would an [Action]. The zero List is empty; do not copy one that is in use. An index that is out of range panics, as for a slice.
type List[T any] struct {
	signal engine.Signal[ListChange]
	items  []T
}

// ListChange says that so many elements from an index on have given way to so many others. The zero ListChange, as after a reload,
// says that any may differ.
type ListChange struct{ Index, Removed, Added int }

// NewList returns a List that starts out with a copy of items, for a component's System method.
func NewList[T any](items ...T) List[T] { return List[T]{items: slices.Clone(items)} }

// Len returns the number of elements.
func (l *List[T]) Len() int { return len(l.items) }

// At returns the element at an index.
func (l *List[T]) At(i int) T { return l.items[i] }

// All yields the indexes and the elements. The loop must not change the list.
func (l *List[T]) All() iter.Seq2[int, T] { return slices.All(l.items) }

// Set replaces the element at an index.
func (l *List[T]) Set(i int, item T) { l.Replace(i, i+1, item) }

// Append adds elements at the end.
func (l *List[T]) Append(items ...T) { l.Replace(len(l.items), len(l.items), items...) }

// Insert adds elements before an index.
func (l *List[T]) Insert(i int, items ...T) { l.Replace(i, i, items...) }

// Delete removes the element at an index.
func (l *List[T]) Delete(i int) { l.Replace(i, i+1) }

// Replace puts elements in the place of those from one index up to another, and calls the observers once.
func (l *List[T]) Replace(from, to int, items ...T) {
	l.signal.CheckThawed("A change of a List")
	_ = l.items[from:to:len(l.items)]
	l.items = slices.Replace(l.items, from, to, items...)
	if from < to || len(items) > 0 {
		l.signal.Execute(ListChange{Index: from, Removed: to - from, Added: len(items)})
	}
}

// Subscribe has handler called after each change, by the rules of [Action.Subscribe].
func (l *List[T]) Subscribe(owner ect.AnySystem, handler func(ListChange)) Subscription {
	return Subscription(l.signal.Subscribe(owner, handler))
}
