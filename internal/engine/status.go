package engine

import (
	"fmt"

	"github.com/trellis/trellis/internal/names"
)

// Status is whether a system runs.
type Status uint8

// The statuses. Their names are in String.
const (
	Removed Status = iota
	Waiting
	Running
	Disabled
	Failed
)

// String returns the status as the dump spells it.
func (s Status) String() string {
	return [...]string{"removed", "waiting", "running", "disabled", "failed"}[s]
}

// Status returns whether s runs, and if not, why.
func (s *System) Status() (status Status, reason string) {
	switch {
	case !s.Alive():
		return Removed, "it has been removed"
	case s.is(running):
		return Running, ""
	case s.is(failed):
		return Failed, s.chunk.world.failures.reasons[s].Error()
	case s.is(systemDisabled):
		return Disabled, s.Key() + " is disabled"
	case s.node.is(inactive):
		n := s.node
		for !n.is(disabled) {
			n = n.parent
			if n.is(childrenInactive) {
				return Disabled, fmt.Sprintf("%q hides its children", n.path())
			}
		}
		return Disabled, fmt.Sprintf("%q is disabled", n.path())
	}
	for outer := s.enclosing(); outer != nil; outer = outer.enclosing() {
		if outer.is(systemDisabled) {
			return Disabled, outer.Key() + " is disabled"
		}
	}
	switch {
	case !s.is(bound):
		return Waiting, s.firstUnmet().Reason()
	case s.enclosing() != nil && !s.enclosing().is(running):
		return Waiting, fmt.Sprintf("it is nested in %s, which is not running", s.enclosing().Key())
	case s.is(invalid):
		return Waiting, s.chunk.world.failures.reasons[s].Error()
	default:
		return Waiting, "it starts when the pass ends"
	}
}

// firstUnmet returns the required link that best explains why s is not bound: one without a candidate if there is one.
func (s *System) firstUnmet() *Link {
	var first *Link
	links := s.links()
	for i := range links {
		switch l := &links[i]; {
		case !l.kind.IsRequired() || l.is(met):
		case !l.is(found):
			return l
		case first == nil:
			first = l
		}
	}
	return first
}

// Met reports whether the slot holds a target. A list is always met; see [Link.Targets].
func (l *Link) Met() bool { return l.is(met) || l.isHead() }

// Found reports whether the link has a candidate. If it has, and is not met, the candidate waits itself.
func (l *Link) Found() bool { return l.is(found) || l.isHead() }

// causeDepth is how far a chain of waiting systems is followed to its cause. It may be a ring, or very long.
const causeDepth = 8

// cause returns the link at the end of the chain that keeps l unmet, or the last one looked at.
func (l *Link) cause() *Link {
	for range causeDepth {
		if !l.is(found) || l.Field().Late || l.target == nil || l.target.firstUnmet() == nil {
			break
		}
		l = l.target.firstUnmet()
	}
	return l
}

// Reason says why an unmet link is unmet.
func (l *Link) Reason() string {
	reason := l.ownReason()
	if cause := l.cause(); cause != l && !cause.is(found) {
		reason += fmt.Sprintf(" (%s: %s)", cause.owner, cause.ownReason())
	}
	return reason
}

// Reasons says, for each of [Link.Targets], why it is not met, or nothing.
func (l *Link) Reasons() []string {
	members := l.members()
	if !l.isHead() {
		members = []Link{*l}
	}
	reasons := make([]string, len(members))
	for i := range members {
		if !members[i].is(met) {
			reasons[i] = members[i].Reason()
		}
	}
	return reasons
}

// Wanted is [Catalog.Wanted] for the link's field.
func (l *Link) Wanted() string { return l.owner.chunk.world.Catalog().Wanted(l.Field()) }

func (l *Link) ownReason() string {
	f := l.Field()
	if l.kind.IsReference() {
		return fmt.Sprintf("%s.%s: %s", l.owner.Name(), f.Key, l.referenceReason())
	}
	if l.is(found) {
		return fmt.Sprintf("it needs %s, which is waiting too", l.target)
	}
	switch wanted := names.WithArticle(l.Wanted()); l.kind {
	case Parent:
		return "it needs to be nested in " + wanted
	case Child:
		return "it needs " + wanted + " nested in it"
	case Ancestor, OptionalAncestor:
		return "it needs " + wanted + " on an entity above"
	case Service:
		return fmt.Sprintf("it needs the service %s; add one to Config.Services", f.Type)
	default:
		return "it needs " + wanted + " on the same entity"
	}
}

func (l *Link) referenceReason() string {
	w := l.watch
	if w == nil || w.address == nil && w.node == nil {
		return "it is not set"
	}
	var name string
	if w.address != nil {
		name = w.address.text
	} else {
		name = w.node.path()
	}
	switch {
	case l.is(lost):
		return fmt.Sprintf("%q was destroyed", name)
	case w.node == nil:
		return fmt.Sprintf("%q was not found", name)
	case !l.is(found):
		return fmt.Sprintf("%q has no %s", name, l.Wanted())
	default:
		return fmt.Sprintf("the %s of %q is waiting too", l.Wanted(), name)
	}
}

// logUnmet tells, once for each validation, why a system that would otherwise run is not bound.
func (s *System) logUnmet() {
	links := s.links()
	for i := range links {
		if l := &links[i]; l.kind.IsRequired() && !l.is(met|logged) && !l.cause().Field().Late {
			l.flags |= logged
			s.chunk.world.Log(fmt.Sprintf("%s: %s is waiting: %s", s.node.path(), s.Key(), l.Reason()))
		}
	}
}
