package online

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/trellis/trellis/actions/command"
	"github.com/trellis/trellis/actions/netplay"
	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/internal/command/executor"
	"github.com/trellis/trellis/internal/net/stamp"
)

// With a window, a client holds back up to jitterBuffer ticks to smooth over the network's jitter. It catches up by at
// most maxPerFrame ticks in a frame, so that the window keeps responding.
const (
	jitterBuffer = 2
	maxPerFrame  = 120
)

// Client runs the ticks that a server has closed, and no others.
type Client struct {
	link         *link
	runner       *executor.Runner
	code         string // of its room
	player       command.Player
	waiting      []update
	tick         update // the one that is running or ran last
	confirmed    uint64 // the server's number of the latest closed tick that has been taken
	started      bool   // it has received a snapshot
	drifted      bool   // its hash differed from the server's, and it is waiting for another snapshot
	reconnecting bool
}

// Join connects, and returns when the world is the server's.
func Join(ctx context.Context, url string, runner *executor.Runner, o Options) (*Client, error) {
	c := NewClient(url, runner, o)
	if err := c.Connect(ctx); err != nil {
		return nil, err
	}
	return c, c.Enter()
}

// NewClient returns a client for a caller that takes the two steps of Join itself.
func NewClient(url string, runner *executor.Runner, o Options) *Client {
	l := newLink(url, o, runner.World().Limits().SaveSize)
	return &Client{link: l, runner: runner, code: l.to.Code}
}

// URL returns what the client was given to join, without a room's code.
func (c *Client) URL() string { return c.link.url }

// Connect returns when the server's world has come. It does not touch the game, so it may run on another goroutine.
func (c *Client) Connect(ctx context.Context) error {
	p, _, err := c.link.connect(ctx)
	if err != nil {
		c.link.stop()
		return fmt.Errorf("cannot join %s: %w", c.link.url, err)
	}
	go c.link.run(p)
	for {
		select {
		case u := <-c.link.updates:
			c.waiting = append(c.waiting, u)
			if u.Welcome == nil && u.broken == nil {
				return nil
			}
		case <-ctx.Done():
			c.link.close()
			return fmt.Errorf("cannot join %s: %w", c.link.url, ctx.Err())
		}
	}
}

// Enter puts the server's world in place of the game's. After an error the client is closed.
func (c *Client) Enter() (err error) {
	for err == nil && !c.started {
		err = c.apply(c.take())
	}
	if err != nil {
		c.link.close()
	}
	return err
}

func (c *Client) logf(format string, args ...any) {
	c.runner.World().Log(executor.OneLine(fmt.Sprintf(format, args...)))
}

// Send sends a command to the server.
func (c *Client) Send(p executor.Packed) error {
	_, err := c.link.send(p, 0)
	return err
}

// Receive tells of the commands that the server refused in this tick, and returns those that it ran.
func (c *Client) Receive() []executor.Order {
	c.tellRefused(c.tick.refused)
	return c.tick.Tick.Commands
}

func (c *Client) tellRefused(all []refused) {
	for _, r := range all {
		c.runner.Refuse(r.command, r.reason)
	}
}

// Due returns how many closed ticks to run now. With wait it blocks until there is one, and returns 1. When the server has ended the
// game and every tick has run, it returns io.EOF.
func (c *Client) Due(ctx context.Context, clock int, wait bool) (int, error) {
	for {
		c.collect()
		for len(c.waiting) > 0 && c.waiting[0].Tick == nil {
			if err := c.apply(c.take()); err != nil {
				return 0, err
			}
		}
		closed := c.closedTicks()
		if !wait {
			return min(closed, max(clock, closed-jitterBuffer)), nil
		}
		if closed > 0 {
			return 1, nil
		}
		if !c.await(ctx) {
			return 0, nil
		}
	}
}

// collect takes in what the link has.
func (c *Client) collect() {
	for len(c.waiting) < maxQueued && len(c.link.updates) > 0 {
		c.waiting = append(c.waiting, <-c.link.updates)
	}
	line := c.runner.Line()
	line.RoundTrip, _ = c.link.measured()
	if line.Token != "" {
		c.link.setToken(line.Token)
	}
}

// closedTicks counts those that come next, as far as one frame may run them.
func (c *Client) closedTicks() (closed int) {
	for closed < min(len(c.waiting), maxPerFrame) && c.waiting[closed].Tick != nil {
		closed++
	}
	return closed
}

// await waits for one more update. It reports false if ctx has ended.
func (c *Client) await(ctx context.Context) bool {
	select {
	case u := <-c.link.updates:
		c.waiting = append(c.waiting, u)
		return true
	case <-ctx.Done():
		return false
	}
}

func (c *Client) take() update {
	u := c.waiting[0]
	c.waiting[0], c.waiting = update{}, c.waiting[1:]
	return u
}

// apply acts on an update between two ticks.
func (c *Client) apply(u update) error {
	switch url := c.link.url; {
	case u.fatal != nil:
		return fmt.Errorf("%s: %w", url, u.fatal)
	case u.broken != nil:
		c.logf("%s: the connection broke (%v); reconnecting", url, u.broken)
		c.reconnecting = true
	case u.Welcome != nil:
		c.greet(u.Welcome)
	case u.Start != nil:
		c.runner.SetRoute(c)
		c.runner.GoOnline(c.player, netplay.Connected)
		if err := c.runner.Resume(url, u.Start.Checkpoint); err != nil {
			return err
		}
		c.started, c.drifted, c.confirmed = true, false, u.Start.Tick
	case u.Farewell != nil && u.Farewell.Hash == "":
		return causedError{fmt.Errorf("%s: %s", url, executor.OneLine(u.Farewell.Reason)), u.Farewell.Cause}
	case u.Farewell != nil && c.started:
		if u.Farewell.Hash != c.runner.World().Hash() {
			return fmt.Errorf("%s: the game is over, and this machine had drifted from the server's state", url)
		}
		c.logf("%s: the game is over", url)
		return io.EOF
	default:
		return errors.New(url + ": the server did not send its game")
	}
	c.showStatus()
	return nil
}

func (c *Client) greet(w *welcome) {
	c.player, c.reconnecting = w.Player, false
	if files := c.link.options.Files; files != nil && len(w.Files) > 0 && !w.Resumed {
		own := stamp.Stamp{}.WithFiles(files, slices.Collect(maps.Keys(w.Files)))
		w.Warnings = append(w.Warnings, stamp.Stamp{Files: w.Files}.OtherFiles(own, "on the server", "on the client")...)
	}
	url := c.link.url
	if w.Room != "" {
		c.runner.Line().Room = netplay.Room{Name: w.Room, Code: c.code}
		url += fmt.Sprintf(": room %q", w.Room)
	}
	switch {
	case w.Resumed:
		c.logf("%s: back as player %d", url, w.Player)
	case len(w.Warnings) > 0:
		c.logf("%s: joined as player %d, and may drift: %s", url, w.Player, strings.Join(w.Warnings, "; "))
	default:
		c.logf("%s: joined as player %d", url, w.Player)
	}
}

func (c *Client) showStatus() {
	switch {
	case c.reconnecting:
		c.runner.SetStatus(netplay.Reconnecting)
		c.runner.World().Settle() // No tick comes that would start what a handler has enabled.
	case c.drifted:
		c.runner.SetStatus(netplay.Resyncing)
	default:
		c.runner.SetStatus(netplay.Connected)
	}
}

// Ready reports whether a closed tick comes next.
func (c *Client) Ready() bool { return len(c.waiting) > 0 && c.waiting[0].Tick != nil }

// Before takes the next closed tick. The client must be [Client.Ready].
func (c *Client) Before(events []input.Event) []input.Event {
	c.tick = c.take()
	c.confirmed++
	return events
}

// After holds the world against the server's hash, and asks for the server's world if they differ.
func (c *Client) After() error {
	if t := c.tick.Tick; t.Hash != "" && !c.drifted && t.Hash != c.runner.World().Hash() {
		c.resync()
	}
	return nil
}

func (c *Client) resync() {
	c.logf("%s: this machine has drifted from the server by tick %d; resynchronising", c.link.url, c.confirmed)
	c.drifted = true
	c.link.askForStart(c.confirmed)
	c.showStatus()
}

// Close leaves the game.
func (c *Client) Close() error {
	c.link.close()
	return nil
}
