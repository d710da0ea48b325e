package engine

import "reflect"

// AddService adds a service that needed the world to be made. Call it before any system is.
func (w *World) AddService(service any) {
	w.services = append(w.services[:len(w.services):len(w.services)], service)
}

// ServiceOf returns the first service that is a T.
func ServiceOf[T any](w *World) (service T, ok bool) {
	if w != nil {
		for _, s := range w.services {
			if service, ok = s.(T); ok {
				break
			}
		}
	}
	return service, ok
}

func (w *World) service(t reflect.Type) any {
	for _, s := range w.services {
		if own := reflect.TypeOf(s); own == t || own != nil && t.Kind() == reflect.Interface && own.Implements(t) {
			return s
		}
	}
	return nil
}

// A service with one of these methods takes part in each tick.
type (
	preparer interface{ BeforeUpdate() }
	follower interface{ AfterUpdate(dt float64) }
)

func (w *World) beforeUpdate() {
	for _, s := range w.services {
		if p, ok := s.(preparer); ok {
			p.BeforeUpdate()
			w.settle()
		}
	}
}

func (w *World) afterUpdate() {
	for _, s := range w.services {
		if f, ok := s.(follower); ok {
			f.AfterUpdate(w.dt)
			w.settle()
		}
	}
}

// Keeper holds shared state that is in no system, such as the commands that are due in the next tick.
// A world's image and its hash include it.
type Keeper interface {
	// Keep returns the state as JSON, or nil if there is none.
	Keep() []byte
	// Restore takes back what Keep returned. It is called after the systems have started again.
	Restore(kept []byte) error
}

// SetKeeper gives the world its one [Keeper].
func (w *World) SetKeeper(k Keeper) { w.keeper = k }

func (w *World) kept() []byte {
	if w.keeper == nil {
		return nil
	}
	return w.keeper.Keep()
}
