//go:build cgo && !nowindow

package desktop

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/trellis/trellis/internal/testkit/proctest"
)

// slowError holds up the report of a panic, as a busy machine may.
type slowError struct{}

func (slowError) Error() string {
	time.Sleep(200 * time.Millisecond)
	return "the game is broken"
}

// crashBesideTheMainThread ends as a game does once its window has closed.
func crashBesideTheMainThread() {
	newMainThread().serve(func() { panic(slowError{}) })
	os.Exit(0)
}

func TestAPanicIsNotTakenForTheEndOfTheGame(t *testing.T) {
	t.Parallel()
	p := proctest.Start(t, proctest.Self(t, "crash"))
	if status := p.Wait(); status != 2 || !strings.Contains(p.Output(), "panic: the game is broken") {
		t.Errorf("status %d:\n%s", status, p.Output())
	}
}
