// Package imagefile decodes picture files as viewers show them. It adds to Go's decoders what they leave to their callers.
package imagefile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"io/fs"
	"strings"

	"github.com/trellis/trellis/builtin/internal/assetfile"
	"github.com/trellis/trellis/internal/leftout"
)

// unsupported lists the pictures that are refused by name.
var unsupported = []assetfile.Signature{
	{Magic: "II*\x00", Name: "a TIFF"}, {Magic: "MM\x00*", Name: "a TIFF"},
	{Magic: "????ftypavi", Name: "an AVIF"}, {Magic: "????ftyphei", Name: "a HEIC"}, {Magic: "????ftypmif1", Name: "a HEIF"},
	{Magic: "\xff\x0a", Name: "a JPEG XL"}, {Magic: "????JXL ", Name: "a JPEG XL"}, {Magic: "????jP  ", Name: "a JPEG 2000"},
	{Magic: "8BPS", Name: "a Photoshop file"}, {Magic: "gimp xcf", Name: "a GIMP file"},
	{Magic: "<svg", Name: "an SVG"}, {Magic: "<?xml", Name: "XML, such as an SVG"},
	{Magic: "qoif", Name: "a QOI"}, {Magic: "DDS ", Name: "a DDS"}, {Magic: "\x00\x00\x01\x00", Name: "a Windows icon"},
	{Magic: "\x89PNG????????CgBI", Name: "a PNG that Xcode has rewritten"}, {Magic: "ASEF", Name: "Adobe's colour swatches"},
}

// Load reads a PNG, JPEG, GIF, BMP, WebP or Aseprite file; of an animation, the first frame. It refuses from the header a picture that is
// beyond the game's limit. The pixels are as stored, and orientation says how a viewer turns them.
func Load(fsys fs.FS, name string) (picture image.Image, orientation Orientation, err error) {
	file, err := assetfile.Read(fsys, name)
	if err != nil {
		return nil, 0, err
	}
	if isAseprite(file) {
		picture, err = firstOfAseprite(fsys, file)
		return picture, 0, err
	}
	return decode(fsys, name, file)
}

// isAseprite goes by two bytes, in a place where a WebP or a JPEG has a length that may be the same.
func isAseprite(file []byte) bool {
	return len(file) >= 6 && string(file[4:6]) == "\xe0\xa5" && string(file[:4]) != "RIFF" && string(file[:3]) != "\xff\xd8\xff"
}

func decode(fsys fs.FS, name string, file []byte) (picture image.Image, orientation Orientation, err error) {
	if err := refuseOtherAtlas(name, file); err != nil {
		return nil, 0, err
	}
	if kind, ok := assetfile.Identify(file, unsupported); ok {
		return nil, 0, fmt.Errorf("not a PNG, JPEG, GIF, BMP or WebP image that can be read: it is %s; export it as a PNG", kind)
	}
	if err := checkDecoder(file); err != nil {
		return nil, 0, err
	}
	header, format, err := image.DecodeConfig(bytes.NewReader(file))
	if err != nil {
		return nil, 0, explain(err, file)
	}
	pixels := min(int64(header.Width)*int64(header.Height), 1<<60)
	if err := assetfile.CheckSize(fsys, fmt.Sprintf("the image, of %dx%d pixels,", header.Width, header.Height), 4*pixels); err != nil {
		return nil, 0, err
	}
	if format == "webp" && webpChunk(file, "ANIM") != nil {
		return nil, 0, errors.New("the image is an animated WebP, which is not supported; export its frames as one sheet")
	}
	picture, _, err = image.Decode(bytes.NewReader(file))
	if err != nil {
		return nil, 0, explain(err, file)
	}
	switch format {
	case "gif":
		picture = onScreen(picture, image.Rect(0, 0, header.Width, header.Height))
	case "jpeg":
		picture, orientation = fromYCbCr(picture, fullRange), orientationOf(jpegExif(file))
	case "webp":
		picture = fromYCbCr(picture, videoRange)
	}
	return picture, orientation, nil
}

func bmpVariant(file []byte) string {
	const headerSize, depth, compression = 14, 28, 30 // offsets
	switch {
	case len(file) <= compression || file[headerSize] < 40:
		return "with an OS/2 header"
	case file[compression] == 1 || file[compression] == 2:
		return "with run-length compression"
	case file[depth] == 16:
		return "of 16 bits a pixel"
	}
	return "with an unusual header or order of colours"
}

// checkDecoder refuses a file whose decoder this build has left out.
func checkDecoder(file []byte) error {
	for _, format := range []struct {
		built       bool
		magic, name string
	}{{hasJPEG, "\xff\xd8", "JPEG"}, {hasGIF, "GIF8", "GIF"}, {hasBMP, "BM", "BMP"}, {hasWebP, "RIFF????WEBP", "WebP"}} {
		if _, is := assetfile.Identify(file, []assetfile.Signature{{Magic: format.magic}}); is && !format.built {
			return leftout.Error{Part: strings.ToLower(format.name), What: "read " + format.name + " images"}
		}
	}
	return nil
}

// explain tells a sound file that a decoder does not support from a damaged one.
func explain(err error, file []byte) error {
	_, otherPNG := errors.AsType[png.UnsupportedError](err)
	otherJPEG := isOtherJPEG(err)
	switch {
	case errors.Is(err, image.ErrFormat):
		return errors.New("not a PNG, JPEG, GIF, BMP or WebP image, nor an Aseprite file")
	case isOtherBMP(err):
		return fmt.Errorf("the image is a BMP %s, which is not supported; export it as a PNG", bmpVariant(file))
	case otherJPEG && jpegSegment(file, func(marker byte, _ []byte) bool { return marker == 0xc9 || marker == 0xca }) != nil:
		return errors.New("the image is a JPEG with arithmetic coding, which is not supported; export it without, or as a PNG")
	case otherPNG || otherJPEG:
		return fmt.Errorf("%w; export the image again, as an ordinary PNG", err)
	}
	return fmt.Errorf("the image is damaged: %w", err)
}

// onScreen puts a GIF's frame, which may be cropped to what is not transparent, at its place in the whole picture.
func onScreen(frame image.Image, screen image.Rectangle) image.Image {
	if frame.Bounds() == screen {
		return frame
	}
	whole := image.NewRGBA(screen)
	draw.Draw(whole, frame.Bounds(), frame, frame.Bounds().Min, draw.Src)
	return whole
}

// webpChunk returns the content of a file's first chunk with a name, or nil.
func webpChunk(file []byte, name string) []byte {
	for rest := file[min(12, len(file)):]; len(rest) >= 8; {
		size, body := uint64(binary.LittleEndian.Uint32(rest[4:])), rest[8:]
		if string(rest[:4]) == name {
			return body[:min(size, uint64(len(body)))]
		}
		rest = body[min(size+size%2, uint64(len(body))):]
	}
	return nil
}
