package build

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"encoding/xml"
	"errors"
	"image"
	"image/png"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
)

const oddTitle = `</title><script>alert("x")</script> & {{script}} ../ゲーム`

func oddGame(t *testing.T) game {
	t.Helper()
	g := game{name: "my game", importPath: "example.com/me/my_game"}
	icon, err := encodePNG(image.NewGray(image.Rect(0, 0, 20, 10)))
	must(t, err)
	g.Title, g.Icon = oddTitle, icon
	return g
}

func TestATitleAndAnAddressStayTextInThePage(t *testing.T) {
	files, err := webFiles(oddGame(t), []byte("program"), "// glue", "ws://host/</script>")
	must(t, err)
	page := string(files[1].data)
	const title = `<title>&lt;/title&gt;&lt;script&gt;alert(&#34;x&#34;)&lt;/script&gt; &amp; {{script}} ../ゲーム</title>`
	if !strings.Contains(page, title) || strings.Count(page, "</script>") != strings.Count(pageHTML, "</script>") || !strings.Contains(page, "data:image/png") {
		t.Errorf("the page is\n%s", page)
	}
	packed, err := gzip.NewReader(bytes.NewReader(files[0].data))
	must(t, err)
	if program, err := io.ReadAll(packed); string(program) != "program" {
		t.Errorf("the program is %q: %v", program, err)
	}
}

// Go calls every program in a page "js", so the games with no title on one site would share their saves.
func TestThePageNamesTheProgram(t *testing.T) {
	files, err := webFiles(game{name: "my game"}, []byte("program"), "", "")
	must(t, err)
	if page := string(files[1].data); !strings.Contains(page, `"name":"my game"`) || !strings.Contains(page, "go.argv = [settings.name]") {
		t.Errorf("the page is\n%s", page)
	}
}

func TestTheLayoutOfAMacsBundle(t *testing.T) {
	files, err := packMacOS(oddGame(t), []byte("program"))
	must(t, err)
	const contents = "--title--script-alert(-x-)--script- & {{script}} ..-ゲーム.app/Contents/"
	for i, name := range []string{"MacOS/my game", "Resources/icon.icns", "Info.plist"} {
		if f := files[i]; f.name != contents+name || (f.mode == program) != (i == 0) {
			t.Fatalf("file %d is %s, %v", i, f.name, f.mode)
		}
	}
	var list struct {
		Keys   []string `xml:"dict>key"`
		Values []string `xml:"dict>string"`
	}
	must(t, xml.Unmarshal(files[2].data, &list))
	for key, want := range map[string]string{
		"CFBundleName": oddTitle, "CFBundleExecutable": "my game", "CFBundleIdentifier": "com.example.me.my-game", "CFBundleIconFile": "icon.icns",
	} {
		if got := list.Values[slices.Index(list.Keys, key)]; got != want {
			t.Errorf("%s is %q, want %q", key, got, want)
		}
	}
	icns, sides := files[1].data, []int{}
	if string(icns[:4]) != "icns" || int(binary.BigEndian.Uint32(icns[4:])) != len(icns) {
		t.Fatalf("the icon starts with %q", icns[:8])
	}
	for rest := icns[8:]; len(rest) > 0; rest = rest[binary.BigEndian.Uint32(rest[4:]):] {
		header, err := png.DecodeConfig(bytes.NewReader(rest[8:]))
		must(t, err)
		sides = append(sides, header.Height)
	}
	if !slices.Equal(sides, []int{32, 64, 128, 256, 512}) {
		t.Errorf("the icon's sides are %v", sides)
	}
}

func TestSegmentsAreJoinedAtTheirAddresses(t *testing.T) {
	module := func(section ...byte) []byte {
		return slices.Concat([]byte("\x00asm\x01\x00\x00\x00\x01\x01\x00"), []byte{dataSection, byte(len(section))}, section, []byte{0, 1, 0})
	}
	one := func(low, high, value byte) []byte { return []byte{0, opConst, low, high, opEnd, 1, value} }
	far := []byte{0, opConst, 0x80, 0x80, 4, opEnd, 1, 9}
	cut := module(slices.Concat([]byte{3}, far, one(0xc3, 0, 8), one(0xc0, 0, 7))...)
	want := module(slices.Concat([]byte{2, 0, opConst, 0xc0, 0, opEnd, 4, 7, 0, 0, 8}, far)...)
	if got := joinSegments(cut, func([]byte) {}); !bytes.Equal(got, want) {
		t.Errorf("got  %x\nwant %x", got, want)
	}
	overlapping := module(slices.Concat([]byte{2}, one(0xc0, 0, 7), one(0xc0, 0, 8))...)
	for _, other := range [][]byte{overlapping, cut[:20], nil} {
		if got := joinSegments(other, func([]byte) {}); !bytes.Equal(got, other) {
			t.Errorf("%x became %x", other, got)
		}
	}
}

func TestAMissingCompilerIsNamedWithTheWayToGetIt(t *testing.T) {
	for _, c := range []struct {
		on, lacks string
		target    Target
		want      string
	}{
		{"linux", "gcc", Linux, "C compiler gcc, which is missing; install it, on Debian and Ubuntu with: sudo apt-get install gcc"},
		{"linux", "pkg-config", Linux, "libasound2-dev"},
		{"linux", "x86_64-w64-mingw32-gcc", Windows, "x86_64-w64-mingw32-gcc, which is missing; install it with: sudo apt-get install gcc-mingw-w64-x86-64"},
		{"windows", "gcc", Windows, "MSYS2"},
		{"darwin", "gcc", MacOS, "xcode-select --install"},
		{"linux", "", MacOS, "run this command on a Mac"},
		{"darwin", "", Linux, "cross-compiler in CC"},
	} {
		w := workstation{system: c.on, arch: "amd64", usualCC: "gcc -m64", run: func(name string, _ ...string) error {
			if name == c.lacks {
				return errors.New("not found")
			}
			return nil
		}}
		if _, err := w.compilerFor(targetToolchain(c.target, "amd64", "v1")); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s on %s: %v", c.target, c.on, err)
		}
	}
}

func TestFusingIsTurnedOffWhereGoFuses(t *testing.T) {
	for _, c := range []struct {
		target      Target
		arch, level string
		want        bool
	}{{Web, "", "v3", false}, {Linux, "amd64", "v1", false}, {Windows, "", "v3", true}, {Server, "arm64", "v1", true}, {MacOS, "arm64", "", true}} {
		if flags := targetToolchain(c.target, c.arch, c.level).flags; slices.Contains(flags, "-gcflags=all=-d=fmahash=qn") != c.want {
			t.Errorf("%+v has %q", c, flags)
		}
	}
}

func TestTheServerAnswersOnlyToThisMachinesNames(t *testing.T) {
	dir := t.TempDir()
	put(t, dir, "index.html", "page")
	for host, want := range map[string]int{"127.0.0.1:8080": http.StatusOK, "localhost": http.StatusOK, "example.com:8080": http.StatusForbidden} {
		answer := httptest.NewRecorder()
		localFiles(dir).ServeHTTP(answer, httptest.NewRequest(http.MethodGet, "http://"+host+"/", nil))
		if answer.Code != want {
			t.Errorf("%s gets %d", host, answer.Code)
		}
	}
}
