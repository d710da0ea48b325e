package builtin

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/trellis/trellis/builtin/internal/sheets"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/internal/names"
)

const defaultFPS = 10

// stepSlack makes up for rounding, so that a frame of six ticks lasts six and not seven.
const stepSlack = 1e-9

// Clip is a run of frames or of regions. One that lists neither changes how the image's tag of its name plays.
type Clip struct {
	Frames  []int    `help:"the sheet's frames, in order"`
	Regions []string `help:"in place of frames: names of regions, or patterns such as \"run_*\", whose regions play in natural order"`
	FPS     float64  `toml:"fps" min:"0" help:"frames per second; 0 is the durations that the image's file gives, or else 10"`
	Once    bool     `help:"stop on the last frame instead of looping"`
	Next    string   `help:"a clip to play after this one has played once"`
}

func (c *Clip) ends() bool { return c.Once || c.Next != "" }

// sheetOf returns what an image's file says of its frames. That is nil for a plain picture, and for one that a grid cuts.
func sheetOf(image *render.Image, grid *render.Sheet) *sheets.Sheet {
	if image == nil {
		return nil
	}
	if file := sheets.Of(image); file != nil && *grid == (render.Sheet{}) {
		return file
	}
	return nil
}

// clipSet is the clips that an Animator has: its own, and the tags of the Sprite's file, which may be nil.
type clipSet struct {
	own  map[string]Clip
	file *sheets.Sheet
}

func (c clipSet) hasTag(name string) bool {
	if !sheets.Built || c.file == nil {
		return false
	}
	_, ok := c.file.Animation(name)
	return ok
}

// has refuses a name that no clip has. The empty one stands for none.
func (c clipSet) has(name string) error {
	if _, ok := c.own[name]; ok || name == "" || c.hasTag(name) {
		return nil
	}
	all := slices.Collect(maps.Keys(c.own))
	if sheets.Built && c.file != nil {
		all = append(all, c.file.Animations()...)
	}
	slices.Sort(all)
	all = slices.Compact(all)
	return fmt.Errorf("there is no clip %q; the clips are %q%s", name, all, names.DidYouMean(name, all))
}

// check refuses a clip that is not there, or that names what is not.
func (c clipSet) check(name string) error {
	clip, ok := c.own[name]
	switch {
	case !ok:
		return c.has(name)
	case len(clip.Frames) > 0:
	case len(clip.Regions) == 0 && !c.hasTag(name):
		hint := ""
		if sheets.Built && c.file != nil {
			hint = ", or the name of one of the image's tags" + names.Choices(name, c.file.Animations(), "tags")
		}
		return fmt.Errorf("clip %q needs frames, numbered from 0%s", name, hint)
	case !sheets.Built || c.file == nil:
		return fmt.Errorf("clip %q has regions, so the Sprite needs an atlas or an Aseprite file as its image, and no sheet", name)
	default:
		for _, pattern := range clip.Regions {
			if len(c.file.Match(pattern)) == 0 {
				return fmt.Errorf("clip %q: no region fits %q%s", name, pattern, c.file.Choices(pattern))
			}
		}
	}
	return c.has(clip.Next)
}

// fileClip is a clip as it plays on a file that has frames of its own. A step is one showing of a frame.
type fileClip struct {
	Clip
	file  *sheets.Sheet
	order sheets.Animation // of frames, or of places in the list of regions
}

// onFile returns a clip, if it has anything to show. The set must have a file.
func (c clipSet) onFile(name string) (clip fileClip, ok bool) {
	clip = fileClip{Clip: c.own[name], file: c.file}
	switch {
	case len(clip.Frames) > 0:
		clip.order.List, ok = clip.Frames, true
	case len(clip.Regions) > 0:
		count := 0
		for _, pattern := range clip.Regions {
			count += len(c.file.Match(pattern))
		}
		clip.order.To, ok = count-1, count > 0
	default:
		clip.order, ok = c.file.Animation(name)
	}
	if clip.order.Repeat == 0 && clip.ends() {
		clip.order.Repeat = 1
		if clip.order.PingPong && clip.order.Cycle() > 1 {
			clip.order.Repeat = 2 // there and back
		}
	}
	return clip, ok
}

// at returns what a step shows. The frame is -1 for a slice, and the region is empty unless the clip lists regions.
func (c *fileClip) at(step int) (frame int, region string) {
	i := c.order.Frame(step)
	for _, pattern := range c.Regions {
		found := c.file.Match(pattern)
		if i >= len(found) {
			i -= len(found)
			continue
		}
		if frame, ok := c.file.FrameNamed(found[i]); ok {
			return frame, found[i]
		}
		return -1, found[i]
	}
	return i, ""
}

func (c *fileClip) seconds(step int) float64 {
	if frame, _ := c.at(step); c.FPS == 0 && frame >= 0 && frame < len(c.file.Frames) {
		return cmp.Or(c.file.Frames[frame].Seconds, 1.0/defaultFPS)
	}
	return 1 / cmp.Or(c.FPS, defaultFPS)
}

// after returns the progress, in steps, that some seconds lead to. For a clip that loops it is less than a cycle.
func (c *fileClip) after(progress, seconds float64) float64 {
	cycle, steps := c.order.Cycle(), c.order.Steps()
	step := int(progress + stepSlack)
	share := max(progress-float64(step), 0) // of that step, which has passed
	for taken, lap := 0, 0.0; seconds > 0 && (steps == 0 || step < steps); taken++ {
		if taken == cycle { // Any further whole cycles are passed at once.
			step += cycle * int(min(seconds/lap, 1<<30))
			seconds = math.Mod(min(seconds, math.MaxFloat32), lap)
		}
		length := c.seconds(step)
		rest := (1 - share) * length
		if seconds < rest {
			share += seconds / length
			break
		}
		step, share, seconds, lap = step+1, 0, seconds-rest, lap+length
	}
	if share+stepSlack >= 1 {
		step, share = step+1, 0
	}
	if steps == 0 {
		step %= cycle
	}
	return float64(step) + share
}

// show has a sprite show a step. A sprite that shows a slice goes on doing so; one that names a region is given the new name.
func (c *fileClip) show(sprite *SpriteSystem, step int) {
	frame, region := c.at(step)
	if frame >= 0 {
		sprite.Frame = frame
	}
	if region != "" {
		sprite.Region = region
	} else if _, isFrame := c.file.FrameNamed(sprite.Region); sprite.Region != "" && (isFrame || !c.file.Has(sprite.Region)) && frame < len(c.file.Frames) {
		sprite.Region = c.file.Frames[frame].Name
	}
}
