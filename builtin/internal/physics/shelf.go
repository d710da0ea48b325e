package physics

import (
	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/internal/geom"
)

// shelf is an index of the colliders of one class that are awake, or of those that are asleep. A collider's place is its
// number on the shelf. Places have no gaps, so the index stays as small as the shelf.
type shelf struct {
	index  geom.Index // by place
	slots  []int32    // likewise
	bounds pixel.Rect // holds all that have been on it since it was last empty
}

func (p *proxy) shelf() *shelf {
	if p.asleep {
		return &p.class.asleep
	}
	return &p.class.awake
}

func (s *Space) shelve(slot int) {
	p := &s.proxies[slot]
	sh := p.shelf()
	if len(sh.slots) == 0 {
		sh.bounds = geom.Nowhere()
	}
	p.place, sh.slots = int32(len(sh.slots)), append(sh.slots, int32(slot))
	sh.set(p.place, &p.shape.Bounds)
}

// unshelve fills the collider's place with the last on its shelf.
func (s *Space) unshelve(slot int) {
	p := &s.proxies[slot]
	sh := p.shelf()
	last := len(sh.slots) - 1
	sh.index.Remove(last)
	if int(p.place) != last {
		moved := &s.proxies[sh.slots[last]]
		moved.place, sh.slots[p.place] = p.place, sh.slots[last]
		sh.set(moved.place, &moved.shape.Bounds)
	}
	sh.slots = sh.slots[:last]
}

func (sh *shelf) set(place int32, box *pixel.Rect) {
	sh.index.Set(int(place), *box)
	if !geom.Holds(&sh.bounds, box) && geom.Finite(box.Size()) {
		sh.bounds = geom.Union(sh.bounds, *box)
	}
}

func (sh *shelf) mayMeet(box *pixel.Rect) bool {
	return len(sh.slots) > 0 && geom.Meet(&sh.bounds, box)
}

func (sh *shelf) find(box *pixel.Rect, wanted func(slot int) bool) bool {
	return sh.index.Find(*box, func(place int) bool { return wanted(int(sh.slots[place])) })
}
