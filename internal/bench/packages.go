package main

import (
	"fmt"
	"os"
	"os/exec"
	"regexp"
)

// runPackages runs the benchmarks that live beside their code, one at a time. Each reports its ratios as metrics.
func runPackages(wanted *regexp.Regexp) error {
	for _, b := range []struct{ name, pkg, pattern string }{} {
		if !wanted.MatchString(b.name) {
			continue
		}
		fmt.Printf("\n%s\n", b.name)
		cmd := exec.Command("go", "test", "-tags=nowindow", "-run=^$", "-bench="+b.pattern, b.pkg)
		cmd.Dir, cmd.Stdout, cmd.Stderr = "../..", os.Stdout, os.Stderr
		if err := cmd.Run(); err != nil {
			return fmt.Errorf("%s: %w", b.name, err)
		}
	}
	return nil
}
