package inspect

import (
	"math"
	"path"

	"github.com/faiface/pixel"
	"github.com/google/uuid"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/internal/engine"
)

// Rounded returns the nearest point with whole coordinates.
func Rounded(p pixel.Vec) pixel.Vec {
	return p.Map(func(x float64) float64 { return math.Round(x) + 0 })
}

// Tidy drops the noise of arithmetic from a number that a file is to hold.
func Tidy(x float64) float64 { return math.Round(x*1e4)/1e4 + 0 }

// Pose is the values of a Transform.
type Pose builtin.Transform

// PoseOf returns where an entity is now, in its parent's coordinates.
func PoseOf(t *builtin.TransformSystem) Pose { return Pose{t.Position, t.Rotation, t.Scale} }

// Show gives an entity the pose, in the running game alone.
func (p Pose) Show(t *builtin.TransformSystem) {
	t.Position, t.Rotation, t.Scale = p.Position, p.Rotation, p.Scale
}

// Matrix maps the coordinates of an entity with this pose to its parent's.
func (p Pose) Matrix() pixel.Matrix {
	return pixel.IM.ScaledXY(pixel.ZV, p.Scale).Rotated(pixel.ZV, p.Rotation*math.Pi/180).Moved(p.Position)
}

// Inverse returns the matrix that undoes m, and false if m flattens the plane.
func Inverse(m pixel.Matrix) (pixel.Matrix, bool) {
	det := m[0]*m[3] - m[1]*m[2]
	if det == 0 {
		return pixel.IM, false
	}
	inverse := pixel.Matrix{m[3] / det, -m[1] / det, -m[2] / det, m[0] / det}
	return inverse.Moved(inverse.Project(pixel.V(-m[4], -m[5]))), true
}

// Under returns the pose that puts an entity where p and then m do. A pose cannot shear, so the x axis is the one that stays true.
func (p Pose) Under(m pixel.Matrix) Pose {
	m = p.Matrix().Chained(m)
	next := Pose{pixel.V(m[4], m[5]), p.Rotation, p.Scale}
	if x := pixel.V(m[0], m[1]); x.Len() > 0 {
		next.Scale.X = math.Copysign(x.Len(), p.Scale.X)
		next.Scale.Y = (m[0]*m[3] - m[1]*m[2]) / next.Scale.X
		next.Rotation += math.Remainder(x.Scaled(next.Scale.X).Angle()*180/math.Pi-p.Rotation, 360)
	}
	return next.tidied(p)
}

// tidied returns p without noise. A value that is all but the same in old stays exactly so.
func (p Pose) tidied(old Pose) Pose {
	tidy := func(x, old float64) float64 {
		if math.Abs(x-old) < 1e-7 {
			return old
		}
		return Tidy(x)
	}
	return Pose{
		pixel.V(tidy(p.Position.X, old.Position.X), tidy(p.Position.Y, old.Position.Y)), tidy(p.Rotation, old.Rotation),
		pixel.V(tidy(p.Scale.X, old.Scale.X), tidy(p.Scale.Y, old.Scale.Y)),
	}
}

// changedAs returns p with the change that leads from one other pose to another.
func (p Pose) changedAs(from, to Pose) Pose {
	scale := func(own, from, to float64) float64 {
		if from == 0 {
			return own + to
		}
		return own * to / from
	}
	return Pose{
		p.Position.Add(from.Position.To(to.Position)), p.Rotation + to.Rotation - from.Rotation,
		pixel.V(scale(p.Scale.X, from.Scale.X, to.Scale.X), scale(p.Scale.Y, from.Scale.Y, to.Scale.Y)),
	}.tidied(p)
}

// Repose is the change of one entity's Transform.
type Repose struct {
	Entity   uuid.UUID
	At       Place
	From, To Pose
}

// Drag ends a gesture that has moved, turned or scaled entities. A file gets the pose that shows. Its verb names the edit.
// An instance's pose goes to the file that places it, never to its prefab.
func (ed *Editor) Drag(verb string, changes []Repose) error {
	return ed.reposeAll(verb, changes, ed.filesOnly)
}

// Nudge is Drag for a change by an amount: a file's own values change by as much, wherever gameplay has taken the entities.
func (ed *Editor) Nudge(verb string, changes []Repose) error {
	return ed.reposeAll(verb, changes, true)
}

func (ed *Editor) reposeAll(verb string, changes []Repose, relative bool) error {
	return ed.Together(verb+" "+countOf(len(changes)), func() error {
		for _, c := range changes {
			e, err := ed.entity(c.Entity)
			if err != nil {
				return err
			}
			t, ok := engine.Lookup[*builtin.TransformSystem](e)
			if !ok {
				continue
			}
			c.From.Show(t)
			c.To = c.To.tidied(c.From)
			written := c.To
			if relative {
				written = Pose(t.Component()).changedAs(c.From, c.To)
			}
			if err := ed.repose(verb, t, c, written); err != nil {
				return err
			}
		}
		return nil
	})
}

// repose commits one entity's change. Of the keys that it changes, its file gets the values in written.
func (ed *Editor) repose(verb string, t *builtin.TransformSystem, c Repose, written Pose) error {
	s, edit := engine.SystemOf(t), &step{}
	e, at := s.Entity(), ed.placeOfPose(s, c.At)
	if c.From == c.To {
		return nil
	}
	for _, key := range []struct {
		name    string
		changed bool
		value   any
	}{
		{"position", c.From.Position != c.To.Position, written.Position},
		{"rotation", c.From.Rotation != c.To.Rotation, written.Rotation},
		{"scale", c.From.Scale != c.To.Scale, written.Scale},
	} {
		if key.changed && !at.Live() {
			if err := writeKey(ed, edit, e, at, KeyOf(s).Field(key.name).spelled(), key.value); err != nil {
				return err
			}
		}
	}
	edit.label = verb + " " + e.Name() + at.suffix()
	if !ed.filesOnly || at.Live() {
		edit.redo, edit.undo = ed.showPose(c.Entity, c.From, c.To), ed.showPose(c.Entity, c.To, c.From)
	}
	return ed.commit(edit)
}

// placeOfPose returns the place that says where an entity stands.
func (ed *Editor) placeOfPose(s *engine.System, at Place) Place {
	e := s.Entity()
	if e == ed.Top() {
		return ed.placeOfSystem(s, ed.DefaultPlace(e))
	}
	at = ed.placeOfSystem(s, ed.placeOfEntity(e, at))
	// Under a parent that gameplay has given it, its pose would mean something else in the file.
	if parent, ok := ed.pathInInstance(e, at, e.Parent()); ok && at.Path != "" && path.Dir(at.Path) == path.Clean(parent) {
		return at
	}
	return Place{}
}

// showPose returns an undo or redo function that gives an entity those values of to that differ in from.
func (ed *Editor) showPose(id uuid.UUID, from, to Pose) func() error {
	return ed.onEntity(id, func(e engine.Entity) error {
		t, ok := engine.Lookup[*builtin.TransformSystem](e)
		if !ok {
			return nil
		}
		if from.Position != to.Position {
			t.Teleport(t.WorldPosition())
			t.Position = to.Position
		}
		if from.Rotation != to.Rotation {
			t.Rotation = to.Rotation
		}
		if from.Scale != to.Scale {
			t.Scale = to.Scale
		}
		return nil
	})
}

// keepInPlace commits the poses with which e, or if it has no Transform those below it, stay where they are under another parent.
func (ed *Editor) keepInPlace(e engine.Entity, at Place, parent engine.Entity) error {
	shift := func(pose func(*builtin.TransformSystem) Pose) pixel.Matrix {
		into, ok := Inverse(matrixOf(parent, pose))
		if !ok {
			return pixel.IM
		}
		return matrixOf(e.Parent(), pose).Chained(into)
	}
	live, written := shift(PoseOf), shift(func(t *builtin.TransformSystem) Pose { return Pose(t.Component()) })
	var keep func(engine.Entity) error
	keep = func(e engine.Entity) error {
		if t, ok := engine.Lookup[*builtin.TransformSystem](e); ok {
			c := Repose{e.ID(), Place{}, PoseOf(t), PoseOf(t).Under(live)}
			for _, p := range ed.Places(e) {
				if p.File == at.File {
					c.At = p
				}
			}
			if ed.filesOnly && c.At.Live() { // What was spawned is spawned again.
				return nil
			}
			return ed.repose("Move", t, c, Pose(t.Component()).Under(written))
		}
		for child := range e.EachChild {
			if err := keep(child); err != nil {
				return err
			}
		}
		return nil
	}
	return keep(e)
}

// matrixOf returns the matrix from the coordinates of e's children to the world's, by the poses that a function reads.
func matrixOf(e engine.Entity, pose func(*builtin.TransformSystem) Pose) pixel.Matrix {
	m := pixel.IM
	for ; e.Alive(); e = e.Parent() {
		if t, ok := engine.Lookup[*builtin.TransformSystem](e); ok {
			m = m.Chained(pose(t).Matrix())
		}
	}
	return m
}
