package inspect_test

import (
	"fmt"
	"testing"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/internal/tools/inspect"
)

func TestThumbnailsFollowTheEdits(t *testing.T) {
	f := newFarm(t)
	library := inspect.NewLibrary(f.Editor, pixel.V(640, 360))
	pictured := func() (names []string) {
		for _, e := range library.Entries() {
			if _, made := library.Thumbnail(e); !made {
				library.MakeThumbnail(e)
			}
			if image, _ := library.Thumbnail(e); image != nil && image.Pixels().RGBAAt(48, 48).A > 0 {
				names = append(names, e.Name)
			}
		}
		return names
	}
	same(t, "the files with pictures", fmt.Sprint(pictured()), "[prefabs/dog.toml art/dot.png items/egg.toml items/golden.toml]")
	dog, dot := library.ThumbnailBox(inspect.Entry{Name: "prefabs/dog.toml"}), library.ThumbnailBox(inspect.Entry{Name: "art/dot.png"})
	if dot.Area() == 0 || dot.Center() != pixel.ZV || dog != dot.Moved(pixel.V(0, 2)) {
		t.Errorf("the image's thumbnail shows %v, and that of the prefab with it two units up %v", dot, dog)
	}
	collar := f.find("Farm/Dog/Collar")
	must(t, f.RemoveComponent(inspect.Key{Entity: collar.ID(), Component: "Sprite"}, f.Places(collar)[1]))
	same(t, "the files with pictures", fmt.Sprint(pictured()), "[art/dot.png items/egg.toml items/golden.toml]")
}

func TestFaultsFollowTheEditsAndLeadToTheirEntities(t *testing.T) {
	f := newFarm(t)
	library := inspect.NewLibrary(f.Editor, pixel.V(640, 360))
	same(t, "the faults", library.Faults("main.toml").Error(), "")
	collar := f.find("Farm/Dog/Collar")
	must(t, f.RemoveComponent(inspect.Key{Entity: collar.ID(), Component: "Transform"}, f.DefaultPlace(collar)))
	faults := library.Faults("main.toml")
	refused(t, faults, "/Farm/Dog/Collar: Sprite would wait")
	same(t, "the culprit", library.Culprit(faults[0]).Path(), "/Farm/Dog/Collar")
	must(t, f.Undo())
	same(t, "the faults", library.Faults("main.toml").Error(), "")
}
