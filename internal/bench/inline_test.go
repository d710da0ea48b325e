package main

import (
	"os"
	"os/exec"
	"regexp"
	"testing"
)

// Get is close to the compiler's budget for inlining, and as a call it makes a batch 60% slower.
func TestTheHotPathsInline(t *testing.T) {
	cmd := exec.CommandContext(t.Context(), "go", "build", "-gcflags=-m", "-o", os.DevNull, ".")
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0")
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	for _, call := range []string{`validation\.\(\*Sibling\[.*\]\)\.Get`, `scenerefs\.\(\*Ref\[.*\]\)\.Get`, `ect\.Batch\[.*\]\.All`} {
		if !regexp.MustCompile(`components\.go:\d+:\d+: inlining call to ` + call).Match(out) {
			t.Errorf("no call of %s is inlined", call)
		}
	}
}
