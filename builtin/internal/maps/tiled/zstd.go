//go:build !trellis_nozstd

package tiled

import (
	"io"

	"github.com/klauspost/compress/zstd"
)

// zstdReader decompresses source. Damage shows as it is read.
func zstdReader(source io.Reader) (io.ReadCloser, error) {
	decoder, err := zstd.NewReader(source, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(1<<27))
	if err != nil {
		return nil, err
	}
	return decoder.IOReadCloser(), nil
}
