package inspector

import (
	"github.com/google/uuid"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/scene"
)

// marks are the entities that the user has locked, unlocked or hidden. They are in no file, and change nothing in the game.
type marks struct{ locked, hidden map[uuid.UUID]bool }

func isMap(e engine.Entity) bool {
	_, ok := engine.Lookup[*builtin.TilemapSystem](e)
	return ok
}

// startsLocked reports whether e is what a level stands on: a map, or a sprite that repeats over more than the game's screen.
func (v *view) startsLocked(e engine.Entity) bool {
	if s, ok := engine.Lookup[*builtin.SpriteSystem](e); ok && s.Repeat {
		if screen := v.game.Stage.Screen().Size(); s.Size.X > screen.X && s.Size.Y > screen.Y {
			return true
		}
	}
	return isMap(e)
}

// hasLock reports whether e itself is locked.
func (v *view) hasLock(e engine.Entity) bool {
	locked, chosen := v.marks.locked[e.ID()]
	return locked || !chosen && v.startsLocked(e)
}

// isLocked reports whether e is kept from being picked and moved. The user's lock holds for all that is below it too.
func (v *view) isLocked(e engine.Entity) bool { return v.hasLock(e) || marked(v.marks.locked, e) }

// isHidden reports whether e is left out of the picture, which only the inspector's own view does.
func (v *view) isHidden(e engine.Entity) bool { return v.lens.own && marked(v.marks.hidden, e) }

func marked(marks map[uuid.UUID]bool, e engine.Entity) bool {
	for ; len(marks) > 0 && e.Alive(); e = e.Parent() {
		if marks[e.ID()] {
			return true
		}
	}
	return false
}

// hider returns what tells the stage of the hidden entities, or nil if there are none.
func (v *view) hider() func(ect.Entity) bool {
	if len(v.marks.hidden) == 0 {
		return nil
	}
	return func(e ect.Entity) bool { return marked(v.marks.hidden, engine.Entity(e)) }
}

// toggleLock locks some entities, or unlocks them if the last is locked.
func (v *view) toggleLock(entities ...engine.Entity) {
	if len(entities) == 0 {
		return
	}
	lock := !v.hasLock(entities[len(entities)-1])
	for _, e := range entities {
		if lock == v.startsLocked(e) {
			delete(v.marks.locked, e.ID())
		} else {
			v.marks.locked[e.ID()] = lock
		}
	}
}

// toggleHidden hides some entities, or shows them if the last is hidden.
func (v *view) toggleHidden(entities ...engine.Entity) {
	if len(entities) == 0 {
		return
	}
	v.leaveCamera()
	hide := !v.marks.hidden[entities[len(entities)-1].ID()]
	for _, e := range entities {
		if hide {
			v.marks.hidden[e.ID()] = true
		} else {
			delete(v.marks.hidden, e.ID())
		}
	}
}

// isListedInOpenFile reports whether the open file itself has added e, which is then no part of another's prefab.
func (v *view) isListedInOpenFile(e engine.Entity) bool {
	if !v.editor.IsFromOpenFile(e) {
		return false
	}
	for table := scene.OriginOf(e.Origin()).Entity; table != nil; table = table.Base {
		if table.File == v.editor.Scene && (table.Base == nil || table.Prefab != "") {
			return true
		}
	}
	return false
}
