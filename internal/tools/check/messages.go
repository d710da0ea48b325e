package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/internal/codec"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/messages"
	"github.com/trellis/trellis/internal/toml/tomldoc"
	"github.com/trellis/trellis/ui"
)

// checkLanguages reads every language's file, and warns of what each has yet to translate.
func (c *checker) checkLanguages() {
	t, ok := engine.ServiceOf[*messages.Translator](c.world)
	if !ok || !t.InUse() {
		return
	}
	c.checkLanguageFolder()
	files := map[string]*messages.File{}
	for _, tag := range t.Languages() {
		file, err := t.Load(tag)
		if err != nil {
			c.faults = append(c.faults, tomldoc.Fault{Message: err.Error()})
		} else {
			c.checkPlurals(file)
		}
		files[tag] = file
	}
	own := t.Fallbacks(t.Default())
	if len(own) == 0 || files[own[0]] == nil {
		return
	}
	for _, tag := range t.Languages() {
		if files[tag] != nil {
			c.checkTranslatedArguments(files[tag], files[own[0]], own[0])
		}
		missing := slices.DeleteFunc(files[own[0]].IDs(), func(id string) bool {
			return slices.ContainsFunc(t.Fallbacks(tag), func(tag string) bool { return files[tag].Has(id) })
		})
		if len(missing) > 0 && files[tag] != nil {
			c.faults = append(c.faults, tomldoc.Fault{File: c.project.Spell(messages.FileName(tag)), Warning: true,
				Message: fmt.Sprintf("these messages are not translated, and will show in %s: %s", own[0], strings.Join(missing, ", "))})
		}
	}
}

// checkMessages reports a built-in's message that does not exist or does not suit it, and warns of a translation that its font cannot show.
func (fc *fileCheck) checkMessages(s *engine.System) {
	key, ids := "message", messagesOf(s)
	t, ok := engine.ServiceOf[*messages.Translator](fc.world)
	if !ok || len(ids) == 0 {
		return
	}
	t.MarkInUse()
	font, known := fc.themeFont(s.Entity())
	switch system := s.Self().(type) {
	case *builtin.TextSystem:
		font, known = fontOf(system.Font, system.FallbackFonts), true
	case *ui.DropdownSystem:
		key = "options"
	}
	way := []codec.Step{{Key: key, Index: -1}}
	for _, id := range ids {
		if err := t.Missing(id); err != nil {
			fc.report(s, way, false, fmt.Sprintf("%s.%s: %v", s.Key(), key, err))
		}
		for _, tag := range t.Languages() {
			file, _ := t.Load(tag) // checkLanguages reports a broken one.
			if !file.Has(id) {
				continue
			}
			if own := t.Fallbacks(t.Default()); key == "message" && len(own) > 0 && tag == own[0] {
				fc.checkArguments(s, file, id)
			}
			if rich, ok := s.Self().(*ui.RichTextSystem); ok {
				fc.checkMarkup(rich.RichText, file, id)
			}
			if !known {
				continue
			}
			var laidOut render.Text
			laidOut.Set(strings.Join(file.Forms(id), " "), render.TextStyle{Font: font})
			if missing := laidOut.Missing(); missing != "" {
				fc.report(s, way, true, fmt.Sprintf("%s.%s: the font has no glyph for %q, which %s has in %s; set a font that has them",
					s.Key(), key, missing, id, messages.FileName(tag)))
			}
		}
	}
}

func messagesOf(s *engine.System) []string {
	var ids []string
	switch system := s.Self().(type) {
	case *builtin.TextSystem:
		ids = []string{system.Message}
	case *ui.LabelSystem:
		ids = []string{system.Message}
	case *ui.ButtonSystem:
		ids = []string{system.Message}
	case *ui.CheckboxSystem:
		ids = []string{system.Message}
	case *ui.TooltipSystem:
		ids = []string{system.Message}
	case *ui.RichTextSystem:
		ids = []string{system.Message}
	case *ui.DropdownSystem:
		if system.Messages {
			ids = slices.Clone(system.Options)
		}
	}
	return slices.DeleteFunc(ids, func(id string) bool { return id == "" })
}
