package mathtest

import (
	"os"
	"testing"

	"github.com/trellis/trellis/builtin/portable"
)

// SkipIfFused skips a test of recorded numbers in a build that fuses, as plain `go test` does on arm64. It fails the test if
// TRELLIS_WINDOW_TESTS is "required".
func SkipIfFused(t *testing.T) {
	t.Helper()
	const why = "this build fuses multiply-add, and the recording did not; run `make test`, or add -gcflags=all=-d=fmahash=qn"
	switch {
	case !portable.Fused():
	case os.Getenv("TRELLIS_WINDOW_TESTS") == "required":
		t.Fatal(why)
	default:
		t.Skip(why)
	}
}
