package builtin

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/scenerefs"
)

// Tween moves values smoothly through lists of keys, which are evenly spaced in time. A list of one key goes there from
// where the value was when the tween began, and an empty list leaves its value alone. It is a [Step].
type Tween struct {
	Duration time.Duration     `help:"time from the first key to the last"`
	Delay    time.Duration     `help:"time before it begins"`
	Ease     Ease              `help:"the curve of the whole way: linear, in_sine, out_back, in_out_quad and so on"`
	PingPong bool              `help:"come back to the first key, which takes as long again"`
	Times    int               `min:"1" help:"how many times it plays; with ping_pong, there and back is one"`
	Repeat   bool              `help:"play for ever"`
	Stopped  bool              `help:"do not play until Start is called"`
	Position []pixel.Vec       `help:"keys for the Transform's position"`
	Rotation []float64         `help:"keys for the Transform's rotation, in degrees"`
	Scale    []pixel.Vec       `help:"keys for the Transform's scale"`
	Relative bool              `help:"add the keys of position, rotation and field to where the tween began, and multiply scale keys by it"`
	Color    []render.Color    `help:"keys for the tint of a Sprite, and the colour of a Shape or Text; or for a field that is a colour"`
	Values   []float64         `help:"keys for the tween's Value, and for a field that is a number; from 0 to 1 if absent"`
	Field    string            `help:"any other live value to change, such as \"Light.radius\"; its keys are in values, vectors or color"`
	Vectors  []pixel.Vec       `help:"keys for a field that is a vector"`
	Target   scenerefs.Address `help:"the entity to change, if not the tween's own"`
}

// Validate refuses negative times, and vectors that nothing takes.
func (t Tween) Validate() error {
	if len(t.Vectors) > 0 && t.Field == "" {
		return errors.New(`vectors are keys for a field; name one, as in field = "Sprite.offset"`)
	}
	return cmp.Or(checkSpan("duration", t.Duration), checkSpan("delay", t.Delay))
}

// System returns the state in which a Tween starts.
func (t Tween) System() TweenSystem {
	return TweenSystem{
		Duration: t.Duration, Delay: t.Delay, Ease: t.Ease, PingPong: t.PingPong, Times: t.Times,
		Repeat: t.Repeat, Stopped: t.Stopped, Position: t.Position, Rotation: t.Rotation, Scale: t.Scale,
		Relative: t.Relative, Color: t.Color, Values: t.Values, Field: t.Field, Vectors: t.Vectors, Target: t.Target,
		Value: actions.NewValue(keyAt(t.Values, 0, 0, mixNumbers)),
	}
}

// TweenSystem runs a [Tween]. It is Stopped once it has finished.
type TweenSystem struct {
	ect.System[Tween]
	Duration time.Duration
	Delay    time.Duration
	Ease     Ease
	PingPong bool
	Times    int
	Repeat   bool
	Stopped  bool
	Position []pixel.Vec
	Rotation []float64
	Scale    []pixel.Vec
	Relative bool
	Color    []render.Color
	Values   []float64
	Field    string
	Vectors  []pixel.Vec
	Target   scenerefs.Address
	// Value follows Values. Connect it to any method that takes a float64.
	Value actions.Value[float64]
	// Finished tells that the last key has been written.
	Finished actions.Action[struct{}]

	elapsed  stopwatch
	origin   tweenOrigin
	done     bool
	playedAt uint64    // the last tick in which it played
	updated  uint64    `ect:"-"`
	path     fieldPath `ect:"-"` // Field, as it was last found
}

// tweenOrigin is what a tween found when it began.
type tweenOrigin struct {
	Known           bool
	Entity          ect.Entity
	Position, Scale pixel.Vec
	Rotation, Value float64
	Color           render.Color
	Vector          pixel.Vec // of the field
}

// Start plays from the beginning, which for a single key or a relative tween is where the value is then. A tween that ends
// where it began, such as a shake or a pulse, keeps its first starting point if it is still playing, and so comes back to it.
func (s *TweenSystem) Start() {
	playing := s.origin.Known && !s.Stopped && !s.done
	if !playing || s.origin.Entity != s.target() || !s.comesBack() {
		s.origin = tweenOrigin{}
	}
	s.Stopped, s.done, s.elapsed = false, false, stopwatch{}
}

// comesBack reports whether the tween's keys lead back to the values that it found, and none leads away from them.
func (s *TweenSystem) comesBack() bool {
	wholeTurns := func(degrees float64) bool { return math.Mod(degrees, 360) == 0 }
	endings := []ending{
		endingOf(s.Position, s.PingPong, s.Relative, func(by pixel.Vec) bool { return by == pixel.ZV }),
		endingOf(s.Rotation, s.PingPong, s.Relative, wholeTurns),
		endingOf(s.Scale, s.PingPong, s.Relative, func(by pixel.Vec) bool { return by == pixel.V(1, 1) }),
		endingOf(s.Color, s.PingPong, false, nil),
		endingOf(s.Values, s.PingPong, s.Relative && s.Field != "", func(by float64) bool { return by == 0 }),
		endingOf(s.Vectors, s.PingPong, s.Relative, func(by pixel.Vec) bool { return by == pixel.ZV }),
	}
	return slices.Contains(endings, endsAtOrigin) && !slices.Contains(endings, endsElsewhere)
}

// ending is where a list of keys leaves its value, compared with where the tween found it.
type ending uint8

const (
	ignoresOrigin ending = iota
	endsAtOrigin
	endsElsewhere
)

// endingOf classifies a list of keys. For a relative list, isNeutral reports whether a key changes nothing.
func endingOf[T any](keys []T, pingPong, relative bool, isNeutral func(T) bool) ending {
	switch last := len(keys) - 1; {
	case last < 0 || last > 0 && !relative:
		return ignoresOrigin
	case pingPong && (last == 0 || isNeutral(keys[0])), !pingPong && relative && isNeutral(keys[last]):
		return endsAtOrigin
	}
	return endsElsewhere
}

// Stop holds the values where they are. Clearing Stopped resumes it.
func (s *TweenSystem) Stop() { s.Stopped = true }

// OnEnter is Start, with Stopped as its component has it.
func (s *TweenSystem) OnEnter() {
	if s.playedAt+1 < s.World().Tick() { // Its last turn was cut short a while ago, and the target may have moved since.
		s.origin = tweenOrigin{}
	}
	s.Start()
	s.Stopped = s.Component().Stopped
}

// OnStep is done when the tween has finished.
func (s *TweenSystem) OnStep(dt float64) bool {
	s.OnUpdate(dt)
	return s.done
}

// OnUpdate writes this tick's values.
func (s *TweenSystem) OnUpdate(dt float64) {
	tick := s.World().Tick()
	if s.Stopped || s.done || s.updated == tick {
		return
	}
	s.updated, s.playedAt = tick, tick
	s.elapsed.tick(dt)
	played := s.elapsed.Parts - s.elapsed.partsIn(s.Delay)
	if played <= 0 {
		return
	}
	if !s.origin.Known {
		s.begin()
	}
	t, done := s.progress(played)
	s.Stopped, s.done = done, done
	s.write(s.Ease.At(t))
	if done {
		s.Finished.Execute(struct{}{})
	}
}

// progress returns the share of the way from the first key to the last, after some parts of ticks.
func (s *TweenSystem) progress(played int64) (t float64, done bool) {
	way := max(1, s.elapsed.partsIn(s.Duration))
	round, end := way, 1.0
	if s.PingPong {
		round, end = 2*way, 0
	}
	if !s.Repeat && played/round >= int64(s.Times) {
		return end, true
	}
	along := (played-1)%round + 1 // The tick that ends a round shows its end, not the next one's start.
	return float64(min(along, 2*way-along)) / float64(way), false
}

// OnCheck refuses keys for something that the entity to change does not have.
func (s *TweenSystem) OnCheck() error {
	if e := s.target(); e.Alive() {
		return s.checkTarget(e)
	}
	return nil
}

func (s *TweenSystem) target() ect.Entity {
	e := s.Entity()
	if s.Target.String() != "" {
		e, _ = s.Target.Resolve(e)
	}
	return e
}

func (s *TweenSystem) checkTarget(e ect.Entity) error {
	const format = "cannot change the %s of %q: it finds no %s there"
	if _, ok := ect.Lookup[*TransformSystem](e); !ok && s.moves() {
		return fmt.Errorf(format, "place", cmp.Or(s.Target.String(), "."), "Transform")
	}
	if s.Field != "" {
		return s.checkField(e)
	}
	if len(s.Color) > 0 && colorOn(e) == nil {
		return fmt.Errorf(format, "color", cmp.Or(s.Target.String(), "."), "Sprite, Shape or Text")
	}
	return nil
}

func (s *TweenSystem) begin() {
	e := s.target()
	if s.Entity().Local() && e.Alive() && !e.Local() && s.World().Online() {
		s.World().Logf("%s: %s leaves %s as it is: online, what is local cannot change what is shared", s.Entity(), ect.NameOf(s), e)
		s.origin = tweenOrigin{Known: true, Value: s.Value.Get()}
		return
	}
	s.origin = tweenOrigin{Known: true, Entity: e, Value: s.Value.Get()}
	if t, ok := ect.Lookup[*TransformSystem](e); ok {
		s.origin.Position, s.origin.Rotation, s.origin.Scale = t.Position, t.Rotation, t.Scale
	}
	if col := colorOn(e); col != nil {
		s.origin.Color = *col
	}
	if s.Field != "" {
		s.readField()
	}
	if err := s.checkTarget(e); err != nil {
		s.World().Logf("%s: %s %v", s.Entity(), ect.NameOf(s), err)
	}
}

func (s *TweenSystem) moves() bool { return len(s.Position)+len(s.Rotation)+len(s.Scale) > 0 }

func (s *TweenSystem) write(t float64) {
	if s.moves() {
		if transform, ok := ect.Lookup[*TransformSystem](s.origin.Entity); ok {
			s.move(transform, t)
		}
	}
	if s.Field != "" {
		s.writeField(t)
		return
	}
	if len(s.Color) > 0 {
		if col := colorOn(s.origin.Entity); col != nil {
			*col = keyAt(s.Color, s.origin.Color, max(0, min(t, 1)), render.Color.Lerp)
		}
	}
	if len(s.Values) > 0 {
		t = keyAt(s.Values, s.origin.Value, t, mixNumbers)
	}
	s.Value.Set(t)
}

func (s *TweenSystem) move(transform *TransformSystem, t float64) {
	from, base := s.origin, tweenOrigin{Scale: pixel.V(1, 1)}
	if s.Relative {
		from, base = base, from
	}
	if len(s.Position) > 0 {
		transform.Position = base.Position.Add(keyAt(s.Position, from.Position, t, mixVectors))
	}
	if len(s.Rotation) > 0 {
		transform.Rotation = base.Rotation + keyAt(s.Rotation, from.Rotation, t, mixNumbers)
	}
	if len(s.Scale) > 0 {
		transform.Scale = base.Scale.ScaledXY(keyAt(s.Scale, from.Scale, t, mixVectors))
	}
}

// colorOn returns the colour that e is drawn in, or nil.
func colorOn(e ect.Entity) *render.Color {
	if sprite, ok := ect.Lookup[*SpriteSystem](e); ok {
		return &sprite.Tint
	}
	if shape, ok := ect.Lookup[*ShapeSystem](e); ok {
		return &shape.Color
	}
	if text, ok := ect.Lookup[*TextSystem](e); ok {
		return &text.Color
	}
	return nil
}

// keyAt returns the value at the share t of the way through keys. Past either end it carries on in a straight line.
func keyAt[T any](keys []T, origin T, t float64, mix func(a, b T, t float64) T) T {
	switch len(keys) {
	case 0:
		return origin
	case 1:
		return mix(origin, keys[0], t)
	}
	t *= float64(len(keys) - 1)
	i := max(0, min(int(t), len(keys)-2))
	return mix(keys[i], keys[i+1], t-float64(i))
}

// mixNumbers is exact at both ends, and between equal ones.
func mixNumbers(a, b, t float64) float64 {
	if t == 1 {
		return b
	}
	return a + float64((b-a)*t)
}

func mixVectors(a, b pixel.Vec, t float64) pixel.Vec {
	return pixel.V(mixNumbers(a.X, b.X, t), mixNumbers(a.Y, b.Y, t))
}
