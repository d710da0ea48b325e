package main

import (
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/trellis/trellis/actions/netplay"
	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/internal/testkit/proctest"
)

// patientConfig is the game, with limits that a loaded machine does not reach by accident.
func patientConfig() app.Config {
	c := config()
	c.Network.Limits = netplay.Limits{Silence: time.Minute, Grace: time.Minute}
	return c
}

func TestTwoPlayersDigOneCave(t *testing.T) {
	t.Parallel()
	server := proctest.Start(t, proctest.Self(t, "server", "serve", "--listen", "127.0.0.1:0"))
	server.Await("listening on ")
	url := regexp.MustCompile(`listening on (\S+)`).FindStringSubmatch(server.Output())[1]

	one := play(t, "--join", url)
	one.tour(t)
	two := play(t, "--join", url) // late, to a cave that has been dug
	two.walk(east, south, south)  // finds a bomb
	if want := "0 gems, 1 potions, 1 scrolls, 3 bombs, strength 0, 12 buried"; two.holdings() != want || two.label("Bomb/Count") != "× 3" {
		t.Errorf("player 2 has %s, shown as %q bombs; want %s", two.holdings(), two.label("Bomb/Count"), want)
	}
	two.commands.Submit(Drink{Miner: two.Entity(one.own).ID()})
	two.awaitNotice("That is another player's miner")
	one.control("Z")
	one.awaitNotice("Undo and redo work only in a game played alone")

	server.Signal(os.Interrupt)
	for _, g := range []*game{one, two} {
		g.StepUntil(wait, g.Done) // A client that does not end with the server's hash fails the test.
	}
	if one.Hash() != two.Hash() || one.holdings() != afterTour || one.miner().Cell != (Cell{6, 4}) {
		t.Errorf("the hashes are %s and %s; player 1 has %s at %v", one.Hash(), two.Hash(), one.holdings(), one.miner().Cell)
	}
	if server.Wait() != 0 || strings.Contains(server.Output(), "drift") {
		t.Errorf("the server says:\n%s", server.Output())
	}
}
