package sheets

import (
	"cmp"
	"image"
	"maps"
	"path"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/internal/names"
)

// stem returns a name without the extension of a picture file, which packers keep or drop by a setting.
func stem(name string) string {
	switch ext := path.Ext(name); strings.ToLower(ext) {
	case ".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".tga", ".tif", ".tiff", ".psd", ".svg", ".ase", ".aseprite":
		return strings.TrimSuffix(name, ext)
	}
	return name
}

func (s *Sheet) findStems() {
	s.stems = map[string]string{}
	for name := range s.regions {
		short := stem(name)
		if _, taken := s.stems[short]; taken {
			name = ""
		}
		s.stems[short] = name
	}
}

func (s *Sheet) find(name string) (named, bool) {
	n, ok := s.regions[name]
	if !ok {
		n, ok = s.regions[s.stems[name]]
	}
	return n, ok
}

// Has reports whether a name is that of a region.
func (s *Sheet) Has(name string) bool {
	_, ok := s.find(name)
	return ok
}

// FrameNamed returns the number of the frame that a region stands for. A slice stands for none.
func (s *Sheet) FrameNamed(name string) (int, bool) {
	n, ok := s.find(name)
	return n.frame, ok && n.keys == nil
}

// Region returns a named frame, a slice as it is in a frame, or for no name that frame. It is zero if there is no such thing.
func (s *Sheet) Region(name string, frame int) Region {
	var keys []Key
	if name != "" {
		n, ok := s.find(name)
		if !ok {
			return Region{}
		}
		keys = n.keys
		if keys == nil {
			frame = n.frame
		}
	}
	switch {
	case frame < 0 || frame >= len(s.Frames):
		return Region{}
	case keys == nil:
		return s.Frames[frame].Region
	}
	next := sort.Search(len(keys), func(i int) bool { return keys[i].From > frame })
	return keys[next-1].in(s.Frames[frame].Frame)
}

// in returns the part of a frame that k covers. What lies beyond the frame is cut off, and the rest keeps its place.
func (k *Key) in(frame pixel.Rect) Region {
	shown := k.Bounds.Intersect(image.Rect(0, 0, int(frame.W()), int(frame.H())))
	if shown.Empty() {
		return Region{}
	}
	at := func(p image.Point) pixel.Vec { return pixel.V(frame.Min.X+float64(p.X), frame.Max.Y-float64(p.Y)) }
	r := Region{Frame: pixel.Rect{Min: at(shown.Min), Max: at(shown.Max)}.Norm()}
	pivot := pixel.Lerp(at(k.Bounds.Min), at(k.Bounds.Max), 0.5)
	if k.Pivot != nil {
		pivot = at(k.Bounds.Min.Add(*k.Pivot))
	}
	r.Pivot, r.Border = pivot.Sub(r.Frame.Center()), BorderAround(k.Middle.Add(k.Bounds.Min), shown)
	return r
}

// BorderAround returns the left, top, right and bottom widths of what whole has around middle. With no middle they are 0.
func BorderAround(middle, whole image.Rectangle) [4]float64 {
	middle = middle.Intersect(whole)
	if middle.Empty() {
		return [4]float64{}
	}
	low, high := middle.Min.Sub(whole.Min), whole.Max.Sub(middle.Max)
	return [4]float64{float64(low.X), float64(low.Y), float64(high.X), float64(high.Y)}
}

// Match returns the names of the regions that fit a pattern, in natural order. In it "*" stands for any text and "?" for any one
// character. The caller must not change the result.
func (s *Sheet) Match(pattern string) []string {
	s.mutex.RLock()
	found, known := s.matches[pattern]
	s.mutex.RUnlock()
	if known {
		return found
	}
	found = s.search(pattern)
	s.mutex.Lock()
	defer s.mutex.Unlock()
	const maxRemembered = 4096
	if len(s.matches) == maxRemembered {
		clear(s.matches)
	}
	s.matches[pattern] = found
	return found
}

func (s *Sheet) search(pattern string) (found []string) {
	if _, ok := s.regions[pattern]; ok {
		return []string{pattern}
	}
	// To path.Match a bracket and a backslash are special too, and a star stops at a slash.
	glob := strings.NewReplacer("[", `\[`, `\`, `\\`, "/", "\x00").Replace(pattern)
	fits := func(name string) bool {
		ok, _ := path.Match(glob, strings.ReplaceAll(name, "/", "\x00")) // No such pattern is malformed.
		return ok
	}
	for name := range s.regions {
		if fits(name) || fits(stem(name)) {
			found = append(found, name)
		}
	}
	slices.SortFunc(found, naturally)
	return found
}

// naturally orders names with each run of digits as a number, so that run_2 comes before run_10.
func naturally(first, second string) int {
	const digits = "0123456789"
	a, b := stem(first), stem(second)
	for a != "" && b != "" {
		restA, restB := strings.TrimLeft(a, digits), strings.TrimLeft(b, digits)
		var order int
		if len(restA) < len(a) && len(restB) < len(b) {
			x, y := strings.TrimLeft(a[:len(a)-len(restA)], "0"), strings.TrimLeft(b[:len(b)-len(restB)], "0")
			order = cmp.Or(cmp.Compare(len(x), len(y)), cmp.Compare(x, y))
		} else {
			order, restA, restB = cmp.Compare(a[0], b[0]), a[1:], b[1:]
		}
		if order != 0 {
			return order
		}
		a, b = restA, restB
	}
	return cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(first, second))
}

// Choices returns the end of a message about a name or a pattern that no region fits.
func (s *Sheet) Choices(name string) string {
	all := slices.SortedFunc(maps.Keys(s.regions), naturally)
	like := make([]string, len(all)) // each as the user might have meant to write it
	for i, other := range all {
		if stem(name) == name {
			other = stem(other)
		}
		if strings.HasSuffix(name, "*") {
			other = strings.TrimRight(other, "0123456789") + "*"
		}
		like[i] = other
	}
	return cmp.Or(names.DidYouMean(name, like), names.Choices(name, all, "regions"))
}

// Advice is [Sheet.Choices] for a key that takes one region, and so neither a tag nor a pattern.
func (s *Sheet) Advice(name string) string {
	if _, isTag := s.animations[name]; isTag {
		return "; that is a tag, which an Animator plays: write Animator.clip = " + strconv.Quote(name)
	}
	if strings.ContainsAny(name, "*?") {
		return "; name one region here, since a pattern goes in the regions of an Animator's clip"
	}
	return s.Choices(name)
}
