package inspect

import (
	"cmp"
	"path"
	"strings"
)

// pathSet holds paths of files, and tells which others could not be on a disk with them. Case does not count, since it does not
// on every disk.
type pathSet struct {
	files  map[string]string // by their paths in lower case
	within map[string]string // for each folder in lower case, one of its files
	// folders has each folder as it is written.
	folders map[string]bool
}

func newPathSet(names []string) pathSet {
	s := pathSet{map[string]string{}, map[string]string{}, map[string]bool{}}
	for _, name := range names {
		s.files[strings.ToLower(name)] = name
		for dir := path.Dir(name); dir != "." && !s.folders[dir]; dir = path.Dir(dir) {
			s.within[strings.ToLower(dir)], s.folders[dir] = name, true
		}
	}
	return s
}

// clash returns a file that has a path, or is below it, or stands where that needs a folder. It may be empty.
func (s pathSet) clash(name string) string {
	name = strings.ToLower(name)
	other := s.within[name]
	for ; name != "."; name = path.Dir(name) {
		other = cmp.Or(other, s.files[name])
	}
	return other
}

// otherCase returns a folder that differs only in case from dir, or from one above it. It may be empty.
func (s pathSet) otherCase(dir string) string {
	for ; dir != "." && !s.folders[dir]; dir = path.Dir(dir) {
		if file := s.within[strings.ToLower(dir)]; file != "" {
			return path.Join(strings.Split(file, "/")[:strings.Count(dir, "/")+1]...)
		}
	}
	return ""
}
