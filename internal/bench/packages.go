package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
)

// runPackages runs the benchmarks that live beside their code, one at a time. Each reports its ratios as metrics.
func runPackages(wanted *regexp.Regexp) error {
	for _, b := range []struct{ name, pkg, pattern, time string }{
		{"load", "./internal/scene", "^BenchmarkLoad$", "4x"},
		{"hash", "./internal/engine", "^BenchmarkHash$", "2s"},
		{"sprites", "./builtin", "^BenchmarkSprites$", "3s"},
		{"looks", "./builtin", "^BenchmarkLooks", "3s"},
		{"map", "./builtin", "^BenchmarkHugeMap$", "2s"},
		{"colliders", "./builtin", "TenTimesTheColliders$", "3s"},
		{"horde", "./examples/horde", "^BenchmarkTick$", "5x"},
		{"rollback: saving", "./builtin", "^BenchmarkSavingATick$", "600x"},
		{"rollback: platformer", "./examples/platformer", "^BenchmarkRollback$", "100x"},
		{"rollback: horde", "./examples/horde", "^BenchmarkRollback$", "40x"},
		{"growth", "./internal/testkit/growthtest", "^BenchmarkGrowth$", "5x"},
		{"join", "./internal/snapshot", "^BenchmarkJoin$", "5x"},
		{"crowds", "./builtin", "^BenchmarkCrowd", "2s"},
		{"server", "./internal/net/online", "^BenchmarkServer$", "1x"},
		{"rooms", "./internal/cluster", ".", "1x"},
		{"inspector", "./ui/inspector", "^BenchmarkFrame$", "2s"},
		{"editor", "./ui/inspector", "^BenchmarkDrag$", "5x"},
	} {
		if !wanted.MatchString(b.name) {
			continue
		}
		fmt.Printf("\n%s\n", b.name)
		cmd := exec.Command("go", "test", "-run=^$", "-bench="+b.pattern, "-benchtime="+b.time, "-timeout=30m")
		cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = filepath.Join("../..", b.pkg), append(os.Environ(), "CGO_ENABLED=0"), os.Stdout, os.Stderr
		if err := cmd.Run(); err != nil {
			return fmt.Errorf("%s: %w", b.name, err)
		}
	}
	return nil
}
