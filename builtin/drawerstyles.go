package builtin

import (
	"slices"
	"sort"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/ect"
)

// A subtree's drawers are one stretch of their layer's, which are in tree order. So what a [YSort] or a [Parallax] applies to is found
// by searching for the two ends, with no visit to each drawer's entity.

// drawerStyles divides a layer's drawers into stretches that are drawn alike. It keeps its slices from frame to frame.
type drawerStyles struct {
	stretches    []stretch // they cover all the drawers, in order
	hasMaterials bool      // some drawer may have one

	open []stretch // scratch: the subtrees around the one that is being looked at, outermost first
	next int       // the first drawer that is in no stretch yet
}

type stretch struct {
	start, end int
	parallax   pixel.Vec
	sortedBy   ect.Entity // that of the outermost YSort, if there is one
}

func (s *stretch) isSorted() bool { return s.sortedBy != ect.Entity{} }

// subtreeStyle is a [YSortSystem] or a [ParallaxSystem].
type subtreeStyle interface {
	ect.AnySystem
	applyTo(s stretch) stretch
}

func (y *YSortSystem) applyTo(s stretch) stretch {
	if !s.isSorted() {
		s.sortedBy = y.Entity()
	}
	return s
}

func (p *ParallaxSystem) applyTo(s stretch) stretch {
	s.parallax = s.parallax.ScaledXY(p.Factor)
	return s
}

func (d *drawerStyles) find(world *ect.World, part layerPart[Drawer]) {
	d.stretches, d.next = d.stretches[:0], 0
	d.open = append(d.open[:0], stretch{end: len(part.systems), parallax: pixel.V(1, 1)})
	if len(part.systems) == 0 {
		return
	}
	for style := range ect.All[subtreeStyle](world) {
		if start, end, ok := spanOf(part, style.Entity(), d.next); ok {
			d.advance(start)
			inner := d.open[len(d.open)-1]
			inner.end = end
			d.open = append(d.open, style.applyTo(inner))
		}
	}
	d.advance(len(part.systems))

	d.hasMaterials = false
	if !hasExtras {
		return
	}
	for material := range ect.All[*MaterialSystem](world) {
		if _, onCamera := ect.Lookup[*CameraSystem](material.Entity()); !onCamera {
			d.hasMaterials = true
			break
		}
	}
}

// advance puts the drawers before an index into stretches, and closes the subtrees that end by there.
func (d *drawerStyles) advance(to int) {
	for len(d.open) > 0 {
		s := d.open[len(d.open)-1]
		ends := s.end <= to
		s.start, s.end = d.next, min(s.end, to)
		if s.start < s.end {
			d.stretches, d.next = append(d.stretches, s), s.end
		}
		if !ends {
			return
		}
		d.open = d.open[:len(d.open)-1]
	}
}

// spanOf returns which of a layer's drawers are in a subtree, if any are. They do not begin before from.
func spanOf(part layerPart[Drawer], top ect.Entity, from int) (start, end int, ok bool) {
	if part.layer != nil && encloses(top, part.layer.Entity()) {
		return 0, len(part.systems), true
	}
	if layerOf(top) != part.layer {
		return 0, 0, false
	}
	for first := range ect.Under[Drawer](top) {
		if _, inFront := first.(Foreground); inFront || layerOf(first.Entity()) != part.layer {
			continue
		}
		i := slices.Index(part.systems[from:], first)
		if i < 0 { // An earlier hook of this frame has changed the tree.
			break
		}
		rest := part.systems[from+i:]
		return from + i, from + i + sort.Search(len(rest), func(i int) bool { return !encloses(top, rest[i].Entity()) }), true
	}
	return 0, 0, false
}
