package reload

import (
	"errors"
	"reflect"

	"github.com/trellis/trellis/internal/codec"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/scene"
)

// assets is the present content of each prefab.Asset that the world's data and state hold, whoever put it there.
type assets struct {
	project  *scene.Project
	contents map[assetKey]reflect.Value
	holds    map[reflect.Type]bool
	errs     []error
}

type assetKey struct {
	t    reflect.Type
	name string
}

// loadAssets reads those that have been forgotten, and changes nothing.
func loadAssets(w *engine.World, project *scene.Project) (*assets, error) {
	a := &assets{project: project, contents: map[assetKey]reflect.Value{}, holds: map[reflect.Type]bool{}}
	a.visit(w, func(*engine.System, any) {}, func(*engine.System, int, reflect.Value) {})
	return a, errors.Join(a.errs...)
}

func (a *assets) replaceIn(w *engine.World) {
	var edits []func() // the tree must not change during the visit, and a Value's observers may change it
	a.visit(w, func(s *engine.System, data any) {
		edits = append(edits, func() { s.SetData(data) })
	}, func(s *engine.System, i int, value reflect.Value) {
		edits = append(edits, func() { s.SetState(i, value) })
	})
	for _, edit := range edits {
		edit()
	}
}

// visit calls data and state with a renewed copy of each value that holds a stale asset.
func (a *assets) visit(w *engine.World, data func(*engine.System, any), state func(*engine.System, int, reflect.Value)) {
	renewed := map[any]any{} // so that data which was shared stays so
	for e := range w.Root().Subtree() {
		for s := range e.Systems() {
			kind := s.Kind()
			if a.within(kind.Component) {
				fresh, seen := renewed[s.Data()]
				if !seen {
					if fresh = kind.CloneData(s.Data()); !a.renew(reflect.ValueOf(fresh).Elem()) {
						fresh = nil
					}
					renewed[s.Data()] = fresh
				}
				if fresh != nil {
					data(s, fresh)
				}
			}
			for i := range kind.State {
				if a.within(kind.State[i].Type) {
					if value := engine.Clone(s.State(i)); a.renew(value) {
						state(s, i, value)
					}
				}
			}
		}
	}
}

// within reports whether a t can hold an asset of its own.
func (a *assets) within(t reflect.Type) bool {
	holds, known := a.holds[t]
	if !known {
		holds = reaches(t, map[reflect.Type]bool{})
		a.holds[t] = holds
	}
	return holds
}

func reaches(t reflect.Type, seen map[reflect.Type]bool) bool {
	if codec.IsAsset(t) || seen[t] || engine.IsText(t) {
		return codec.IsAsset(t)
	}
	seen[t] = true
	switch t.Kind() {
	case reflect.Slice, reflect.Array, reflect.Map, reflect.Pointer:
		return reaches(t.Elem(), seen)
	case reflect.Struct:
		for sf := range t.Fields() {
			if isCopied(sf) && reaches(sf.Type, seen) {
				return true
			}
		}
	default:
	}
	return false
}

// isCopied reports whether [engine.Clone] gives a field a content of its own.
func isCopied(sf reflect.StructField) bool {
	return sf.Tag.Get("toml") != "-" && (sf.IsExported() || sf.Type.Kind() != reflect.Pointer)
}

// renew gives the assets within the settable v their present content, and reports whether that changed any.
func (a *assets) renew(v reflect.Value) (changed bool) {
	switch t := v.Type(); {
	case codec.IsAsset(t):
		return a.renewOne(v)
	case !a.within(t):
	case t.Kind() == reflect.Pointer:
		return !v.IsNil() && a.renew(v.Elem())
	case t.Kind() == reflect.Struct:
		for i := range v.NumField() {
			changed = isCopied(t.Field(i)) && a.renew(engine.Exposed(v.Field(i))) || changed
		}
	case t.Kind() == reflect.Map:
		for key, element := range v.Seq2() {
			if element = engine.Clone(element); a.renew(element) {
				v.SetMapIndex(key, element)
				changed = true
			}
		}
	default:
		for i := range v.Len() {
			changed = a.renew(v.Index(i)) || changed
		}
	}
	return changed
}

func (a *assets) renewOne(v reflect.Value) bool {
	file, held := codec.FileOf(v), engine.Exposed(v.Field(1))
	if file.Name == "" || file.In != nil || held.IsNil() {
		return false
	}
	key := assetKey{held.Type().Elem(), file.Name}
	content, known := a.contents[key]
	if !known {
		var err error
		if _, content, err = a.project.Asset(key.t, key.name); err != nil {
			a.errs, content = append(a.errs, err), reflect.Value{}
		}
		a.contents[key] = content
	}
	if !content.IsValid() || content.Equal(held) {
		return false
	}
	held.Set(content)
	return true
}
