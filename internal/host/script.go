package host

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/internal/toml/tomldoc"
)

// Script is scripted input. It does not change, so sessions may share one.
type Script struct {
	doc    *tomldoc.Doc
	events []scriptEvent // in the order of their ticks, and then as written
}

// scriptEvent is one [[event]].
type scriptEvent struct {
	tick   uint64
	send   func(*Feed) // nil for a click on a path
	path   string
	offset int32
}

// scriptPlayer is a session's place in its script.
type scriptPlayer struct {
	left  []scriptEvent
	ahead uint64 // how far the script's clock is ahead of the world's, after a pause or a rewind
	click scriptClick
}

// scriptClick is where the script's last click on a path fell. A saved game keeps it, since the entity may have moved or gone by then.
type scriptClick struct {
	at      *pixel.Vec // nil before the first
	playing bool       // a game that is loaded from now on does not move the script's pointer
}

// scriptClickKeeper is the name under which a saved game holds a scriptClick.
const scriptClickKeeper = "script"

// Keep implements engine.Keeper.
func (c *scriptClick) Keep() []byte {
	if c.at == nil {
		return nil
	}
	kept, _ := json.Marshal(c.at) // A place that is not finite is not kept.
	return kept
}

// Restore implements engine.Keeper.
func (c *scriptClick) Restore(kept []byte) error {
	if c.playing || len(kept) == 0 {
		return nil
	}
	if err := json.Unmarshal(kept, &c.at); err != nil {
		return fmt.Errorf("the place of its script's last click cannot be read: %w", err)
	}
	return nil
}

// startScript skips the events that a restored game has had, but keeps the keys that they left down and the pointer's
// place. A client cannot know at what tick it will join, so its script counts from there.
func (s *Session) startScript() {
	if !hasCommandLine || s.Script == nil {
		return
	}
	p := &s.script
	p.left, p.click.playing = slices.Clone(s.Script.events), true
	if s.Role == Client {
		for i := range p.left {
			p.left[i].tick += s.World.Tick()
		}
	}
	past := Feed{controls: s.Feed.controls}
	for ; len(p.left) > 0 && p.left[0].tick <= s.World.Tick(); p.left = p.left[1:] {
		if send := p.left[0].send; send != nil {
			send(&past)
		} else if p.click.at != nil {
			past.Click(*p.click.at)
		}
	}
	s.Feed.down, s.Feed.fingers, s.Feed.pointer = past.down, past.fingers, past.pointer
	s.Stage.Dispatch(input.Event{Position: past.pointer}) // an event of no kind only places the pointer
}

// playScript sends the events of the next tick.
func (s *Session) playScript() {
	if !hasCommandLine {
		return
	}
	for p := &s.script; len(p.left) > 0 && p.left[0].tick <= s.World.Tick()+p.ahead+1; p.left = p.left[1:] {
		if e := p.left[0]; e.send != nil {
			e.send(&s.Feed)
		} else {
			s.clickForScript(e)
		}
	}
}

func (s *Session) clickForScript(e scriptEvent) {
	err := s.Click(e.path)
	at := s.Feed.pointer // where it was, if nothing was clicked
	s.script.click.at = &at
	if errors.Is(err, errHidden) {
		s.Logf("%v", s.Script.doc.Faultf(e.offset, "warning: tick %d: %v", e.tick, err))
	} else if err != nil {
		s.fail(s.Script.doc.Faultf(e.offset, "tick %d: %v", e.tick, err))
	}
}
