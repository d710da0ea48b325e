package builtin

import "github.com/trellis/trellis/ect"

// maxGap is the most ticks between two frames across which motion is interpolated.
const maxGap = 8

// frameClock is the part of a [Stage] that tells [Motion] what has happened since the previous frame.
type frameClock struct {
	world     *ect.World
	frame     uint64                  // counts from 1
	tick, gap uint64                  // the frame's tick, and the ticks since the frame before
	teleports map[ect.Entity]struct{} // since the previous frame

	corrections corrections
}

func (c *frameClock) beginFrame() {
	c.frame++
	c.tick, c.gap = c.world.Tick(), c.world.Tick()-c.tick
}

func (c *frameClock) endFrame() {
	clear(c.teleports)
	c.corrections.endFrame()
}

// noteTeleport keeps e out of the next frame's interpolation.
func (c *frameClock) noteTeleport(e ect.Entity) {
	if c.frame > 0 && c.world.Tick()-c.tick <= maxGap { // Otherwise that frame interpolates nothing, if it ever comes.
		c.teleports[e] = struct{}{}
	}
}

// teleported reports whether e, or an entity above it, has jumped since the previous frame. The usual answer inlines.
func (c *frameClock) teleported(e ect.Entity) bool { return len(c.teleports) > 0 && c.findTeleport(e) }

func (c *frameClock) findTeleport(e ect.Entity) bool {
	for ; e.Alive(); e = e.Parent() {
		if _, ok := c.teleports[e]; ok {
			return true
		}
	}
	return false
}
