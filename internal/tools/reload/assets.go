package reload

import (
	"errors"
	"reflect"

	"github.com/trellis/trellis/internal/codec"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/scene"
	"github.com/trellis/trellis/internal/shape"
)

// assets is the present content of each prefab.Asset that the world's data and state hold, whoever put it there.
type assets struct {
	project         *scene.Project
	files           *sources
	contents        map[scene.AssetKey]reflect.Value
	inData, inState shape.Rewrite
	errs            []error
}

// loadAssets reads those that have been forgotten, and the required ones even if nothing holds them. It changes nothing.
func loadAssets(w *engine.World, project *scene.Project, files *sources, required []scene.AssetKey) (*assets, error) {
	a := &assets{project: project, files: files, contents: map[scene.AssetKey]reflect.Value{}}
	a.inData = shape.Rewrite{Class: shape.Asset, View: shape.AsData, Change: a.refresh}
	a.inState = shape.Rewrite{Class: shape.Asset, View: shape.AsState, Change: a.refresh}
	a.visit(w, func(*engine.System, any) {}, func(*engine.System, int, reflect.Value) {})
	for _, key := range required {
		a.content(key)
	}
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
			if a.inData.Reaches(kind.Data) {
				fresh, seen := renewed[s.Data()]
				if !seen {
					fresh = kind.CloneData(s.Data())
					if !a.inData.In(kind.Data, reflect.ValueOf(fresh).Elem()) {
						fresh = nil
					}
					renewed[s.Data()] = fresh
				}
				if fresh != nil {
					data(s, fresh)
				}
			}
			for i := range kind.State {
				if t := kind.State[i].Shape; a.inState.Reaches(t) {
					value := t.CloneState(s.State(i))
					if a.inState.In(t, value) {
						state(s, i, value)
					}
				}
			}
		}
	}
}

// refresh gives the settable asset v its present content, and reports whether that changed it.
func (a *assets) refresh(v reflect.Value) bool {
	file, held := codec.FileOf(v), shape.Exposed(v.Field(1))
	if file.Name == "" || file.In != nil || held.IsNil() {
		return false
	}
	content := a.content(scene.AssetKey{Type: held.Type().Elem(), Name: file.Name})
	if !content.IsValid() || content.Equal(held) {
		return false
	}
	held.Set(content)
	return true
}

// content returns the present content of an asset, which is invalid if it does not load.
func (a *assets) content(key scene.AssetKey) reflect.Value {
	content, known := a.contents[key]
	if !known && !a.files.removed(key.Name) { // What still holds a removed one keeps its last content.
		var err error
		_, content, err = a.project.Asset(key.Type, key.Name)
		if err != nil {
			a.errs, content = append(a.errs, err), reflect.Value{}
		}
		a.contents[key] = content
	}
	return content
}
