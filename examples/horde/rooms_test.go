package main

import (
	"context"
	"io"
	"slices"
	"testing"

	"github.com/trellis/trellis/actions/netplay"
	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/internal/cli"
	"github.com/trellis/trellis/internal/host"
	"github.com/trellis/trellis/internal/testkit/nettest"
)

const roomsWindow = "Layers/Personal/Rooms/"

func TestPickingARoomFromTheMenuAndPlayingThroughARestart(t *testing.T) {
	nettest.InBubble(t, func(t *testing.T, network *nettest.Pipes) {
		c, store := config(), t.TempDir()
		c.Network.Transport = network
		serve := func() (stop func()) {
			ctx, cancel := context.WithCancel(context.Background())
			status := make(chan int, 1)
			go func() {
				status <- cli.NewProgram("horde", host.Config(c), io.Discard, t.Output()).Main(ctx, []string{"serve", "--rooms", "--store", store, "--listen", "box"})
			}()
			return func() {
				cancel()
				if <-status != 0 {
					t.Error("the server has failed")
				}
			}
		}
		var p party
		browse := func() *bot {
			b := &bot{Game: apptest.Start(t, c), tb: t, held: map[string]bool{}}
			b.Step(2)
			b.Click("Layers/UI/Title/Menu/More/Together")
			b.Step(12)
			b.Click(lobby + "Setup/Address/Value")
			b.Type("box")
			b.Click(lobby + "Setup/Rooms")
			p = append(p, b)
			p.step(30)
			return b
		}
		allIn := func(_ int, b *bot) bool {
			return b.World().Online() && len(service[netplay.Session](b).Players()) == len(p)
		}

		stop := serve()
		ann := browse()
		ann.Click(roomsWindow + "Own/Name")
		ann.Type("The coven")
		ann.Click(roomsWindow + "Enter/Make")
		p.run(allIn)
		bea := browse()
		bea.photograph("rooms")
		rows := slices.Collect(bea.Entity(roomsWindow + "Open").Children())
		if len(rows) != 1 {
			t.Fatalf("the list has %d rows", len(rows))
		}
		bea.Click(rows[0].Path())
		p.run(allIn)
		p.step(30)
		bea.photograph("room")
		p.setOut()

		var banner []bool
		service[netplay.Session](ann).Status().Subscribe(nil, func(netplay.Status) {
			banner = append(banner, ann.Entity("Layers/Personal/Signal/Banner").Enabled())
		})
		stop()
		defer serve()()
		p.step(120)
		if !slices.Equal(banner, []bool{true, false}) {
			t.Errorf("at each change of the status, whether the banner showed was %v", banner)
		}
		for i, b := range p {
			session := service[netplay.Session](b)
			if _, playing := b.World().Find("@night"); !playing || session.Room().Name != "The coven" || session.Status().Get() != netplay.Connected {
				t.Errorf("player %d is %v in %q", i+1, session.Status().Get(), session.Room().Name)
			}
		}
	})
}
