// Package ect is the Entity-Component-Tree: a world of entities, the components that they hold, and the systems that
// those components generate.
//
// A component is a struct of serialized data, shared by every instance and never changed by gameplay. Its System method
// returns the system, which embeds [System] and holds one instance's state. The system's fields from the packages
// validation and scenerefs say what it needs, and it runs only while it has all of that.
//
// # By task
//
//   - Define a component: [Define], [System].
//   - Make and change entities: [Entity.NewChild], [Add], [Entity.SetEnabled], [Entity.SetParent], [Entity.Destroy].
//   - Find things: [World.Find], [World.Group], [Lookup], [All], [Under].
//   - Ask why a system does not run: [StatusOf].
//   - Update a crowd quickly: [Batch].
//   - Give other systems a new hook: [Hook], [Call].
//
// # Hooks
//
// A system has any of these methods, with a pointer receiver:
//
//	OnInit()                  once, when it is first bound, even if it is disabled
//	OnStart()                 whenever it begins to run
//	OnCompute(dt float64)     each tick, on all cores, before the updates
//	OnUpdate(dt float64)      each tick, in tree order
//	OnLateUpdate(dt float64)  each tick, after all updates
//	OnStop()                  whenever it ceases to run
//	OnDispose()               once, at the end of its life, if it had OnInit's turn
//	Validate() error          before each start and each tick; it runs only while this returns nil
//
// A panic in a hook or handler fails that system, and the game goes on.
//
// OnCompute writes only fields of its own system that no other OnCompute reads, and OnUpdate applies them. In it, a
// change to the tree, executing an action and Rand all panic.
//
// # Changes
//
// The tree may be changed from any other hook or handler. Whatever stops does so at once, and gets no further call.
// OnStop, OnDispose, OnInit and OnStart follow when the pass ends. A world is not safe for use by other goroutines.
package ect
