package browsertest

import (
	"regexp"
	"strconv"
	"strings"
	"testing"
)

func TestASaveOutlivesAReloadAndAFullStorage(t *testing.T) {
	b := probe(t, "")
	b.tap("F2")
	b.await("loaded: open /Probe %3C1%3E/saves/quick.save: file does not exist")
	b.tap("Space")
	b.await("jump 1")
	b.tap("F1")
	b.await("saved: <nil>")
	b.tap("Space")
	b.await("jump 2")
	// A browser's own limit is not kept to the byte, so the page fails the second of the write's two requests.
	b.eval(`const put = IDBObjectStore.prototype.put; IDBObjectStore.prototype.put = function (...args) {
		if (this.name == "times") throw new DOMException("full", "QuotaExceededError");
		return put.apply(this, args);
	}; 0`)
	b.tap("F1")
	b.await("saved: cannot write /Probe %3C1%3E/saves/quick.save: the browser has no more room for this site")

	b.open("/")
	b.await("tick 10\n")
	b.tap("F3")
	b.await("1 games: <nil>")
	b.tap("F2")
	b.await("loaded: <nil>", "tick ")
	b.tap("Space")
	b.await("jump ")
	if got := b.logged()[b.read:][:1]; got != "2" {
		t.Errorf("the jump after one that was saved is number %s", got)
	}
	b.tap("F4")
	b.tap("F3")
	b.await("deleted: <nil>", "0 games: <nil>")
}

func TestASandboxedFrameTakesTheKeysAndCannotSave(t *testing.T) {
	b := newTab(t, setup{Game: "probe", Before: `console.log = (text) => parent.postMessage(text, "*")`})
	b.call("Page.addScriptToEvaluateOnNewDocument", params{"source": `if (parent == window) addEventListener("message", (e) => console.log(e.data))`})
	b.open("/framed")
	b.await("tick 10")
	// The frame has a process of its own, to which the browser sends no clicks until it has shown it.
	b.until("a click in the frame", func() bool {
		b.click(320, 200, "left")
		return strings.Contains(b.logged(), "release MouseButtonLeft")
	})
	b.await("release MouseButtonLeft")
	b.click(20, 350, "left")
	b.await("blur")
	b.click(320, 200, "left")
	b.await("focus")
	b.tap("F1")
	b.await("saved: cannot write", "the browser lets this page store nothing")
	b.tap("Space")
	b.await("jump 1")
}

// listen has the page measure what reaches the speakers, as loudness().
const listen = `var analyser, loudness = () => 0;
	const connect = AudioNode.prototype.connect;
	AudioNode.prototype.connect = function (to) {
		analyser = this.context.createAnalyser();
		connect.call(this, analyser);
		loudness = () => { const s = new Float32Array(512); analyser.getFloatTimeDomainData(s); return Math.max(...s); };
		return connect.call(this, to);
	};`

func (b *tab) lastTick() int {
	ticks := regexp.MustCompile(`(?m)^tick (\d+)`).FindAllStringSubmatch(b.logged(), -1)
	n, _ := strconv.Atoi(ticks[len(ticks)-1][1])
	return n
}

func TestSoundStartsAtAClickAndAHiddenGameWaits(t *testing.T) {
	b := probe(t, listen)
	b.holds("analyser !== undefined")
	if got := b.eval("[analyser.context.state, loudness()].join()"); got != "suspended,0" {
		t.Errorf("before a click the sound is %s", got)
	}
	b.click(320, 200, "left")
	b.holds("loudness() > 0.2")

	b.key("keyDown", "ArrowRight", "ArrowRight", 0)
	b.await("right 1.")
	show := b.hide()
	b.holds("loudness() == 0")
	before := b.lastTick()
	b.eval("(async () => { for (const _ of [1, 2, 3]) await new Promise((done) => setTimeout(done, 200)); })()") // The game's timers have their turns too.
	if after := b.lastTick(); after != before {
		t.Errorf("it went from tick %d to %d while it was hidden", before, after)
	}
	show()
	b.await("blur", "right 0.", "tick ")
	b.holds("loudness() > 0.2")
}

func TestALostContextIsRestored(t *testing.T) {
	b := probe(t, "")
	want := b.picture("context")
	if r, g, blue, _ := want.At(5, 200).RGBA(); r>>8 != 0x20 || g>>8 != 0x40 || blue>>8 != 0x80 {
		t.Fatalf("the background is %v", want.At(5, 200))
	}
	b.eval(`var canvas = document.querySelector("canvas"), loser = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
		loser.loseContext()`)
	b.holds(`document.querySelector("[role=alert]")?.innerText.includes("reload the page")`)
	if difference(b.picture("context"), want) < 0.5 {
		t.Fatal("the picture has outlived its context")
	}
	b.eval("loser.restoreContext()")
	b.until("the picture, with the texture of its text", func() bool { return difference(b.picture("context"), want) == 0 })
}

func TestATextureThatIsNoLongerDrawnIsFreed(t *testing.T) {
	b := probe(t, `var made = [], gl; const create = WebGL2RenderingContext.prototype.createTexture;
		WebGL2RenderingContext.prototype.createTexture = function () { gl = this; made.push(create.call(this)); return made.at(-1); };`)
	b.resize(160, 90, 1) // It takes some hundreds of frames.
	b.await("status 160x90", "tick ", "tick ")
	b.eval("var before = made.length")
	b.tap("F9")
	b.holds("made.length > before && gl.isTexture(made[before])")
	b.tap("F9")
	b.holds("!gl.isTexture(made[before])")
	b.eval("before = made.length")
	b.tap("F9")
	b.holds("made.length > before && gl.getError() == 0")
}

func TestDisplayOptions(t *testing.T) {
	b := probe(t, `var drawn = 0; const clear = WebGL2RenderingContext.prototype.clear;
		WebGL2RenderingContext.prototype.clear = function (mask) { drawn++; clear.call(this, mask); };
		var asks = () => !dispatchEvent(new Event("beforeunload", { cancelable: true }));
		var cursor = () => document.querySelector("canvas").style.cursor;`)
	b.holds(`document.title == "Probe <1>" && document.querySelector("link[rel=icon]").href.startsWith("data:image/png") && !asks()`)
	b.tapWith("Enter", "Enter", alt)
	b.await("fullscreen=true")
	b.eval("document.exitFullscreen()") // as Escape does
	b.await("fullscreen=false")
	b.tap("F11")
	b.await("fullscreen=true")
	b.tap("F11")
	b.await("fullscreen=false")

	b.call("Page.bringToFront", params{}) // Only a window that has the focus may capture the cursor.
	b.tap("F7")
	b.holds(`cursor() == "none"`)
	b.tap("F7")
	b.await("captured=true")
	b.eval(`dispatchEvent(new MouseEvent("mousemove", { movementX: 5000 }))`)
	b.await("by 5000")
	b.tap("F7")
	b.await("captured=false")

	b.tap("F6")
	b.holds(`document.title == "Changed" && cursor().startsWith('url("data:image/png') && asks()`)
	rate := b.eval(`(async () => { const from = drawn, start = performance.now(); await new Promise((done) => setTimeout(done, 1000));
		return Math.floor((drawn - from - 2) * 1000 / (performance.now() - start)); })()`)
	if n, err := strconv.Atoi(rate); err != nil || n > 10 {
		t.Errorf("it draws %s frames a second under a cap of 10", rate)
	}
}

func TestFailuresAreShownOnThePage(t *testing.T) {
	b := newTab(t, setup{Game: "probe", Plain: true, Before: "HTMLCanvasElement.prototype.getContext = () => null"})
	b.open("/")
	b.holds(`exit == 1 && document.querySelector("[role=alert]").innerText.startsWith("this game needs WebGL2")`)
	b.open("/?join=<b>x")
	b.holds(`exit == 1 && document.querySelector("[role=alert]").innerText.startsWith('the address asks to join "<b>x"')`)
}

func TestAPanicIsToldToThePage(t *testing.T) {
	b := probe(t, "")
	b.panics = true
	b.eval(`Element.prototype.getBoundingClientRect = () => { throw new Error("broken"); }; 0`)
	b.holds(`exit == 2 && failure.startsWith("panic: JavaScript error: broken") && failure.includes("canvas_js.go")`)
}
