//go:build trellis_nomethods

package engine

import (
	"fmt"
	"reflect"

	"github.com/trellis/trellis/internal/leftout"
	"github.com/trellis/trellis/internal/names"
)

// A program that finds methods by any name must hold every exported method of every type. This build holds only those that
// are called, and those that the game's files and strings name. The checks that list methods are left out too: the game has
// passed them before it is built so.
const allMethods = false

// keptMethods looks up in t each name that the game mentions. `trellis build` writes it, and sets it before main starts.
var keptMethods func(t reflect.Type, visit func(m reflect.Method, found bool))

// FindMethod returns the system's exported method with any spelling of that name, if the build has kept it.
func (k *Kind) FindMethod(name string) (reflect.Method, error) {
	var method reflect.Method
	if keptMethods != nil {
		keptMethods(reflect.PointerTo(k.System), func(m reflect.Method, found bool) {
			if found && (m.Name == name || method.Name == "" && names.Equal(m.Name, name)) {
				method = m
			}
		})
	}
	if method.Name == "" {
		return method, leftout.Error{Part: "methods", What: fmt.Sprintf("find a method %q of %s", name, k.Name)}
	}
	return method, nil
}
