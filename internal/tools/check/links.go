package check

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/codec"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/names"
	"github.com/trellis/trellis/internal/scene"
	"github.com/trellis/trellis/internal/toml/tomldoc"
)

const lateFix = "tag the field `ect:\"late\"` if that comes later"

// pendingFault is a fault that stands unless the rest of the project explains it.
type pendingFault struct {
	fault tomldoc.Fault
	file  string
	// alias is the one that the file lacks. If it is empty, the fault is about something else outside the file.
	alias    string
	inPrefab bool
	canWait  bool // an alias will do that a prefab brings when it is spawned
	late     bool // the field is tagged `ect:"late"`, so only a likely misspelling is reported
}

// fixHint words the remedy. A game cannot tag the fields of a built-in.
func fixHint(s *engine.System, first string) string {
	if s.Kind().Qualified != "" {
		return "; " + first
	}
	return "; " + first + ", or " + lateFix
}

func (fc *fileCheck) checkLinks(s *engine.System) {
	links := s.Links()
	for i := range links {
		l := &links[i]
		f := l.Field()
		switch {
		case f.Kind.IsReference():
			fc.checkReference(s, l)
		case !f.Kind.IsRequired() || f.Late || l.Found():
		case f.Kind == engine.Service:
			fc.report(s, nil, false, fmt.Sprintf("%s would wait: %s", s.Key(), l.Reason()))
		case f.Kind == engine.Ancestor:
			fc.reportOutside(s, nil, fmt.Sprintf("%s would wait: %s%s", s.Key(), l.Reason(), fixHint(s, "add one")))
		default:
			fc.report(s, nil, false, fmt.Sprintf("%s would wait: %s%s", s.Key(), l.Reason(), fixHint(s, "add one")))
		}
	}
}

// reportOutside reports something that the file lacks and its surroundings could supply. It counts only for a scene that no file uses.
func (fc *fileCheck) reportOutside(s *engine.System, way []codec.Step, message string) {
	if fc.scene.IsPrefab {
		return
	}
	if fault, _, ok := fc.fault(s, way, false, message); ok {
		fc.pending = append(fc.pending, pendingFault{fault: fault, file: fc.scene.Name})
	}
}

func (fc *fileCheck) checkReference(s *engine.System, l *engine.Link) {
	f := l.Field()
	for i, target := range l.Targets() {
		way := []codec.Step{{Key: f.Key, Index: -1}}
		if f.Kind == engine.ListRef {
			way = append(way, codec.Step{Index: i})
		}
		switch a := target.Address; {
		case target.Met:
		case a.Kind() == engine.NoAddress:
			if f.Kind.IsRequired() && !f.Late && !target.Entity.Alive() && !fc.scene.IsPrefab {
				fc.report(s, way, false, fmt.Sprintf("%s would wait: %s is not set%s", s.Key(), label(s, way), fixHint(s, "point it at an entity")))
			}
		case !target.Entity.Alive() || fc.leaves(s.Entity(), a):
			fc.reportNotFound(s, value{way, a, f.Late}, !f.Kind.IsRequired() || s.Kind().Qualified != "")
		case f.Kind != engine.EntityRef && !holds(target.Entity, f):
			fc.report(s, way, f.Late, fmt.Sprintf("%s: %q has no %s; add one there, or point at another entity", label(s, way), a.Text(), f.Wants))
		}
	}
}

func holds(e engine.Entity, f *engine.LinkField) bool {
	for s := range e.Systems() {
		if f.Accepts(s.Kind()) {
			return true
		}
	}
	return false
}

func (fc *fileCheck) checkAddresses(s *engine.System) {
	for _, v := range fc.valuesOf(s) {
		if _, found := v.address.Resolve(s.Entity()); !found && v.address.Kind() != engine.NoAddress {
			fc.reportNotFound(s, v, true)
		}
	}
}

// leaves reports whether a path climbs out of the file.
func (fc *fileCheck) leaves(holder engine.Entity, a engine.Address) bool {
	if a.Kind() != engine.PathAddress {
		return false
	}
	for name := range strings.SplitSeq(a.Target(), "/") {
		if name != ".." {
			break
		}
		if holder == fc.top {
			return true
		}
		holder = holder.Parent()
	}
	return false
}

// reportNotFound reports an address that leads to nothing within the file.
func (fc *fileCheck) reportNotFound(s *engine.System, v value, canWait bool) {
	a := v.address
	message := fmt.Sprintf("%s: %q was not found", label(s, v.way), a.Text())
	switch {
	case a.Kind() == engine.AliasAddress:
		if fault, _, ok := fc.fault(s, v.way, v.late, message+fixHint(s, "give an entity that alias")); ok {
			fc.pending = append(fc.pending, pendingFault{fault, fc.scene.Name, a.Target()[1:], fc.scene.IsPrefab, canWait, v.late})
		}
	case a.Kind() == engine.IDAddress || fc.leaves(s.Entity(), a):
		if !v.late {
			fc.reportOutside(s, v.way, message+fixHint(s, "point at an entity of the scene"))
		}
	default:
		if near := nearPath(s.Entity(), a); near != "" {
			fc.report(s, v.way, v.late, fmt.Sprintf("%s; did you mean %q?", message, near))
		} else if !v.late {
			fc.report(s, v.way, false, message+fixHint(s, "mend the path, which starts at the entity that holds the component"))
		}
	}
}

// nearPath returns a path that leads somewhere and that a likely misspells, or nothing.
func nearPath(holder engine.Entity, a engine.Address) string {
	for _, start := range []string{"../", "/"} {
		if _, ok := a.Redirect(start + a.Target()).Resolve(holder); ok {
			return start + a.Target()
		}
	}
	at, known := holder, strings.Split(a.Target(), "/")
	for i, name := range known {
		next, ok := at.Find(name)
		if name == "" {
			next, ok = a.Redirect("/").Resolve(holder)
		}
		if !ok {
			var children []string
			for child := range at.EachChild {
				children = append(children, child.Name())
				if len(children) == maxHints {
					break
				}
			}
			known[i], ok = names.Suggest(name, children)
			if !ok {
				return ""
			}
			next, _ = at.Find(known[i])
		}
		at = next
	}
	return strings.Join(known, "/")
}

// maxHints bounds the names that are compared for one "did you mean".
const maxHints = 500

// resolvePending reports the pending faults that nothing in the project explains.
func (c *checker) resolvePending() {
	known := prefixed(slices.Sorted(maps.Keys(c.aliases)))
	for _, d := range c.pending {
		holders := c.aliases[d.alias]
		spawned := slices.ContainsFunc(holders, func(file string) bool { return c.named[file] })
		hint := ""
		if len(holders) == 0 {
			hint = names.DidYouMean("@"+d.alias, known)
		}
		switch {
		case d.alias == "" && c.used[d.file], c.mayBeExplained(d):
		case d.alias == "":
			c.faults = append(c.faults, d.fault)
		case d.inPrefab && !c.named[d.file], len(holders) > 0 && (c.used[d.file] || d.late), d.canWait && spawned:
		case hint != "":
			cause, _, _ := strings.Cut(d.fault.Message, " was not found; ")
			d.fault.Message = cause + " was not found" + hint
			c.faults = append(c.faults, d.fault)
		case !d.late:
			c.faults = append(c.faults, d.fault)
		}
	}
}

// mayBeExplained reports whether a file that does not load could give the missing alias once it is mended.
func (c *checker) mayBeExplained(d pendingFault) bool {
	return d.alias != "" && slices.ContainsFunc(c.broken, func(s *scene.Scene) bool {
		return s.Doc == nil || strings.Contains(s.Doc.Text, d.alias)
	})
}

func prefixed(aliases []string) []string {
	known := make([]string, min(len(aliases), maxHints))
	for i := range known {
		known[i] = "@" + aliases[i]
	}
	return known
}
