package inspect

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"sort"

	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/tools/reload"
)

const (
	// PastSeconds is how far back a game can be rewound.
	PastSeconds = 10
	// pastBudget bounds the entities and systems in all the images together: a larger world has fewer moments.
	pastBudget = 200_000
	// maxRewound is the most entities and systems of which an image is taken. A larger one would stall the game.
	maxRewound = 60_000
)

// Past holds images of the last [PastSeconds] of a game. Its clock is its own, since loading a saved game sets the world's.
type Past struct {
	world   *engine.World
	refusal error
	moments []moment
	now     int // ticks played; of the moment that is shown, after a Seek
	next    int // when the next image is due
	large   bool
}

type moment struct {
	at    int
	image *engine.Image
}

// NewPast starts to record. With a refusal it records nothing, and Seek returns that.
func NewPast(w *engine.World, refusal error) *Past {
	p := &Past{world: w, refusal: refusal}
	p.capture()
	return p
}

func (p *Past) span() int { return int(math.Round(PastSeconds / p.world.TickLength())) }

// record follows a tick. What came after the moment that it was played from is forgotten.
func (p *Past) record(capture bool) {
	p.moments = slices.DeleteFunc(p.moments, func(m moment) bool { return m.at > p.now })
	p.now++
	for len(p.moments) > 1 && p.moments[1].at <= p.now-p.span() {
		p.moments = slices.Delete(p.moments, 0, 1)
	}
	if capture && p.now >= p.next {
		p.capture()
	}
}

func (p *Past) capture() {
	if p.refusal != nil {
		return
	}
	size := 0
	for e := range p.world.Root().Subtree() {
		for range e.Systems() {
			size++
		}
		size++
		if size > maxRewound {
			break
		}
	}
	p.next = p.now + (size*p.span()+pastBudget-1)/pastBudget
	p.large = size > maxRewound
	if p.large {
		p.moments = nil
		return
	}
	p.moments = append(p.moments, moment{p.now, p.world.Capture()})
}

func (p *Past) latest() int {
	if len(p.moments) == 0 {
		return p.now
	}
	return max(p.now, p.moments[len(p.moments)-1].at)
}

// Refusal says why the game cannot be rewound, or is nil.
func (p *Past) Refusal() error {
	if p.refusal == nil && p.large {
		return fmt.Errorf("a world of more than %d entities and components is too large to rewind", maxRewound)
	}
	return p.refusal
}

// Reach returns how many seconds before the latest tick the oldest moment is, and the one that is shown.
func (p *Past) Reach() (oldest, shown float64) {
	if len(p.moments) == 0 {
		return 0, 0
	}
	tick := p.world.TickLength()
	return float64(p.latest()-p.moments[0].at) * tick, float64(p.latest()-p.now) * tick
}

// Seek puts the world back to the moment nearest to some seconds before the latest tick. Until a tick runs, the later
// moments stay. Edits to files are not rewound.
func (p *Past) Seek(secondsAgo float64) error {
	if len(p.moments) > 0 && p.now > p.moments[len(p.moments)-1].at {
		p.capture()
	}
	if err := p.Refusal(); err != nil {
		return err
	}
	if len(p.moments) == 0 {
		return errors.New("there is nothing to rewind to yet")
	}
	want := float64(p.latest()) - secondsAgo/p.world.TickLength()
	i := sort.Search(len(p.moments)-1, func(i int) bool { return float64(p.moments[i].at+p.moments[i+1].at)/2 >= want })
	return p.show(p.moments[i])
}

// Back puts the world back to the moment before the one that is shown.
func (p *Past) Back() error {
	_, ago := p.Reach()
	for _, m := range p.moments {
		if m.at < p.now {
			ago = float64(p.latest()-m.at) * p.world.TickLength()
		}
	}
	return p.Seek(ago)
}

func (p *Past) show(m moment) error {
	if m.at == p.now {
		return nil
	}
	if err := p.world.Restore(m.image); err != nil {
		return fmt.Errorf("cannot rewind: %w", err)
	}
	p.now, p.next = m.at, m.at+1
	if reloader, ok := engine.ServiceOf[*reload.Reloader](p.world); ok {
		return reloader.ApplyAll(nil) // The image's entities come from the files as they were then.
	}
	return nil
}
