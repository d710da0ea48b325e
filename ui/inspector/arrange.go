package inspector

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/input"
)

// arrowWay returns the direction of an arrow key, and zero for any other.
func arrowWay(k input.Key) pixel.Vec {
	switch k {
	case input.KeyLeft:
		return pixel.V(-1, 0)
	case input.KeyRight:
		return pixel.V(1, 0)
	case input.KeyUp:
		return pixel.V(0, 1)
	case input.KeyDown:
		return pixel.V(0, -1)
	default:
		return pixel.ZV
	}
}

// nudge moves the selection by one unit, or with Shift by a step of the grid. A key that is held makes one edit.
func (v *view) nudge(e input.Event) {
	movers, err := v.movers()
	if !v.report(err) {
		return
	}
	way := arrowWay(e.Key)
	if e.Mods&input.Shift != 0 {
		way = way.Scaled(v.snap.grid)
	}
	for i := range movers {
		movers[i].moveBy(way)
	}
	goesOn := e.Kind == input.Repeat && v.scene.nudgedAt == v.editor.Edits()
	if v.commitMovers(movers, "Move", v.editor.Nudge) {
		if goesOn {
			v.editor.JoinLatest()
		}
		v.scene.nudgedAt = v.editor.Edits()
	}
}

// extent is where a mover begins and ends along an axis of the world.
type extent struct {
	*mover
	low, high float64
}

func (x extent) at(share float64) float64 { return x.low + (x.high-x.low)*share }

// arrange moves at least so many of the selection along an axis, each as far as shifts says. Their extents are in the order of
// their middles.
func (v *view) arrange(verb string, axis pixel.Vec, least int, shifts func([]extent) []float64) {
	movers, err := v.movers()
	if err == nil && len(movers) < least {
		err = fmt.Errorf("%s needs at least %d entities that can move; select more", verb, least)
	}
	if !v.report(err) {
		return
	}
	extents := make([]extent, len(movers))
	for i := range movers {
		m := &movers[i]
		box := pixel.Rect{Min: m.at, Max: m.at}
		if shown, ok := v.boundsOf(m.entity); ok {
			box = unprojectRect(v.worldToScreen(m.entity), shown)
		}
		extents[i] = extent{m, box.Min.Dot(axis), box.Max.Dot(axis)}
	}
	slices.SortStableFunc(extents, func(a, b extent) int { return cmp.Compare(a.at(0.5), b.at(0.5)) })
	for i, shift := range shifts(extents) {
		extents[i].moveBy(axis.Scaled(roundTo(shift, 1e-4)))
	}
	v.commitMovers(movers, verb, v.editor.Drag)
}

// align lines the selection up with an edge, or the middle, of the box around it: a share of the way along an axis.
func (v *view) align(axis pixel.Vec, share float64) {
	v.arrange("Align", axis, 2, func(extents []extent) (shifts []float64) {
		all := extents[0]
		for _, x := range extents {
			all.low, all.high = min(all.low, x.low), max(all.high, x.high)
		}
		for _, x := range extents {
			shifts = append(shifts, all.at(share)-x.at(share))
		}
		return shifts
	})
}

// spread spaces the selection's middles evenly between the first and the last, as nearly as moves by whole units can.
func (v *view) spread(axis pixel.Vec) {
	v.arrange("Spread", axis, 3, func(extents []extent) (shifts []float64) {
		last := len(extents) - 1
		all := extent{low: extents[0].at(0.5), high: extents[last].at(0.5)}
		for i, x := range extents {
			shifts = append(shifts, math.Round(all.at(float64(i)/float64(last))-x.at(0.5)))
		}
		return shifts
	})
}

// snapSelection moves each of the selection to the nearest point of the grid.
func (v *view) snapSelection() {
	movers, err := v.movers()
	if !v.report(err) {
		return
	}
	for i := range movers {
		m := &movers[i]
		m.moveBy(m.at.To(m.at.Map(func(x float64) float64 { return roundTo(x, v.snap.grid) })))
	}
	v.commitMovers(movers, "Snap", v.editor.Drag)
}

func (v *view) arrangeMenu() *menu {
	across, up := pixel.V(1, 0), pixel.V(0, 1)
	return listMenu([]item{
		{text: "Align left", act: func() { v.align(across, 0) }},
		{text: "Align centres", act: func() { v.align(across, 0.5) }},
		{text: "Align right", act: func() { v.align(across, 1) }},
		{text: "Align top", act: func() { v.align(up, 1) }},
		{text: "Align middles", act: func() { v.align(up, 0.5) }},
		{text: "Align bottom", act: func() { v.align(up, 0) }},
		{text: "Spread across", act: func() { v.spread(across) }},
		{text: "Spread down", act: func() { v.spread(up) }},
		{text: "Snap to the grid", act: v.snapSelection},
	})
}
