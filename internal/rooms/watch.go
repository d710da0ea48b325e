package rooms

import (
	"fmt"
	"runtime/pprof"
	"strings"
	"time"
)

// lookEvery is how often the rooms are looked at.
const lookEvery = 250 * time.Millisecond

// hungError is why a host ends with a room that Go cannot stop.
type hungError struct {
	room  string
	limit time.Duration
}

func (e hungError) Error() string {
	return fmt.Sprintf("room %q hung for %v (Config.Rooms.Hang), so the process ends; start it again, and the other rooms go on", e.room, e.limit)
}

// watch ends each room that makes no step for too long, and has the host stop. It counts its own looks and not the time,
// so that a process which was frozen as a whole finds no fault. Nor does it look while the log takes no lines, since rooms wait for that.
func (s *service) watch() {
	type sighting struct {
		steps uint64
		looks int
	}
	limit := int((s.limits.Hang + time.Second/time.Duration(s.settings.TickRate)) / lookEvery)
	var logged uint64
	for seen := map[*room]sighting{}; sleep(s.alive, lookEvery); {
		before := logged
		logged = s.logSteps.Load()
		if logged == before && logged%2 == 1 {
			continue
		}
		now := make(map[*room]sighting, len(seen))
		for _, r := range s.running() {
			last, steps := seen[r], r.steps.Load()
			if !r.inGame.Load() || steps != last.steps {
				last = sighting{steps: steps}
			}
			last.looks++
			now[r] = last
			if last.looks == limit+1 {
				r.giveUp()
				s.drain(hungError{r.name, s.limits.Hang})
			}
		}
		seen = now
	}
}

// stacksOf returns where a room's goroutine is, and those that the game has started from it.
func stacksOf(r *room) (stacks string) {
	var all strings.Builder
	_ = pprof.Lookup("goroutine").WriteTo(&all, 1) // A Builder takes all.
	for stack := range strings.SplitSeq(all.String(), "\n\n") {
		if _, frames, found := strings.Cut(stack, r.key+"\"}\n"); found {
			stacks += frames + "\n"
		}
	}
	return stacks
}
