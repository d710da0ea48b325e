package folder_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/trellis/trellis/internal/roomstore"
	"github.com/trellis/trellis/internal/roomstore/folder"
	"github.com/trellis/trellis/internal/testkit/storetest"
)

func open(t *testing.T, dir string) *folder.Store {
	t.Helper()
	s, err := folder.Open(t.Context(), dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func TestItIsAStore(t *testing.T) {
	storetest.Run(t, func(t *testing.T) func() roomstore.Store {
		dir := filepath.Join(t.TempDir(), "not", "there")
		return func() roomstore.Store { return open(t, dir) }
	})
}

func TestASecondServerIsKeptOutAndAReaderIsNot(t *testing.T) {
	dir := t.TempDir()
	open(t, dir)
	ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
	defer cancel()
	if _, err := folder.Open(ctx, dir); err == nil || !strings.Contains(err.Error(), "another server keeps its rooms in "+dir) {
		t.Errorf("the second gets %v", err)
	}
	if _, err := folder.View(dir); err != nil {
		t.Error(err)
	}
}

func TestFilesAsTheyAreFound(t *testing.T) {
	for name, c := range map[string]struct{ before, after string }{
		"a line that was cut off":      {"1 one\n2 two\n3 a longer line that was never fini", "1 one\n2 two\n3 new\n"},
		"zeros after a power cut":      {"1 one\n2 two\n\x00\x00\x00\x00\x00\x00\x00\x00\x00", "1 one\n2 two\n3 new\n"},
		"saved by an editor":           {"\ufeff1 one\r\n2 two\r\n \r\n", "\ufeff1 one\r\n2 two\r\n \r\n3 new\n"},
		"a damaged line is left as is": {"1 one\nxyz\n2 two\n", ""},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			path := filepath.Join(dir, "key.room")
			if err := os.WriteFile(path, []byte(c.before), 0o600); err != nil {
				t.Fatal(err)
			}
			log := open(t, dir).Log("key")
			last, _ := log.Last(t.Context())
			_, err := log.Append(t.Context(), 2, []byte("new"))
			if c.after == "" {
				c.after = c.before
				if !errors.Is(err, roomstore.ErrDamaged) || !strings.HasPrefix(err.Error(), path+":2: ") {
					t.Errorf("appending gives %v", err)
				}
			} else if err != nil || string(last.Data) != "two" {
				t.Errorf("the last is %q, and appending gives %v", last.Data, err)
			}
			if got, _ := os.ReadFile(path); string(got) != c.after {
				t.Errorf("the file holds %q, want %q", got, c.after)
			}
		})
	}
}
