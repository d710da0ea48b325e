package layout

import "math"

// cells returns the number of a grid's children, and the natural and least width of a cell.
func (n *Node) cells() (count int, natural, least float64) {
	for _, c := range n.inFlow() {
		count, natural, least = count+1, max(natural, c.natural[X]), max(least, c.least[X])
	}
	if width := n.Flow.CellWidth; width > 0 {
		natural, least = width, width
	}
	return count, natural, least
}

func (n *Node) measureGrid(a Axis) (natural, least float64) {
	if a == Y {
		height := n.rows(0)
		return height, height
	}
	count, natural, least := n.cells()
	span := func(columns int, cell float64) float64 { return max(float64(columns)*(cell+n.Flow.Gap)-n.Flow.Gap, 0) }
	if n.Flow.Columns > 0 {
		return span(n.Flow.Columns, natural), span(n.Flow.Columns, least)
	}
	return span(int(math.Ceil(math.Sqrt(float64(count)))), natural), natural
}

func (n *Node) arrangeGrid(a Axis, start, space float64) {
	if a == Y {
		n.rows(start)
		return
	}
	gap := n.Flow.Gap
	n.columns = n.Flow.Columns
	if n.columns <= 0 {
		const slop = 1e-6 // so that a grid at its natural width loses no column to rounding
		_, cell, _ := n.cells()
		n.columns = max(int((space+gap)/max(cell+gap, 1)+slop), 1)
	}
	cell := max((space+gap)/float64(n.columns)-gap, 0)
	for i, c := range n.inFlow() {
		c.Len[X] = c.fit(X, cell, true)
		c.Pos[X] = start + float64(i%n.columns)*(cell+gap) + (cell-c.Len[X])/2
	}
}

// rows places a grid's rows from top down, each as high as its highest child, and returns their whole height.
func (n *Node) rows(top float64) float64 {
	y := top
	for rest := n.Children; len(rest) > 0; {
		end, count, height := 0, 0, 0.0
		for ; end < len(rest) && count < max(n.columns, 1); end++ {
			if c := rest[end]; !c.Anchor.Set {
				count, height = count+1, max(height, c.natural[Y])
			}
		}
		for _, c := range rest[:end] {
			if !c.Anchor.Set {
				c.Len[Y] = c.fit(Y, height, true)
				c.Pos[Y] = y + (height-c.Len[Y])/2
			}
		}
		rest = rest[end:]
		if count > 0 {
			y += height + n.Flow.Gap
		}
	}
	return max(y-top-n.Flow.Gap, 0)
}
