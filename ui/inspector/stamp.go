package inspector

import (
	"slices"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/tools/inspect"
)

// startStamp has each click in the scene place a prefab, until Escape.
func (v *view) startStamp(name string) {
	v.scene.stamp, v.mouseToGame = name, false
	v.notify("Each click places " + name + ". Escape ends that.")
}

// paintStamp draws a faint picture of what a click would place below parent, at a point of the world.
func (v *view) paintStamp(c *render.Canvas, parent engine.Entity, world pixel.Vec) {
	library := v.dock.library
	i := slices.IndexFunc(library.Entries(), func(e inspect.Entry) bool { return e.Name == v.scene.stamp })
	if i < 0 {
		return
	}
	entry := library.Entries()[i]
	if _, made := library.Thumbnail(entry); !made {
		library.MakeThumbnail(entry)
	}
	if image, _ := library.Thumbnail(entry); image != nil {
		box := projectRect(v.worldToScreen(parent), library.ThumbnailBox(entry).Moved(world))
		c.Image(image, image.Bounds(), box, render.White.Fade(0.6))
	}
}

func (v *view) stampMenu() *menu {
	var items []item
	for _, name := range v.editor.Prefabs() {
		items = append(items, item{text: name, current: name == v.scene.stamp, act: func() { v.startStamp(name) }})
	}
	return listMenu(items)
}

// dropPrefab puts an instance at a point of the screen.
func (v *view) dropPrefab(name string, p pixel.Vec) {
	parent := v.dropParent()
	v.create(parent, name, new(v.snapped(v.worldToScreen(parent).Unproject(p))))
}

// dropParent returns what a prefab goes under that is dropped into the scene. In the editor that is the selection if it only
// groups others, and else its parent. Otherwise the prefab goes beside the camera.
func (v *view) dropParent() engine.Entity {
	top := v.editor.Top()
	if e := v.selection(); v.game.Editing && v.isListedInOpenFile(e) && e != top {
		if isGroup(e) {
			return e
		}
		return e.Parent()
	}
	parent := top
	for camera := range ect.All[*builtin.CameraSystem]((*ect.World)(v.game.World)) {
		if e := engine.Entity(camera.Entity()); e != top {
			parent = e.Parent()
		}
	}
	for hasTransform(parent) && isInstance(parent) && parent != top { // The camera rides on something.
		parent = parent.Parent()
	}
	return parent
}

// isGroup reports whether an entity is there to hold others: it has no place, or nothing but a place and an order of drawing.
func isGroup(e engine.Entity) bool {
	for s := range e.Systems() {
		switch s.Self().(type) {
		case *builtin.TransformSystem, *builtin.YSortSystem:
		default:
			return !hasTransform(e)
		}
	}
	return !hasTransform(e) || !isInstance(e)
}
