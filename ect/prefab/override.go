package prefab

import (
	"reflect"

	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/scene"
)

// Override changes the root of one instance before its systems are made. The zero Override changes nothing.
type Override scene.Override

// With overrides the root's component C: the least nested, and then the first. edit gets the instance's own copy of the
// data, which is then held against the component's tags and Validate. The spawn fails if the root has no C.
func With[C any](edit func(*C)) Override {
	return Override(scene.OverrideData(engine.Override{Component: reflect.TypeFor[C](), Apply: func(data any) {
		if edit != nil {
			edit(data.(*C)) //nolint:forcetypeassert // The engine finds the data by C.
		}
	}}))
}

// WithText overrides any key that a file could write for the root, such as "Health.max", "Chase.target" or "alias", for
// values that come from data. value is TOML, as in "3" or "[1, 2]", except that a string needs no quotes. File paths start at
// the project's root. Texts apply before any [With], and are much slower.
func WithText(key, value string) Override {
	return Override(scene.OverrideText(scene.Text{Key: key, Value: value}))
}
