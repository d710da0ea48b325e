//go:build trellis_nocli

package app

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime/debug"

	"github.com/trellis/trellis/internal/host"
	"github.com/trellis/trellis/internal/leftout"
	"github.com/trellis/trellis/internal/platform"
	"github.com/trellis/trellis/internal/platform/machine"
)

// run plays the game as the command line does with no arguments.
func run(config host.Config) {
	if err := play(config); err != nil {
		fmt.Fprintln(os.Stderr, err)
		machine.Fail(err)
		os.Exit(1)
	}
	os.Exit(0)
}

// collectLess puts off the garbage collector while the game loads. In a browser that cannot finish a cycle beside the
// loading, which it would slow all along. A setting that the game makes meanwhile stays.
func collectLess() (restore func()) {
	const percent = 800
	usual := debug.SetGCPercent(percent)
	return func() {
		if own := debug.SetGCPercent(usual); own != percent {
			debug.SetGCPercent(own)
		}
	}
}

func play(config host.Config) (err error) {
	if len(os.Args) > 1 {
		return leftout.Error{Part: "cli", What: "read a command line"}
	}
	settings := host.NewSettings(config)
	settings.Log, settings.Windowed, settings.Speaker = os.Stderr, true, machine.Speak
	settings.SystemLanguages = machine.Languages()
	settings.Address, settings.Token, err = machine.Link()
	if err != nil {
		return err
	}
	if settings.Address != "" {
		settings.Role = host.Client
	}
	restore := collectLess()
	s, err := host.Start(context.Background(), settings)
	go restore() // A browser has one thread, so this runs when the game first waits for a frame.
	if err != nil {
		return err
	}
	err = machine.Run(s.Display.WindowOptions(), func(w platform.Window) error {
		s.RunIn(w)
		return errors.Join(s.End(), s.Failures())
	})
	s.Dispose()
	return err
}
