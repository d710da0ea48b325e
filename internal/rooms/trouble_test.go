package rooms_test

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/fstest"
	"time"

	"github.com/trellis/trellis/actions/netplay"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/host"
	"github.com/trellis/trellis/internal/rooms"
	"github.com/trellis/trellis/internal/roomstore/folder"
	"github.com/trellis/trellis/internal/testkit/roomtest"
	"github.com/trellis/trellis/internal/testkit/towertest"
)

func TestARoomInPlayOutlastsAShortExpiry(t *testing.T) {
	inBubble(t, func(s *service) {
		s.config.Rooms.Expiry = time.Second
		a := s.start("a")
		ann := s.talk("a/rooms/den")
		for _, end := range []func(*server){(*server).kill, func(h *server) { h.stop() }} {
			ann.Step(60)
			end(a)
			time.Sleep(10 * time.Second)
			a = s.start("a")
		}
		s.verify("den", ann)
	})
}

func TestAFolderThatIsAwayIsAnOutage(t *testing.T) {
	inBubble(t, func(s *service) {
		s.start("a")
		ann := s.talk("a/rooms/den")
		ann.Step(60)
		s.must(os.Rename(s.dir, s.dir+"-away"))
		ann.Step(120)
		s.must(os.Rename(s.dir+"-away", s.dir))
		s.verify("den", ann)
	})
}

func TestNoLeaseEndsWhileTheStoreIsDownForAll(t *testing.T) {
	inBubble(t, func(s *service) {
		a, b := s.start("a"), s.start("b")
		time.Sleep(2 * time.Second)
		ann := s.talk("a/rooms/den")
		ann.Step(30)
		a.cutOff.Store(true)
		b.cutOff.Store(true)
		time.Sleep(10 * time.Second)
		b.cutOff.Store(false)
		s.network.Hide("a")
		time.Sleep(1100 * time.Millisecond)
		time.AfterFunc(time.Second/2, func() { a.cutOff.Store(false) })
		s.wantRefused("b/rooms/den", "the room's host does not answer")
		s.verify("den", ann)
	})
}

func TestStoppingDoesNotWaitForARoomThatIsStuck(t *testing.T) {
	inBubble(t, func(s *service) {
		_, _, release := s.withTrap()
		defer close(release)
		s.config.Rooms.Hang = time.Hour
		a := s.start("a")
		s.play("a/rooms/den").Submit(towertest.Say{Text: "hang"})
		time.Sleep(time.Second)
		a.stop()
		s.wantError(a.wait(), "1 of 1 rooms could not be stored")
	})
}

func TestARoomThatKillsEveryHostTakesNoOtherWithIt(t *testing.T) {
	inBubble(t, func(s *service) {
		_, _, release := s.withTrap()
		defer close(release)
		h := s.start("a")
		ann, bob := s.play("a/rooms/den"), s.talk("a/rooms/other")
		bob.Step(30)
		ann.Submit(towertest.Say{Text: "hang"}) // The test makes a crash of it.
		for deaths := int64(0); ; deaths++ {
			s.await(func() bool { return s.hangs.Load() > deaths || ann.State().Ended })
			if ann.State().Ended {
				break
			}
			h.kill()
			time.Sleep(2 * time.Second)
			h = s.start("a")
		}
		s.wantError(ann.End(), "the room has ended: its hosts keep dying")
		s.verify("other", bob)
	})
}

func TestPlayersKeepTheirSeatsWhenTheirRelayAndTheirHostStopTogether(t *testing.T) {
	inBubble(t, func(s *service) {
		a, count := s.start("a"), 4*runtime.GOMAXPROCS(0)
		for i := range count {
			s.play(fmt.Sprint("a/rooms/", i))
		}
		b, c := s.start("b"), s.start("c")
		c.readTime.Store(int64(time.Second / 2))
		time.Sleep(2 * time.Second)
		var relayed []*roomtest.Bot
		for i := range count {
			relayed = append(relayed, s.play(fmt.Sprint("b/rooms/", i)))
		}
		a.stop()
		b.stop()
		s.must(a.wait())
		for _, bot := range relayed {
			if now := bot.Step(30); now.Pause > time.Second || slices.Contains(now.Roster, "left 2") {
				s.Errorf("room %s paused for %v, and has seen %q", now.Room, now.Pause, now.Roster)
			}
		}
	})
}

func TestADamagedRoomCanBeDeletedAndSoCanOneInPlay(t *testing.T) {
	inBubble(t, func(s *service) {
		s.start("a")
		s.must(os.WriteFile(s.file("den"), []byte("\x00\n"), 0o600))
		s.wantRefused("a/rooms/den", "the room cannot be opened")
		remove := func() {
			if out := roomtest.Command(s.config, "rooms", "den", "--delete", "--store", s.dir); out != "" {
				s.Error(out)
			}
		}
		remove()
		ann := s.play("a/rooms/den")
		say(ann, "forgotten")
		remove()
		s.wantError(ann.End(), `there is no room "den"`)
		s.wantHeard(s.play("a/rooms/den"))
	})
}

func TestARoomWhoseTicksGiveAnotherResultGoesOnAndSaysSo(t *testing.T) {
	inBubble(t, func(s *service) {
		a := s.start("a")
		ann := s.play("a/rooms/den")
		say(ann, "red")
		ann.Step(60)
		a.kill()
		data, err := os.ReadFile(s.file("den"))
		s.must(err)
		s.must(os.WriteFile(s.file("den"), bytes.ReplaceAll(data, []byte(`"red"`), []byte(`"blue"`)), 0o600))
		s.start("a")
		s.awaitLog("its ticks gave another result")
		ann.Until(func(now roomtest.State) bool { return now.Resyncs > 0 })
		s.wantHeard(ann, "1: blue")
	})
}

// stallingLog takes no lines while it is locked.
type stallingLog struct {
	sync.Mutex
	log roomtest.Log
}

func (l *stallingLog) Write(line []byte) (int, error) {
	l.Lock()
	defer l.Unlock()
	return l.log.Write(line)
}

// It runs in real time, since a bubble's clock stands still for a mutex.
func TestALogThatTakesNoLinesEndsNoRoom(t *testing.T) {
	if testing.Short() {
		t.Skip("it waits for three seconds")
	}
	t.Parallel()
	c, log := towertest.Config(), new(stallingLog)
	c.Rooms.Hang, c.SaveDir = 2*time.Second, t.TempDir()
	settings := host.NewSettings(host.Config(c))
	settings.Address, settings.Log = "127.0.0.1:0", log
	store, err := folder.View(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	result := make(chan error, 1)
	go func() { result <- rooms.Serve(ctx, rooms.Options{Settings: settings, Store: store}) }()
	roomtest.Await(t, &log.log, func() bool { return log.log.Has("listening on") })
	url := strings.Fields(log.log.String())[2] + "/rooms/den"
	ann, bob := roomtest.Play(t, c, url), roomtest.Play(t, c, url)
	log.Lock()
	bob.Leave()
	time.Sleep(3 * time.Second)
	log.Unlock()
	ann.Step(30)
	stop()
	if err := <-result; err != nil {
		t.Error(err)
	}
}

func TestPlayersWaitForServicesThatCannotBeMadeNow(t *testing.T) {
	inBubble(t, func(s *service) {
		var down atomic.Bool
		s.config.NewServices = func(_ context.Context, room string) ([]any, error) {
			if down.Load() && room != "" {
				return nil, fmt.Errorf("the database is down: %w", netplay.ErrTryAgain)
			}
			return nil, nil
		}
		a, _ := s.start("a"), s.start("b")
		time.Sleep(2 * time.Second)
		ann := s.talk("a/rooms/den")
		ann.Step(30)
		down.Store(true)
		a.stop()
		time.Sleep(15 * time.Second)
		s.wantRefused("b/rooms/new", "the room cannot start now: the server's log says why")
		down.Store(false)
		s.verify("den", ann)
	})
}

func TestWhatAStatusHandlerEnablesStartsWithoutATick(t *testing.T) {
	inBubble(t, func(s *service) {
		scene := s.config.Files.(fstest.MapFS)["main.toml"]
		scene.Data = append(scene.Data, "\n[[entity]]\npath = 'Banner'\nlocal = true\nenabled = false\nTransform = {}\n"...)
		a := s.start("a")
		m := s.menu("--join", "a/rooms/den")
		banner := m.game.Entity("Banner")
		var ran []bool
		m.Status().Subscribe(nil, func(status netplay.Status) {
			system, _ := ect.Lookup[*builtin.TransformSystem](banner)
			ran = append(ran, ect.IsRunning(system))
			banner.SetEnabled(status == netplay.Reconnecting)
		})
		a.stop()
		s.must(a.wait())
		s.start("a")
		m.game.Step(10)
		if !slices.Equal(ran, []bool{false, true}) {
			s.Errorf("at each change of the status, whether it ran was %v", ran)
		}
	})
}
