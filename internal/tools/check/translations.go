package check

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/builtin/lang"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/messages"
	"github.com/trellis/trellis/internal/names"
	"github.com/trellis/trellis/internal/toml/tomldoc"
	"github.com/trellis/trellis/ui"
)

// checkLanguageFolder warns of files that look like translations, and are not read.
func (c *checker) checkLanguageFolder() {
	entries, _ := fs.ReadDir(c.project.FS, messages.Folder) // A game need not have the folder.
	for _, entry := range entries {
		name := path.Join(messages.Folder, entry.Name())
		_, isRead := messages.IsFile(name)
		isText := slices.Contains([]string{".toml", ".json", ".yaml", ".yml", ".po"}, strings.ToLower(path.Ext(name)))
		if isText && !isRead && !c.used[name] && entry.Name()[0] != '.' {
			c.faults = append(c.faults, tomldoc.Fault{File: c.project.Spell(name), Warning: true,
				Message: "this file is not read; a language's file is TOML, and is named by its tag, as in de.toml or pt-BR.toml"})
		}
	}
}

func (c *checker) reportMessage(file *messages.File, id string, warning bool, text string) {
	fault := file.Fault(id, warning, text)
	fault.File = c.project.Spell(fault.File)
	c.faults = append(c.faults, fault)
}

// checkPlurals reports the plural forms that a language needs and its messages lack.
func (c *checker) checkPlurals(file *messages.File) {
	for id, gaps := range file.Gaps() {
		for _, gap := range gaps {
			count := "a Count of " + gap.Count
			if gap.Count == "" {
				count = "any Count"
			}
			c.reportMessage(file, id, !gap.Fatal, fmt.Sprintf("it has no plural form %q, which %s needs; add it", gap.Form, count))
		}
	}
}

// checkTranslatedArguments reports a translation's arguments that the game's own language does not use, and that no widget gives.
// Some languages need more of them, so only a likely misspelling is a fault.
func (c *checker) checkTranslatedArguments(file, own *messages.File, ownTag string) {
	for _, id := range file.IDs() {
		known := slices.Concat(own.Arguments(id), c.arguments[id], []string{"Count"})
		for _, name := range file.Arguments(id) {
			if own.Has(id) && !slices.Contains(known, name) {
				hint := names.DidYouMean(name, known)
				c.reportMessage(file, id, hint == "", fmt.Sprintf("the message has no argument %q in %s%s", name, messages.FileName(ownTag),
					cmp.Or(hint, "; it shows as nothing unless the game sets it")))
			}
		}
	}
}

// checkArguments warns of the arguments that a widget's message uses in the game's own language, and that nothing seems to set.
func (fc *fileCheck) checkArguments(s *engine.System, own *messages.File, id string) {
	given := fc.argumentsOf(s)
	for _, name := range given {
		if !slices.Contains(fc.arguments[id], name) {
			fc.arguments[id] = append(fc.arguments[id], name)
		}
	}
	used := own.Arguments(id)
	unused := slices.DeleteFunc(slices.Clone(given), func(name string) bool { return slices.Contains(used, name) })
	for _, name := range used {
		near, isNear := names.Suggest(name, unused)
		switch lack := fmt.Sprintf("%s.message: %s uses the argument %s", s.Key(), id, name); {
		case slices.Contains(given, name):
		case isNear:
			fc.report(s, wayTo("message"), true, fmt.Sprintf("%s, and is given %s; spell them alike", lack, near))
		case !fc.steered[s.Entity()]:
			fc.doubt(s, "message", fmt.Sprintf(`%s, which is not given; write args.%s, as "" if Go sets it`, lack, name))
		}
	}
}

// argumentsOf lists the arguments that the file gives a widget: in its args, by a Binding or by a connection.
func (fc *fileCheck) argumentsOf(s *engine.System) (given []string) {
	var args *lang.Args
	switch data := s.Data().(type) {
	case *builtin.Text:
		args = data.Args
	case *ui.Label:
		args = data.Args
	case *ui.Button:
		args = data.Args
	case *ui.Checkbox:
		args = data.Args
	case *ui.Tooltip:
		args = data.Args
	case *ui.RichText:
		args = data.Args
	}
	if args != nil {
		given = slices.Sorted(maps.Keys(*args))
	}
	for sibling := range s.Entity().Systems() {
		if binding, ok := sibling.Data().(*ui.Binding); ok && binding.Arg != "" {
			given = append(given, binding.Arg)
		} else if ok {
			given = append(given, "Value", "Count")
		}
	}
	if fc.isCounted(s) {
		given = append(given, "Count")
	}
	return given
}

// checkMarkup reports the tags of a message that a RichText cannot show.
func (fc *fileCheck) checkMarkup(text ui.RichText, file *messages.File, id string) {
	const blank = "\x00"
	computed := regexp.MustCompile(`\[(color|icon)=[^\[\]]*` + blank + `[^\[\]]*\]`) // An argument may be any colour or icon.
	for _, outline := range file.Outlines(id, blank) {
		outline = computed.ReplaceAllStringFunc(outline, func(tag string) string {
			if strings.HasPrefix(tag, "[color") {
				return "[color=white]"
			}
			return ""
		})
		text.Markup = strings.ReplaceAll(outline, blank, "…")
		if err := text.Validate(); err != nil {
			fc.reportMessage(file, id, false, fmt.Sprintf("in a RichText: %v", err))
		}
	}
}
