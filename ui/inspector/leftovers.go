package inspector

import (
	"strings"

	"github.com/trellis/trellis/ui"
)

// leftoversBar offers the edits that an earlier run did not save.
func (v *view) leftoversBar(in *element) {
	if len(v.leftovers) == 0 {
		return
	}
	bar := in.row("Leftovers", 6, 6).fill(barColor.Lerp(warnColor, 0.2), 0)
	bar.line("Text", "Left unsaved: "+strings.Join(v.leftovers.Files(), ", "), textSize, textColor).sized(0, rowHeight).grow(1).
		withHint("An earlier run ended with edits that were not saved")
	bar.button("Restore", "Restore", ui.ButtonPrimary, func() {
		if v.afterEdit(v.editor.Restore(v.leftovers)) {
			v.leftovers = nil
		}
	}).withHint("Make those edits again. Ctrl-S then saves them.")
	bar.button("Discard", "Discard", ui.ButtonNormal, func() {
		if v.report(v.editor.Forgo(v.leftovers)) {
			v.leftovers = v.editor.Leftovers()
		}
	}).withHint("Delete those edits for good")
	bar.button("Later", "Later", ui.ButtonNormal, func() { v.leftovers = nil }).withHint("Ask again in the next run")
}
