package ui

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/messages"
	"github.com/trellis/trellis/internal/prefs"
	"github.com/trellis/trellis/internal/shape"
	"github.com/trellis/trellis/internal/toml/tomldoc"
	"github.com/trellis/trellis/validation"
)

// Setting ties the control beside it to one of the player's settings, both ways: a [Slider] to a number, a [Checkbox] to a bool, a
// [TextField] to a string, and a [Dropdown] to a number, a size, an index, a string, an enumeration or the language.
// Its entity must be local.
type Setting struct {
	Name string `help:"volume, buses.NAME, language, window.fullscreen, window.vsync, or one of the game's own, such as \"Options.shake\""`
}

// System returns the state in which a Setting starts.
func (Setting) System() SettingSystem { return SettingSystem{} }

// SettingSystem runs a [Setting].
type SettingSystem struct {
	ect.System[Setting]

	control    validation.Sibling[control]
	store      validation.Service[*prefs.Store]
	translator validation.Service[*messages.Translator]
	started    Setting `ect:"-"` // the component, as of OnStart
}

// OnCheck reports a setting that does not exist, or that does not suit the control.
func (s *SettingSystem) OnCheck() error {
	key, err := s.find()
	if err != nil {
		return err
	}
	switch c := s.control.Get().(type) {
	case *SliderSystem:
		if err := cmp.Or(key.Allows(numberFor(key, c.Min)), key.Allows(numberFor(key, c.Max))); err != nil {
			return fmt.Errorf("the Slider goes from %v to %v, but %w; change its min or max", c.Min, c.Max, err)
		}
	case *DropdownSystem:
		return checkOptions(key, c.Options)
	}
	return nil
}

// numberFor returns the nearest number to x that is of the key's type.
func numberFor(key prefs.Key, x float64) *tomldoc.Node {
	if key.Type.Class != shape.Float {
		x = math.Round(x)
	}
	return tomldoc.NewFloat(x, 64)
}

func (s *SettingSystem) find() (prefs.Key, error) {
	key, err := s.store.Get().Find(s.Component().Name)
	switch {
	case err != nil:
		return key, err
	case !s.Entity().Local():
		return key, errors.New("settings differ between machines; give this entity, or its window, local = true")
	case !suits(s.control.Get(), key.Type):
		return key, fmt.Errorf("a %s cannot change %s, whose type is %s", ect.NameOf(s.control.Get()), s.Component().Name, key.Type.Go)
	}
	return key, nil
}

func suits(c control, t *shape.Type) bool {
	whole := t.Class == shape.Int || t.Class == shape.Uint
	switch c.(type) {
	case *SliderSystem:
		return whole || t.Class == shape.Float
	case *CheckboxSystem:
		return t.Class == shape.Bool
	case *TextFieldSystem:
		return t.Class == shape.String
	case *DropdownSystem:
		return whole || t.Class == shape.Float || t.Class == shape.Vector || t.Class == shape.String || len(t.Names()) > 0
	}
	return false
}

// OnStart shows the setting, and follows it and the control.
func (s *SettingSystem) OnStart() {
	s.started = s.Component()
	key, err := s.find()
	if err != nil {
		ect.Fail(s, err)
		return
	}
	var show func()
	set := func(value *tomldoc.Node) {
		if err := key.Set(value); err != nil {
			s.World().Logf("%s: %v", s.Entity(), err)
			show()
		}
	}
	switch c := s.control.Get().(type) {
	case *SliderSystem:
		show = func() { c.SetValue(key.Get().Float()) }
		c.Changed.Subscribe(s, func(x float64) { set(numberFor(key, x)) })
	case *CheckboxSystem:
		show = func() { c.Checked = key.Get().Bool() }
		c.Changed.Subscribe(s, func(on bool) { set(tomldoc.NewBool(on)) })
	case *TextFieldSystem:
		show = func() { c.SetText(key.Get().Text) }
		c.Changed.Subscribe(s, func(text string) { set(tomldoc.NewString(text)) })
	case *DropdownSystem:
		show = s.tieDropdown(c, key, set)
	}
	show()
	s.store.Get().Changed.Subscribe(s, func(*prefs.File) { show() })
}

// tieDropdown has a choice set the key, and returns the function that shows it.
func (s *SettingSystem) tieDropdown(c *DropdownSystem, key prefs.Key, set func(*tomldoc.Node)) (show func()) {
	values, now := func() []string { return c.Options }, func() string { return key.Get().Text }
	switch t := s.translator.Get(); {
	case key.IsLanguage():
		tags := t.Languages()
		values, now, c.Options = func() []string { return tags }, t.Language, nil
		for _, tag := range tags {
			c.Options = append(c.Options, t.Name(tag))
		}
	case len(key.Type.Names()) > 0:
		values = key.Type.Names
		if len(c.Options) == 0 {
			c.Options = slices.Clone(values())
		}
	case key.Type.Class != shape.String:
		c.Changed.Subscribe(s, func(i int) {
			if all, err := optionValues(key, c.Options); err != nil {
				s.World().Logf("%s: %v", s.Entity(), err)
				show()
			} else if i < len(all) {
				set(all[i])
			}
		})
		return func() { c.Selected = selectedOption(key, c.Options) }
	}
	c.Changed.Subscribe(s, func(i int) {
		if all := values(); i < len(all) {
			set(tomldoc.NewString(all[i]))
		} else {
			show()
		}
	})
	return func() { c.Selected = slices.Index(values(), now()) }
}

// OnUpdate starts again after a reload has changed the name.
func (s *SettingSystem) OnUpdate(float64) {
	if s.Component() != s.started {
		s.SetEnabled(false)
		s.SetEnabled(true)
	}
}
