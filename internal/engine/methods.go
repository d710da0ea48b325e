//go:build !trellis_nomethods

package engine

import (
	"fmt"
	"reflect"

	"github.com/trellis/trellis/internal/names"
)

// allMethods says that the program has every exported method, so that reflection may list them.
const allMethods = true

// FindMethod returns the system's exported method with any spelling of that name.
func (k *Kind) FindMethod(name string) (reflect.Method, error) {
	pointer := reflect.PointerTo(k.System)
	m, ok := pointer.MethodByName(name)
	var known []string
	for other := range pointer.Methods() {
		if !ok && names.Fold(other.Name) == names.Fold(name) {
			m, ok = other, true
		}
		known = append(known, other.Name)
	}
	if !ok {
		return m, fmt.Errorf("%s has no method %q%s", k.Name, name, names.DidYouMean(name, known))
	}
	return m, nil
}
