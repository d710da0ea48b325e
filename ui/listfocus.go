package ui

import (
	"slices"

	"github.com/trellis/trellis/ect"
)

// stepsPastListEdge moves the focus from n to a row of its [ListView] that does not show yet, and reports whether a key leads there.
func (n *node) stepsPastListEdge(intent Intent, cause focusCause) bool {
	view := n.scrollParent()
	if !hasExtras || view == nil || view.list == nil || intent < IntentUp {
		return false
	}
	list, from := view.list, n.control
	at := slices.IndexFunc(list.rows, func(r listRow) bool { return isWithin(from.Entity(), r.Entity) })
	if at < 0 {
		return false
	}
	row, step := list.rows[at], list.Component().Columns
	if intent >= IntentPageUp {
		step *= list.Component().Rows
	}
	if intent == IntentUp || intent == IntentPageUp {
		step = -step
	}
	index := min(max(row.Index+step, 0), list.list.Len()-1)
	if _, shows := list.Row(index); shows && (intent < IntentPageUp || index == row.Index) {
		return false
	}
	place := slices.Index(slices.Collect(ect.Under[control](row.Entity)), from)
	list.ScrollTo(index)
	ect.AfterPass(list, func() { // The row is spawned by now, and has started by the next call.
		ect.AfterPass(list, func() { list.focusRow(index, place, cause) })
	})
	return true
}

// focusRow gives the focus to the control at a place among a row's, or to its last.
func (s *ListViewSystem) focusRow(index, place int, cause focusCause) {
	row, _ := s.Row(index)
	controls := slices.Collect(ect.Under[control](row))
	if len(controls) == 0 || !ect.IsRunning(s) {
		return
	}
	s.place.cache.layOut()
	if n := controls[min(place, len(controls)-1)].layoutInfo().node; n != nil {
		n.surface.moveFocus(n.scope(), n, cause)
	}
}
