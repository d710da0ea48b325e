package cli

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"
)

const (
	// interrupted is the status that shells give a process killed by Ctrl-C.
	interrupted = 130
	// grace is the time that a game has to end in any case: timeout(1) and others send their one signal twice.
	grace = 2 * time.Second
)

// Exit runs the process's command line and ends the process. The first Ctrl-C ends a game in good order,
// and a second one kills a game that is stuck in a tick.
func (p *Program) Exit() {
	ctx, cancel := context.WithCancel(context.Background())
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		<-signals
		cancel()
		time.Sleep(grace)
		<-signals
		fmt.Fprintln(p.Stderr, "interrupted twice, so the game ends without stopping its systems")
		os.Exit(interrupted)
	}()
	os.Exit(p.Main(ctx, os.Args[1:]))
}
