package repotest_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// Check itself fails for an example without fixtures, so it is enough that every example calls it.
func TestEveryExampleChecksItsFixtures(t *testing.T) {
	programs, err := filepath.Glob(root + "/examples/*/main.go")
	if err != nil || len(programs) == 0 {
		t.Fatalf("no examples: %v", err)
	}
	for _, program := range programs {
		dir := filepath.Dir(program)
		test, _ := os.ReadFile(filepath.Join(dir, "fixtures_test.go"))
		if !strings.Contains(string(test), "fixturetest.Check(t, ") {
			t.Errorf("examples/%s needs a fixtures_test.go that calls fixturetest.Check", filepath.Base(dir))
		}
	}
}
