package replay

import (
	"context"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/trellis/trellis/actions/command"
	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/internal/command/executor"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/net/replay/format1"
	"github.com/trellis/trellis/internal/net/stamp"
	"github.com/trellis/trellis/internal/snapshot"
)

// Player plays a replay. It is a driver of the host's loop, and the route of the game's commands.
type Player struct {
	replay  *Replay
	runner  *executor.Runner
	journal *snapshot.Journal
	hash    func(*engine.World) string // as the recording did
	changes []string                   // how this game differs from the one that was recorded
	next    int                        // of replay.Records
	tick    Record                     // the one that is running or ran last
	matched uint64                     // the latest tick whose hash matched
	ticks   int                        // how many records from next on are ticks
}

// NewPlayer takes over the commands and the saved games of a game that has yet to load. Call [Player.Start] when it has.
// A replay of format 1 does not hold what the slots said, so the game still uses their files.
func NewPlayer(r *Replay, runner *executor.Runner, slots *snapshot.Slots) *Player {
	p := &Player{replay: r, runner: runner, journal: snapshot.NewJournal(true)}
	p.cueStart()
	if catalog := runner.World().Catalog(); r.Header.Format == 1 {
		p.hash = format1.NewHasher(catalog, r.Header.Stamp).Hash
		slots.WasEmpty = p.loadedNothing
	} else {
		p.hash = catalog.Hasher(*r.Header.Hashed).Hash
		slots.Journal = p.journal
	}
	runner.SetRoute(p)
	if r.Header.Online {
		runner.GoOnline(command.Game, statusOf(command.Game))
	}
	return p
}

// cueStart has the slots answer as they did while the game loaded.
func (p *Player) cueStart() {
	p.journal.Rewind()
	if len(p.replay.Records) > 0 && p.replay.Records[0].Between {
		p.journal.Cue(p.replay.Records[0].Slots)
	}
}

// loadedNothing reports whether a load that is asked for now must have failed: one that worked left a snapshot after this tick,
// or after the next if it was asked for at this one's end.
func (p *Player) loadedNothing() bool {
	records := p.replay.Records[p.next:]
	return !slices.ContainsFunc(records[:min(len(records), 2)], func(r Record) bool { return r.Restore != nil })
}

// Start logs how the game differs from the one that was recorded, and brings it to the replay's first tick.
func (p *Player) Start(own stamp.Stamp) error {
	recorded, w := p.replay.Header.Stamp, p.runner.World()
	if p.replay.Header.Format == 1 {
		own.Definitions = format1.Definitions(w.Catalog(), p.runner.Registry().Shapes())
	}
	own, recorded = withoutBuiltins(own, w.Catalog()), withoutBuiltins(recorded, w.Catalog())
	p.changes = slices.Concat(own.OtherConditions(recorded, "here", "in the replay"), own.OtherDefinitions(recorded, "here", "in the replay"))
	if len(p.changes) > 0 {
		w.Log(fmt.Sprintf("%s: it may play differently: %s", p.replay.Name, strings.Join(p.changes, "; ")))
	}
	if p.replay.Cut {
		w.Log(p.replay.Name + ": its last line is cut off; it plays up to the tick before")
	}
	return p.begin()
}

// withoutBuiltins leaves out Trellis's own definitions. They grow from one release to the next, and old replays still play.
func withoutBuiltins(s stamp.Stamp, catalog *engine.Catalog) stamp.Stamp {
	s.Definitions = maps.Clone(s.Definitions)
	maps.DeleteFunc(s.Definitions, func(subject, _ string) bool {
		what, name, _ := strings.Cut(subject, " ")
		k, ok := catalog.Named(name)
		return what == "component" && ok && k.Qualified != "" || what == "command" && strings.HasPrefix(name, "builtin.")
	})
	return s
}

// Rewind goes back to the first record. loaded is the world as it loaded, or nil if the replay [Replay.Restores].
func (p *Player) Rewind(loaded *engine.Image) error {
	p.cueStart()
	if loaded != nil {
		if err := p.runner.World().Restore(loaded); err != nil {
			return err
		}
	}
	return p.begin()
}

func (p *Player) begin() error {
	p.next, p.ticks, p.matched, p.tick = 0, 0, 0, Record{}
	for _, record := range p.replay.Records {
		if !record.Between {
			p.ticks++
		}
	}
	return p.between()
}

// Tick returns the number of the latest tick that was played.
func (p *Player) Tick() uint64 { return p.tick.Tick }

// Left returns how many ticks are still to be played.
func (p *Player) Left() int { return p.ticks }

// Send drops a command: if the recorded run submitted it too, it is in the replay.
func (p *Player) Send(executor.Packed) error { return nil }

// Receive returns the tick's recorded commands.
func (p *Player) Receive() []executor.Order { return p.tick.Commands }

// Due ends the run with the replay.
func (p *Player) Due(_ context.Context, clock int, _ bool) (int, error) {
	if p.ticks == 0 {
		return 0, io.EOF
	}
	return min(clock, p.ticks), nil
}

// Before returns the tick's recorded events, in place of the live ones.
func (p *Player) Before([]input.Event) []input.Event {
	if p.ticks == 0 {
		p.tick = Record{Tick: p.tick.Tick}
		return nil
	}
	p.tick = p.replay.Records[p.next]
	p.next, p.ticks = p.next+1, p.ticks-1
	p.journal.Cue(p.tick.Slots)
	return p.tick.Events
}

// After holds the world against the recorded hash.
func (p *Player) After() error {
	if err := p.check(p.tick); err != nil {
		return err
	}
	return p.between()
}

// between plays the records that come before the next tick.
func (p *Player) between() error {
	for records := p.replay.Records; p.next < len(records) && records[p.next].Between; p.next++ {
		record := records[p.next]
		p.journal.Cue(record.Slots)
		if record.Restore != nil {
			if p.replay.Header.Online {
				p.runner.GoOnline(record.Player, statusOf(record.Player))
			}
			if err := p.runner.Resume(p.replay.Name, *record.Restore); err != nil {
				return err
			}
			p.tick.Tick, p.matched = record.Tick, record.Tick
		}
		if err := p.check(record); err != nil {
			return err
		}
	}
	return nil
}

func (p *Player) check(record Record) error {
	if record.Hash == "" {
		return nil
	}
	if p.hash(p.runner.World()) == record.Hash {
		p.matched = record.Tick
		return nil
	}
	when, cause := fmt.Sprint("at tick ", record.Tick), "the code has changed, or a system is not deterministic"
	switch {
	case record.Tick == 0:
		when += ", as it loads"
	case record.Tick > p.matched+1:
		when += fmt.Sprintf(", and was last seen to match at tick %d", p.matched)
	}
	if changes := slices.Concat(p.changes, p.otherTranslations()); len(changes) > 0 {
		cause = strings.Join(changes, "; ")
	}
	if release := p.replay.Header.Release; release != Release {
		cause += fmt.Sprintf("; or it ran into a result that has been corrected, as it was recorded with release %d of Trellis and this is release %d", release, Release)
	}
	return fmt.Errorf("%s: the game first differs from the replay %s: %s", p.replay.Name, when, cause)
}
