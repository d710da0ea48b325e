package logfile

import (
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"
	"testing"
)

func TestAFullLogIsSetAside(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new")
	var echo strings.Builder
	f, err := Open(filepath.Join(dir, "log.txt"), &echo)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = debug.SetCrashOutput(nil, debug.CrashOptions{}), f.file.Close() })
	for _, text := range []string{strings.Repeat("a", limit), strings.Repeat("b", limit), "last"} {
		_, _ = f.Write([]byte(text))
	}
	old, _ := os.ReadFile(filepath.Join(dir, "log-old.txt"))
	now, _ := os.ReadFile(filepath.Join(dir, "log.txt"))
	if string(old) != strings.Repeat("b", limit) || string(now) != "last" || echo.Len() != 2*limit+4 {
		t.Errorf("the old log is %.20q and the new %.20q; %d bytes were echoed", old, now, echo.Len())
	}
}
