package snapshot

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
)

const (
	magic = "trellis-snapshot"
	// format is the version that is written. Every earlier one must still be read.
	format = 1
	// maxSize bounds a snapshot, packed or not.
	maxSize = 1 << 30
)

// seal packs a body behind a line with the format, the packed length and its checksum.
func seal(body []byte) ([]byte, error) {
	if len(body) > maxSize {
		return nil, fmt.Errorf("the world's state is larger than %d MiB; tag what can be rebuilt with `ect:\"-\"`", maxSize>>20)
	}
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed) // the level is valid
	if _, err := w.Write(body); err != nil {
		return nil, err
	}
	if err := w.Close(); err != nil {
		return nil, err
	}
	head := fmt.Appendf(nil, "%s %d %d %x\n", magic, format, packed.Len(), sha256.Sum256(packed.Bytes()))
	return append(head, packed.Bytes()...), nil
}

func unseal(data []byte) ([]byte, error) {
	line, packed, whole := bytes.Cut(data, []byte("\n"))
	switch {
	case len(data) == 0:
		return nil, errors.New("the saved game is empty; use another copy")
	case !bytes.HasPrefix(line, []byte(magic + " ")[:min(len(data), len(magic)+1)]):
		return nil, errors.New("this is not a saved game, or its start is damaged")
	case !whole:
		return nil, errors.New("the saved game is cut short within its first line; use another copy")
	}
	fields := append(strings.SplitN(string(line), " ", 4), "", "")
	version, versionErr := strconv.Atoi(fields[1])
	length, lengthErr := strconv.Atoi(fields[2])
	switch {
	case versionErr == nil && version > format:
		return nil, fmt.Errorf("the saved game has format %d, and this game reads up to %d; update the game", version, format)
	case versionErr != nil || lengthErr != nil || version < 1:
		return nil, damaged("its first line cannot be read")
	case len(packed) < length:
		return nil, fmt.Errorf("the saved game is cut short, at %d of %d bytes; use another copy", len(data), len(line)+1+length)
	case len(packed) > length || fields[3] != fmt.Sprintf("%x", sha256.Sum256(packed)):
		return nil, damaged("its checksum does not match")
	}
	r, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, damaged("%v", err)
	}
	body, err := io.ReadAll(io.LimitReader(r, maxSize+1))
	if err != nil {
		return nil, damaged("%v", err)
	}
	if len(body) > maxSize {
		return nil, damaged("it unpacks to more than %d MiB", maxSize>>20)
	}
	return body, nil
}

func damaged(how string, args ...any) error {
	return fmt.Errorf("the saved game is damaged: %s; use another copy", fmt.Sprintf(how, args...))
}
