package build

import (
	"bytes"
	"context"
	"encoding/binary"
	"encoding/xml"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
)

// packMacOS lays out an application's bundle.
func packMacOS(g game, executable []byte) ([]file, error) {
	contents := fileName(g.title()) + ".app/Contents/"
	files := []file{{contents + "MacOS/" + g.name, executable, program}}
	properties := [][2]string{
		{"CFBundlePackageType", "APPL"}, {"CFBundleInfoDictionaryVersion", "6.0"}, {"CFBundleExecutable", g.name},
		{"CFBundleIdentifier", bundleID(g.importPath)}, {"CFBundleName", g.title()}, {"CFBundleDisplayName", g.title()},
		{"CFBundleVersion", "1.0"}, {"CFBundleShortVersionString", "1.0"}, {"LSApplicationCategoryType", "public.app-category.games"},
	}
	if len(g.Icon) > 0 {
		icon, err := g.icns()
		if err != nil {
			return nil, err
		}
		files, properties = append(files, file{contents + "Resources/icon.icns", icon, plainFile}), append(properties, [2]string{"CFBundleIconFile", "icon.icns"})
	}
	list := bytes.NewBufferString(xml.Header + "<plist version=\"1.0\">\n<dict>\n")
	for _, p := range properties {
		fmt.Fprintf(list, "\t<key>%s</key><string>", p[0])
		_ = xml.EscapeText(list, []byte(p[1])) // A buffer takes everything.
		list.WriteString("</string>\n")
	}
	list.WriteString("\t<key>NSHighResolutionCapable</key><true/>\n</dict>\n</plist>\n")
	return append(files, file{contents + "Info.plist", list.Bytes(), plainFile}), nil
}

// bundleID turns example.com/me/my_game into com.example.me.my-game.
func bundleID(importPath string) string {
	parts := strings.Split(importPath, "/")
	host := strings.Split(parts[0], ".")
	if len(host) == 1 {
		host = append(host, "local")
	}
	slices.Reverse(host)
	return strings.Map(func(r rune) rune {
		if r == '.' || r <= unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r)) {
			return r
		}
		return '-'
	}, strings.Join(slices.Concat(host, parts[1:]), "."))
}

// icns returns the icon in Apple's format: PNG files, each behind a code for its size and its length.
func (g game) icns() ([]byte, error) {
	codes := []string{"ic11", "ic12", "ic07", "ic08", "ic09"}
	pictures, err := g.icons(32, 64, 128, 256, 512)
	if err != nil {
		return nil, err
	}
	chunk := func(code string, data []byte) []byte {
		return append(binary.BigEndian.AppendUint32([]byte(code), uint32(len(code)+4+len(data))), data...)
	}
	var chunks []byte
	for i, picture := range pictures {
		data, err := encodePNG(picture)
		if err != nil {
			return nil, err
		}
		chunks = append(chunks, chunk(codes[i], data)...)
	}
	return chunk("icns", chunks), nil
}

// sign returns the bundle with a signature that names nobody. macOS calls a downloaded bundle damaged if only its program has
// one, as the linker leaves it.
func (b *builder) sign(ctx context.Context, files []file) (signed []file, err error) {
	dir := filepath.Join(b.scratch, "bundle")
	if err := install(dir, MacOS, files); err != nil {
		return nil, err
	}
	bundle, _, _ := strings.Cut(files[0].name, "/")
	if _, err := output(b.command(ctx, nil, "codesign", "--force", "--sign", "-", filepath.Join(dir, bundle))); err != nil {
		return nil, fmt.Errorf("cannot sign %s: %w", bundle, err)
	}
	err = fs.WalkDir(os.DirFS(dir), bundle, func(name string, d fs.DirEntry, err error) error {
		if err != nil || d.IsDir() {
			return err
		}
		f := file{name: name, mode: plainFile}
		if name == files[0].name {
			f.mode = program
		}
		f.data, err = os.ReadFile(filepath.Join(dir, name))
		signed = append(signed, f)
		return err
	})
	return signed, err
}
