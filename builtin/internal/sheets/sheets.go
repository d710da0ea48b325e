// Package sheets holds what a file says about the pictures in it: frames, named regions and animations. The packages below it read
// such files. Every frame is unpacked into one picture, upright and at its full size, so drawing knows nothing of trimming or turning.
package sheets

import (
	"image"
	"sort"
	"strconv"
	"sync"

	"github.com/faiface/pixel"
)

// Sheet describes the picture that a reader returns with it. Goroutines may share one once it has been read.
type Sheet struct {
	// Frames has at least one, and the first lies in the picture's bottom left corner.
	Frames []Frame
	// Tagged reports whether the file names any animation itself.
	Tagged bool

	regions    map[string]named
	stems      map[string]string // the names of regions by those names without an extension; "" where two have the same
	animations map[string]Animation

	mutex   sync.RWMutex
	matches map[string][]string // by pattern
}

// Frame is one whole picture of a file.
type Frame struct {
	Region
	Name    string  // of the region that stands for it, if one does
	Seconds float64 // how long it shows; 0 if the file does not say
}

// Region is render.Region.
type Region struct {
	Frame  pixel.Rect
	Pivot  pixel.Vec
	Border [4]float64
}

// Key is the shape of a slice from one frame on. It is measured in pixels from a top left corner.
type Key struct {
	From   int
	Bounds image.Rectangle // in the frame; empty hides the slice
	Middle image.Rectangle // of nine, in Bounds; empty if it has none
	Pivot  *image.Point    // in Bounds
}

// named is what a region's name stands for: a slice if it has keys, and otherwise a frame.
type named struct {
	frame int
	keys  []Key
}

// Slice is a named part of every frame.
type Slice struct {
	Name string
	Keys []Key
}

// New makes a sheet of what a file lists. A frame whose name an earlier one has loses it. A slice or an animation in that case is
// called NAME_2, NAME_3 and so on.
func New(frames []Frame, slices []Slice, animations []Animation) *Sheet {
	s := &Sheet{
		Frames: frames, Tagged: len(animations) > 0,
		regions: map[string]named{}, animations: map[string]Animation{}, matches: map[string][]string{},
	}
	for i, f := range frames {
		if _, taken := s.regions[f.Name]; taken || f.Name == "" {
			frames[i].Name = ""
		} else {
			s.regions[f.Name] = named{frame: i}
		}
	}
	addAll(s.regions, len(slices), func(i int) (string, named) {
		keys := append([]Key{{From: -1}}, slices[i].Keys...) // It is hidden until its first key.
		sort.SliceStable(keys, func(a, b int) bool { return keys[a].From < keys[b].From })
		return slices[i].Name, named{keys: keys}
	})
	addAll(s.animations, len(animations), func(i int) (string, Animation) { return animations[i].Name, animations[i] })
	if _, taken := s.animations[All]; !taken && frames[0].Seconds > 0 {
		s.animations[All] = Animation{Name: All, To: len(frames) - 1}
	}
	s.findStems()
	return s
}

// addAll adds n things to a map. The numbered names are given last, so that none takes a name which the file uses.
func addAll[T any](to map[string]T, n int, get func(int) (string, T)) {
	var again []int
	for i := range n {
		name, value := get(i)
		if _, taken := to[name]; taken || name == "" {
			again = append(again, i)
		} else {
			to[name] = value
		}
	}
	last := map[string]int{}
	for _, i := range again {
		name, value := get(i)
		numbered := ""
		for taken := true; taken; _, taken = to[numbered] {
			last[name]++
			numbered = name + "_" + strconv.Itoa(last[name]+1)
		}
		to[numbered] = value
	}
}

// Holder is embedded in render.Image, so that the built-ins reach an image's sheet and the API does not show it.
type Holder struct{ sheet *Sheet }

// Hold returns the holder of s.
func Hold(s *Sheet) Holder { return Holder{s} }

func (h *Holder) held() *Sheet { return h.sheet }

// Of returns the sheet of an image that is not nil. A plain picture has none.
func Of(image interface{ held() *Sheet }) *Sheet {
	if !Built {
		return nil
	}
	return image.held()
}
