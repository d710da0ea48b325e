// Package atlas reads the JSON that TexturePacker and Aseprite write beside a packed picture, and unpacks its regions.
package atlas

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/trellis/trellis/builtin/internal/assetfile"
	"github.com/trellis/trellis/builtin/internal/sheets"
	"github.com/trellis/trellis/internal/codec"
	"github.com/trellis/trellis/internal/names"
)

const (
	maxRegions   = 1 << 16
	exportAdvice = `export it as "JSON (Hash)" or "JSON (Array)"`
)

var errTooMany = fmt.Errorf("the atlas has more than %d regions; split it", maxRegions)

// Loader decodes a plain picture of the project.
type Loader func(name string) (image.Image, error)

// reader gathers the pages of an atlas.
type reader struct {
	fsys       fs.FS
	files      []string // of JSON: the first, and those that they name as related
	cuts       []cut
	frames     []sheets.Frame // one for each cut
	slices     []sheets.Slice
	animations []sheets.Animation
	lists      map[string][]string // Pixi's animations, which may name the regions of any page
}

// Read unpacks the atlas whose JSON is data, from the file with that name.
func Read(fsys fs.FS, name string, data []byte, load Loader) (*image.RGBA, *sheets.Sheet, error) {
	r := reader{fsys: fsys, files: []string{name}, lists: map[string][]string{}}
	if err := r.addFile(name, data); err != nil {
		return nil, nil, err
	}
	for i := 1; i < len(r.files); i++ {
		data, err := assetfile.Read(fsys, r.files[i])
		if err == nil {
			err = r.addFile(r.files[i], data)
		}
		if err != nil {
			return nil, nil, inFile("related page", r.files[i], err)
		}
	}
	if len(r.cuts) == 0 {
		return nil, nil, errors.New("the atlas has no regions; add pictures to it, and export it again")
	}
	if err := r.addLists(); err != nil {
		return nil, nil, err
	}
	picture, err := r.unpack(load)
	if err != nil {
		return nil, nil, err
	}
	return picture, sheets.New(r.frames, r.slices, r.animations), nil
}

func inFile(role, name string, err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("its %s %q is not there; copy it into the project, and check that the game's //go:embed line covers it", role, name)
	}
	return fmt.Errorf("its %s %s: %w", role, name, err)
}

// resolve returns the file that one JSON file names. Of a path from the root of the artist's disk, only the last name counts.
func resolve(from, written string) (string, error) {
	written = strings.ReplaceAll(written, `\`, "/")
	if strings.HasPrefix(written, "/") || len(written) > 2 && written[1:3] == ":/" {
		written = path.Base(written)
	}
	return codec.JoinPath(path.Dir(from), written)
}

func (r *reader) addFile(name string, data []byte) error {
	doc, err := parse(data)
	if err != nil {
		return err
	}
	first := len(r.cuts)
	if doc.Frames != nil {
		if err := r.addPage(name, doc.Meta.Image, *doc.Frames); err != nil {
			return err
		}
	}
	for _, page := range doc.Textures {
		if err := r.addPage(name, page.Image, page.Frames); err != nil {
			return err
		}
	}
	for _, t := range doc.Meta.FrameTags {
		if err := r.addTag(t, first); err != nil {
			return err
		}
	}
	for _, s := range doc.Meta.Slices {
		r.addSlice(s, first)
	}
	if len(doc.Animations) > 0 && json.Unmarshal(doc.Animations, &r.lists) != nil {
		return errors.New(`"animations" must give a list of regions' names for each name; ` + exportAdvice)
	}
	for _, written := range doc.Meta.Related {
		related, err := resolve(name, written)
		const maxPages = 1024
		switch {
		case err != nil:
			return fmt.Errorf("related_multi_packs: %w", err)
		case slices.Contains(r.files, related):
		case len(r.files) == maxPages:
			return fmt.Errorf("the atlas has more than %d related pages; split it", maxPages)
		default:
			r.files = append(r.files, related)
		}
	}
	return nil
}

func (r *reader) addPage(file, written string, list regions) error {
	if written == "" {
		return errors.New(`the atlas does not name its picture; export the picture with it, or write "image": "NAME.png" in its "meta"`)
	}
	page, err := resolve(file, written)
	if err != nil {
		return fmt.Errorf("its picture: %w", err)
	}
	if len(r.cuts)+len(list) > maxRegions {
		return errTooMany
	}
	for i := range list {
		c, err := list[i].cut(page)
		if err != nil {
			return fmt.Errorf("%s %w", list[i].label(i), err)
		}
		r.cuts, r.frames = append(r.cuts, c), append(r.frames, list[i].frame(c.size))
	}
	return nil
}

// addTag adds a tag of the file whose frames are the last, from first on.
func (r *reader) addTag(t tag, first int) error {
	from, to, count := t.From.whole(), t.To.whole(), len(r.cuts)-first
	direction := slices.Index([]string{"forward", "reverse", "pingpong", "pingpong_reverse"}, cmp.Or(t.Direction, "forward"))
	switch {
	case from < 0 || from > to || to >= count:
		return fmt.Errorf("the tag %q goes from frame %d to %d, and there are %d frames; export all frames, the empty ones too, or no tags", t.Name, from, to, count)
	case direction < 0:
		return fmt.Errorf("the tag %q has the direction %q, which is not supported; choose forward, reverse, pingpong or pingpong_reverse", t.Name, t.Direction)
	}
	r.animations = append(r.animations, sheets.Animation{
		Name: t.Name, From: first + from, To: first + to, Reverse: direction&1 != 0, PingPong: direction&2 != 0, Repeat: max(t.Repeat.whole(), 0),
	})
	return nil
}

func (r *reader) addSlice(s slice, first int) {
	added := sheets.Slice{Name: s.Name}
	for _, k := range s.Keys {
		key := sheets.Key{From: first + max(k.Frame.whole(), 0), Bounds: k.Bounds.rect(), Middle: k.Center.rect()}
		if k.Pivot != nil {
			key.Pivot = new(image.Pt(k.Pivot.X.whole(), k.Pivot.Y.whole()))
		}
		added.Keys = append(added.Keys, key)
	}
	r.slices = append(r.slices, added)
}

func (r *reader) addLists() error {
	numbers := map[string]int{}
	for i := range slices.Backward(r.frames) {
		numbers[r.frames[i].Name] = i
	}
	for _, name := range slices.Sorted(maps.Keys(r.lists)) {
		a := sheets.Animation{Name: name}
		for _, region := range r.lists[name] {
			number, ok := numbers[region]
			if !ok {
				return fmt.Errorf("the animation %q has the region %q, which the atlas lacks%s",
					name, region, cmp.Or(names.DidYouMean(region, slices.Sorted(maps.Keys(numbers))), "; export it again"))
			}
			a.List = append(a.List, number)
		}
		if a.List != nil {
			r.animations = append(r.animations, a)
		}
	}
	return nil
}
