package host

import (
	"context"
	"os"
	"os/signal"
	"syscall"
)

// Exit runs the process's command line and ends the process. The first Ctrl-C ends a game in good order,
// and a second one kills a game that is stuck in a tick.
func (p *Program) Exit() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	os.Exit(p.Main(ctx, os.Args[1:]))
}
