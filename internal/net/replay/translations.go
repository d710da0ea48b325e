package replay

import (
	"maps"
	"slices"

	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/messages"
	"github.com/trellis/trellis/internal/net/stamp"
	"github.com/trellis/trellis/internal/scene"
)

// No text is in the hash. But a replay holds raw clicks, and a longer or shorter text moves the widgets from under them.

// translationsOf returns a digest of each language's file.
func translationsOf(w *engine.World) map[string]string {
	var files []string
	if t, ok := engine.ServiceOf[*messages.Translator](w); ok {
		for _, tag := range t.Languages() {
			files = append(files, messages.FileName(tag))
		}
	}
	return stamp.Stamp{}.WithFiles(scene.Of(w).FS, files).Files
}

// otherTranslations lists the languages' files that differ from the recording's, and that have shown or are gone.
func (p *Player) otherTranslations() []string {
	w := p.runner.World()
	t, ok := engine.ServiceOf[*messages.Translator](w)
	if !ok || len(p.replay.Header.Translations) == 0 {
		return nil
	}
	own, recorded := translationsOf(w), maps.Clone(p.replay.Header.Translations)
	for _, tag := range t.Languages() {
		if !slices.Contains(t.Consulted(), tag) {
			delete(own, messages.FileName(tag))
			delete(recorded, messages.FileName(tag))
		}
	}
	found := stamp.Stamp{Files: own}.OtherFiles(stamp.Stamp{Files: recorded}, "here", "in the replay")
	if len(found) > 0 {
		found[len(found)-1] += ", and another text can move a widget from under a recorded click"
	}
	return found
}
