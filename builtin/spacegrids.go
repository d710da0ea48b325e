package builtin

import (
	"slices"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/internal/paths"
	"github.com/trellis/trellis/builtin/internal/physics"
	"github.com/trellis/trellis/ect"
)

// gridCache holds the grids that a mirror's paths have used lately.
type gridCache struct {
	grids   []*pathGrid
	uses    uint64
	scratch paths.Route  // for Space.Path
	ignored []ect.Entity // scratch
}

type pathGrid struct {
	*paths.Grid
	obstacles physics.Obstacles
	walker    paths.Walker
	ignored   []ect.Entity // the obstacles that obstacles.Ignore left out when the grid was last used
	used      uint64       // the value of uses when it last was
	tick      uint64       // and the tick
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
	// The space tells of no change when an obstacle is only given another parent, which may be the ignored entity or below it.
	c.ignored = m.appendObstacles(c.ignored[:0], obstacles.Ignore)
	if !slices.Equal(c.ignored, g.ignored) {
		g.ignored = append(g.ignored[:0], c.ignored...)
		g.Forget()
	}
	c.uses++
	g.used, g.tick = c.uses, m.world.Tick()
	g.Update()
	return g.Grid
}

// appendObstacles appends the entities, from top down, that have a map or a collider that paths go round. top may be zero.
func (m *spaceMirror) appendObstacles(found []ect.Entity, top ect.Entity) []ect.Entity {
	if !top.Alive() {
		return found
	}
	for system := range top.Systems() {
		switch s := system.(type) {
		case *TilemapSystem:
			found = append(found, top)
		case *ColliderSystem:
			if slot := m.slotOf(s); slot != physics.NoSlot && m.poses[slot].class.BlocksPaths() {
				found = append(found, top)
			}
		}
	}
	for child := range top.Children() {
		found = m.appendObstacles(found, child)
	}
	return found
}

// makeRoom drops the grid that was used longest ago, if there are many. With keepRecent, those of the last two ticks stay,
// since navigators are using them.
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

// disturb is the space's Watcher.
func (c *gridCache) disturb(box pixel.Rect, e ect.Entity, layers []string, local bool) {
	for _, g := range c.grids {
		if g.obstacles.Select(layers, local) && !slices.Contains(g.ignored, e) {
			g.Disturb(box)
		}
	}
}
