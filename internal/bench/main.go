// Bench measures Trellis against Ark and Donburi, and then runs the benchmarks of the other packages.
// It is a module of its own, so that the peers stay out of users' builds.
package main

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"runtime"
	"runtime/pprof"
)

func main() {
	only := flag.String("run", "", "run only what matches this regular expression")
	rounds := flag.Int("rounds", 31, "timings of each side, of which the median counts")
	profile := flag.String("cpuprofile", "", "write a CPU profile to this file")
	flag.Parse()
	if err := run(*only, *rounds, *profile); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(only string, rounds int, profile string) error {
	wanted, err := regexp.Compile(only)
	if err != nil {
		return err
	}
	if profile != "" {
		file, err := os.Create(profile)
		if err != nil {
			return err
		}
		if err := pprof.StartCPUProfile(file); err != nil {
			return err
		}
		defer pprof.StopCPUProfile()
	}
	fmt.Printf("%s %s/%s, %d cores; medians of %d interleaved rounds\n\n", runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), rounds)
	for _, c := range contests([]int{1_000, 10_000, 100_000}, 1) {
		if !wanted.MatchString(c.name) {
			continue
		}
		results, err := c.run(max(rounds, 1))
		if err != nil {
			return err
		}
		c.print(os.Stdout, results)
	}
	if wanted.MatchString("memory") {
		printMemory(os.Stdout)
	}
	if err := runPackages(wanted); err != nil || !wanted.MatchString("browser") {
		return err
	}
	return runBrowser()
}
