package ect

import (
	"iter"

	"github.com/google/uuid"

	"github.com/trellis/trellis/internal/engine"
)

// Entity is a handle to a node of the tree. It is comparable, and never dangles: once its entity is destroyed it stays dead,
// ignores changes and answers zero values. Only during OnStop and OnDispose does an entity destroyed in this tick still
// tell its name, place, id and systems. The zero Entity is dead.
type Entity engine.Entity

// Alive reports whether e has not been destroyed.
func (e Entity) Alive() bool { return engine.Entity(e).Alive() }

// World returns the world that e is or was in, and nil for the zero Entity.
func (e Entity) World() *World { return (*World)(engine.Entity(e).World()) }

// Name returns e's name, which no sibling shares. The root's is empty.
func (e Entity) Name() string { return engine.Entity(e).Name() }

// SetName renames e, repairing the name as [Entity.NewChild] does. References that are bound to e stay so.
func (e Entity) SetName(name string) { engine.Entity(e).SetName(name) }

// Path returns the way to e from the root, such as "/World/Hero". The root's is "/".
func (e Entity) Path() string { return engine.Entity(e).Path() }

// String returns e's path, or "(dead)".
func (e Entity) String() string {
	if path := e.Path(); path != "" {
		return path
	}
	return "(dead)"
}

// ID returns e's UUID. It comes from e's place in its file or from a counter, so it is the same in every run.
func (e Entity) ID() uuid.UUID { return engine.Entity(e).ID() }

// Parent returns the entity above e, and the zero Entity for the root.
func (e Entity) Parent() Entity { return Entity(engine.Entity(e).Parent()) }

// Children yields e's children in order. The loop may change the tree: a child that has left is skipped, and one that has
// arrived is not visited.
func (e Entity) Children() iter.Seq[Entity] {
	return func(yield func(Entity) bool) {
		engine.Entity(e).EachChild(func(child engine.Entity) bool { return yield(Entity(child)) })
	}
}

// Find returns the entity at a path from e ("Sword", "../Bat") or from the root ("/World"), or with an "@alias" or a UUID.
func (e Entity) Find(path string) (Entity, bool) {
	found, ok := engine.Entity(e).Find(path)
	return Entity(found), ok
}

// Systems yields e's systems in the order written, each followed by its nested ones, whatever their status.
func (e Entity) Systems() iter.Seq[AnySystem] { return public(engine.Entity(e).Systems()) }

// NewChild makes an empty entity, the last child of e. A name that is unfit for a path is repaired, and one that a sibling
// has gets a number, as in "Bullet#12". It panics if the world is full; see [Limits].
func (e Entity) NewChild(name string) Entity { return Entity(engine.Entity(e).NewChild(name)) }

// SetParent makes e the last child of parent, unless it is a child of parent already. It refuses a dead parent, one within
// e's own subtree, and a move of the root. The order of updates follows when the pass ends.
func (e Entity) SetParent(parent Entity) error {
	return engine.Entity(e).SetParent(engine.Entity(parent))
}

// Index returns e's place among its siblings, from 0.
func (e Entity) Index() int { return engine.Entity(e).Index() }

// SetIndex moves e to that place among its siblings, or to the nearer end if there is no such place.
func (e Entity) SetIndex(index int) { engine.Entity(e).SetIndex(index) }

// SetEnabled sets e's own flag. Off stops the systems of its subtree at once; on lets them start when the pass ends.
// Systems elsewhere that depend on them keep running.
func (e Entity) SetEnabled(on bool) { engine.Entity(e).SetEnabled(on) }

// Enabled returns e's own flag.
func (e Entity) Enabled() bool { return engine.Entity(e).Enabled() }

// Active reports whether e and all its ancestors are enabled, and none of those keeps its children inactive.
func (e Entity) Active() bool { return engine.Entity(e).Active() }

// SetChildrenActive with false makes e's children inactive, as if each were disabled, and leaves their own flags and e's
// systems alone. It is how a window hides its view. Snapshots keep it, and prefabs do not.
func (e Entity) SetChildrenActive(on bool) { engine.Entity(e).SetChildrenActive(on) }

// SetPaused keeps the systems of e's subtree from OnCompute, OnBatch, OnUpdate and OnLateUpdate, at once, without stopping
// them: they are still drawn and still hear actions. Updates resume from the next pass. A saved game keeps the flag, unless a
// local system, such as a menu, has set it on a shared entity.
func (e Entity) SetPaused(on bool) { engine.Entity(e).SetPaused(on) }

// SetAwake lets e and all below it go on while an ancestor is paused, as a menu within a level must. A saved game does not keep that,
// so set it in OnStart.
func (e Entity) SetAwake(on bool) { engine.Entity(e).SetAwake(on) }

// Paused reports whether e is paused, by itself or by an ancestor.
func (e Entity) Paused() bool { return engine.Entity(e).Held() }

// Local reports whether e is in a subtree that belongs to this machine alone.
func (e Entity) Local() bool { return engine.Entity(e).Local() }

// SetAlias makes e the newest holder of an alias, given with or without its "@", in place of any that e held. "" only drops that one.
func (e Entity) SetAlias(alias string) { engine.Entity(e).SetAlias(alias) }

// InGroup reports whether e is in a group.
func (e Entity) InGroup(name string) bool { return engine.Entity(e).InGroup(name) }

// JoinGroup puts e into a group. A second call does nothing.
func (e Entity) JoinGroup(name string) { engine.Entity(e).SetInGroup(name, true) }

// LeaveGroup takes e out of a group, if it is in it.
func (e Entity) LeaveGroup(name string) { engine.Entity(e).SetInGroup(name, false) }

// Destroy ends e and its subtree at once, and unbinds what depends on them. Their OnStop and OnDispose run when the
// current pass ends, children first. A second call does nothing. The root stays, and loses all that it holds.
func (e Entity) Destroy() { engine.Entity(e).Destroy() }
