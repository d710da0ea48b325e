package host

import (
	"errors"

	"github.com/urfave/cli/v3"

	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/internal/toml/tomldoc"
)

// scriptFeature is --input.
func scriptFeature() Feature {
	var path string
	return Feature{
		Flags: []cli.Flag{&cli.StringFlag{Name: "input", Usage: "play the scripted input in `FILE`", Destination: &path}},
		Attach: func(s *Session) error {
			if path == "" {
				return nil
			}
			script, err := readScript(path)
			if err != nil {
				return err
			}
			s.Started = append(s.Started, func() error { script.skipPast(s); return nil })
			s.BeforeTick = append(s.BeforeTick, func() { script.play(s) })
			return nil
		},
	}
}

// script is scripted input. Its cues are in the order of their ticks, and then as written.
type script struct {
	doc    *tomldoc.Doc
	cues   []cue
	faults tomldoc.Faults
}

// cue is one [[event]].
type cue struct {
	tick   uint64
	send   func(*Feed) // nil for a click on a path
	path   string
	offset int32
}

// skipPast drops the cues that a restored game has had, but keeps the keys that they left down and the pointer's place.
// A client cannot know at what tick it will join, so its cues count from there.
func (sc *script) skipPast(s *Session) {
	for i := 0; s.Joins && i < len(sc.cues); i++ {
		sc.cues[i].tick += s.World.Tick()
	}
	var past Feed
	for ; len(sc.cues) > 0 && sc.cues[0].tick <= s.World.Tick(); sc.cues = sc.cues[1:] {
		if send := sc.cues[0].send; send != nil {
			send(&past)
		}
	}
	s.Feed.down, s.Feed.pointer = past.down, past.pointer
	s.Stage.Dispatch(input.Event{Position: past.pointer}) // an event of no kind only places the pointer
}

func (sc *script) play(s *Session) {
	for ; len(sc.cues) > 0 && sc.cues[0].tick <= s.World.Tick()+s.skew+1; sc.cues = sc.cues[1:] {
		c := sc.cues[0]
		if c.send != nil {
			c.send(&s.Feed)
		} else if err := s.Click(c.path); errors.Is(err, errHidden) {
			s.Logf("%v", sc.doc.Faultf(c.offset, "warning: tick %d: %v", c.tick, err))
		} else if err != nil {
			s.Fail(sc.doc.Faultf(c.offset, "tick %d: %v", c.tick, err))
		}
	}
}
