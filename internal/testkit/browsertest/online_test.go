package browsertest

import (
	"fmt"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/trellis/trellis/internal/testkit/proctest"
)

// startServer runs the probe as a server on this machine, and returns its URL.
func startServer(t *testing.T) (server *proctest.Process, url string) {
	t.Helper()
	findChromium(t)
	build(t, "probe", true) // so that the server does not tick through that
	server = proctest.Start(t, exec.Command(build(t, "probe", false), "serve", "--listen", "127.0.0.1:0", "--origin", "127.0.0.1", "--token", "a&b"))
	server.Await("listening on ")
	return server, regexp.MustCompile(`ws://\S+`).FindString(server.Output())
}

func TestALinkJoinsANativeServerAndAHiddenTabStaysInStep(t *testing.T) {
	server, url := startServer(t)
	b := newTab(t, setup{Game: "probe", Before: `var asked = ""; confirm = (question) => { asked = question; return false; }`})
	b.open("/?join=" + strings.Replace(url, "127.0.0.1", "localhost", 1))
	b.holds(`asked.startsWith("Join the game on localhost:") && failure.includes("was not joined")`)
	b.open("/?join=" + url)
	b.holds(`failure.includes("the server refuses")`)

	b.open("/?again&join=" + url + "#token=a%26b")
	b.await("joined as player 1", "tick ")
	b.tap("Space")
	server.Await("jump 1")
	b.await("jump 1")

	show := b.hide()
	b.await("blur")
	from, hidden := b.lastTick(), len(b.logged())
	b.until("ticks for longer than the server's silence", func() bool { return b.lastTick() > from+7*60 })
	if strings.Contains(b.logged()[hidden:], "reconnecting") {
		t.Error("it lost its connection while it was hidden")
	}
	show()
	b.call("Emulation.setTouchEmulationEnabled", params{"enabled": true, "maxTouchPoints": 5})
	b.touch("touchStart", [3]int{1, 190, 260})
	server.Await("right 1.")
	b.await("right 1.")
	if strings.Contains(b.logged(), "has drifted") {
		t.Error("it did not stay in step")
	}
}

func TestAPageOrAFlagJoinsWithNoLink(t *testing.T) {
	server, url := startServer(t)
	b := newTab(t, setup{Game: "probe", Before: fmt.Sprintf(`if (location.search) go.argv.push("--join", %[1]q, "--token", "a&b");
		else Object.assign(trellis, { join: %[1]q, token: "a&b" });`, url)})
	b.open("/")
	b.await("joined as player 1", "tick ")
	b.open("/?flag")
	b.await("joined as player 2", "tick ")
	b.tap("Space")
	server.Await("jump 1")
}
