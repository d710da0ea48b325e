package inspect

import (
	"reflect"
	"slices"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/internal/codec"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/shape"
)

const (
	// thumbnailSize is the width and the height of a thumbnail, in pixels.
	thumbnailSize = 96
	// maxPictured is how many of a prefab's entities its thumbnail shows.
	maxPictured = 300
)

type thumbnail struct {
	image *render.Image // nil if there is nothing to show
	box   pixel.Rect    // that it is fitted to
	files []string      // that it was made from
}

// Thumbnail returns a file's picture if that has been made, which is nil for one that shows nothing.
func (l *Library) Thumbnail(e Entry) (image *render.Image, made bool) {
	t, made := l.thumbnails[e.Name]
	return t.image, made
}

// ThumbnailBox returns the square that the thumbnail of a prefab or an image shows, in the coordinates of an entity made from that.
// It is empty until the thumbnail has been made.
func (l *Library) ThumbnailBox(e Entry) pixel.Rect {
	box := l.thumbnails[e.Name].box
	half := max(box.W(), box.H()) / 2
	return pixel.R(-half, -half, half, half).Moved(box.Center())
}

// MakeThumbnail draws an image, a prefab's sprites, shapes and texts, or the first image or prefab that a data asset names.
func (l *Library) MakeThumbnail(e Entry) {
	l.follow()
	t := thumbnail{}
	switch e.Kind {
	case ImageFile:
		if image := new(render.Image); image.LoadAsset(l.project.FS, e.Name) == nil {
			t = pictureOfImage(image)
		}
	case PrefabFile:
		t = l.pictureOfPrefab(e.Name)
	case DataFile:
		t = l.pictureOfData(e.Name)
	default:
	}
	t.files = append(slices.Clip(t.files), e.Name)
	l.thumbnails[e.Name] = t
}

// picture draws something that fills a box, scaled to fit.
func picture(box pixel.Rect, draw func(*render.Canvas)) *render.Image {
	if !(box.W() > 0 && box.H() > 0) {
		return nil
	}
	var r render.Renderer
	size, target := pixel.V(thumbnailSize, thumbnailSize), render.NewSoftware(thumbnailSize, thumbnailSize)
	r.Begin(render.Viewport{Logical: size, Window: size}, 1)
	r.Layer(pixel.IM.Moved(box.Center().Scaled(-1)).Scaled(pixel.ZV, thumbnailSize/max(box.W(), box.H())).Moved(size.Scaled(0.5)))
	target.Clear(0)
	draw(r.Canvas())
	r.End(target)
	return render.NewImage(target.Image())
}

func pictureOfImage(image *render.Image) thumbnail {
	frame := render.Sheet{}.Region(image, "", 0).Frame
	return thumbnail{box: frame.Moved(frame.Center().Scaled(-1)), image: picture(frame, func(c *render.Canvas) {
		c.SetSmooth(max(frame.W(), frame.H()) > thumbnailSize)
		c.Image(image, frame, frame, render.White)
	})}
}

// pictureOfPrefab builds only the built-ins that make a prefab's look, so none of the game's code runs.
func (l *Library) pictureOfPrefab(name string) thumbnail {
	s, _ := l.project.Examine(name)
	if s == nil || !s.Sound() || !s.IsPrefab {
		return thumbnail{}
	}
	plan := &engine.Plan{}
	for _, e := range s.Plan.Entities[:min(len(s.Plan.Entities), maxPictured)] {
		parts := slices.DeleteFunc(slices.Clone(e.Parts), func(p engine.Part) bool {
			switch p.Data.(type) {
			case *builtin.Transform, *builtin.Sprite, *builtin.Shape, *builtin.Text, *builtin.Animator:
				return p.Parent >= 0
			}
			return true
		})
		plan.Entities = append(plan.Entities, engine.PlanEntity{Parent: e.Parent, Name: e.Name, Disabled: e.Disabled && e.Parent >= 0, Parts: parts})
	}
	w := l.newWorld()
	defer w.Close()
	root, err := w.Root().Instantiate(plan, engine.Instance{})
	if err != nil {
		return thumbnail{files: s.Files}
	}
	w.Settle()
	type drawer interface {
		builtin.Drawer
		Bounds() pixel.Rect
	}
	var (
		box     pixel.Rect
		drawers []drawer
	)
	for e := range root.Subtree() {
		t, placed := engine.Lookup[*builtin.TransformSystem](e)
		for system := range e.Systems() {
			d, draws := system.Self().(drawer)
			if !draws || !placed || !system.Running() {
				continue
			}
			for i, corner := range d.Bounds().Vertices() {
				at := t.Matrix().Project(corner)
				if drawers == nil && i == 0 {
					box = pixel.Rect{Min: at, Max: at}
				}
				box = box.Union(pixel.Rect{Min: at, Max: at})
			}
			drawers = append(drawers, d)
		}
	}
	return thumbnail{files: s.Files, box: box, image: picture(box, func(c *render.Canvas) {
		for _, d := range drawers {
			c.Save()
			d.OnDraw(c)
			c.Restore()
		}
	})}
}

func (l *Library) pictureOfData(name string) (t thumbnail) {
	kind, _ := l.project.DataKindOf(name)
	if kind == nil {
		return t
	}
	value, _ := l.project.ExamineData(kind, name)
	if !value.IsValid() {
		return t
	}
	codec.Walk(value.Elem(), func(_ []codec.Step, _ *shape.Field, class shape.Class, v reflect.Value) {
		if t.image != nil || class != shape.Ref && class != shape.Asset || codec.FileOf(v).Name == "" {
			return
		}
		if class == shape.Ref {
			t = l.pictureOfPrefab(codec.FileOf(v).Name)
		} else if asset, ok := reflect.TypeAssert[interface{ Get() *render.Image }](v); ok && asset.Get() != nil {
			t = pictureOfImage(asset.Get())
			t.files = []string{codec.FileOf(v).Name}
		}
	})
	return t
}
