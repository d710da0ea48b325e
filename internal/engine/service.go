package engine

import "reflect"

// AddService adds a service that needed the world to be made. Call it before any system is.
func (w *World) AddService(service any) {
	w.services = append(w.services[:len(w.services):len(w.services)], service)
}

// SetLoader keeps what reads the world's files. It is apart from the services because every spawn asks for it.
func (w *World) SetLoader(loader any) { w.loader = loader }

// Loader returns what SetLoader was given, or nil.
func (w *World) Loader() any { return w.loader }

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

// service returns what a link of the kind Service asks for, or nil.
func (l *Link) service() any {
	st := l.owner.store
	if st.services == nil {
		st.services = make([]any, len(st.kind.Links))
	}
	if st.services[l.index] == nil {
		st.services[l.index] = st.world.service(l.Field().Type)
	}
	return st.services[l.index]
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
