package render

import "github.com/faiface/pixel"

// RibbonPoint is a point on the middle line of a ribbon.
type RibbonPoint struct {
	At    pixel.Vec
	Width float64
	Color Color
}

// Ribbon draws a line whose width and colour blend from each point to the next.
func (c *Canvas) Ribbon(points []RibbonPoint) {
	c.path, c.corners = c.path[:0], c.corners[:0]
	scale, widest := c.scale(), 0.0
	for i, p := range points {
		if at := c.matrix.Project(p.At); len(c.path) == 0 || !coincide(at, c.path[len(c.path)-1]) {
			c.path, c.corners, widest = append(c.path, at), append(c.corners, i), max(widest, p.Width*scale)
		}
	}
	if !c.prepare(false, widest/2+1) {
		return
	}
	b := c.plainBrush(grown(c.pathBox, widest/2))
	var last [4]corner
	for i, index := range c.corners {
		width := max(points[index].Width*scale, 0)
		half, paint := max(width, 1)/2, c.paint(points[index].Color).Scaled(min(width, 1))
		next := [4]corner{
			c.on(rail{offset: -half - 0.5}, i, &b), c.on(rail{0.5 - half, paint}, i, &b),
			c.on(rail{half - 0.5, paint}, i, &b), c.on(rail{offset: half + 0.5}, i, &b),
		}
		for j := 0; i > 0 && j < 3; j++ {
			c.quad(&[4]corner{last[j], last[j+1], next[j+1], next[j]}, &b)
		}
		last = next
	}
}
