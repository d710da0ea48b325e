package inspector

import (
	"fmt"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ui"
)

// listEvery is the number of frames between two looks for new prefabs, which are made only while the pointer is near.
const listEvery = 120

// dock is the panel below the game: the prefabs, and where the time goes.
type dock struct {
	prefabs []string
	listed  uint64 // the frame, from 1
}

func (v *view) dockPanel(in *element, width float64) {
	game := v.game.Stage.Screen()
	height := min(max(v.size().Y-34-rowHeight-width*game.H()/game.W(), 110), 330)
	dock := in.row("Dock", 4, 0).sized(0, math.Round(height)).align(ui.AlignStretch).fill(backgroundColor, 0)
	v.prefabsPanel(dock.column("Prefabs", 2, 6).sized(math.Round(width*0.47), 0).fill(panelColor, 0))
	v.timePanel(dock.column("Time", 2, 6).grow(1).fill(panelColor, 0))
}

func (v *view) prefabsPanel(panel *element) {
	d, frame := &v.dock, v.world.Tick()+1
	if d.listed == 0 || frame > d.listed+listEvery && !v.gesture.down && panel.rect().Contains(v.gesture.pointer) {
		d.prefabs, d.listed = byFolder(v.editor.Prefabs()), frame
	}
	panel.line("Title", "Prefabs", textSize, mutedColor)
	grid := panel.child("List", "grid").grow(1)
	ensure[ui.Grid, *ui.GridSystem](grid).Grid = ui.Grid{CellWidth: 84, Gap: 3}
	grid.scroll()
	for _, name := range d.prefabs {
		stem := stemOf(name)
		tile := grid.child(name, "prefab").sized(0, rowHeight).withHint(name + ": drag it into the game, or onto an entity in the tree")
		tile.paintsText(stem, func(c *render.Canvas, box pixel.Rect) {
			fill := cardColor
			if box.Contains(v.gesture.pointer) && v.menu == nil {
				fill = fill.Lerp(render.White, 0.08)
			}
			c.FillRoundRect(box, 4, fill)
			cubeIcon().draw(c, pixel.V(box.Min.X+12, box.Center().Y), prefabColor)
			drawText(c, stem, inset(box, 23, 2), textSize, textColor)
		}).drags(drag{
			press: func(pixel.Vec) { v.gesture.onRelease = func() { v.releasePrefab(name) } },
			move: func(pixel.Vec) {
				if v.gesture.dragging {
					v.gesture.dragLabel, v.gesture.draggingPrefab = stem, true
				}
			},
		})
	}
	if len(d.prefabs) == 0 {
		panel.label("None", "A file with a [root] shows here.", smallSize, faintColor)
	}
}

// byFolder puts the fullest folder first, since the others tend to hold levels and screens.
func byFolder(names []string) []string {
	sizes := map[string]int{}
	for _, name := range names {
		sizes[path.Dir(name)]++
	}
	slices.SortStableFunc(names, func(a, b string) int { return sizes[path.Dir(b)] - sizes[path.Dir(a)] })
	return names
}

func (v *view) releasePrefab(name string) {
	if _, _, overTree := v.tree.target(v); overTree {
		v.create(v.tree.hovered(v), name, nil)
	} else if v.overGame() {
		v.dropPrefab(name, v.gesture.pointer)
	} else {
		v.notify("Drag " + name + " into the game, or onto an entity in the tree")
	}
}

func stemOf(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }

func (v *view) timePanel(panel *element) {
	costs := v.game.Costs
	whole := prefixIf(costs.Tick > 0, "tick "+formatDuration(costs.Tick)) + prefixIf(costs.Draw > 0, "   draw "+formatDuration(costs.Draw))
	panel.child("Title", "title").sized(0, rowHeight-4).paintsText(whole, func(c *render.Canvas, box pixel.Rect) {
		box.Min.X = drawText(c, "Time", box, textSize, mutedColor) + 8
		drawTextRight(c, whole, box, smallSize, mutedColor)
	}).withHint("The time of a whole tick, and of drawing the game once")
	list := panel.column("List", 1, 0).grow(1)
	list.scroll()
	var total time.Duration
	for _, cost := range costs.Systems {
		total += cost.Time
	}
	for i, cost := range costs.Systems {
		list.child(strconv.Itoa(i), "cost").sized(0, 17).paintsText(cost.Name, func(c *render.Canvas, box pixel.Rect) {
			bar := box
			bar.Max.X = box.Min.X + max(box.W()*float64(cost.Time)/float64(max(total, 1)), 2)
			c.FillRoundRect(bar, 3, accentColor.Fade(0.4))
			box = inset(box, 5, 3)
			drawTextRight(c, formatDuration(cost.Time), box, smallSize, textColor)
			box.Max.X -= 54
			box.Min.X = drawText(c, cost.Name, box, smallSize, textColor) + 6
			drawTextRight(c, "×"+formatInt(cost.Calls), box, smallSize, mutedColor)
		}).withHint(fmt.Sprintf("%s: %s in a tick, in %s of its hooks", cost.Name, formatDuration(cost.Time), formatCount(cost.Calls, "call", "calls")))
	}
}

func formatDuration(d time.Duration) string {
	switch {
	case d >= time.Millisecond:
		return fmt.Sprintf("%.1f ms", d.Seconds()*1e3)
	case d >= 10*time.Microsecond:
		return fmt.Sprintf("%d µs", d.Microseconds())
	}
	return fmt.Sprintf("%.1f µs", d.Seconds()*1e6)
}
