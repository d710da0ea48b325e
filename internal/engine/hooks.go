package engine

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/names"
)

type (
	initer      interface{ OnInit() }
	starter     interface{ OnStart() }
	stopper     interface{ OnStop() }
	disposer    interface{ OnDispose() }
	updater     interface{ OnUpdate(dt float64) }
	lateUpdater interface{ OnLateUpdate(dt float64) }
	computer    interface{ OnCompute(dt float64) }
	validator   interface{ Validate() error }
)

// hookSet says which of the engine's own hooks a system has. The bits are in the order of coreHooks.
type hookSet uint16

const (
	hookInit hookSet = 1 << iota
	hookStart
	hookStop
	hookDispose
	hookUpdate
	hookLateUpdate
	hookCompute
	hookValidate
	hookBatch

	startHooks = hookInit | hookStart | hookValidate
	tickHooks  = hookUpdate | hookLateUpdate | hookCompute | hookBatch
)

func coreHooks() []reflect.Type {
	return []reflect.Type{
		reflect.TypeFor[initer](), reflect.TypeFor[starter](), reflect.TypeFor[stopper](), reflect.TypeFor[disposer](),
		reflect.TypeFor[updater](), reflect.TypeFor[lateUpdater](), reflect.TypeFor[computer](), reflect.TypeFor[validator](),
	}
}

// coreHookNames names the methods of coreHooks, for a build in which reflection may not list them.
func coreHookNames() []string {
	return []string{"OnInit", "OnStart", "OnStop", "OnDispose", "OnUpdate", "OnLateUpdate", "OnCompute", "Validate"}
}

// hookMethod is a method of a hook interface.
type hookMethod struct {
	reflect.Method
	folded string // its name after [Fold]
}

// hookMethods lists the methods of hook interfaces, without those that every system has.
func hookMethods(interfaces []reflect.Type) []hookMethod {
	var hooks []hookMethod
	for _, t := range interfaces {
		for m := range t.Methods() {
			known := slices.ContainsFunc(hooks, func(h hookMethod) bool { return h.Name == m.Name && h.Type == m.Type })
			if m.IsExported() && !known && !slices.Contains(systemMethods(), m.Name) {
				hooks = append(hooks, hookMethod{m, names.Fold(m.Name)})
			}
		}
	}
	return hooks
}

// scanHooks notes the engine's hooks.
func (k *Kind) scanHooks() {
	pointer := reflect.PointerTo(k.System)
	for i, t := range coreHooks() {
		if pointer.Implements(t) {
			k.hooks |= 1 << i
		}
	}
	if k.borrowsValidate() {
		k.hooks &^= hookValidate
	}
	if k.ops.newBatch != nil {
		k.hooks |= hookBatch
	}
}

// checkHooks refuses methods that were meant as hooks but would never be called.
func (k *Kind) checkHooks(hooks []hookMethod) error {
	pointer := reflect.PointerTo(k.System)
	var errs []error
	for m := range pointer.Methods() {
		if m.Name != "Validate" || !k.borrowsValidate() {
			errs = append(errs, k.checkSystemMethod(m, hooks))
		}
	}
	for m := range reflect.PointerTo(k.Component).Methods() {
		errs = append(errs, k.checkComponentMethod(m, hooks))
	}
	return errors.Join(errs...)
}

func hasMethod(t reflect.Type, name string) bool {
	_, ok := t.MethodByName(name)
	return ok
}

// checkPromotions refuses a hook, or a method of ect.System, that t embeds and yet lacks: of two names that lie equally
// deep, Go promotes neither.
func (k *Kind) checkPromotions(t reflect.Type, hooks []hookMethod) error {
	var errs []error
	lost := map[string]bool{}
	for sf := range t.Fields() {
		if !sf.Anonymous || sf.Type.Kind() != reflect.Struct || isHeader(sf.Type) {
			continue
		}
		for m := range reflect.PointerTo(sf.Type).Methods() {
			matters := slices.Contains(systemMethods(), m.Name) ||
				slices.ContainsFunc(hooks, func(hook hookMethod) bool { return hook.Name == m.Name && hook.Type == withoutReceiver(m.Type) })
			if !matters || lost[m.Name] || hasMethod(reflect.PointerTo(t), m.Name) || hasMethod(reflect.PointerTo(k.System), m.Name) {
				continue
			}
			if _, field := k.System.FieldByName(m.Name); field {
				continue
			}
			lost[m.Name] = true
			errs = append(errs, fmt.Errorf("%s embeds more than one %s, so it has none; rename one, or give it a method %[2]s of its own",
				t.Name(), m.Name))
		}
		errs = append(errs, k.checkPromotions(sf.Type, hooks))
	}
	return errors.Join(errs...)
}

// borrowsValidate reports whether the system has a Validate only because it embeds its component, whose check is of data.
func (k *Kind) borrowsValidate() bool {
	embedded, ok := k.System.FieldByName(k.Component.Name())
	checker := reflect.TypeFor[validator]()
	return ok && embedded.Anonymous && embedded.Type == k.Component && k.Component.Implements(checker) && k.System.Implements(checker)
}

// takeBrackets keeps those that apply to the system, each once however many definitions declare it.
func (k *Kind) takeBrackets(brackets []Bracket) {
	for _, b := range brackets {
		same := func(other Bracket) bool { return other.Of == b.Of && other.Closes == b.Closes }
		if !reflect.PointerTo(k.System).Implements(b.Of) || slices.ContainsFunc(k.brackets, same) {
			continue
		}
		k.brackets = append(k.brackets, b)
		if b.Closes {
			k.hooks |= hookStop
		} else {
			k.hooks |= hookStart
		}
	}
}

func (k *Kind) checkSystemMethod(m reflect.Method, hooks []hookMethod) error {
	if slices.Contains(systemMethods(), m.Name) {
		return nil
	}
	where, folded := k.System.Name()+"."+m.Name, names.Fold(m.Name)
	if folded == "onbatch" {
		return fmt.Errorf("%s is a hook of the component; %s", where, k.batchAdvice())
	}
	for _, hook := range hooks {
		switch {
		case folded != hook.folded:
			continue
		case m.Name != hook.Name:
			return fmt.Errorf("%s would never be called; rename it to %s", where, hook.Name)
		case withoutReceiver(m.Type) != hook.Type:
			return fmt.Errorf("%s is %s; a hook of that name must be %s", where, withoutReceiver(m.Type), hook.Type)
		case hasValueReceiver(k.System, m.Name):
			return fmt.Errorf("%s has a value receiver, so its changes would be lost; use (s *%s)", where, k.System.Name())
		}
		return nil
	}
	for _, hook := range hooks {
		if nearlyHook(m, hook) && !hasMethod(reflect.PointerTo(k.System), hook.Name) {
			k.Warnings = append(k.Warnings, fmt.Sprintf("%s is not a hook; did you mean %s?", where, hook.Name))
			break
		}
	}
	return nil
}

func nearlyHook(m reflect.Method, hook hookMethod) bool {
	if strings.TrimPrefix(hook.Name, "On") == m.Name && m.Name != hook.Name {
		return withoutReceiver(m.Type) == hook.Type && hook.Type.NumIn() > 0
	}
	// No slip gives a hook two more results. This lets the UI's OnDrag pass, which has no interface, as its payload is of any type.
	return m.Type.NumOut() < hook.Type.NumOut()+2 && strings.HasPrefix(m.Name, "On") && names.Distance(names.Fold(m.Name), hook.folded) <= len(hook.Name)/6
}

func (k *Kind) checkComponentMethod(m reflect.Method, hooks []hookMethod) error {
	where := k.Component.Name() + "." + m.Name
	switch names.Fold(m.Name) {
	case "onbatch":
		if k.ops.newBatch == nil {
			return fmt.Errorf("%s would never be called; %s", where, k.batchAdvice())
		}
	case "validate":
		if !reflect.PointerTo(k.Component).Implements(reflect.TypeFor[validator]()) {
			return fmt.Errorf("%s would never be called; write it as Validate() error", where)
		}
	default:
		if slices.ContainsFunc(hooks, func(hook hookMethod) bool { return hook.Name == m.Name }) {
			return fmt.Errorf("%s is a hook of the system; give it the receiver (s *%s)", where, k.System.Name())
		}
	}
	return nil
}

func (k *Kind) batchAdvice() string {
	return fmt.Sprintf("write it as func (%s) OnBatch(b ect.Batch[%s], dt float64)", k.Component.Name(), k.System.Name())
}

// hasValueReceiver reports whether a call of the method works on a copy of the struct t.
func hasValueReceiver(t reflect.Type, name string) bool {
	if _, ok := t.MethodByName(name); !ok {
		return false
	}
	for sf := range t.Fields() {
		if _, promoted := sf.Type.MethodByName(name); sf.Anonymous && promoted {
			return sf.Type.Kind() == reflect.Struct && hasValueReceiver(sf.Type, name)
		}
	}
	return true
}

func withoutReceiver(method reflect.Type) reflect.Type {
	return reflect.FuncOf(slices.Collect(method.Ins())[1:], slices.Collect(method.Outs()), method.IsVariadic())
}
