package inspector

import (
	"fmt"
	"math"
	"strconv"
	"time"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/internal/tools/inspect"
	"github.com/trellis/trellis/ui"
)

// editorDockHeight has room for two rows of files. The editor's view, unlike a game, has no shape to keep.
const editorDockHeight = 2*tileHeight + rowHeight + 20

// dock is the panel below the game: the project's files, and its faults or where the time goes.
type dock struct {
	library *inspect.Library // nil until the first frame
	files   fileBrowser
	faults  faultList
	copied  copied
	arrows  arrows
}

func (v *view) dockPanel(in *element, width float64) {
	d, game := &v.dock, v.game.Stage.Screen()
	if d.library == nil {
		d.library, d.files.kind = inspect.NewLibrary(v.editor, game.Size()), inspect.PrefabFile
		d.faults.shown = v.game.Workshop != nil
	}
	height := min(max(v.size().Y-34-rowHeight-width*game.H()/game.W(), 110), 330)
	if v.game.Workshop != nil {
		height = min(editorDockHeight, v.size().Y/4)
	}
	dock := in.row("Dock", 4, 0).sized(0, math.Round(height)).align(ui.AlignStretch).fill(backgroundColor, 0)
	v.filesPanel(dock.column("Files", 4, 6).sized(math.Round(width*0.52), 0).fill(panelColor, 0))
	name := "Time"
	if d.faults.shown {
		name = "Faults"
	}
	panel := dock.column(name, 2, 6).grow(1).fill(panelColor, 0)
	tabs := panel.row("Tabs", 2, 0)
	tab := func(name, text string, faults bool) *element {
		return tabs.button(name, text, ui.ButtonFlat, func() { d.faults.shown = faults }).selected(d.faults.shown == faults)
	}
	tab("ShowTime", "Time", false).withHint("Where the time of a tick goes")
	tab("ShowFaults", "Faults", true).withHint("What the command check finds in the files as edited, and the systems that wait or have failed")
	if d.faults.shown {
		v.faultsPanel(panel, tabs)
	} else {
		v.timePanel(panel, tabs)
	}
}

func (v *view) timePanel(panel, tabs *element) {
	costs := v.game.Costs
	whole := prefixIf(costs.Tick > 0, "tick "+formatDuration(costs.Tick)) + prefixIf(costs.Draw > 0, "   draw "+formatDuration(costs.Draw))
	tabs.child("Title", "title").sized(0, rowHeight).grow(1).paintsText(whole, func(c *render.Canvas, box pixel.Rect) {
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
