package ui

import (
	"cmp"
	"fmt"
	"io"
	"reflect"
	"strings"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/names"
	"github.com/trellis/trellis/scenerefs"
	"github.com/trellis/trellis/validation"
)

// Observable is a *actions.Value or an actions.View.
type Observable[T any] interface {
	Get() T
	Subscribe(owner ect.AnySystem, handler func(T)) actions.Subscription
}

// Bind calls show with what a value holds now, and then with each change until owner stops. Call it in OnStart:
//
//	ui.Bind(s, s.Health.Get().Share.View(), s.Bar.Get().SetValue)
func Bind[T any](owner ect.AnySystem, value Observable[T], show func(T)) actions.Subscription {
	show(value.Get())
	return value.Subscribe(owner, show)
}

// Binding is [Bind] for files. The widget beside it shows an actions.Value of another entity: a [Label], [RichText], [Button] or
// [TextField] any value, a [ProgressBar], [Slider] or [Dropdown] a number, and a [Checkbox] a bool. Unlike a connection, it also shows
// the value at the start, and what it has come to while the widget was hidden.
type Binding struct {
	Value  string `help:"a component of the source and one of its Values, such as \"Health.Current\""`
	Format string `help:"for text: how to write the value, as for fmt.Sprintf; by default \"%v\""`
	Arg    string `help:"for a widget with a message: the argument to set; by default Value, and for a number Count too"`
}

// Validate checks the spelling of Value.
func (b Binding) Validate() error {
	if !strings.Contains(b.Value, ".") {
		return fmt.Errorf(`value is %q; name a component and one of its Values, such as "Health.Current"`, b.Value)
	}
	return nil
}

// System returns the state in which a Binding starts.
func (Binding) System() BindingSystem { return BindingSystem{} }

// BindingSystem runs a [Binding].
type BindingSystem struct {
	ect.System[Binding]
	Source scenerefs.Entity `ect:"late" help:"the entity that has the value"`

	display validation.Sibling[bindableWidget]
	started Binding `ect:"-"` // the component, as of OnStart
}

// bindableWidget is a widget that can show a value.
type bindableWidget interface {
	Widget
	// setterFor returns the function that shows values of a type, or nil.
	setterFor(t reflect.Type, b Binding) func(reflect.Value)
}

// Validate has the binding wait while its source lacks the value.
func (s *BindingSystem) Validate() error {
	if ect.IsRunning(s) {
		return nil
	}
	_, _, err := s.resolve()
	return err
}

// OnCheck reports a value that is missing, or that the widget cannot show.
func (s *BindingSystem) OnCheck() error { return s.Validate() }

// OnInit logs the same.
func (s *BindingSystem) OnInit() { s.logFault() }

func (s *BindingSystem) logFault() {
	if err := s.Validate(); err != nil {
		s.World().Logf("%s: Binding is waiting: %v", s.Entity(), err)
	}
}

// OnStart shows the value, and subscribes to it.
func (s *BindingSystem) OnStart() {
	s.started = s.Component()
	value, show, err := s.resolve()
	if err != nil {
		return
	}
	show(value.MethodByName("Get").Call(nil)[0])
	subscribe := value.MethodByName("Subscribe")
	handler := reflect.MakeFunc(subscribe.Type().In(1), func(args []reflect.Value) []reflect.Value {
		show(args[0])
		return nil
	})
	subscribe.Call([]reflect.Value{reflect.ValueOf(s), handler})
}

// OnUpdate starts the binding again after a reload has changed its keys.
func (s *BindingSystem) OnUpdate(float64) {
	if s.Component() != s.started {
		s.SetEnabled(false)
		s.SetEnabled(true)
		s.logFault()
	}
}

// resolve returns a pointer to the Value, and the function that shows what it holds.
func (s *BindingSystem) resolve() (value reflect.Value, show func(reflect.Value), err error) {
	binding := s.Component()
	value, err = findObservable(s.Source.Get(), "Value", binding.Value)
	if err != nil {
		return value, nil, err
	}
	held := value.MethodByName("Get").Type().Out(0)
	show = s.display.Get().setterFor(held, binding)
	switch {
	case show == nil:
		err = fmt.Errorf("a %s cannot show %s, whose type is %s; use a Label", ect.NameOf(s.display.Get()), binding.Value, held)
	case !formatFits(binding.Format, held):
		err = fmt.Errorf("the format %q does not suit %s, whose type is %s; write %%v where the value goes", binding.Format, binding.Value, held)
	}
	return value, show, err
}

// findObservable returns a pointer to an entity's field of package actions, a Value or a List, by a name such as "Health.Current".
func findObservable(source ect.Entity, kind, wanted string) (reflect.Value, error) {
	var known []string
	for system := range source.Systems() {
		fields := reflect.ValueOf(system).Elem()
		for _, f := range reflect.VisibleFields(fields.Type()) {
			if !f.IsExported() || f.Type.PkgPath() != reflect.TypeFor[actions.Subscription]().PkgPath() || !strings.HasPrefix(f.Type.Name(), kind+"[") {
				continue
			}
			name := ect.NameOf(system) + "." + f.Name
			if field, err := fields.FieldByIndexErr(f.Index); err == nil && names.Equal(name, wanted) {
				return field.Addr(), nil
			}
			known = append(known, name)
		}
	}
	return reflect.Value{}, fmt.Errorf("%s has no %s %s; it has %s", source.Path(), kind, wanted, cmp.Or(strings.Join(known, ", "), "none"))
}

// formatFits reports whether fmt has no complaint about a format for a plain type. Other types may have no printable zero.
func formatFits(format string, t reflect.Type) bool {
	plain := t.Kind() <= reflect.Complex128 || t.Kind() == reflect.String
	return format == "" || !plain || !strings.Contains(fmt.Sprintf(strings.ReplaceAll(format, "%%", ""), reflect.Zero(t).Interface()), "%!")
}

func asText(format string, set func(string)) func(reflect.Value) {
	if format == "" {
		format = "%v"
	}
	return func(v reflect.Value) { set(fmt.Sprintf(format, v.Interface())) }
}

func asNumber(t reflect.Type, set func(float64)) func(reflect.Value) {
	float := reflect.TypeFor[float64]()
	if !t.ConvertibleTo(float) {
		return nil
	}
	return func(v reflect.Value) { set(v.Convert(float).Float()) }
}

func (s *LabelSystem) setterFor(_ reflect.Type, b Binding) func(reflect.Value) {
	return s.setter(s.Message, b, asText(b.Format, s.SetText))
}

func (s *ButtonSystem) setterFor(_ reflect.Type, b Binding) func(reflect.Value) {
	return s.setter(s.Message, b, asText(b.Format, s.SetText))
}

func (s *TextFieldSystem) setterFor(_ reflect.Type, b Binding) func(reflect.Value) {
	return asText(b.Format, s.SetText)
}

func (s *ProgressBarSystem) setterFor(t reflect.Type, _ Binding) func(reflect.Value) {
	return asNumber(t, s.SetValue)
}

func (s *SliderSystem) setterFor(t reflect.Type, _ Binding) func(reflect.Value) {
	return asNumber(t, s.SetValue)
}

func (s *CheckboxSystem) setterFor(t reflect.Type, b Binding) func(reflect.Value) {
	if t.Kind() != reflect.Bool {
		return s.setter(s.Message, b, nil)
	}
	return func(v reflect.Value) { s.SetChecked(v.Bool()) }
}

func (s *DropdownSystem) setterFor(t reflect.Type, _ Binding) func(reflect.Value) {
	return asNumber(t, func(i float64) { s.SetSelected(int(clamp(i, -1, float64(len(s.Options))))) })
}

// The format is markup, and the value never is.
func (s *RichTextSystem) setterFor(_ reflect.Type, b Binding) func(reflect.Value) {
	return s.setter(s.Message, b, func(v reflect.Value) { s.SetMarkup(fmt.Sprintf(cmp.Or(b.Format, "%v"), escaped{v.Interface()})) })
}

// escaped prints as its value does, with no markup.
type escaped struct{ value any }

func (e escaped) Format(f fmt.State, verb rune) {
	_, _ = io.WriteString(f, EscapeMarkup(fmt.Sprintf(fmt.FormatString(f, verb), e.value))) // It writes to memory.
}
