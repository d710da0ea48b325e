// Package messages translates a game's text, from the files lang/TAG.toml in go-i18n's format. Package lang is its public face.
package messages

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/names"
	"github.com/trellis/trellis/internal/scene"
)

// Folder holds the files.
const Folder = "lang"

// IsFile reports whether a name from the project's root is that of a language's file, and returns its tag.
func IsFile(name string) (tag string, ok bool) {
	tag, ok = strings.CutSuffix(path.Base(name), ".toml")
	return tag, ok && path.Dir(name) == Folder && IsTag(tag)
}

// FileName returns the name of a tag's file.
func FileName(tag string) string { return Folder + "/" + tag + ".toml" }

// IsTag reports whether a text looks like "de", "de-AT" or "zh_Hant".
func IsTag(text string) bool {
	for i, part := range strings.Split(normal(text), "-") {
		if len(part) < 2 || len(part) > 8 || i == 0 && len(part) > 3 || strings.Trim(part, "abcdefghijklmnopqrstuvwxyz0123456789") != "" {
			return false
		}
	}
	return true
}

func normal(tag string) string { return strings.ToLower(strings.ReplaceAll(tag, "_", "-")) }

// Translator is the languages of one game. It reads no file until it is first asked for a message.
type Translator struct {
	world *engine.World
	own   string // the game's own language, if it names one
	inUse bool

	project   *scene.Project
	revision  int // of the project, as of the files
	wanted    []string
	tags      []string // of the files; nil until they are listed
	chain     []string // those to look in, in order; nil until it is worked out
	files     []*File  // of the chain; nil for a broken one
	consulted []string // the tags that have been in the chain
	// version changes whenever a message may have.
	version int
	logged  map[string]bool
}

// NewTranslator returns the languages of a world. own is the game's own, or empty for English.
func NewTranslator(world *engine.World, own string) *Translator {
	return &Translator{world: world, own: own, inUse: own != ""}
}

// World returns the world whose files it reads.
func (t *Translator) World() *engine.World { return t.world }

// Default returns the game's own language.
func (t *Translator) Default() string { return cmp.Or(t.own, "en") }

// InUse reports whether the game is known to have messages. Until then its folder may hold files of another kind, which check leaves alone.
func (t *Translator) InUse() bool { return t.inUse }

// MarkInUse notes that the game has messages.
func (t *Translator) MarkInUse() { t.inUse = true }

// Want says which languages the player would like, best first.
func (t *Translator) Want(tags ...string) {
	if !slices.Equal(tags, t.wanted) {
		t.wanted, t.chain = tags, nil
	}
}

// Languages returns the tags of the game's files, sorted.
func (t *Translator) Languages() []string {
	if t.tags == nil {
		t.tags = []string{}
		entries, _ := fs.ReadDir(scene.Of(t.world).FS, Folder) // A game need not have the folder.
		for _, entry := range entries {
			if tag, ok := IsFile(path.Join(Folder, entry.Name())); ok {
				t.tags = append(t.tags, tag)
			}
		}
		slices.Sort(t.tags)
	}
	return t.tags
}

// Language returns the tag of the language that is shown.
func (t *Translator) Language() string {
	t.refresh()
	if len(t.chain) == 0 {
		return t.Default()
	}
	return t.chain[0]
}

// Fallbacks returns the files' tags that serve a language, best first: de-AT and then de, or with neither another kind of German.
func (t *Translator) Fallbacks(wanted string) (chain []string) {
	tags, rest := t.Languages(), normal(wanted)
	for {
		if i := slices.IndexFunc(tags, func(tag string) bool { return normal(tag) == rest }); i >= 0 {
			chain = append(chain, tags[i])
		}
		end := strings.LastIndex(rest, "-")
		if end < 0 {
			break
		}
		rest = rest[:end]
	}
	if i := slices.IndexFunc(tags, func(tag string) bool { return strings.HasPrefix(normal(tag), rest+"-") }); i >= 0 && len(chain) == 0 {
		return tags[i : i+1 : i+1]
	}
	return chain
}

// Load returns the messages of one of the files' tags.
func (t *Translator) Load(tag string) (*File, error) {
	_, content, err := scene.Of(t.world).Asset(reflect.TypeFor[File](), FileName(tag))
	if err != nil {
		return nil, err
	}
	file, _ := reflect.TypeAssert[*File](content)
	return file, nil
}

// refresh follows a change of language, and a reload.
func (t *Translator) refresh() {
	if t.project == nil {
		t.project = scene.Of(t.world)
	}
	if t.revision != t.project.Revision {
		t.revision, t.tags, t.chain = t.project.Revision, nil, nil
	}
	if t.chain != nil {
		return
	}
	t.chain = []string{}
	for i := 0; len(t.chain) == 0 && i < len(t.wanted); i++ {
		t.chain = append(t.chain, t.Fallbacks(t.wanted[i])...)
	}
	t.chain = append(t.chain, t.Fallbacks(t.Default())...)
	t.files, t.version = make([]*File, len(t.chain)), t.version+1
	for i, tag := range t.chain {
		file, err := t.Load(tag)
		t.logOnce(err)
		t.files[i] = file
		if !slices.Contains(t.consulted, tag) {
			t.consulted = append(t.consulted, tag)
		}
	}
}

// Consulted returns the tags of the files from which a message may have shown so far.
func (t *Translator) Consulted() []string { return t.consulted }

// Text returns a message in the language that is shown. One that no file has is logged, and stands for itself.
func (t *Translator) Text(id string, args map[string]string) string {
	t.refresh()
	for _, file := range t.files {
		if file.Has(id) {
			text, err := file.Text(id, args)
			t.logOnce(err)
			return text
		}
	}
	t.logOnce(t.Missing(id))
	return id
}

// Missing returns an error unless the game's own language has a message.
func (t *Translator) Missing(id string) error {
	var known []string
	for _, tag := range t.Fallbacks(t.Default()) {
		file, err := t.Load(tag)
		if err != nil || file.Has(id) {
			return err
		}
		known = append(known, file.IDs()...)
	}
	return fmt.Errorf("%s has no message %q%s", FileName(t.Default()), id, names.DidYouMean(id, known))
}

// maxLogged bounds the reports, as an id may come from anywhere.
const maxLogged = 64

func (t *Translator) logOnce(err error) {
	if err == nil || t.logged[err.Error()] || len(t.logged) == maxLogged {
		return
	}
	if t.logged == nil {
		t.logged = map[string]bool{}
	}
	t.logged[err.Error()] = true
	t.world.Log(err.Error())
}

// NameID is the message in which a file gives its language's own name.
const NameID = "language"

// Name returns what a language calls itself, or else its tag.
func (t *Translator) Name(tag string) string {
	if file, _ := t.Load(tag); file.Has(NameID) {
		name, _ := file.Text(NameID, nil)
		return name
	}
	return tag
}

// Gap is a plural form that a message lacks.
type Gap struct {
	Form  string
	Count string // one that needs it; empty if all do
	Fatal bool   // a whole number has no text at all, not even that of the form "other"
}
