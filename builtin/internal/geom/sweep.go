package geom

import (
	"math"

	"github.com/faiface/pixel"
)

// Impact is where a moving shape first meets another.
type Impact struct {
	Distance float64
	Normal   pixel.Vec // out of the shape that was met
	corner   bool      // only a corner was met, which may be a seam in a longer side
}

// Before reports whether i comes first. Of two at one place, a side comes before a corner.
func (i Impact) Before(other Impact) bool {
	if i.corner != other.corner && math.Abs(i.Distance-other.Distance) <= 4*Slop {
		return other.corner
	}
	return i.Distance < other.Distance
}

// Sweep moves a along a unit direction without end, and returns where it meets b. It does not meet a shape that it only
// grazes, nor one that it starts in.
func Sweep(a *Shape, direction pixel.Vec, b *Shape) (Impact, bool) {
	var p passage
	switch {
	case a.radius > 0:
		p = roll(a, direction, b)
	case b.radius > 0:
		p = roll(b, direction.Scaled(-1), a)
		p.Normal = pixel.ZV.Sub(p.Normal)
	default:
		p = slide(a, direction, b, Slop)
	}
	p.Distance = max(p.Distance, 0)
	return p.Impact, p.enter >= 0 && p.enter < p.exit
}

// SweepWithin is [Sweep] for an impact at no more than a distance. Two circles and two upright boxes, of which crowds are
// made, take shorter ways to the very same result.
func SweepWithin(a *Shape, direction pixel.Vec, b *Shape, distance float64) (Impact, bool) {
	switch {
	case a.radius > 0 && b.radius > 0:
		return sweepCircles(a, direction, b, distance)
	case a.IsBox() && b.IsBox():
		return sweepBoxes(&a.Bounds, direction, &b.Bounds, distance)
	}
	impact, ok := Sweep(a, direction, b)
	return impact, ok && impact.Distance <= distance
}

func sweepCircles(a *Shape, direction pixel.Vec, b *Shape, distance float64) (Impact, bool) {
	to, radius := a.Centre().To(b.Centre()), a.radius+b.radius
	along, aside, inner := to.Dot(direction), math.Abs(to.Cross(direction)), radius-Slop
	if along <= 0 || !(aside < inner) {
		return Impact{}, false
	}
	half := math.Sqrt(inner*inner - aside*aside)
	travel := along - math.Sqrt(radius*radius-aside*aside)
	if enter := along - half; enter < 0 || !(enter < along+half) || travel > distance {
		return Impact{}, false
	}
	travel = max(travel, 0)
	return Impact{Distance: travel, Normal: direction.Scaled(travel).Sub(to).Unit()}, true
}

func sweepBoxes(a *pixel.Rect, direction pixel.Vec, b *pixel.Rect, distance float64) (Impact, bool) {
	y, ok := approachOn(b.Min.Y-a.Max.Y, b.Max.Y-a.Min.Y, direction.Y)
	if !ok {
		return Impact{}, false
	}
	x, ok := approachOn(b.Min.X-a.Max.X, b.Max.X-a.Min.X, direction.X)
	if !ok {
		return Impact{}, false
	}
	last, other, normal := &y, &x, pixel.V(0, -math.Copysign(1, direction.Y))
	if x.enter > y.enter {
		last, other, normal = &x, &y, pixel.V(-math.Copysign(1, direction.X), 0)
	}
	if last.enter < 0 || !(last.enter < x.exit && last.enter < y.exit) {
		return Impact{}, false
	}
	travel := max(last.gap/last.speed, 0)
	return Impact{travel, normal, other.speed != 0 && other.speed*travel-other.gap <= Slop}, travel <= distance
}

// approach is how one box comes up to another along one axis.
type approach struct{ gap, speed, enter, exit float64 }

// approachOn takes the distances at which two boxes begin and cease to overlap on an axis. It is false if they never do.
func approachOn(near, far, speed float64) (approach, bool) {
	if speed == 0 {
		return approach{enter: math.Inf(-1), exit: math.Inf(1)}, near+Slop < 0 && far-Slop > 0
	}
	if speed < 0 {
		near, far, speed = -far, -near, -speed
	}
	if far-Slop <= 0 {
		return approach{}, false
	}
	return approach{near, speed, (near + Slop) / speed, (far - Slop) / speed}, true
}

// Ray returns where a ray along a unit direction meets b. Unlike a sweep it meets what it grazes, so that it cannot slip
// along a seam. From within b it meets b at once, with a normal against the ray.
func Ray(from, direction pixel.Vec, b *Shape) (Impact, bool) {
	const thickness = 1e-9
	var p passage
	if b.radius > 0 {
		p = pierce(from, direction, b.Centre(), b.radius, -thickness)
	} else {
		p = slide(&Shape{Bounds: pixel.Rect{Min: from, Max: from}}, direction, b, -thickness)
	}
	if p.Distance < -Slop {
		p.Impact = Impact{Normal: pixel.ZV.Sub(direction)}
	}
	p.Distance = max(p.Distance, 0)
	return p.Impact, p.enter < p.exit && p.exit > Slop
}

// Escape returns how far a, which overlaps b, must go along a unit direction to be out of it.
func Escape(a *Shape, direction pixel.Vec, b *Shape) float64 {
	far := Union(a.Bounds, b.Bounds).Size().Len() + 1
	outside := a.Moved(direction.Scaled(far))
	if back, ok := Sweep(&outside, direction.Scaled(-1), b); ok {
		return max(far-back.Distance, 0)
	}
	return 0
}

// passage is the stretch of a line along which two shapes are deeper in each other than some depth, and the impact that
// leads to it. The zero passage is a miss.
type passage struct {
	Impact
	enter, exit float64
}

// slide sweeps a box or polygon past another, axis by axis.
func slide(a *Shape, direction pixel.Vec, b *Shape, depth float64) passage {
	type front struct {
		axis       pixel.Vec
		gap, speed float64
	}
	var buffer [10]pixel.Vec
	var frontBuffer [10]front
	fronts := frontBuffer[:0]
	p := passage{enter: math.Inf(-1), exit: math.Inf(1)}
	for _, axis := range axes(a, b, &buffer) {
		aLow, aHigh := a.span(axis)
		bLow, bHigh := b.span(axis)
		near, far, speed := bLow-aHigh, bHigh-aLow, direction.Dot(axis)
		if speed < 0 {
			axis, near, far, speed = pixel.ZV.Sub(axis), -far, -near, -speed
		}
		if speed == 0 {
			if near+depth >= 0 || far-depth <= 0 {
				return passage{}
			}
			continue
		}
		fronts = append(fronts, front{axis, near, speed})
		if enter := (near + depth) / speed; enter > p.enter {
			p.enter, p.Distance, p.Normal = enter, near/speed, pixel.ZV.Sub(axis)
		}
		p.exit = min(p.exit, (far-depth)/speed)
	}
	for _, f := range fronts {
		if f.speed*max(p.Distance, 0)-f.gap <= Slop && math.Abs(f.axis.Cross(p.Normal)) > Slop {
			p.corner = true
		}
	}
	return p
}

// roll sweeps a circle past any shape.
func roll(circle *Shape, direction pixel.Vec, b *Shape) passage {
	centre, radius := circle.Centre(), circle.radius
	if b.radius > 0 {
		return pierce(centre, direction, b.Centre(), radius+b.radius, Slop)
	}
	if Within(circle, b, -Slop) {
		return passage{}
	}
	first := passage{enter: math.Inf(1)}
	points, n := b.corners()
	for i := range n {
		if to := centre.To(points[i]); to.Dot(direction) > 0 && math.Abs(to.Cross(direction)) < radius {
			if p := pierce(centre, direction, points[i], radius, Slop); p.enter >= 0 && p.enter < min(p.exit, first.enter) {
				first = p
				first.corner = true
			}
		}
		edge, offset := points[i].To(points[(i+1)%n]), points[i].To(centre)
		normal := unit(edge.Normal())
		if offset.Dot(normal) < 0 {
			normal = pixel.ZV.Sub(normal)
		}
		gap, speed := offset.Dot(normal)-radius, -direction.Dot(normal)
		enter := (gap + Slop) / speed
		if edge == pixel.ZV || speed <= 0 || enter < 0 || enter > first.enter {
			continue
		}
		if along := offset.Add(direction.Scaled(enter)).Dot(edge); along >= 0 && along <= edge.Dot(edge) {
			first = passage{Impact{Distance: gap / speed, Normal: normal}, enter, math.Inf(1)}
		}
	}
	return first
}

// unit is v.Unit, without the root where v lies along an axis.
func unit(v pixel.Vec) pixel.Vec {
	if (v.X == 0) != (v.Y == 0) {
		return v.Scaled(1 / math.Abs(v.X+v.Y))
	}
	return v.Unit()
}

// pierce sweeps a point past a circle.
func pierce(from, direction, centre pixel.Vec, radius, depth float64) passage {
	to := from.To(centre)
	along, aside := to.Dot(direction), math.Abs(to.Cross(direction))
	inner := radius - depth
	if aside >= inner {
		return passage{}
	}
	half := math.Sqrt(inner*inner - aside*aside)
	distance := along - math.Sqrt(max(radius*radius-aside*aside, 0))
	normal := direction.Scaled(max(distance, 0)).Sub(to).Unit()
	return passage{Impact{Distance: distance, Normal: normal}, along - half, along + half}
}
