package builtin

import (
	"math"
	"slices"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/internal/geom"
	"github.com/trellis/trellis/builtin/internal/paths"
	"github.com/trellis/trellis/builtin/internal/physics"
	"github.com/trellis/trellis/ect"
)

// Path returns a short way for a circle from one point to another, round the solid tiles and the solid colliders that have no
// [Body], as they are at this moment. The points begin with from and end with to, and the circle can go straight from each to the
// next. If to is too near a wall for it, they end as near as it fits.
//
// It returns false if there is no way, which includes an end that lies within something. For many that go to one place, use a
// [Navigator] each: those share the search.
func (s *Space) Path(from, to pixel.Vec, radius float64, f Filter) ([]pixel.Vec, bool) {
	return s.path(from, to, paths.Walker{Half: pixel.V(radius, radius), Round: true}, &physics.Obstacles{Mask: f.Mask, Local: f.Local, Ignore: f.Ignore})
}

func (s *Space) path(from, to pixel.Vec, walker paths.Walker, obstacles *physics.Obstacles) ([]pixel.Vec, bool) {
	if !geom.Finite(from.To(to)) || !(walker.Half.X >= 0 && walker.Half.X+walker.Half.Y <= 2*largestWalker) {
		return nil, false
	}
	s.sideLock.Lock()
	defer s.sideLock.Unlock()
	m := &s.side
	m.refresh()
	m.dropGone()
	return m.grids.scratch.Path(m.gridFor(obstacles, walker), from, to)
}

// largestWalker is the radius in pixels above which there is never a way.
const largestWalker = 2048

// walkerOf returns the shape that paths keep clear for a collider's. It rounds up, so that a crowd of many sizes shares few grids.
func walkerOf(shape *geom.Shape) paths.Walker {
	up := func(length float64) float64 { return math.Ceil(2*length-1e-4) / 2 }
	if radius := shape.Radius(); radius > 0 {
		radius = up(radius)
		return paths.Walker{Half: pixel.V(radius, radius), Round: true}
	}
	half := shape.Bounds.Size().Scaled(0.5)
	if shape.IsBox() {
		return paths.Walker{Half: half.Map(up)}
	}
	radius := up(shape.Reach())
	return paths.Walker{Half: pixel.V(radius, radius), Round: true}
}

// gridCache holds the grids that a mirror's paths have used lately.
type gridCache struct {
	grids   []*pathGrid
	uses    uint64
	scratch paths.Route
}

type pathGrid struct {
	*paths.Grid
	obstacles physics.Obstacles
	walker    paths.Walker
	used      uint64 // the value of uses when it last was
	tick      uint64 // and the tick
}

// gridFor returns the grid for some obstacles and a walker, up to date. It keeps nothing of obstacles.
func (m *spaceMirror) gridFor(obstacles *physics.Obstacles, walker paths.Walker) *paths.Grid {
	c := &m.grids
	i := slices.IndexFunc(c.grids, func(g *pathGrid) bool {
		o := &g.obstacles
		return g.walker == walker && o.Local == obstacles.Local && o.Ignore == obstacles.Ignore && slices.Equal(o.Mask, obstacles.Mask)
	})
	if i < 0 {
		c.makeRoom(m.world.Tick(), m.side == 0)
		g := &pathGrid{obstacles: physics.Obstacles{Space: &m.Space, Mask: slices.Clone(obstacles.Mask), Local: obstacles.Local, Ignore: obstacles.Ignore}, walker: walker}
		g.Grid = paths.NewGrid(&g.obstacles, walker)
		i, c.grids, m.Watcher = len(c.grids), append(c.grids, g), c.disturb
	}
	g := c.grids[i]
	c.uses++
	g.used, g.tick = c.uses, m.world.Tick()
	g.Update()
	return g.Grid
}

// makeRoom drops the grid that was used longest ago, if there are many. Those that navigators have just used may have to stay.
func (c *gridCache) makeRoom(tick uint64, keepRecent bool) {
	const many = 16
	for len(c.grids) >= many {
		oldest := slices.MinFunc(c.grids, func(a, b *pathGrid) int { return int(int64(a.used - b.used)) })
		if keepRecent && tick-oldest.tick <= 1 {
			return
		}
		c.grids = slices.DeleteFunc(c.grids, func(g *pathGrid) bool { return g == oldest })
	}
}

func (c *gridCache) disturb(box pixel.Rect, e ect.Entity, layers []string, local bool) {
	for _, g := range c.grids {
		if g.obstacles.Include(e, layers, local) {
			g.Disturb(box)
		}
	}
}
