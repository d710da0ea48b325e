package online_test

import (
	"io"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/trellis/trellis/actions/command"
	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/cli"
	"github.com/trellis/trellis/internal/host"
)

// nudge moves its sender. On the sender's machine it also stops that machine's stopwatch.
type nudge struct{ By float64 }

func (n nudge) Execute(c *command.Context) error {
	e, _ := c.World().Find("Players")
	players, _ := ect.Lookup[*builtin.PlayersSystem](e)
	own, _ := players.Of(c.Sender())
	if body, ok := ect.Lookup[*builtin.TransformSystem](own); ok {
		body.Position.Y += n.By
	}
	if watch, ok := ect.Service[*stopwatch](c.World()); ok && watch.player == c.Sender() {
		watch.waits = append(watch.waits, time.Since(watch.sent[len(watch.waits)]))
	}
	return nil
}

type stopwatch struct {
	player command.Player
	sent   []time.Time
	waits  []time.Duration
}

func benchConfig(services ...any) app.Config {
	c := config()
	c.Services, c.Commands = services, append(c.Commands, command.Define[nudge]())
	return c
}

// BenchmarkServer has 64 clients each send 20 commands a second for five seconds, over WebSocket on loopback. Every client
// is a whole game, in this process, that runs every command. Send-to-run is from Submit until the command has come back
// and runs on its sender. A client submits right after a tick, so the command has the longest wait for the next.
func BenchmarkServer(b *testing.B) {
	const clients, perSecond, seconds, tickRate = 64, 20, 5, 60
	var (
		mu      sync.Mutex
		waits   []time.Duration
		ticks   int
		elapsed time.Duration
	)
	for b.Loop() {
		s := serve(b, benchConfig())
		var playing sync.WaitGroup
		for i := range clients {
			watch := &stopwatch{}
			game, err := cli.NewProgram("game", host.Config(benchConfig(watch)), io.Discard, io.Discard).StartHeadless(b.Context(), []string{"--join", s.url})
			if err != nil {
				b.Fatal(err)
			}
			watch.player = game.Executor.Player()
			playing.Go(func() {
				for len(game.Executor.Players()) < clients && !game.Done() {
					game.Frame(1)
				}
				began, ran := time.Now(), 0
				for due := began.Add(time.Duration(i) * time.Second / perSecond / clients); len(watch.waits) < perSecond*seconds && !game.Done(); {
					for ; len(watch.sent) < perSecond*seconds && !time.Now().Before(due); due = due.Add(time.Second / perSecond) {
						watch.sent = append(watch.sent, time.Now())
						game.Executor.Submit(nudge{1})
					}
					ran += game.Frame(1)
				}
				mu.Lock()
				waits, ticks, elapsed = append(waits, watch.waits...), ticks+ran, elapsed+time.Since(began)
				if len(waits)%(clients*perSecond*seconds) == 0 {
					go s.stop()
				}
				mu.Unlock()
				for !game.Done() {
					game.Frame(1)
				}
				if err := game.End(); err != nil { // as it is unless the game ends with the server's hash
					b.Error(err)
					go s.stop()
				}
			})
		}
		playing.Wait()
	}
	slices.Sort(waits)
	if len(waits) > 0 {
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(waits[len(waits)/2].Seconds()*tickRate, "p50-ticks")
		b.ReportMetric(waits[len(waits)*99/100].Seconds()*tickRate, "p99-ticks")
		b.ReportMetric(float64(ticks)/elapsed.Seconds(), "ticks/s")
		b.ReportMetric(float64(len(waits))/elapsed.Seconds()*clients, "commands/s")
	}
}
