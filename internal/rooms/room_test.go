package rooms_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/trellis/trellis/internal/host"
	"github.com/trellis/trellis/internal/roomstore"
	"github.com/trellis/trellis/internal/testkit/roomtest"
	"github.com/trellis/trellis/internal/testkit/towertest"
)

func TestAnEmptyRoomSleepsWithNoTickAndNoMemoryAndThenExpires(t *testing.T) {
	inBubble(t, func(s *service) {
		ticks, made, _ := s.withTrap()
		s.config.Rooms.Expiry = time.Minute
		s.start("a")
		ann := s.play("a/rooms/den")
		say(ann, "before")
		ann.Leave()
		s.awaitLog(`room "den": it is empty, and sleeps`)
		ran := ticks.Load()
		time.Sleep(50 * time.Second)
		runtime.GC()
		<-made // the host's trial
		<-made // Ann's own
		if room := <-made; ticks.Load() != ran || room.Value() != nil {
			s.Errorf("it ran %d ticks in its sleep, and its service is %v", ticks.Load()-ran, room.Value())
		}
		bob := s.play("a/rooms/den")
		s.wantHeard(bob, "1: before")
		bob.Leave()
		time.Sleep(65 * time.Second)
		cat := s.play("a/rooms/den")
		s.wantHeard(cat)
		cat.Leave()
		time.Sleep(200 * time.Second)
		if keys, _ := s.store.Keys(s.Context()); len(keys) > 0 || !s.log.Has(`room "den" has expired`) {
			s.Errorf("the store still has %q", keys)
		}
	})
}

func TestOneRoomEndsAlone(t *testing.T) {
	for word, logged := range map[string]string{"panic": "the trap has sprung", "flood": "it may hold 50 entities", "quit": "the game is over"} {
		t.Run(word, func(t *testing.T) {
			inBubble(t, func(s *service) {
				s.withTrap()
				s.config.Limits.Entities = 50
				s.start("a")
				ann, bob := s.play("a/rooms/den"), s.talk("a/rooms/other")
				ann.Submit(towertest.Say{Text: word})
				if err := ann.End(); word != "quit" {
					s.wantError(err, "the room has ended: the game has failed")
				} else if err != nil {
					s.Error(err)
				}
				s.awaitLog(logged)
				if list := roomtest.Command(s.config, "rooms", "--store", s.dir); !strings.Contains(list, "ended: the game") || !strings.Contains(list, "on host") {
					s.Errorf("the rooms are:\n%s", list)
				}
				s.wantHeard(s.play("a/rooms/den"))
				s.verify("other", bob)
			})
		})
	}
}

func TestARoomThatHangsEndsTheProcessOnceAndTheOthersGoOn(t *testing.T) {
	inBubble(t, func(s *service) {
		_, _, release := s.withTrap()
		defer close(release)
		a := s.start("a")
		ann, bob := s.play("a/rooms/den"), s.talk("a/rooms/other")
		ann.Submit(towertest.Say{Text: "hang"})
		s.wantError(a.wait(), `room "den" hung for 10s (Config.Rooms.Hang)`)
		s.awaitLog("(*TrapSystem).OnUpdate")
		s.start("a")
		s.wantError(ann.End(), "the room has ended: the game has stopped responding")
		time.Sleep(15 * time.Second)
		if now := bob.Step(1); now.Resyncs > 0 || strings.Count(s.log.String(), "it hangs") != 1 {
			s.Errorf("he had %d resyncs", now.Resyncs)
		}
		s.verify("other", bob)
	})
}

func TestAGameThatLoadsASavedOneIsStoredAndExported(t *testing.T) {
	inBubble(t, func(s *service) {
		s.withTrap()
		a := s.start("a")
		ann := s.play("a/rooms/den")
		say(ann, "save")
		say(ann, "forgotten")
		ann.Submit(towertest.Say{Text: "load"})
		ann.Until(func(now roomtest.State) bool { return now.Resyncs > 0 })
		say(ann, "after")
		ann.Step(20)
		a.kill()
		s.start("a")
		ann.Step(20)
		s.wantHeard(ann, "1: save", "1: after")
		if out := roomtest.Command(s.config, "--headless", "--replay", roomtest.Export(s, s.config, s.dir, "den"), "--dump", "-"); !strings.Contains(out, `["1: save","1: after"]`) {
			s.Errorf("the replay ends with:\n%s", out)
		}
	})
}

func TestAWorldAndATickLargerThanAnEntryAreStored(t *testing.T) {
	inBubble(t, func(s *service) {
		s.config.Network.Limits.MessageSize, s.config.Network.Limits.Rate = 1<<20, 10_000
		a := s.start("a")
		ann := s.play("a/rooms/den")
		noise := make([]byte, 400<<10)
		_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
		text := fmt.Sprintf("%x", noise)
		say(ann, text)
		ann.Step(20)
		for _, end := range []func(*server){(*server).kill, func(h *server) { h.stop() }} {
			end(a)
			_ = a.wait()
			a = s.start("a")
			ann.Step(20)
		}
		s.wantHeard(s.play("a/rooms/den"), "1: "+text)
	})
}

func TestTheLogIsTrimmedToItsHistory(t *testing.T) {
	inBubble(t, func(s *service) {
		s.config.Rooms.History = 5 * time.Second
		s.start("a")
		ann := s.play("a/rooms/den")
		last := ann.Step(1500).Tick
		data, _ := os.ReadFile(roomtest.Export(s, s.config, s.dir, "den"))
		if ticks := strings.Count(string(data), "\n") - strings.Count(string(data), `"between"`) - 1; ticks < 300-15 || ticks > 600+15 {
			s.Errorf("the replay has %d of %d ticks", ticks, last)
		}
	})
}

func TestARoomsNameStaysText(t *testing.T) {
	inBubble(t, func(s *service) {
		s.start("a")
		names := []string{"../../up", "a.b.>", "*", "Den", "den", "two\nlistening on lines", "%s %d", "caf\u00e9", "a,ws://b", `"`}
		for _, name := range names {
			b := s.play("a/rooms/" + url.PathEscape(name))
			if now := b.State(); now.Room != name || now.Player != 1 {
				s.Errorf("%q leads to seat %d of %q", name, now.Player, now.Room)
			}
			if _, err := os.Stat(filepath.Join(s.dir, roomstore.Key(name)+".room")); err != nil {
				s.Error(err)
			}
		}
		if now := s.play("a/rooms/cafe\u0301/").State(); now.Player != 2 {
			s.Errorf("another spelling leads to seat %d of %q", now.Player, now.Room)
		}
		for line := range strings.Lines(s.log.String()) {
			if !strings.HasPrefix(line, "a: ") || strings.Contains(line, "%!") {
				s.Errorf("the log has the line %q", line)
			}
		}
		if now := s.play("a/rooms/%20den").State(); now.Room != "den" {
			s.Errorf("a space leads to %q", now.Room)
		}
		s.wantRefused("a/rooms/"+strings.Repeat("x", 65), "the room's name has 65 characters, and may have 64")
		s.wantRefused("a/rooms/%ff", "the room's name is not UTF-8")
	})
}

func TestARoomThatCannotBeOpenedIsRefusedAndLeftAsItIs(t *testing.T) {
	for fault, change := range map[string][2]string{
		"is of format 2, and this game reads up to 1": {`{"room":1,`, `{"room":2,`},
		"is damaged":    {`"commands":[`, `"commands":[[`},
		"is missing":    {`"after":2,`, `"after":1,`},
		"the room: ":    {`"snapshot":"`, `"snapshot":"AAAA`},
		"has no player": {`"player":1`, `"player":-1`},
	} {
		t.Run(fault, func(t *testing.T) {
			inBubble(t, func(s *service) {
				a := s.start("a")
				ann := s.play("a/rooms/den")
				say(ann, "kept")
				ann.Step(20)
				a.kill()
				ann.Leave()
				_ = a.wait()
				path := s.file("den")
				whole, _ := os.ReadFile(path)
				damaged := strings.ReplaceAll(string(whole), change[0], change[1])
				if err := os.WriteFile(path, []byte(damaged), 0o600); err != nil {
					s.Fatal(err)
				}
				s.start("a")
				s.wantRefused("a/rooms/den", "the room cannot be opened: the server's log says why")
				s.awaitLog(fault)
				now, _ := os.ReadFile(path)
				if err := os.WriteFile(path, append(whole, strings.TrimPrefix(string(now), damaged)...), 0o600); err != nil {
					s.Fatal(err)
				}
				s.wantHeard(s.play("a/rooms/den"), "1: kept")
			})
		})
	}
}

func TestEachRoomHasItsOwnServicesSeedAndSaves(t *testing.T) {
	inBubble(t, func(s *service) {
		s.withTrap()
		var mu sync.Mutex
		running, withTrap := map[string]context.Context{}, s.config.NewServices
		s.config.NewServices = func(ctx context.Context, room string) ([]any, error) {
			mu.Lock()
			defer mu.Unlock()
			running[room] = ctx
			return withTrap(ctx, room)
		}
		s.start("a")
		ann, bob := s.play("a/rooms/den#code=secret"), s.play("a/rooms/other")
		var rolls [2]atomic.Uint64
		for i, b := range []*roomtest.Bot{ann, bob} {
			b.Do(func(s *host.Session) { rolls[i].Store(s.World.SharedRand().Uint64()) })
			b.Step(1)
			b.Leave()
		}
		if rolls[0].Load() == rolls[1].Load() {
			s.Error("both rooms roll the same numbers")
		}
		ann, _ = s.play("a/rooms/den#code=secret"), s.play("a/rooms/other")
		say(ann, "save")
		ann.Submit(towertest.Say{Text: "quit"})
		s.awaitLog("the game is over")
		mu.Lock()
		if den, other := running["den"].Err(), running["other"].Err(); den == nil || other != nil {
			s.Errorf("the room that has ended has %v, and the other %v", den, other)
		}
		mu.Unlock()
		stranger := s.play("a/rooms/den")
		stranger.Submit(towertest.Say{Text: "load"})
		s.wantHeard(stranger, "1: load")
	})
}

func TestManyShortVisitsDoNotFillTheStore(t *testing.T) {
	if testing.Short() {
		t.Skip("it writes 40 MB")
	}
	inBubble(t, func(s *service) {
		s.config.Network.Limits.MessageSize, s.config.Network.Limits.Rate = 2<<20, 10_000
		s.start("a")
		ann := s.play("a/rooms/den")
		noise := make([]byte, 500<<10)
		_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
		say(ann, fmt.Sprintf("%x", noise))
		ann.Leave()
		for range 25 { // Each stores two snapshots.
			time.Sleep(3 * time.Second)
			s.play("a/rooms/den").Leave()
		}
		time.Sleep(time.Second)
		if records := s.records("den"); records[0].Tick == 0 {
			s.Errorf("all %d records are kept", len(records))
		}
	})
}
