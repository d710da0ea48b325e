package builtin

import "github.com/faiface/pixel"

// frame is what a collider takes from the Transforms above its own.
type frame struct {
	matrix  pixel.Matrix
	digest  uint64 // of matrix; 0 for the identity
	nested  bool   // matrix is not the identity
	carried bool   // one of them has a running body
}

// frameCache works out frames for a run of colliders during which no Transform changes.
type frameCache struct {
	parent *TransformSystem // of the last collider; most have the parent of the one before
	last   frame
	deep   map[*TransformSystem]frame
}

// plainDepth is how many Transforms are multiplied up from below, as Matrix does it. Stored replays hold the rounding of that.
// Deeper ones build on their parents' frames, so that a long chain costs the same for each link.
const plainDepth = 16

func (c *frameCache) reset() {
	c.parent, c.last = nil, frame{matrix: pixel.IM}
	if len(c.deep) > 0 {
		clear(c.deep)
	}
}

// above returns the frame that t's Position is in. It is good until the next call.
func (c *frameCache) above(t *TransformSystem) *frame {
	if parent, _ := t.parent.Get(); parent != c.parent {
		c.enter(parent)
	}
	return &c.last
}

func (c *frameCache) enter(parent *TransformSystem) {
	c.parent, c.last = parent, frame{matrix: pixel.IM}
	if parent != nil {
		c.last = c.frameOf(parent)
	}
	if m := &c.last.matrix; c.last.nested {
		c.last.digest = digestOf(m[0], m[1], 0xff51afd7ed558ccd) + digestOf(m[2], m[3], 0xc4ceb9fe1a85ec53) + digestOf(m[4], m[5], 0x2545f4914f6cdd1d) + 1
	}
}

func (c *frameCache) frameOf(t *TransformSystem) (f frame) {
	depth := 0
	for above, ok := t, true; ok && depth <= plainDepth; above, ok = above.parent.Get() {
		depth++
	}
	if depth <= plainDepth {
		t.matrixInto(&f.matrix)
		for above, ok := t, true; ok && !f.carried; above, ok = above.parent.Get() {
			f.carried = runningBody(above.Entity()) != nil
		}
		f.nested = f.matrix != pixel.IM
		return f
	}
	f, known := c.deep[t]
	if !known {
		parent, _ := t.parent.Get()
		f = c.frameOf(parent)
		f.matrix, f.carried = t.local().Chained(f.matrix), f.carried || runningBody(t.Entity()) != nil
		f.nested = f.matrix != pixel.IM
		if c.deep == nil {
			c.deep = map[*TransformSystem]frame{}
		}
		c.deep[t] = f
	}
	return f
}
