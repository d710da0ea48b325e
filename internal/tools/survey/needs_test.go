package survey_test

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/trellis/trellis/internal/tools/survey"
)

func TestWhatAFileNeeds(t *testing.T) {
	for _, c := range []struct{ name, content, want string }{
		{"a.png", "\x89PNG\r\n\x1a\n\x00 text", ""},
		{"misnamed.png", "\xff\xd8\xff\x00", "jpeg"},
		{"a.gif", "GIF89a\x00", "gif"},
		{"a.bmp", "BM\x00", "bmp"},
		{"a.webp", "RIFF\x00\x00\x00\x00WEBP", "webp"},
		{"a.wav", "RIFF\x00\x00\x00\x00WAVE", ""},
		{"a.ogg", "OggS\x00", "vorbis"},
		{"a.mp3", "\x00\x00\xff\xfb", "mp3"},
		{"misnamed.wav", "\xff\xfb\x90\x00", "mp3"},
		{"a.flac", "ID3\x04\x00\x00\x00\x00\x00\x02..fLaC", "flac"},
		{"tagged.ogg", "ID3\x04\x00\x00\x00\x00\x00\x02..OggS", "vorbis"},
		{"misnamed.flac", "ID3\x04\x00\x00\x00\x00\x00\x02..\xff\xfb", "mp3"},
		{"cut.ogg", "\x01\x00\xff\xfb", "mp3"},
		{"padded", "\x00\x00\xff\xfb", "mp3"},
		{"a.json", `{"Frames": []}`, "atlas"},
		{"a.txt", "info\tface=x", "bmfont fonts"},
		{"a.ase", "\x80\x00\x00\x00\xe0\xa5", "aseprite"},
		{"a.json", `{"frames": {}}`, "atlas"},
		{"a.fnt", "BMF\x03\x00", "bmfont fonts"},
		{"a.fnt", "\ufeffinfo face=x", "bmfont fonts"},
		{"a.json", "\xff\xfe{\x00\"tilewidth\": 8, \"compression\": \"zstd\"}", "tiledjson zstd"},
		{"a.world", `{"patterns": []}`, "tiledjson"},
		{"a.tmx", `<map orientation="hexagonal">`, "grids"},
		{"a.ldtk", `{"defs": {}}`, "classes ldtk"},
		{"a.toml", `Tilemap.classes.coin = "coin.toml"`, "classes"},
		{"a.go", "package main\nfunc f(s netplay.Session) { s.Leave() }", "lobby"},
		{"a.go", "package main\nvar all = strings.Join(nil, none)", ""},
		{"a.ttf", "\x00\x01\x00\x00", "fonts"},
		{"a.tmx", `<?xml version="1.0" encoding="UTF-8"?><data compression="zstd">`, "zstd"},
		{"a.tmx", "\xff\xfe<\x00z\x00s\x00t\x00d\x00", "zstd"},
		{"a.tmx", `<?xml version="1.0" encoding="Shift_JIS"?>`, "charsets"},
		{"a.toml", "\ufeffShape.radius = 3\r\n", ""},
		{"a.toml", `Text.text = "Grüße — Привет…"`, "text"},
		{"a.toml", `"ui.Label" = {}`, "text"},
		{"a.toml", `text_field = {}`, "extras fonts text"},
		{"a.toml", `Setting.name = "volume"`, "extras settings"},
		{"a.toml", `Say.line = "I'll light them"`, ""},
		{"a.toml", "[root.Light]", "extras"},
		{"a.toml", `"builtin.Light#2" = {}`, "extras"},
		{"a.tmx", `<property name="Light" type="class">`, "extras"},
		{"a.go", "package main\nvar l *builtin.LightSystem", "extras"},
		{"a.go", "package main\nvar name = `Light`", "extras"},
		{"lang/de.toml", `a = "b"`, "languages"},
		{"a.go", "package main\nfunc f() { in.Rebind(name) }", "settings"},
		{"a.go", "package main\ntype Rebind struct{}", ""},
		{"a.toml", "Text.text = 'e\u0301'", "fonts text"},
		{"a.toml", `Text.text = "\u2009"`, "fonts text"},
		{"a.go", "package main // text and a label\nvar size int", ""},
		{"a.go", "package main\nvar t *builtin.TextSystem", "text"},
		{"a.go", "package main\nfunc f() { canvas.Print(s) }", "text"},
	} {
		needs := survey.NewNeeds()
		if c.name == "a.go" {
			needs.AddSource([]byte(c.content))
		} else {
			needs.AddFile(c.name, []byte(c.content))
		}
		var got []string
		for _, part := range slices.Sorted(maps.Keys(needs.Parts)) {
			got = append(got, string(part))
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%q needs %q, want %q", c.content, got, c.want)
		}
	}
}

func TestAMethodIsKeptIfAFileOrAStringNamesIt(t *testing.T) {
	needs := survey.NewNeeds()
	maps.Copy(needs.Methods, map[string]bool{"GoOff": false, "Level2": false, "Called": false})
	needs.AddFile("a.toml", []byte(`to = "Bomb.go_off"`))
	needs.AddSource([]byte(`package main; func f() { s.Called(); a.Connect(s, "level2") }`))
	if want := (map[string]bool{"GoOff": true, "Level2": true, "Called": false}); !maps.Equal(needs.Methods, want) {
		t.Errorf("got %v", needs.Methods)
	}
}

// A built-in's file is named after it.
func TestEveryBuiltInThatLaysOutTextIsKnownToDoSo(t *testing.T) {
	laysOut := regexp.MustCompile(`render\.TextStyle|render\.Text\b`)
	for _, dir := range []string{"builtin", "ui"} {
		files, _ := filepath.Glob("../../../" + dir + "/*.go")
		if len(files) == 0 {
			t.Fatalf("%s has no files", dir)
		}
		for _, file := range files {
			name := strings.TrimSuffix(filepath.Base(file), ".go")
			source, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			needs := survey.NewNeeds()
			needs.AddFile("a.toml", []byte(name))
			onlyServesOthers := strings.HasSuffix(name, "_test") || name == "drawlog" || name == "theme"
			if laysOut.Match(source) && !onlyServesOthers && !needs.Parts[survey.Text] {
				t.Errorf("%s lays out text; add its component to the words of addText", file)
			}
		}
	}
}

func TestEachExtraIsKeptByItsName(t *testing.T) {
	for _, dir := range []string{"builtin", "ui"} {
		source, err := os.ReadFile("../../../" + dir + "/extras.go")
		defined := regexp.MustCompile(`Define\((\w+)`).FindAllSubmatch(source, -1)
		if len(defined) == 0 {
			t.Fatalf("%s has no extras: %v", dir, err)
		}
		for _, match := range defined {
			needs := survey.NewNeeds()
			needs.AddFile("a.toml", fmt.Appendf(nil, "%s = {}", match[1]))
			if !needs.Parts[survey.Extras] {
				t.Errorf("add %s to extras", match[1])
			}
		}
	}
}
