package repotest_test

import (
	"strings"
	"testing"
)

// A browser or a server of many rooms imports the host, and must not get these with it.
func TestTheLoopLinksNoCommandLineWindowOrTool(t *testing.T) {
	barred := []string{"github.com/urfave/cli", "flag", "os/signal", "internal/cli", "internal/platform/desktop", "internal/tools", "ui/inspector"}
	graph, seen := imports(t), map[string]bool{}
	if len(graph["internal/host"]) == 0 {
		t.Fatal("there is no package internal/host")
	}
	for todo := []string{"internal/host"}; len(todo) > 0; todo = todo[1:] {
		for _, imported := range graph[todo[0]] {
			imported, ours := strings.CutPrefix(imported, module+"/")
			for _, name := range barred {
				if strings.HasPrefix(imported+"/", name+"/") {
					t.Errorf("%s imports %s, and the host depends on it; attach that from above", todo[0], imported)
				}
			}
			if ours && !seen[imported] {
				seen[imported], todo = true, append(todo, imported)
			}
		}
	}
}
