package build

import (
	"path/filepath"
	"slices"
	"testing"
)

func TestTheUsersTagsAreFoundWhereGoFindsThem(t *testing.T) {
	b := &builder{Options: Options{Dir: t.TempDir()}}
	put(t, b.Dir, "env", "GOFLAGS=-tags=stored,nowindow -trimpath\n") // as `go env -w` leaves it
	t.Setenv("GOENV", filepath.Join(b.Dir, "env"))
	for variable, want := range map[string][]string{"": {"stored"}, "-tags=first --tags=demo,steam": {"demo", "steam"}, "-trimpath": nil} {
		t.Setenv("GOFLAGS", variable)
		if got, err := b.userTags(t.Context()); err != nil || !slices.Equal(got, want) {
			t.Errorf("with GOFLAGS=%s the tags are %q, want %q: %v", variable, got, want, err)
		}
	}
}
