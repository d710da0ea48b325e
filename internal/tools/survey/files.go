package survey

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/messages"
)

// AddFile adds what it takes to load a file. Like the loaders, it goes by the content.
func (n Needs) AddFile(name string, data []byte) {
	extension := strings.ToLower(path.Ext(name))
	_, isLanguage := messages.IsFile(name)
	n.addIf(Languages, isLanguage)
	n.addBinary(extension, data)
	n.addSound(extension, data)

	text := string(bytes.ReplaceAll(data, []byte{0}, nil)) // UTF-16 then reads as ASCII
	text = strings.TrimLeft(text, "\ufeff\ufffd \t\r\n")
	isXML, isJSON := strings.HasPrefix(text, "<"), strings.HasPrefix(text, "{")
	has := func(words ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) })
	}
	if isXML || isJSON {
		n.addIf(Zstd, has("zstd"))
		n.addIf(Grids, has("isometric", "staggered", "hexagonal"))
	}
	n.addIf(Charsets, isXML && hasLegacyCharset(text))
	n.addIf(Atlas, isJSON && strings.Contains(strings.ToLower(text), `"frames"`))
	n.addIf(LDtk, isJSON && (extension == ".ldtk" || has(`"defs"`)))
	n.addIf(TiledJSON, isJSON && (extension == ".tiled-project" || has(`"tilewidth"`, `"template"`, `"maps"`, `"patterns"`)))
	n.addIf(Classes, n.Parts[LDtk] || extension == ".tiled-project")
	start := strings.ToLower(text[:min(len(text), len("common "))])
	first, _, _ := strings.Cut(strings.ReplaceAll(start, "\t", " "), " ")
	n.addIf(BMFont, extension == ".fnt" || strings.HasPrefix(start, "bmf") || first == "info" || first == "common" || isXML && has("<font"))
	n.addIf(Fonts, n.Parts[BMFont])
	if isXML || isJSON || extension == ".toml" || !bytes.Contains(data, []byte{0}) {
		n.addText(text)
		n.addMethods(text)
	}
}

func (n Needs) addBinary(extension string, data []byte) {
	startsAt := func(at int, magic string) bool { return bytes.HasPrefix(data[min(at, len(data)):], []byte(magic)) }
	starts := func(magic string) bool { return startsAt(0, magic) }
	n.addIf(Fonts, extension == ".dfont" || slices.ContainsFunc([]string{"\x00\x01\x00\x00", "OTTO", "true", "typ1", "ttcf", "wOFF"}, starts))
	n.addIf(JPEG, starts("\xff\xd8"))
	n.addIf(GIF, starts("GIF8"))
	n.addIf(BMP, starts("BM") && !starts("BMF\x03"))
	n.addIf(WebP, starts("RIFF") && startsAt(8, "WEBP"))
	n.addIf(Aseprite, startsAt(4, "\xe0\xa5"))
}

// addSound looks past the ID3v2 tags that a sound of any format may start with. An MP3 has no sure start, since it may be padded or
// cut from a longer one, so it is whatever has a sound's tags or name and is no other sound.
func (n Needs) addSound(extension string, data []byte) {
	const header, flags, hasFooter = 10, 5, 0x10
	starts := func(magic string) bool { return bytes.HasPrefix(data, []byte(magic)) }
	isSound := starts("ID3") || slices.Contains([]string{".mp3", ".wav", ".ogg", ".oga", ".flac"}, extension)
	for starts("ID3") && len(data) >= header {
		size := 0
		for _, b := range data[6:header] {
			size = size<<7 | int(b&0x7f)
		}
		if data[flags]&hasFooter != 0 {
			size += header
		}
		data = data[min(header+size, len(data)):]
	}
	n.addIf(Vorbis, starts("OggS"))
	n.addIf(FLAC, starts("fLaC"))
	isOther := slices.ContainsFunc([]string{"OggS", "fLaC", "RIFF", "RF64", "BW64"}, starts)
	data = bytes.TrimLeft(data, "\x00")
	n.addIf(MP3, isSound && !isOther || starts("\xff") && len(data) > 1 && data[1]&0xe6 == 0xe2)
}

func hasLegacyCharset(xml string) bool {
	declaration, _, _ := strings.Cut(xml, ">")
	_, label, declared := strings.Cut(strings.ToLower(declaration), "encoding")
	return declared && !strings.Contains(label, "utf") && !strings.Contains(label, "ascii")
}
