package inspector_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/faiface/pixel"
)

// copies returns the names of the copies of a file's unsaved edits.
func (u *user) copies(name string) []string {
	names, _ := fs.Glob(os.DirFS(u.dir), ".unsaved/"+name+".*.unsaved")
	return names
}

func (u *user) kept(name string) string {
	u.t.Helper()
	names := u.copies(name)
	if len(names) != 1 {
		u.t.Fatalf("the copies of %s are %q, want one", name, names)
	}
	return names[0]
}

func (u *user) again() *user {
	u.t.Helper()
	u.Close()
	return start(u.t, config(), u.dir, "--inspect", "--root", u.dir)
}

func (u *user) setOwl(speed string) {
	u.t.Helper()
	u.pick("Owl")
	u.enter("speed > Value", speed)
}

// await plays until the watcher has done something. The limit only keeps a broken test from hanging.
func (u *user) await(done func() bool) {
	u.t.Helper()
	for limit := time.Now().Add(time.Minute); !done(); time.Sleep(5 * time.Millisecond) {
		u.Step(1)
		if time.Now().After(limit) {
			u.t.Fatalf("waited in vain; the log is\n%s", u.Log())
		}
	}
}

func TestUnsavedEditsOutlastTheGame(t *testing.T) {
	u := open(t)
	u.setOwl("8")
	u.pick("Bat")
	u.choose("Place > Choice", bat+", all instances")
	u.enter("speed > Value", "6")
	kept := u.kept("main.toml") // already, in case the game is killed
	next := u.again()
	equal(t, "the log tells", strings.Contains(u.Log(), "the edits to main.toml were not saved; your version is in "+kept), true)

	u = next
	equal(t, "the speed at the start", u.speed("Yard/Owl"), 7)
	u.sees("Leftovers", "Left unsaved: main.toml, "+bat)
	u.click("Restore")
	equal(t, "the speeds", [2]float64{u.speed("Yard/Owl"), u.speed("Yard/Bat")}, [2]float64{8, 6})
	u.control("Z")
	equal(t, "the speeds after undo", [2]float64{u.speed("Yard/Owl"), u.speed("Yard/Bat")}, [2]float64{7, 5})
	u.control("Y")
	u.saves("main.toml", "speed = 7", "speed = 8")
	u.saves(bat, "5 #", "6 #")
	equal(t, "the copies left", len(u.copies("main.toml"))+len(u.copies(bat)), 0)
	equal(t, "the offer", u.read("Leftovers"), "")
}

func TestNewEditsLeaveThoseOfAnEarlierRun(t *testing.T) {
	u := open(t)
	u.setOwl("8")
	first := u.kept("main.toml")
	long := time.Now().Add(-time.Hour)
	if err := os.Chtimes(u.dir+"/"+first, long, long); err != nil {
		t.Fatal(err)
	}
	u = u.again()
	u.click("Later")
	u.setOwl("9")
	u = u.again()
	u.click("Discard")
	equal(t, "the copy left", u.kept("main.toml"), first)
	u.click("Restore")
	equal(t, "the speed", u.speed("Yard/Owl"), 8)
}

func TestEditsToAnotherVersionAreNotRestored(t *testing.T) {
	u := open(t)
	u.setOwl("8")
	u.write("main.toml", u.file("main.toml")+"# from an editor\n")
	u = u.again()
	equal(t, "the offer", u.read("Leftovers"), "")
	equal(t, "the log tells", strings.Contains(u.Log(), u.kept("main.toml")+" holds edits to another version of main.toml"), true)
}

func TestAFileThatChangedOnDiskIsNotOverwritten(t *testing.T) {
	u := open(t)
	u.setOwl("8")
	theirs := u.file("main.toml") + "# from an editor\n"
	u.write("main.toml", theirs)
	u.control("S")
	u.sees("Notice", "cannot save main.toml: it has changed on disk since the game read it; your version is in "+u.kept("main.toml"))
	equal(t, "the file", u.file("main.toml"), theirs)
	equal(t, "the kept version has the edit", strings.Contains(u.file(u.kept("main.toml")), "speed = 8"), true)
}

func TestAGameBuiltFromAnOlderFileSaysSo(t *testing.T) {
	u := &user{t: t, dir: t.TempDir()}
	t.Chdir(u.dir)
	const text = "[[entity]]\npath = 'Owl'\nHunt = {}\n"
	u.write("main.toml", text+"# newer\n")
	c := config()
	c.Files = fstest.MapFS{"main.toml": {Data: []byte(text)}}
	u = start(t, c, u.dir, "--inspect")
	u.setOwl("8")
	u.control("S")
	u.sees("Notice", "it has changed on disk since the game was built (build it again, or give --root DIR)")
	equal(t, "the file", u.file("main.toml"), text+"# newer\n")
}

func TestEachHotReloadOverEditsKeepsThemAside(t *testing.T) {
	u := open(t, "--watch")
	original := u.file("main.toml")
	for i, speed := range []string{"70", "71"} {
		u.setOwl("8")
		u.write("main.toml", strings.Replace(original, "speed = 7", "speed = "+speed, 1))
		u.await(func() bool { return u.speed("Yard/Owl") != 8 })
		u.control("S")
		equal(t, "the log tells", strings.Count(u.Log(), "main.toml changed on disk and was reloaded over your edits; your version is in .unsaved/main.toml."), i+1)
		u.saves("main.toml", "speed = 7", "speed = "+speed)
		equal(t, "the copies", len(u.copies("main.toml")), i+1)
	}
}

func TestTheWatcherDoesNotPutASaveOverLaterEdits(t *testing.T) {
	u := open(t, "--watch")
	u.setOwl("8")
	u.control("S")
	u.setOwl("9")
	u.Tap("F12")
	u.write(bat, strings.Replace(u.file(bat), "5 #", "6 #", 1))
	u.await(func() bool { return u.speed("Yard/Bat") == 6 })
	equal(t, "the speed", u.speed("Yard/Owl"), 9)
}

func TestAFaultOfTheWatcherLeavesThePanelsFree(t *testing.T) {
	u := open(t, "--watch")
	u.drag(u.box("LeftEdge").Center(), pixel.V(330, 300)) // The game is then lower than its panel.
	u.write(bat, "[root")
	u.await(func() bool { return strings.Contains(u.Log(), "the game keeps the last good version") })
	picture, corner := u.Picture(), u.look().OnScreen(pixel.V(0, 540))
	banner := func(x, y float64) bool {
		c := picture.RGBAAt(int(x), picture.Bounds().Dy()-int(y))
		return c.R == 0x3a && c.G == 0x0d
	}
	equal(t, "the banner is over the toolbar", banner(3, u.box("Toolbar").Center().Y), false)
	equal(t, "the banner is over the game", banner(corner.X+3, corner.Y-3) && banner(corner.X+3, corner.Y-50), true)
}

func TestACopyBesideItsFileIsOfferedToo(t *testing.T) {
	u := open(t)
	u.setOwl("8")
	kept := u.kept("main.toml")
	u.Close()
	if err := os.Rename(filepath.Join(u.dir, kept), filepath.Join(u.dir, strings.TrimPrefix(kept, ".unsaved/"))); err != nil {
		t.Fatal(err)
	}
	start(t, config(), u.dir, "--inspect", "--root", u.dir).sees("Leftovers", "Left unsaved: main.toml")
}
