package engine

import (
	"fmt"
	"reflect"
	"runtime/debug"
	"time"
)

// services is what the host and the game have given a world for its systems to use.
type services struct {
	all    []any
	hooked []hookedService
	loader any // apart from the others because every spawn asks for it
}

// A service with one of these methods takes part in each tick.
type (
	beforeUpdater interface{ BeforeUpdate() }
	afterUpdater  interface{ AfterUpdate(dt float64) }
)

// hookedService is a service with one of those methods, or both.
type hookedService struct {
	of     reflect.Type
	before beforeUpdater
	after  afterUpdater
	failed bool
	meter  *meter // nil unless a [Profile] is open
}

// AddService adds a service. Call it before any system is made.
func (w *World) AddService(service any) {
	s := &w.services
	s.all = append(s.all, service)
	h := hookedService{of: reflect.TypeOf(service)}
	h.before, _ = service.(beforeUpdater)
	h.after, _ = service.(afterUpdater)
	if h.before != nil || h.after != nil {
		s.hooked = append(s.hooked, h)
	}
}

// Services returns them all, in the order in which they were added. The slice is the world's.
func (w *World) Services() []any { return w.services.all }

// SetLoader keeps what reads the world's files.
func (w *World) SetLoader(loader any) { w.services.loader = loader }

// Loader returns what SetLoader was given, or nil.
func (w *World) Loader() any { return w.services.loader }

// ServiceOf returns the first service that is a T.
func ServiceOf[T any](w *World) (service T, ok bool) {
	if w == nil {
		return service, false
	}
	for _, s := range w.services.all {
		if found, ok := s.(T); ok {
			return found, true
		}
	}
	return service, false
}

// service returns what a link of the kind Service asks for, or nil.
func (l *Link) service() any {
	st := l.owner.chunk.store
	if st.services == nil {
		st.services = make([]any, len(st.kind.Links))
	}
	if st.services[l.index] == nil {
		st.services[l.index] = st.world.services.find(l.Field().Type)
	}
	return st.services[l.index]
}

func (s *services) find(t reflect.Type) any {
	for _, service := range s.all {
		if own := reflect.TypeOf(service); own == t || own != nil && t.Kind() == reflect.Interface && own.Implements(t) {
			return service
		}
	}
	return nil
}

func (w *World) beforeUpdate() {
	for i := range w.services.hooked {
		if s := &w.services.hooked[i]; s.before != nil && !s.failed {
			w.servicePass(s, "BeforeUpdate", s.before.BeforeUpdate)
		}
	}
}

func (w *World) afterUpdate() {
	for i := range w.services.hooked {
		if s := &w.services.hooked[i]; s.after != nil && !s.failed {
			w.servicePass(s, "AfterUpdate", func() { s.after.AfterUpdate(w.dt) })
		}
	}
}

func (w *World) servicePass(s *hookedService, name string, hook func()) {
	if m := s.meter; m != nil && m.profile.Sampling {
		since := time.Since(m.profile.began)
		defer m.add(since)
	}
	w.callService(s, name, hook)
	w.settle()
}

// callService fails a service that panics as a system would be: it is reported once, and none of its hooks is called again.
func (w *World) callService(s *hookedService, name string, hook func()) {
	defer func() {
		if r := recover(); r != nil {
			s.failed = true
			w.Report(&Failure{Component: fmt.Sprint(s.of), Err: panicError(name, r), Stack: string(debug.Stack())})
		}
	}()
	hook()
}
