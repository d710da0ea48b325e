package inspector

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/tools/inspect"
	"github.com/trellis/trellis/ui"
)

const (
	// listEvery is the number of frames between two looks for new files, which are made only while the pointer is near.
	listEvery = 120
	// maxTiles is how many files show at once. The search finds the rest.
	maxTiles = 200
	// thumbnailTime is how much of a frame may go to making thumbnails, past the first.
	thumbnailTime         = 10 * time.Millisecond
	tileWidth, tileHeight = 64, 64
	// doubleClickFrames is the longest between the two presses of a double click.
	doubleClickFrames = 30
)

// fileBrowser is the dock's left panel.
type fileBrowser struct {
	kind      inspect.FileKind
	search    string
	chosen    string
	revealing bool
	folder    string // that the latest prefab was saved in
	hovered   string
	listed    uint64 // the frame
	pressed   uint64 // likewise
}

// kindName returns what the browser calls a kind of file, and what it says when there is none.
func kindName(kind inspect.FileKind) (name, none string) {
	switch kind {
	case inspect.PrefabFile:
		return "Prefabs", "A file with a [root] shows here."
	case inspect.SceneFile:
		return "Scenes", "A file with [[entity]] tables and no [root] shows here."
	case inspect.ImageFile:
		return "Images", "Drop pictures into the project's folder."
	case inspect.DataFile:
		return "Data", "A file of a type from prefab.DefineData shows here."
	default:
		return "Other", "Maps, sounds and fonts show here."
	}
}

func (v *view) filesPanel(panel *element) {
	b, library, frame := &v.dock.files, v.dock.library, v.world.Tick()
	if frame > b.listed+listEvery && !v.gesture.down && panel.rect().Contains(v.gesture.pointer) {
		library.Relist()
		b.listed = frame
	}
	title, none := kindName(b.kind)
	head := panel.row("Head", 4, 0)
	head.dropdown("Kind", title, textColor, v.kindMenu).sized(78, rowHeight).withHint("Which of the project's files show")
	head.searchField("Search", b.search, "Search", func(text string) { b.search = text }).withHint("Finds a part of a file's path, or a type of data")
	head.menuButton("More", moreIcon(), ui.ButtonFlat, v.chosenFileMenu).withHint("Open, rename or move the chosen file")

	entries := slices.DeleteFunc(slices.Clone(library.Entries()), func(e inspect.Entry) bool {
		return e.Kind != b.kind || !containsFold(e.Name, b.search) && !containsFold(e.Type, b.search)
	})
	grid := panel.child(title, "grid").grow(1)
	ensure[ui.Grid, *ui.GridSystem](grid).Grid = ui.Grid{CellWidth: tileWidth, Gap: 3}
	grid.scroll()
	b.hovered = ""
	var began time.Time
	for _, e := range entries[:min(len(entries), maxTiles)] {
		tile := v.fileTile(grid, e)
		seen := tile.rect().Intersect(grid.rect())
		if seen.Area() == 0 {
			continue
		}
		if seen.Contains(v.gesture.pointer) {
			b.hovered = e.Name
		}
		if _, made := library.Thumbnail(e); !made && (began.IsZero() || time.Since(began) < thumbnailTime) {
			began = cmp.Or(began, time.Now())
			library.MakeThumbnail(e)
		}
	}
	switch {
	case len(entries) > maxTiles:
		panel.line("Rest", "Search for the other "+formatInt(len(entries)-maxTiles), smallSize, faintColor)
	case len(entries) == 0 && b.search == "":
		panel.label("None", none, smallSize, faintColor)
	}
}

func (v *view) kindMenu() *menu {
	var items []item
	counts := map[inspect.FileKind]int{}
	for _, e := range v.dock.library.Entries() {
		counts[e.Kind]++
	}
	for _, kind := range []inspect.FileKind{inspect.PrefabFile, inspect.SceneFile, inspect.ImageFile, inspect.DataFile, inspect.OtherFile} {
		name, _ := kindName(kind)
		items = append(items, item{text: name, note: formatInt(counts[kind]), current: kind == v.dock.files.kind, act: func() { v.dock.files.kind = kind }})
	}
	return listMenu(items)
}

func (v *view) fileTile(grid *element, e inspect.Entry) *element {
	b, stem, hint := &v.dock.files, stemOf(e.Name), e.Name+prefixIf(e.Type != "", ", of the type "+e.Type)
	switch e.Kind {
	case inspect.PrefabFile, inspect.ImageFile:
		hint += ": drag it into the game, or onto an entity in the tree"
	case inspect.OtherFile:
		stem = path.Base(e.Name)
	default:
	}
	tile := grid.child(e.Name, "file").sized(0, tileHeight).withHint(hint)
	tile.paintsText(stem, func(c *render.Canvas, box pixel.Rect) { v.paintTile(c, box, e, stem) }).drags(drag{
		press: func(pixel.Vec) {
			again := b.chosen == e.Name && b.pressed != 0 && v.world.Tick() < b.pressed+doubleClickFrames
			b.chosen, b.pressed = e.Name, v.world.Tick()
			v.gesture.onRelease = func() {
				if v.gesture.pressedAt.To(v.gesture.pointer).Len() >= dragThreshold {
					b.pressed = 0
					v.releaseFile(e)
				} else if again {
					v.openEntry(e)
				}
			}
		},
		move: func(pixel.Vec) {
			if v.gesture.dragging && (e.Kind == inspect.PrefabFile || e.Kind == inspect.ImageFile) {
				v.gesture.dragLabel, v.gesture.draggingPrefab = stem, true
			}
		},
	})
	if w, ok := ect.Lookup[ui.Widget](tile.entity); ok && b.revealing && b.chosen == e.Name && tile.rect().Area() > 0 {
		w.Reveal()
		b.revealing = false
	}
	return tile
}

func (v *view) paintTile(c *render.Canvas, box pixel.Rect, e inspect.Entry, stem string) {
	fill := cardColor
	if e.Name == v.dock.files.chosen {
		fill = fill.Lerp(accentColor, 0.55)
	} else if e.Name == v.dock.files.hovered && v.menu == nil {
		fill = fill.Lerp(render.White, 0.08)
	}
	c.FillRoundRect(box, 4, fill)
	const captionHeight, side = 17, tileHeight - 22
	centre := pixel.V(box.Center().X, box.Max.Y-4-side/2).Floor()
	switch image, _ := v.dock.library.Thumbnail(e); {
	case image != nil:
		c.Save()
		c.SetSmooth(true)
		c.Image(image, image.Bounds(), pixel.R(-side/2, -side/2, side/2, side/2).Moved(centre), render.White)
		c.Restore()
	case e.Kind == inspect.PrefabFile:
		cubeIcon().draw(c, centre, prefabColor)
	default:
		drawCentred(c, cmp.Or(e.Type, strings.TrimPrefix(path.Ext(e.Name), ".")), pixel.R(box.Min.X, centre.Y-8, box.Max.X, centre.Y+8), faintColor)
	}
	drawCentred(c, stem, pixel.R(box.Min.X, box.Min.Y+1, box.Max.X, box.Min.Y+1+captionHeight), textColor)
}

func drawCentred(c *render.Canvas, text string, box pixel.Rect, color render.Color) {
	margin := max((box.W()-c.Layout(text, render.TextStyle{Size: smallSize}).Size().X)/2, 2)
	drawText(c, text, inset(box, float64(int(margin)), 1), smallSize, color)
}

func stemOf(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }

// releaseFile ends the drag of a prefab, which makes an instance, or of an image, which makes a sprite.
func (v *view) releaseFile(e inspect.Entry) {
	switch _, _, overTree := v.tree.target(v); {
	case e.Kind != inspect.PrefabFile && e.Kind != inspect.ImageFile:
	case overTree:
		v.create(v.tree.hovered(v), e.Name, nil)
	case v.overGame():
		v.dropPrefab(e.Name, v.gesture.pointer)
	default:
		v.notify("Drag " + e.Name + " into the game, or onto an entity in the tree")
	}
}

// openEntry is a double click.
func (v *view) openEntry(e inspect.Entry) {
	if e.Kind == inspect.PrefabFile || e.Kind == inspect.SceneFile {
		v.openFile(e.Name)
	}
}

// showFile has the browser show a file, and choose it.
func (v *view) showFile(name string) {
	b := &v.dock.files
	for _, e := range v.dock.library.Entries() {
		if e.Name == name {
			b.kind, b.search, b.chosen, b.revealing = e.Kind, "", name, true
		}
	}
}

func (v *view) chosenFileMenu() *menu {
	var items []item
	for _, e := range v.dock.library.Entries() {
		if e.Name != v.dock.files.chosen {
			continue
		}

		if v.game.Workshop != nil && (e.Kind == inspect.PrefabFile || e.Kind == inspect.SceneFile) {
			items = append(items, item{text: "Open", act: func() { v.openFile(e.Name) }})
		}
		if e.Kind == inspect.PrefabFile || e.Kind == inspect.ImageFile {
			items = append(items, item{text: "Stamp with each click", act: func() { v.startStamp(e.Name) }})
		}
		if e.Kind == inspect.PrefabFile {
			items = append(items, item{text: "Make a variant…", act: func() { v.askForVariant(e.Name) }})
		}
		items = append(items, item{text: "Rename or move…", note: path.Base(e.Name), act: func() { v.askForName(e.Name) }})
		if folder := path.Dir(e.Name); folder != "." {
			items = append(items, item{text: "Rename its folder…", note: folder, act: func() { v.askForName(folder) }})
		}
	}
	return listMenu(append(items, item{text: "Read the files again", act: v.dock.library.Forget}))
}

func (v *view) askForName(from string) {
	v.ask("Rename or move "+from+" to", from, func(typed string) bool {
		if typed == from {
			return true
		}
		to, notes, err := v.editor.RenameFile(from, typed)
		if !v.afterEdit(err) {
			return false
		}
		v.showFile(to + strings.TrimPrefix(v.dock.files.chosen, from))
		v.warn(notes)
		return true
	})
}
