package online_test

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/trellis/trellis/actions/command"
	"github.com/trellis/trellis/actions/netplay"
	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/testkit/towertest"
)

func (c *client) x(player string) float64 {
	return apptest.System[*builtin.TransformSystem](c.Game, "Players/"+player).Position.X
}

func (c *client) holds(player, binding string) bool {
	return apptest.System[*builtin.InputSystem](c.Game, "Players/"+player).Held(binding)
}

func TestEachPlayersKeysMoveThatPlayer(t *testing.T) {
	t.Parallel()
	s := serve(t, config(), "--log-commands")
	one, two := join(t, config(), s.url), join(t, config(), s.url)
	two.Tap("Q")
	two.Press("Left")
	two.Step(1)
	if two.holds("Player2", "left") {
		t.Error("a key reached a shared Input before the server had it")
	}
	one.until(func() bool { return len(one.Players()) == 2 && one.x("Player2") < -3 })
	if x := one.x("Player1"); x != 0 {
		t.Errorf("player 1 moved to %v", x)
	}
	for _, c := range []*client{one, two} {
		if first, second := c.Entity("Players/Player1/Own").Enabled(), c.Entity("Players/Player2/Own").Enabled(); first != (c == one) || second != (c == two) {
			t.Errorf("for player %d, the local children are enabled: %v, %v", c.Player(), first, second)
		}
	}
	two.Tap("G") // a shared system submits on every machine
	two.until(func() bool { return two.town().Gold.Get() < 100 })
	two.say("done")
	two.Close()
	one.until(func() bool { return len(one.Players()) == 1 })
	wantLines(t, "roster", one.town().Roster, "joined 1", "joined 2", "left 2")
	if _, there := one.World().Find("Players/Player2"); there || one.town().Gold.Get() != 70 {
		t.Errorf("player 2 is there: %v; gold %d", there, one.town().Gold.Get())
	}
	if three := join(t, config(), s.url); three.Player() != 2 {
		t.Errorf("the next to join is player %d", three.Player())
	}
	s.finish(one)
	if log := s.log.String(); strings.Contains(log, `"Q"`) || strings.Contains(log, "drift") {
		t.Errorf("an unbound key was sent, or a client drifted:\n%s", log)
	}
}

func TestAPlayersOwnKeysMoveThatPlayerAlone(t *testing.T) {
	t.Parallel()
	s := serve(t, config())
	one, two := join(t, config(), s.url), join(t, config(), s.url)
	apptest.System[*builtin.InputSystem](two.Game, "Players/Player2").Rebind("right", input.KeyJ, input.KeyLeft)
	apptest.System[*builtin.InputSystem](two.Game, "Players/Player2").Rebind("left")
	for _, key := range []string{"J", "Left"} {
		one.Press(key)
		two.Press(key)
		two.until(func() bool { return two.holds("Player2", "right") })
		two.say(key)
		one.hear(key)
		if !one.holds("Player2", "right") || one.holds("Player2", "left") || one.holds("Player1", "right") {
			t.Errorf("%s does not mean right, for the second player alone", key)
		}
		two.Release(key)
		two.until(func() bool { return !two.holds("Player2", "right") })
	}
	s.finish(one, two)
	if log := s.log.String(); strings.Contains(log, "drift") {
		t.Errorf("a client drifted:\n%s", log)
	}
}

func TestOnlyTheSenderIsToldOfARefusal(t *testing.T) {
	t.Parallel()
	s := serve(t, config())
	one, two := join(t, config(), s.url), join(t, config(), s.url)
	history, _ := ect.Service[command.History](one.World())
	one.Submit(towertest.Say{Text: strings.Repeat("x", 64<<10)})
	one.Submit(command.Group{towertest.Build{}, towertest.Build{}})
	one.Submit(command.Group{towertest.Build{}, towertest.Build{}})
	one.Submit(towertest.Break{Early: true})
	history.Undo()
	one.say("first")
	one.Submit(towertest.Break{})
	one.say("second")
	two.hear("second")
	slices.Sort(one.refused)
	wantLines(t, "the sender heard", one.refused,
		"Execute panicked: broken",
		"Say takes 65590 bytes, and the server reads up to 65536",
		"Validate panicked: broken early",
		"a tower costs 30 gold",
		"undo and redo work only in a game played alone")
	wantLines(t, "the other heard", two.refused)
	if gold := two.town().Gold.Get(); gold != 39 {
		t.Errorf("gold is %d", gold)
	}
	s.finish(one, two)
}

func TestADriftedClientIsResynchronised(t *testing.T) {
	t.Parallel()
	s := serve(t, config())
	c := join(t, config(), s.url)
	var statuses []string
	c.Status().Subscribe(nil, func(s netplay.Status) { statuses = append(statuses, s.String()) })
	c.town().Gold.Set(1e6)
	c.until(func() bool { return c.town().Gold.Get() == 100 })
	c.say("better")
	wantLines(t, "statuses", statuses, "resyncing", "connected")
	s.await("player 1 has drifted at tick ")
	if !strings.Contains(c.Log(), "this machine has drifted from the server by tick ") {
		t.Errorf("the client was not told: %s", c.Log())
	}
	s.finish(c)
}

func TestADroppedClientCatchesUpAndLosesNoCommand(t *testing.T) {
	t.Parallel()
	for name, queue := range map[string]int{"from the backlog": 0, "from a snapshot": 1 << 20} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			serverConfig := config()
			serverConfig.Network.Limits.SendQueue = queue
			serverConfig.Network.Limits.MessageSize, serverConfig.Network.Limits.Rate = 1<<20, 1e6
			s := serve(t, serverConfig)
			r := newRelay(t, s.url, 0)
			one, two := join(t, config(), r.url), join(t, config(), s.url)
			one.Press("Right")
			one.until(func() bool { return one.holds("Player1", "right") })
			desk := one.Entity("Desk")

			r.setDown(true)
			one.Submit(towertest.Say{Text: "while away"})
			one.Submit(towertest.Upgrade{})
			s.await("player 1 lost the connection")
			two.say(strings.Repeat("x", 600<<10))
			if two.holds("Player1", "right") {
				t.Error("a dropped player keeps walking")
			}
			r.setDown(false)
			one.say("back")

			wantLines(t, "said", one.town().Said[1:], "1: while away", "1: back")
			wantLines(t, "roster", one.town().Roster, "joined 1", "joined 2", "dropped 1")
			if len(one.refused) != 1 || desk.Alive() != (queue == 0) {
				t.Errorf("refused %q; the world was kept: %v", one.refused, desk.Alive())
			}
			s.finish(one, two)
		})
	}
}

func TestAPlayerWhoStaysAwayLeaves(t *testing.T) {
	t.Parallel()
	serverConfig := config()
	serverConfig.Network.Limits.Grace = 50 * time.Millisecond
	s := serve(t, serverConfig)
	r := newRelay(t, s.url, 0)
	one := join(t, config(), s.url)
	lost := make(chan string)
	go func() { lost <- run(config(), "--join", r.url) }()
	one.until(func() bool { return len(one.Players()) == 2 })
	r.setDown(true)
	one.until(func() bool { return len(one.Players()) == 1 })
	wantLines(t, "roster", one.town().Roster, "joined 1", "joined 2", "dropped 2", "left 2")
	if log := <-lost; !strings.Contains(log, "the server has been out of reach for 50ms") && !strings.Contains(log, "cannot join") || !strings.HasSuffix(log, "status 1") {
		t.Errorf("the client ended with: %s", log)
	}
}

func TestWhatWouldLetLocalChangeSharedIsRefusedOnline(t *testing.T) {
	t.Parallel()
	c := config()
	scene := c.Files.(fstest.MapFS)["main.toml"]
	scene.Data = append(scene.Data, `
[[entity]]
path = "Turret"
Transform = {}
RotateTowards.target = "../Keys"
[[entity]]
path = "Keys"
local = true
Transform = {}
Input = {}
[[connect]]
from = "Keys:Input.BindingPressed"
to = "Town:Town.Remove"
`...)
	log := run(c, "serve", "--listen", ":0", "--ticks", "0")
	for _, want := range []string{`"Turret" is shared and requires "Keys"`, `"Keys" is local and "Town" is shared`, "status 1"} {
		if !strings.Contains(log, want) {
			t.Errorf("got %s, want %s", log, want)
		}
	}
}
