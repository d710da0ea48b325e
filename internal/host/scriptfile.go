package host

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/internal/names"
	"github.com/trellis/trellis/internal/toml/tomldoc"
)

// scriptParser gathers a script's events and all their faults.
type scriptParser struct {
	Script
	faults tomldoc.Faults
}

// ParseScript reads scripted input. The script is of no use if there are faults.
func ParseScript(doc *tomldoc.Doc) (*Script, tomldoc.Faults) {
	sc := &scriptParser{Script: Script{doc: doc}}
	for list := range doc.Root.All() {
		if names.Fold(list.Key) != "event" {
			sc.faultf(list.KeyStart, "scripted input has no key %q; it holds only [[event]] tables", list.Key)
		} else if list.Kind != tomldoc.Array {
			sc.faultf(list.KeyStart, "event is %v; write each event under [[event]], with two brackets", list.Kind)
		} else {
			for table := range list.All() {
				sc.readEvent(table)
			}
		}
	}
	slices.SortStableFunc(sc.events, func(a, b scriptEvent) int { return cmp.Compare(a.tick, b.tick) })
	return &sc.Script, sc.faults
}

func (sc *scriptParser) faultf(offset int32, format string, args ...any) {
	sc.faults.Addf(sc.doc, offset, format, args...)
}

func (sc *scriptParser) readEvent(table *tomldoc.Node) {
	if table.Kind != tomldoc.Table {
		sc.faultf(table.Start, "an event is a table, not %v; write it as {tick = 1, tap = \"Space\"}", table.Kind)
		return
	}
	verbs := []string{"press", "release", "tap", "text", "move", "scroll", "click", "touch", "lift"}
	choices := "one of " + strings.Join(verbs, ", ")
	var tick, verb *tomldoc.Node
	misspelt := false
	for n := range table.All() {
		switch key := names.Fold(n.Key); {
		case key == "tick" && tick == nil:
			tick = n
		case key == "tick":
			sc.faultf(n.KeyStart, "the event has its tick twice; remove one")
		case !slices.Contains(verbs, key):
			fix := "use tick and " + choices
			if near, ok := names.Suggest(n.Key, append([]string{"tick"}, verbs...)); ok {
				fix = fmt.Sprintf("did you mean %q?", near)
			}
			sc.faultf(n.KeyStart, "an event has no key %q; %s", n.Key, fix)
			misspelt = true
		case verb != nil:
			sc.faultf(n.KeyStart, "the event has both %s and %s; give each its own [[event]]", verb.Key, n.Key)
		default:
			verb = n
		}
	}
	var c scriptEvent
	if verb != nil {
		c = sc.readVerb(verb)
	} else if !misspelt {
		sc.faultf(table.Start, "the event does nothing; give it %s", choices)
	}
	if tick != nil {
		c.tick = sc.readTick(tick)
	} else if !misspelt {
		sc.faultf(table.Start, "the event has no tick; add one, as in tick = 1")
	}
	sc.events = append(sc.events, c)
}

func (sc *scriptParser) readTick(n *tomldoc.Node) uint64 {
	if !finite(n) || n.Float() < 1 || n.Float() > math.MaxInt64 || n.Float() != math.Trunc(n.Float()) {
		sc.faultf(n.Start, "tick is %v; give a whole number from 1, the first tick", n)
		return 0
	}
	return uint64(n.Float())
}

func (sc *scriptParser) readVerb(n *tomldoc.Node) scriptEvent {
	sending := func(e input.Event) scriptEvent { return scriptEvent{send: func(f *Feed) { f.Send(e) }} }
	switch names.Fold(n.Key) {
	case "press":
		return sending(input.Event{Kind: input.Press, Key: sc.readKey(n)})
	case "release":
		return sending(input.Event{Kind: input.Release, Key: sc.readKey(n)})
	case "tap":
		key := sc.readKey(n)
		return scriptEvent{send: func(f *Feed) { f.Tap(key) }}
	case "text":
		if n.Kind != tomldoc.String {
			sc.faultf(n.Start, "text is %v; put it in quotes", n.Kind)
		}
		return scriptEvent{send: func(f *Feed) { f.Type(n.Text) }}
	case "move":
		return sending(input.Event{Kind: input.Move, Position: sc.readVector(n, "[x, y]")})
	case "scroll":
		if finite(n) {
			return sending(input.Event{Kind: input.Scroll, Delta: pixel.V(0, n.Float())})
		}
		return sending(input.Event{Kind: input.Scroll, Delta: sc.readVector(n, "the notches upwards, or [x, y]")})
	case "touch":
		return sending(sc.readTouch(n))
	case "lift":
		return sending(input.Event{Kind: input.TouchEnd, Finger: sc.readFinger(n)})
	default:
		if n.Kind == tomldoc.String {
			return scriptEvent{path: n.Text, offset: n.Start}
		}
		at := sc.readVector(n, "[x, y], or a widget's path in quotes")
		return scriptEvent{send: func(f *Feed) { f.Click(at) }}
	}
}

func (sc *scriptParser) readTouch(n *tomldoc.Node) input.Event {
	if finger, at := n.Get("finger"), n.Get("at"); finger != nil && at != nil && n.Len == 2 {
		return input.Event{Kind: input.TouchStart, Finger: sc.readFinger(finger), Position: sc.readVector(at, "[x, y]")}
	}
	return input.Event{Kind: input.TouchStart, Finger: 1, Position: sc.readVector(n, "[x, y], or {finger = 2, at = [x, y]}")}
}

func (sc *scriptParser) readFinger(n *tomldoc.Node) int {
	const most = 32
	if !finite(n) || n.Float() < 1 || n.Float() > most || n.Float() != math.Trunc(n.Float()) {
		sc.faultf(n.Start, "%s is %v; give a finger's number, from 1 to %d", n.Key, n, most)
		return 0
	}
	return int(n.Float())
}

func (sc *scriptParser) readKey(n *tomldoc.Node) input.Key {
	if n.Kind != tomldoc.String {
		sc.faultf(n.Start, "%s is %v; give one key's name in quotes, such as \"Space\"", n.Key, n.Kind)
		return 0
	}
	key, err := input.ParseKey(n.Text)
	if err != nil {
		sc.faultf(n.Start, "%v", err)
	}
	return key
}

func (sc *scriptParser) readVector(n *tomldoc.Node, want string) pixel.Vec {
	x, y := n.Get("x"), n.Get("y")
	if n.Kind == tomldoc.Array && n.Len == 2 {
		x, y = n.First, n.First.Next
	}
	if n.Len != 2 || !finite(x) || !finite(y) {
		sc.faultf(n.Start, "%s is %v; give %s", n.Key, n, want)
		return pixel.ZV
	}
	return pixel.V(x.Float(), y.Float())
}

func finite(n *tomldoc.Node) bool {
	return n != nil && n.IsNumber() && !math.IsNaN(n.Float()) && !math.IsInf(n.Float(), 0)
}
