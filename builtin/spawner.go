package builtin

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
	"github.com/trellis/trellis/scenerefs"
	"github.com/trellis/trellis/validation"
)

// Spawner makes instances of a prefab, on a clock or when asked. They become siblings of its entity, so they neither
// move nor die with it. If it has a Transform they appear there, and otherwise where their prefab puts them.
type Spawner struct {
	Prefab  prefab.Ref        `help:"what to spawn"`
	Every   time.Duration     `help:"time before each batch; 0 spawns only when Spawn is called"`
	Count   int               `min:"1" max:"1000000" help:"instances in a batch"`
	Limit   int               `min:"0" help:"the most that live at one time; 0 is any number"`
	Total   int               `min:"0" help:"the most that it ever makes; 0 is any number"`
	Area    pixel.Vec         `help:"width and height of the box in which they appear, at random"`
	Aim     bool              `help:"turn each to face the way that the spawner does"`
	Into    scenerefs.Address `help:"their parent, if not the spawner's own"`
	Stopped bool              `help:"hold the clock until Start is called"`
}

// Validate refuses a spawner with no prefab, or a clock that cannot be kept.
func (p Spawner) Validate() error {
	if p.Prefab.IsZero() {
		return errors.New(`it has nothing to spawn; write prefab = "FILE.toml"`)
	}
	return checkPeriod("every", p.Every)
}

// System returns the state in which a Spawner starts.
func (p Spawner) System() SpawnerSystem {
	return SpawnerSystem{
		Prefab: p.Prefab, Every: p.Every, Count: p.Count, Limit: p.Limit, Total: p.Total,
		Area: p.Area, Aim: p.Aim, Into: p.Into, Stopped: p.Stopped,
	}
}

// SpawnerSystem runs a [Spawner].
type SpawnerSystem struct {
	ect.System[Spawner]
	Prefab  prefab.Ref
	Every   time.Duration
	Count   int
	Limit   int
	Total   int
	Area    pixel.Vec
	Aim     bool
	Into    scenerefs.Address
	Stopped bool
	// Spawned gives each instance once it is in place, before its systems start.
	Spawned actions.Action[ect.Entity]
	// Cleared tells that Total instances were made and that the last of them is gone, as at the end of a wave.
	Cleared actions.Action[struct{}]

	transform validation.Optional[*TransformSystem]
	elapsed   stopwatch
	made      int
	living    []ect.Entity // and some that have died since the last count
	cleared   bool
}

// Start counts the time and the Total from zero.
func (s *SpawnerSystem) Start() {
	s.Stopped, s.elapsed, s.made, s.cleared = false, stopwatch{}, 0, false
}

// Stop holds the clock where it is. Spawn still works.
func (s *SpawnerSystem) Stop() { s.Stopped = true }

// Living returns how many of the instances are alive.
func (s *SpawnerSystem) Living() int {
	n := 0
	for _, e := range s.living {
		if e.Alive() {
			n++
		}
	}
	return n
}

// Spawn makes a batch now, or as much of one as Limit and Total allow.
func (s *SpawnerSystem) Spawn() error {
	if s.Limit > 0 || len(s.living) == cap(s.living) {
		s.living = slices.DeleteFunc(s.living, func(e ect.Entity) bool { return !e.Alive() })
	}
	for range s.Count {
		if s.spent() || s.Limit > 0 && len(s.living) >= s.Limit || !s.Entity().Alive() {
			break
		}
		parent, err := s.parent()
		if err != nil {
			return err
		}
		e, err := s.Prefab.Spawn(parent)
		if err != nil {
			return err
		}
		s.made, s.living, s.cleared = s.made+1, append(s.living, e), false
		s.place(e)
		s.Spawned.Execute(e)
	}
	return nil
}

// OnEnter is Start, with Stopped as its component has it.
func (s *SpawnerSystem) OnEnter() {
	s.Start()
	s.Stopped = s.Component().Stopped
}

// OnUpdate spawns what is due. A batch that Limit holds back is not made up for.
func (s *SpawnerSystem) OnUpdate(dt float64) {
	if s.spent() {
		if !s.cleared && !slices.ContainsFunc(s.living, ect.Entity.Alive) {
			s.cleared = true
			s.Cleared.Execute(struct{}{})
		}
		return
	}
	if s.Stopped || s.Every <= 0 {
		return
	}
	s.elapsed.tick(dt)
	for s.elapsed.Parts > 0 && !s.Stopped && ect.IsRunning(s) && s.elapsed.lap(s.Every) {
		if err := s.Spawn(); errors.Is(err, ect.ErrFull) {
			ect.Fail(s, err) // Every spawner meets this at once, and the log sums failures up.
		} else if err != nil {
			s.Stop()
			s.World().Logf("%s: %s has stopped: %v", s.Entity(), ect.NameOf(s), err)
		}
	}
}

func (s *SpawnerSystem) spent() bool { return s.Total > 0 && s.made >= s.Total }

func (s *SpawnerSystem) parent() (ect.Entity, error) {
	own := s.Entity()
	if s.Into.String() == "" {
		if own == s.World().Root() {
			return own, nil
		}
		return own.Parent(), nil
	}
	parent, ok := s.Into.Resolve(own)
	if !ok {
		return parent, fmt.Errorf("into: there is nothing at %q", s.Into)
	}
	return parent, nil
}

func (s *SpawnerSystem) place(e ect.Entity) {
	instance, ok := ect.Lookup[*TransformSystem](e)
	if !ok {
		return
	}
	var offset pixel.Vec
	if s.Area != pixel.ZV {
		offset = pixel.V(s.Rand().Float64()-0.5, s.Rand().Float64()-0.5).ScaledXY(s.Area)
	}
	own, ok := s.transform.Get()
	if !ok {
		instance.Position = instance.Position.Add(offset)
		return
	}
	instance.SetWorldPosition(own.Matrix().Project(offset))
	if s.Aim {
		instance.Rotation += own.WorldRotation() - instance.WorldRotation()
	}
}
