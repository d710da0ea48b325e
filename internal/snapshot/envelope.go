package snapshot

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
)

const (
	magic = "trellis-snapshot"
	// format is the version that is written. Every earlier one must still be read.
	format = 1
	// maxRatio is the most that gzip can pack.
	maxRatio = 1032
)

// seal packs a body behind a line with the format, the packed length and its checksum.
func seal(body []byte, limit int) ([]byte, error) {
	if len(body) > limit {
		return nil, fmt.Errorf("the world's state is larger than %s; tag what can be rebuilt with `ect:\"-\"`, or raise Config.Limits.SaveSize", size(limit))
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

// PackedLimit returns the most bytes that a saved game within a limit can take, with its first line and gzip's own.
func PackedLimit(limit int) int { return min(limit, math.MaxInt/2)/100*101 + 1024 }

// unseal returns a body of at most limit bytes.
func unseal(data []byte, limit int) ([]byte, error) {
	line, packed, whole := bytes.Cut(data, []byte("\n"))
	switch {
	case len(data) == 0:
		return nil, errors.New("the saved game is empty; use another copy")
	case !bytes.HasPrefix(line, []byte(magic + " ")[:min(len(data), len(magic)+1)]):
		return nil, errors.New("this is not a saved game, or its start is damaged")
	case len(data) > PackedLimit(limit):
		return nil, tooLarge(limit)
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
	return unpack(packed, limit)
}

// unpack refuses by the length that gzip's last four bytes state, before it unpacks anything, and then holds it to that.
func unpack(packed []byte, limit int) ([]byte, error) {
	r, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, damaged("%v", err)
	}
	stated := min(int64(binary.LittleEndian.Uint32(packed[len(packed)-4:])), maxRatio*int64(len(packed)))
	if stated > int64(limit) {
		return nil, tooLarge(limit)
	}
	body := bytes.NewBuffer(make([]byte, 0, stated+bytes.MinRead))
	if _, err := body.ReadFrom(io.LimitReader(r, stated+1)); err != nil {
		return nil, damaged("%v", err)
	}
	if int64(body.Len()) > stated {
		return nil, damaged("it unpacks to more than it says")
	}
	return body.Bytes(), nil
}

func tooLarge(limit int) error {
	return fmt.Errorf("the saved game unpacks to more than %s; if it is sound, raise Config.Limits.SaveSize", size(limit))
}

func size(bytes int) string {
	if bytes%(1<<20) == 0 {
		return fmt.Sprint(bytes>>20, " MiB")
	}
	return fmt.Sprint(bytes, " bytes")
}

func damaged(how string, args ...any) error {
	return fmt.Errorf("the saved game is damaged: %s; use another copy", fmt.Sprintf(how, args...))
}
