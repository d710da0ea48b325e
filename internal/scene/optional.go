//go:build !trellis_noclasses

package scene

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/names"
	"github.com/trellis/trellis/internal/scene/syntax"
	"github.com/trellis/trellis/internal/toml/tomldoc"
)

// variantWithOptional is variant for texts of which some may be optional. The result has those that fit, under the keys
// that they stand for. w gets the warnings, and may be nil.
func (p *Project) variantWithOptional(w *engine.World, prefab *Scene, texts []Text) (*Scene, error) {
	if !prefab.IsPrefab || !slices.ContainsFunc(texts, func(t Text) bool { return t.Optional }) {
		return p.variant(prefab, texts)
	}
	var plain, matched []Text
	for _, text := range texts {
		if !text.Optional {
			plain = append(plain, text)
			continue
		}
		keys, err := p.keysFor(prefab.Plan.Entities[0].Parts, cmp.Or(text.property, text.Key))
		if err != nil {
			p.noteUnfit(w, prefab, text, fmt.Errorf("%s: %w", p.Spell(prefab.Name), err))
		}
		for _, key := range keys {
			match := Text{Key: key, Value: text.Value, From: text.From, Optional: true, property: cmp.Or(text.property, text.Key)}
			if !slices.Contains(matched, match) { // A reloaded prefab has each of a property's keys matched again.
				matched = append(matched, match)
			}
		}
	}
	with := func(some []Text) (*Scene, error) {
		if len(some)+len(plain) == 0 {
			return prefab, nil
		}
		return p.variant(prefab, slices.Concat(some, plain))
	}
	if s, err := with(matched); err == nil {
		return s, nil
	}
	s, err := with(nil)
	if err != nil {
		return nil, err
	}
	var fitting []Text
	for _, text := range matched {
		if next, err := with(append(fitting, text)); err != nil {
			p.noteUnfit(w, prefab, text, err)
		} else {
			s, fitting = next, append(fitting, text)
		}
	}
	return s, nil
}

func (p *Project) noteUnfit(w *engine.World, prefab *Scene, text Text, err error) {
	name := cmp.Or(text.property, text.Key)
	cause, _, _ := strings.Cut(err.Error(), "\n")
	message := fmt.Sprintf("%s: the property %q overrides nothing: %s", p.Spell(text.From.Name), name, cause)
	switch warning := (tomldoc.Fault{File: text.From.Name, Message: prefab.Name + " " + name}); { // once, whatever its values
	case w == nil || p.warned[warning]:
	case p.Unfit != nil:
		p.warned[warning] = true
		p.Unfit(message)
	default:
		p.warned[warning] = true
		w.Log(message)
	}
}

// keysFor returns the keys that the name of an optional text stands for, in a root with some components.
func (p *Project) keysFor(parts []engine.Part, name string) ([]string, error) {
	first, rest, dotted := strings.Cut(name, ".")
	var own, builtin, joined []string
	for i := range parts {
		part := &parts[i]
		if part.Parent >= 0 {
			continue
		}
		component := syntax.WithLabel(part.Kind.Name, part.Label)
		switch key, has := keyOf(part.Kind, first); {
		case dotted && names.Equal(first, component):
			return []string{component + "." + rest}, nil
		case has && part.Kind.Qualified == "":
			own = append(own, component+"."+key+name[len(first):])
		case has:
			builtin = append(builtin, component+"."+key+name[len(first):])
		}
		for at := range len(first) {
			if first[at] != '_' || !names.Equal(first[:at], component) {
				continue
			}
			if key, has := keyOf(part.Kind, first[at+1:]); has {
				joined = append(joined, component+"."+key+name[len(first):])
			}
		}
	}
	setting, isSetting := syntax.Setting(name)
	added, isComponent := p.Catalog.Named(first)
	switch {
	case len(own) > 0:
		return own, nil
	case len(joined) > 0:
		return joined, nil
	case isSetting && (setting == syntax.KeyAlias || setting == syntax.KeyGroups || setting == syntax.KeyEnabled):
		return []string{setting.Key()}, nil
	case dotted && isComponent && added.Name == first: // as a file would add it
		return []string{name}, nil
	case len(builtin) > 1:
		return nil, fmt.Errorf("it could be %s; to have it count, name it as one of those, with _ for the dot in LDtk", strings.Join(builtin, " or "))
	}
	return builtin, nil
}

// keyOf returns the field or the reference of a component that a name spells.
func keyOf(kind *engine.Kind, name string) (string, bool) {
	for _, m := range syntax.OwnKeys(kind) {
		if m.Role >= syntax.KeyField && slices.ContainsFunc(m.Spellings(), func(key string) bool { return names.Equal(key, name) }) {
			return m.Name, true
		}
	}
	return "", false
}
