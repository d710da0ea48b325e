// Package inspector shows a running game's tree, components and time, and lets you edit them. A game has no need to import
// it: run with --inspect, or set Inspector in app.Config and press F12. With --edit it is the editor of scenes and prefabs.
// docs/inspector.md and docs/editor.md are its manual.
//
// It is made of the widgets of package ui, in a world of its own, so it never shows in the game's tree, state or saves.
package inspector

import (
	"math"

	"github.com/faiface/pixel"
	"github.com/google/uuid"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/builtin/display"
	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/tools/inspect"
	"github.com/trellis/trellis/internal/viewpoint"
	"github.com/trellis/trellis/ui"
)

const (
	// In a smaller window than this, the inspector is scaled down.
	leastWidth, leastHeight = 900, 500
	// syncEvery is the number of frames between two looks for edited files that have been reloaded.
	syncEvery = 20
)

// view is the inspector. Each frame describes all of it anew, and the elements keep their widgets from one to the next.
type view struct {
	game   *inspect.Game
	editor *inspect.Editor

	world    *engine.World
	stage    *builtin.Stage
	root     *element
	viewport render.Viewport
	area     pixel.Rect // that the game has, in the inspector's pixels

	chosen   idSet         // all that are selected
	selected uuid.UUID     // the last of them
	place    inspect.Place // where the selection's edits go
	// picking, if set, gets the entity that is clicked next, in place of the selection.
	picking      func(engine.Entity)
	mouseToGame  bool // the mouse goes to the game
	speedChanged bool

	lens      lens
	viewpoint *viewpoint.View // through which the game's stage heeds the lens
	shows     shows
	snap      snapping
	marks     marks
	bookmarks map[string]bookmark // by file

	tree    tree
	details details
	scene   sceneView
	dock    dock
	menu    *menu
	notice  notice
	gesture gesture

	leftovers inspect.Leftovers // that are on offer

	leftWidth, rightWidth float64
}

// New is for package app, which calls it when the inspector is first opened.
//
// Deprecated: open the inspector with --inspect or app.Config.Inspector. New was never meant for games, and keeps working.
func New(game *inspect.Game) inspect.View {
	catalog, err := engine.NewCatalog(definitions(), nil)
	if err != nil {
		panic(err)
	}
	v := &view{game: game, editor: game.Editor, leftovers: game.Editor.Leftovers()}
	v.world = engine.NewWorld(engine.Options{Catalog: catalog, Log: func(line string) { game.World.Log("inspector: " + line) }})
	v.stage = builtin.NewStage((*ect.World)(v.world), pixel.V(leastWidth, leastHeight))
	v.world.AddService(v.stage)
	if window, ok := ect.Service[display.Control]((*ect.World)(game.World)); ok {
		v.world.AddService(clipboard{window})
	}
	v.root = &element{view: v, entity: (*ect.World)(v.world).Root()}
	ensure[ui.Theme, *ui.ThemeSystem](v.root).Theme = theme()
	v.tree.open, v.details.folds, v.details.shown = map[uuid.UUID]bool{}, map[string]bool{}, map[string]int{}
	v.viewpoint, v.marks = &viewpoint.View{}, marks{map[uuid.UUID]bool{}, map[uuid.UUID]bool{}}
	v.shows, v.snap = shows{grid: true, cameras: true, lighting: true}, snapping{grid: 16, angle: 15}
	game.World.AddService(v.viewpoint)
	if game.Workshop != nil {
		v.joinWorkshop(game.Workshop)
	}
	return v
}

// clipboard is the game's display for the inspector's text fields and scale. Its options, such as WholeScale, are the game's alone.
type clipboard struct{ display.Control }

func (clipboard) Options() display.Options { return display.Options{} }

func definitions() (all []engine.Definition) {
	for _, d := range append(ui.Definitions(), ect.Hook[ui.Painter](ect.Define(drawing{}))) {
		all = append(all, engine.Definition(d))
	}
	return all
}

// Update implements inspect.View.
func (v *view) Update(window pixel.Vec) pixel.Rect {
	ratio := 1.0
	if control, ok := ect.Service[display.Control]((*ect.World)(v.world)); ok {
		ratio = control.Status().PixelRatio
	}
	scale := min(window.X/leastWidth, window.Y/leastHeight, max(ratio, math.Floor(min(window.X/1280, window.Y/720)*2)/2))
	v.viewport = render.Viewport{Logical: window.Scaled(1 / scale), Window: window}
	resized := v.viewport.Logical != v.size()
	if resized {
		v.stage.Dispatch(input.Event{Kind: input.Resize, Size: v.viewport.Logical})
	}
	if v.world.Tick()%syncEvery == 0 {
		v.report(v.editor.Sync())
	}
	v.rebuild()
	if resized {
		v.rebuild() // The tree's rows depend on the height that it has just been given.
	}
	return v.areaInWindow()
}

// areaInWindow returns the pixels of the window that the game has.
func (v *view) areaInWindow() pixel.Rect {
	m := v.viewport.Matrix()
	return pixel.Rect{Min: m.Project(v.area.Min).Floor(), Max: m.Project(v.area.Max).Floor()}
}

func (v *view) size() pixel.Vec { return v.stage.Screen().Size() }

func (v *view) rebuild() {
	hint := v.root.hintAt(v.gesture.pointer)
	screen := v.root.column("Inspector", 0, 0).anchor(ui.PlaceFill, pixel.ZV)
	v.toolbar(screen)
	main := screen.row("Main", 0, 0).grow(1).align(ui.AlignStretch)
	left, right := v.widths()
	v.treePanel(main, left)
	main.splitter("LeftEdge", func(x float64) { v.leftWidth = x })
	middle := main.column("Middle", 0, 0).grow(1)
	v.leftoversBar(middle)
	scene := v.scenePanel(middle)
	v.dockPanel(middle, v.size().X-left-right)
	main.splitter("RightEdge", func(x float64) { v.rightWidth = v.size().X - x })
	v.detailsPanel(main, right)
	v.statusBar(screen, hint)
	v.menuPanel(v.root)
	v.dragPreview(v.root)
	v.root.sweep()
	v.world.Step()
	v.area = scene.rect()
	v.aimStage()
}

func (v *view) widths() (left, right float64) {
	width := v.size().X
	left, right = v.leftWidth, v.rightWidth
	if left == 0 {
		left = min(width*0.19, 260)
	}
	if right == 0 {
		right = min(width*0.31, 400)
	}
	return math.Round(min(max(left, 150), width*0.35)), math.Round(min(max(right, 290), width*0.45))
}

// Draw implements inspect.View.
func (v *view) Draw(target pixel.Target) { v.stage.Draw(target, v.viewport.Window, 1) }

// Hide implements inspect.View.
func (v *view) Hide() {
	v.cancel()
	v.leaveField()
	v.game.Paused, v.game.Steps, *v.viewpoint = false, 0, viewpoint.View{}
	if v.speedChanged {
		v.game.Control.SetSpeed(1)
		v.speedChanged = false
	}
}
