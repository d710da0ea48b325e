package inspector

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ui"
)

const viewBarHeight = rowHeight + 8

// viewBar lies over the top of the own view, and holds its tools.
func (v *view) viewBar(in *element) {
	bar := in.row("ViewBar", 3, 4).anchor(ui.PlaceTopLeft, pixel.ZV).sized(v.area.W(), viewBarHeight).fill(barColor.Fade(0.94), 0)
	for t, b := range []struct {
		name, hint string
		picture    icon
	}{
		selectTool: {"SelectTool", "Select, move, and drag the handles of colliders, lights and shapes (Q)", pointerIcon()},
		moveTool:   {"MoveTool", "Move (W)", moveIcon()},
		turnTool:   {"TurnTool", "Turn (E)", turnIcon()},
		scaleTool:  {"ScaleTool", "Scale (S)", scaleIcon()},
	} {
		bar.iconButton(b.name, b.picture, ui.ButtonNormal, func() { v.useTool(tool(t)) }).
			selected(v.scene.tool == tool(t) && v.scene.stamp == "").withHint(b.hint)
	}
	bar.menuButton("Stamp", cubeIcon(), ui.ButtonNormal, v.stampMenu).selected(v.scene.stamp != "").withHint("Stamp a prefab with each click")
	bar.child("Gap1", "gap").sized(3, 0)
	bar.button("Snap", "Snap", ui.ButtonNormal, v.toggleSnap).selected(v.snap.on).withHint("Snap to the grid and to angles (Shift-G). Ctrl turns that round for a drag.")
	bar.field("Grid", formatFloat(v.snap.grid), "", func(text string) { v.setStep(&v.snap.grid, text, 0.01, 1e6) }).grow(0).sized(38, 0).withHint("The step of the grid")
	bar.field("Angle", formatFloat(v.snap.angle)+"°", "", func(text string) { v.setStep(&v.snap.angle, text, 0.01, 180) }).grow(0).sized(42, 0).withHint("The step of angles")
	bar.child("Gap2", "gap").sized(3, 0)
	bar.dropdown("Arrange", "Align", textColor, v.arrangeMenu).sized(56, rowHeight).withHint("Align or spread the selection")
	bar.dropdown("Show", "Show", textColor, v.showMenu).sized(58, rowHeight).withHint("The grid, colliders, cameras, lights and paths")
	bar.child("Gap3", "gap").grow(1)
	color := textColor
	if !v.game.Editing {
		color = warnColor.Lerp(render.White, 0.2)
	}
	bar.dropdown("Zoom", fmt.Sprintf("%.0f%%", v.lens.zoom*100), color, v.zoomMenu).sized(64, rowHeight).withHint("Zoom, or frame the selection")
}

func (v *view) useTool(t tool) { v.scene.tool, v.scene.stamp = t, "" }

func (v *view) toggleSnap() { v.snap.on = !v.snap.on }

func (v *view) setStep(step *float64, text string, least, most float64) {
	x, err := strconv.ParseFloat(strings.Trim(text, " °"), 64)
	if err != nil || !(x >= least && x <= most) {
		v.report(fmt.Errorf("the step is %q; give a number from %s to %s", text, formatFloat(least), formatFloat(most)))
		return
	}
	*step = x
}

func (v *view) showMenu() *menu {
	toggle := func(text string, on *bool) item {
		note := "off"
		if *on {
			note = "on"
		}
		return item{text: text, note: note, current: *on, act: func() { *on = !*on }}
	}
	s := &v.shows
	return listMenu([]item{
		toggle("Grid", &s.grid), toggle("Colliders", &s.colliders), toggle("Cameras", &s.cameras), toggle("Lights", &s.lights),
		toggle("Paths", &s.paths), toggle("Lighting", &s.lighting),
		{text: "All that is hidden", note: formatInt(len(v.marks.hidden)), act: func() { clear(v.marks.hidden) }},
	})
}

func (v *view) zoomMenu() *menu {
	items := []item{{text: "Frame the selection", note: "F", act: v.frameSelection}, {text: "Frame the screen", note: "Home", act: v.frameScene}}
	for _, zoom := range []float64{0.25, 0.5, 1, 2, 4, 8} {
		items = append(items, item{text: formatFloat(zoom*100) + "%", current: zoom == v.lens.zoom, act: func() { v.zoomTo(zoom) }})
	}
	if !v.game.Editing {
		items = append([]item{{text: "Back to the game's camera", act: func() { v.lens, v.scene.tool = lens{}, selectTool }}}, items...)
	}
	return listMenu(items)
}
