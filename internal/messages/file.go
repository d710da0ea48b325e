//go:build !trellis_nolanguages

package messages

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strconv"
	"strings"
	"text/template"

	"github.com/nicksnyder/go-i18n/v2/i18n"
	i18ntemplate "github.com/nicksnyder/go-i18n/v2/i18n/template"
	"golang.org/x/text/language"

	"github.com/trellis/trellis/internal/toml/tomldoc"
)

// File is the messages of one language. It is an asset, and so is reloaded as one.
type File struct {
	name      string
	tag       language.Tag
	places    map[string]tomldoc.Fault // of each key, by its dotted name
	localizer *i18n.Localizer
	messages  map[string]*i18n.Message
}

// LoadAsset reads the file.
func (f *File) LoadAsset(fsys fs.FS, name string) error {
	written, _ := IsFile(name)
	tag, err := language.Parse(written)
	if err != nil {
		return fmt.Errorf("%q is no language's tag; name the file as in de.toml or pt-BR.toml", written)
	}
	data, err := tomldoc.ReadFile(fsys, name)
	if err != nil {
		return err
	}
	doc, err := tomldoc.Parse(name, data)
	if err != nil {
		return err
	}
	var faults tomldoc.Faults
	places := map[string]tomldoc.Fault{}
	tree := plain(doc, doc.Root, "", places, &faults)
	if len(faults) > 0 {
		return faults
	}
	bundle := i18n.NewBundle(tag)
	list, err := bundle.ParseMessageBytes(tag, []byte(name), func(_ []byte, into any) error { // It skips a file with no bytes.
		*into.(*any) = tree //nolint:forcetypeassert // That is what it passes.
		return nil
	})
	if err != nil {
		return err
	}
	*f = File{name, tag, places, i18n.NewLocalizer(bundle, tag.String()), map[string]*i18n.Message{}}
	slices.SortFunc(list, func(a, b *i18n.Message) int { return cmp.Compare(a.ID, b.ID) })
	for _, m := range list {
		f.messages[m.ID] = m
		for _, form := range f.Forms(m.ID) {
			if _, err := f.parse(m.ID, form); err != nil {
				_, cause, _ := strings.Cut(strings.TrimPrefix(err.Error(), "template: :"), ": ") // It starts with the line within the message.
				faults = append(faults, f.Fault(m.ID, false, cause+"; write an argument as in {{.Name}}"))
			}
		}
	}
	return faults.Err()
}

func (f *File) parse(id, form string) (*template.Template, error) {
	return template.New("").Delims(f.messages[id].LeftDelim, f.messages[id].RightDelim).Parse(form)
}

// Fault places a text at a message.
func (f *File) Fault(id string, warning bool, text string) tomldoc.Fault {
	fault := f.places[id]
	fault.File, fault.Warning, fault.Message = f.name, warning, id+": "+text
	return fault
}

// plain returns a table or a string as go-i18n takes it, and notes the places of its keys, after a prefix.
func plain(doc *tomldoc.Doc, n *tomldoc.Node, prefix string, places map[string]tomldoc.Fault, faults *tomldoc.Faults) any {
	if n.Kind != tomldoc.Table {
		if n.Kind != tomldoc.String {
			faults.Addf(doc, n.Start, "%s must be a string in quotes, or a table", n.Key)
		}
		return n.Text
	}
	table := map[string]any{}
	var reserved, other *tomldoc.Node
	for m := range n.All() {
		table[m.Key], places[prefix+m.Key] = plain(doc, m, prefix+m.Key+".", places, faults), doc.Faultf(m.KeyStart, "")
		if isReserved(m) {
			reserved = cmp.Or(reserved, m)
		} else {
			other = cmp.Or(other, m)
		}
	}
	if reserved != nil && other != nil {
		faults.Addf(doc, reserved.KeyStart, "the key %q is reserved for a part of one message, so it cannot stand beside %q; rename one of them", reserved.Key, other.Key)
	}
	return table
}

// isReserved reports whether go-i18n takes a key as a part of a message, and not as a message.
func isReserved(n *tomldoc.Node) bool {
	const keys = "id description hash translation leftdelim rightdelim zero one two few many other"
	return n.Key == "translation" || n.Kind == tomldoc.String && slices.Contains(strings.Fields(keys), strings.ToLower(n.Key))
}

// Has reports whether the file, which may be nil, has a text for a message.
func (f *File) Has(id string) bool { return f != nil && len(f.Forms(id)) > 0 }

// IDs lists the messages, sorted.
func (f *File) IDs() []string { return slices.Sorted(maps.Keys(f.messages)) }

// Forms returns the templates of a message, one for each plural form that it has.
func (f *File) Forms(id string) []string {
	m := f.messages[id]
	if m == nil {
		return nil
	}
	return slices.DeleteFunc([]string{m.Zero, m.One, m.Two, m.Few, m.Many, m.Other}, func(form string) bool { return form == "" })
}

// Text fills a message in. The argument Count, if it is a number, picks the plural form. An argument that is not given is empty.
func (f *File) Text(id string, args map[string]string) (string, error) {
	data := map[string]string{"PluralCount": args["Count"]}
	maps.Copy(data, args)
	config := &i18n.LocalizeConfig{MessageID: id, TemplateData: data, TemplateParser: &i18ntemplate.TextParser{Option: "missingkey=zero"}}
	if _, err := strconv.ParseFloat(data["PluralCount"], 64); err == nil && len(f.Forms(id)) > 1 {
		config.PluralCount = data["PluralCount"]
	}
	text, err := f.localizer.Localize(config)
	if err != nil {
		err = fmt.Errorf("%s: %s: %w", f.name, id, err)
	}
	return cmp.Or(text, id), err
}
