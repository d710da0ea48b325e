// Package assetfile reads the file of a picture, a sound or a font, within the game's limit on an asset's size.
package assetfile

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"

	"github.com/trellis/trellis/ect/prefab"
)

// Read returns a file's bytes. It refuses one that is too large without reading it, and one that holds no asset of any kind.
func Read(fsys fs.FS, name string) ([]byte, error) {
	if info, err := fs.Stat(fsys, name); err == nil {
		if err := CheckSize(fsys, "the file", info.Size()); err != nil {
			return nil, err
		}
	}
	data, err := fs.ReadFile(fsys, name)
	switch {
	case err != nil:
		return nil, err
	case len(data) == 0:
		return nil, errors.New("the file is empty; export it again")
	case bytes.HasPrefix(data, []byte("version https://git-lfs")):
		return nil, errors.New("the file is only a Git LFS pointer; run git lfs pull")
	}
	return data, nil
}

// CheckSize refuses something that takes more bytes than the game which gave fsys allows. what is the subject of the message.
func CheckSize(fsys fs.FS, what string, size int64) error {
	limit := int64(prefab.LimitsOf(fsys).AssetSize)
	if size <= limit {
		return nil
	}
	return fmt.Errorf("%s takes %s, and the limit is %s; make it smaller, or raise Config.Limits.AssetSize", what, spell(size), spell(limit))
}

// spell rounds up, so that what is just over a round limit does not seem to equal it.
func spell(size int64) string {
	if size < 1<<20 {
		return fmt.Sprintf("%d bytes", size)
	}
	return fmt.Sprintf("%d MiB", (size-1)>>20+1)
}

// Signature is how the files of one format start. In Magic, "?" stands for any byte.
type Signature struct{ Magic, Name string }

// Identify returns the name of the first signature that data has.
func Identify(data []byte, signatures []Signature) (string, bool) {
next:
	for _, s := range signatures {
		for i := range len(s.Magic) {
			if i >= len(data) || s.Magic[i] != '?' && s.Magic[i] != data[i] {
				continue next
			}
		}
		return s.Name, true
	}
	return "", false
}
