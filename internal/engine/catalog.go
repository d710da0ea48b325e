package engine

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/trellis/trellis/internal/names"
	"github.com/trellis/trellis/internal/shape"
)

// Catalog is the components that a game knows. It is read-only, so worlds may share one.
type Catalog struct {
	kinds  []*Kind
	data   []*Kind // the types of data asset
	byName map[string]*Kind
	byType map[reflect.Type]*Kind
	hooks  []hookMethod
	hasher func() *Hasher // of all the state that the kinds have

	copiers func() []kindCopier // by Kind.index
}

// NewCatalog checks the definitions and reports all their faults at once. A component of the game shadows a built-in
// of the same name; if it is of the same Go type too, it replaces the built-in's defaults.
func NewCatalog(builtins, game []Definition) (*Catalog, error) {
	c := &Catalog{byName: map[string]*Kind{}, byType: map[reflect.Type]*Kind{}}
	var errs []error
	for _, d := range game {
		if d.isData() {
			errs = append(errs, c.addData(d))
		}
	}
	game = slices.DeleteFunc(slices.Clone(game), Definition.isData)
	all := slices.Concat(builtins, game)
	interfaces := coreHooks()
	var brackets []Bracket
	for _, d := range all {
		if d.ops == nil {
			return nil, errors.New("a component's Definition is empty; make it with ect.Define")
		}
		interfaces = append(interfaces, d.hooks...)
		brackets = append(brackets, d.brackets...)
	}
	var hooks []hookMethod
	if allMethods {
		hooks = hookMethods(interfaces)
	}
	c.hooks = hooks
	for i, d := range all {
		builtin := i < len(builtins)
		same := func(other Definition) bool { return other.component == d.component && other.name == d.name }
		if builtin && slices.ContainsFunc(game, same) {
			continue
		}
		k := &Kind{Name: d.name, Was: d.was, Component: d.component, System: d.system, defaults: d.defaults, ops: d.ops}
		if slices.ContainsFunc(builtins, same) {
			k.Qualified = qualify(d)
		}
		if builtin && slices.ContainsFunc(game, func(g Definition) bool { return g.answersTo(d.name) }) {
			k.Name = k.Qualified
		}
		errs = append(errs, checkComponentName(d.name), k.scan(hooks), c.add(k))
		k.takeBrackets(brackets)
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	c.matchLinks()
	c.hasher = sync.OnceValue(func() *Hasher { return c.Hasher(c.layout()) })
	if HasRollback {
		c.copiers = sync.OnceValue(c.newCopiers)
	}
	return c, nil
}

// IsHook reports whether a hook has a method of that name.
func (c *Catalog) IsHook(method string) bool {
	return slices.ContainsFunc(c.hooks, func(m hookMethod) bool { return m.Name == method })
}

func (d Definition) answersTo(name string) bool {
	same := func(own string) bool { return names.Fold(own) == names.Fold(name) }
	return same(d.name) || slices.ContainsFunc(d.was, same)
}

func (k *Kind) scan(hooks []hookMethod) error {
	if k.Component.Kind() != reflect.Struct {
		return fmt.Errorf("the component %s is not a struct; pass ect.Define a struct value", k.Component)
	}
	k.flat, k.Data = true, shape.Of(k.Component)
	k.Fields = k.Data.Keys.List
	var dataErr error
	k.limited, dataErr = k.Data.CheckData()
	if dataErr == nil {
		k.defaults = k.CloneData(k.defaults)
	}
	errs := []error{dataErr, k.scanSystem(shape.Of(k.System), &shape.Field{}), k.checkKeys()}
	k.scanHooks()
	if allMethods {
		errs = append(errs, k.checkHooks(hooks), k.checkMethods(), k.checkPromotions(k.System, hooks))
	}
	return errors.Join(errs...)
}

// checkMethods refuses a system whose own methods keep it from being an ect.AnySystem.
func (k *Kind) checkMethods() error {
	embedded, ok := embeddedSystem(k.System)
	if !ok {
		return nil
	}
	var errs []error
	for want := range reflect.PointerTo(embedded).Methods() {
		if got, ok := reflect.PointerTo(k.System).MethodByName(want.Name); ok && withoutReceiver(got.Type) != withoutReceiver(want.Type) {
			errs = append(errs, fmt.Errorf("%s.%s hides the method %s of ect.System; rename it", k.System.Name(), want.Name, want.Name))
		}
	}
	return errors.Join(errs...)
}

// embeddedSystem returns the struct within t that embeds the [Header].
func embeddedSystem(t reflect.Type) (reflect.Type, bool) {
	for sf := range t.Fields() {
		if !sf.Anonymous || sf.Type.Kind() != reflect.Struct {
			continue
		}
		if isHeader(sf.Type) {
			return t, true
		}
		if found, ok := embeddedSystem(sf.Type); ok {
			return found, true
		}
	}
	return nil, false
}

func (c *Catalog) add(k *Kind) error {
	k.index = len(c.kinds)
	c.kinds = append(c.kinds, k)
	if first, ok := c.byType[k.Component]; !ok || k.Name == k.Component.Name() && first.Qualified == "" {
		c.byType[k.Component] = k
	}
	for _, name := range append([]string{k.Name, k.Qualified}, k.Was...) {
		if other, taken := c.byName[names.Fold(name)]; taken && other != k {
			return fmt.Errorf("the components %s and %s are both named %q; define each once, or rename one with Named",
				other.Component, k.Component, name)
		}
		if name != "" {
			c.byName[names.Fold(name)] = k
		}
	}
	return nil
}

// matchLinks works out once which systems satisfy which validations.
func (c *Catalog) matchLinks() {
	for _, k := range c.kinds {
		for i := range k.Links {
			l := &k.Links[i]
			l.accepts, l.Wants = make([]bool, len(c.kinds)), typeName(l.Type)
			if l.Kind == Service || l.Kind == EntityRef {
				continue
			}
			for _, target := range c.kinds {
				if pointer := reflect.PointerTo(target.System); pointer.AssignableTo(l.Type) {
					l.accepts[target.index] = true
					target.wantedBy |= 1 << l.Kind
					if pointer == l.Type && c.byType[target.Component] == target {
						l.Wants = target.Name
					}
				}
			}
		}
	}
}

// Wanted names what a link needs, in words that a file can use. For an interface that is not exported, those are the components
// that have it, as in "Label or Button".
func (c *Catalog) Wanted(f *LinkField) string {
	first, _ := utf8.DecodeRuneInString(f.Type.Name())
	if f.Kind == Service || f.Type.Kind() != reflect.Interface || !unicode.IsLower(first) {
		return f.Wants
	}
	var fitting []string
	for _, kind := range c.Kinds() {
		if f.Accepts(kind) {
			fitting = append(fitting, kind.Name)
		}
	}
	switch last := len(fitting) - 1; last {
	case -1:
		return f.Wants
	case 0:
		return fitting[0]
	default:
		return strings.Join(fitting[:last], ", ") + " or " + fitting[last]
	}
}

func typeName(t reflect.Type) string {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	switch name := strings.TrimSuffix(t.Name(), "System"); name {
	case "":
		return t.String()
	case "Any":
		return "component"
	default:
		return name
	}
}

// Kinds lists the components, built-ins first, each group in the order given.
func (c *Catalog) Kinds() []*Kind { return c.kinds }

// Named finds a component by any spelling of its name, its qualified name or a former name.
func (c *Catalog) Named(name string) (*Kind, bool) {
	k, ok := c.byName[names.Fold(name)]
	return k, ok
}

// Of finds a component by its Go type. Of several definitions it prefers the one that was not renamed.
func (c *Catalog) Of(component reflect.Type) (*Kind, bool) {
	k, ok := c.byType[component]
	return k, ok
}

// nameOf names a component for a message. It only compares the type, so what holds the type may stay on the stack.
func (c *Catalog) nameOf(component reflect.Type) string {
	for _, k := range c.kinds {
		if k.Component == component {
			return k.Name
		}
	}
	return "such component"
}
