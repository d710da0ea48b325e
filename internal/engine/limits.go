package engine

import (
	"cmp"
	"errors"
	"fmt"
)

// Limits is ect.Limits, which documents it. One converts to the other, so their fields must stay alike.
type Limits struct {
	Entities  int
	SaveSize  int
	Failures  int
	AssetSize int
}

// limit is one field of [Limits].
type limit struct {
	name     string
	value    *int
	fallback int
}

func (l *Limits) fields() []limit {
	return []limit{
		{"Entities", &l.Entities, 2_000_000},
		{"SaveSize", &l.SaveSize, 128 << 20},
		{"Failures", &l.Failures, 10},
		{"AssetSize", &l.AssetSize, 512 << 20},
	}
}

// WithDefaults returns l with the default in each field that is zero.
func (l Limits) WithDefaults() Limits {
	for _, f := range l.fields() {
		*f.value = cmp.Or(*f.value, f.fallback)
	}
	return l
}

// Check refuses a negative limit.
func (l Limits) Check() error {
	var errs []error
	for _, f := range l.fields() {
		if *f.value < 0 {
			errs = append(errs, fmt.Errorf("Config.Limits.%s is %d; give a positive number, or 0 for the default of %d", f.name, *f.value, f.fallback))
		}
	}
	return errors.Join(errs...)
}

// Limits returns the world's limits, with their defaults filled in.
func (w *World) Limits() Limits { return w.limits }
