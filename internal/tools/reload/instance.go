package reload

import (
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/scene"
)

// instance is one copy of a file in the world, wherever gameplay has moved its entities since.
type instance struct {
	scene    *scene.Scene
	top      engine.Entity   // a prefab's root, or what a scene was loaded under; it may be dead
	entities []engine.Entity // by the index of the plan's; zero where gameplay has destroyed one
}

// instancesIn lists the instances in the tree order of their first entities.
func instancesIn(w *engine.World) []*instance {
	type key struct {
		scene *scene.Scene
		top   engine.Entity
	}
	var all []*instance
	copies := map[key][]*instance{} // a scene may be loaded twice under one parent
	for e := range w.Root().Subtree() {
		origin := scene.OriginOf(e.Origin())
		if origin == nil {
			continue
		}
		k := key{origin.Scene, topOf(e, origin)}
		var in *instance
		for _, other := range copies[k] {
			if in == nil && !other.entities[origin.Index].Alive() {
				in = other
			}
		}
		if in == nil {
			in = &instance{k.scene, k.top, make([]engine.Entity, len(k.scene.Plan.Entities))}
			all, copies[k] = append(all, in), append(copies[k], in)
		}
		in.entities[origin.Index] = e
	}
	return all
}

func topOf(e engine.Entity, origin *scene.Origin) engine.Entity {
	levels := 0
	for i := origin.Index; i >= 0; i = origin.Scene.Plan.Entities[i].Parent {
		levels++
	}
	if origin.Scene.IsPrefab {
		levels--
	}
	top, _ := engine.Address{}.Redirect("/").Below(levels).Resolve(e)
	return top
}
