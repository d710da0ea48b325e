package ect

import "iter"

// Batch is all the running systems of one component. A component opts in with a method that takes it:
//
//	func (Move) OnBatch(b ect.Batch[MoveSystem], dt float64)
//
// That is called once a tick, after OnCompute and before OnUpdate, unless the batch is empty. Its receiver holds the
// defaults: read an instance's data with Component. In it, a change to the tree, executing an action and Rand all panic,
// and a panic fails every system in the batch. A Batch is good only during the call.
type Batch[S any] struct{ runs [][]S }

// All yields each system in no promised order. The compiler inlines the loop.
func (b Batch[S]) All() iter.Seq[*S] {
	return func(yield func(*S) bool) {
		for _, run := range b.runs {
			for i := range run {
				if !yield(&run[i]) {
					return
				}
			}
		}
	}
}

// Len returns how many systems All yields.
func (b Batch[S]) Len() int {
	n := 0
	for _, run := range b.runs {
		n += len(run)
	}
	return n
}
