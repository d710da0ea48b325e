package inspector

import (
	"strings"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ui"
)

// noticeFrames is how long news stays. A fault stays until the next click.
const noticeFrames = 200

// notice is the message over the game.
type notice struct {
	text  string
	color render.Color
	until uint64 // a tick of the inspector's world, or 0
}

func (v *view) notify(text string) { v.notice = notice{text, goodColor, v.world.Tick() + noticeFrames} }

// report shows and logs an error, and reports whether there was none.
func (v *view) report(err error) bool {
	if err != nil && err.Error() != v.notice.text {
		v.notice = notice{text: err.Error(), color: badColor}
		v.game.World.Log("inspector: " + err.Error())
	}
	return err == nil
}

// afterEdit refreshes the tree, shows the edit's description or its error, and reports whether it succeeded.
func (v *view) afterEdit(err error) bool {
	v.tree.stale = true
	if err == nil && v.editor.Latest() != "" && v.editor.Draft() == nil {
		v.notify(v.editor.Latest())
	}
	return v.report(err)
}

func (v *view) noticeBox(in *element) {
	n := v.notice
	if n.text == "" || n.until != 0 && n.until < v.world.Tick() {
		return
	}
	const shown = 5
	if lines := strings.Split(n.text, "\n"); len(lines) > shown {
		n.text = strings.Join(append(lines[:shown], "The log has the rest."), "\n")
	}
	box := in.row("Notice", 0, 9).anchor(ui.PlaceBottom, pixel.V(0, 10)).paint(func(c *render.Canvas, box pixel.Rect) {
		c.FillRoundRect(box, 6, barColor.Lerp(n.color, 0.12).Fade(0.96))
		c.StrokeRoundRect(box, 6, 1, n.color.Fade(0.7))
	})
	ensure[ui.Size, *ui.SizeSystem](box).MaxWidth = max(v.area.W()-24, 100)
	box.label("Text", n.text, textSize, textColor)
}

func (v *view) statusBar(in *element, hint string) {
	right, color := "", mutedColor
	if unsaved := v.editor.Unsaved(); len(unsaved) > 0 {
		right, color = "not saved: "+strings.Join(unsaved, ", "), warnColor
	} else if v.editor.Refusal != nil {
		right = "read-only"
	} else if v.editor.Dir == "" {
		right = "the files are built in: edits cannot be saved"
	}
	in.child("Status", "status").sized(0, rowHeight).fill(barColor, 0).paintsText(hint, func(c *render.Canvas, box pixel.Rect) {
		box = inset(box, 10, 10)
		box.Max.X = drawTextRight(c, right, inset(box, box.W()*0.6, 0), smallSize, color) - 12
		drawText(c, hint, box, smallSize, mutedColor)
	})
}

// dragPreview shows what is being dragged, beside the pointer.
func (v *view) dragPreview(in *element) {
	if g := &v.gesture; g.dragLabel != "" {
		in.row("Ghost", 0, 5).anchor(ui.PlaceBottomLeft, g.pointer.Add(pixel.V(12, -26))).paint(func(c *render.Canvas, box pixel.Rect) {
			c.FillRoundRect(box, 4, accentColor.Fade(0.9))
		}).label("Text", g.dragLabel, textSize, render.White)
	}
}
