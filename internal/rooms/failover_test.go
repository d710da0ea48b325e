package rooms_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/trellis/trellis/internal/testkit/roomtest"
	"github.com/trellis/trellis/internal/testkit/towertest"
)

func TestAnotherHostTakesTheRoomOfOneThatDies(t *testing.T) {
	inBubble(t, func(s *service) {
		a, _ := s.start("a"), s.start("b")
		time.Sleep(2 * time.Second)
		ann, bob, cat := s.talk("a/rooms/den"), s.talk("b/rooms/den"), s.talk("a/rooms/den", "--predict")
		ann.Step(97)
		a.kill()
		before := ann.State()
		after := ann.Step(200)
		if lost := before.Tick - roomtest.LastTakenAt(s.log.String()); lost == 0 || lost > 15 || after.Pause > 7*time.Second {
			s.Errorf("%d ticks were lost, and play paused for %v", lost, after.Pause)
		}
		if want := []string{"joined 1", "joined 2", "joined 3"}; !slices.Equal(after.Roster, want) || after.Player != 1 {
			s.Errorf("player %d has seen %q", after.Player, after.Roster)
		}
		s.verify("den", ann, bob, cat)
	})
}

func TestAHostThatStopsHandsOverWithNoTickLost(t *testing.T) {
	inBubble(t, func(s *service) {
		a, _ := s.start("a"), s.start("b")
		time.Sleep(2 * time.Second)
		ann, bob := s.talk("a/rooms/den"), s.talk("b/rooms/den")
		ann.Step(50)
		a.stop()
		if err := a.wait(); err != nil {
			s.Error(err)
		}
		for _, b := range []*roomtest.Bot{ann, bob} {
			if now := b.Step(100); now.Resyncs > 0 || now.Pause > 200*time.Millisecond || len(now.Roster) != 2 {
				s.Errorf("player %d had %d resyncs, paused for %v and saw %q", now.Player, now.Resyncs, now.Pause, now.Roster)
			}
		}
		s.verify("den", ann, bob)
	})
}

// strand starts the hosts a and b, and cuts a off from all but its one player in "den", who plays on in a game that is doomed.
func (s *service) strand() (*server, *roomtest.Bot) {
	s.Helper()
	a, _ := s.start("a"), s.start("b")
	time.Sleep(2 * time.Second)
	ann := s.talk("a/rooms/den")
	ann.Step(30)
	a.cutOff.Store(true)
	s.network.Hide("a")
	return a, ann
}

func TestAHostThatWasCutOffWritesNothingToTheRoomThatItLost(t *testing.T) {
	inBubble(t, func(s *service) {
		a, ann := s.strand()
		bob := s.talk("b/rooms/den")
		bob.Step(60)
		written := a.written.Load()
		a.cutOff.Store(false)
		s.awaitLog(`a: room "den": another host has taken it`)
		if now := ann.Until(func(now roomtest.State) bool { return now.Resyncs > 0 }); now.Player != 1 || a.written.Load() != written {
			s.Errorf("she is player %d, and the host wrote %d more entries", now.Player, a.written.Load()-written)
		}
		s.verify("den", ann, bob)
	})
}

func TestACommandThatWasRefusedIsNotRunWhenItIsSentAgain(t *testing.T) {
	inBubble(t, func(s *service) {
		a, _ := s.start("a"), s.start("b")
		time.Sleep(2 * time.Second)
		ann := s.talk("a/rooms/den")
		ann.Step(20)
		a.full.Store(true)
		for range 4 { // There is gold for three.
			ann.Submit(towertest.Build{})
		}
		ann.Step(20)
		a.kill()
		ann.Until(func(now roomtest.State) bool { return now.Resyncs > 0 })
		if now := ann.Step(30); now.Refused != 1 {
			s.Errorf("she was told of %d refusals", now.Refused)
		}
		s.verify("den", ann)
	})
}

func TestAPlayerWhoDoesNotComeBackIsDroppedAndLeaves(t *testing.T) {
	inBubble(t, func(s *service) {
		a, _ := s.start("a"), s.start("b")
		time.Sleep(2 * time.Second)
		ann, bob := s.play("a/rooms/den"), s.play("a/rooms/den")
		a.kill()
		bob.Leave()
		now := ann.Until(func(now roomtest.State) bool { return slices.Contains(now.Roster, "left 2") })
		if want := []string{"joined 1", "joined 2", "dropped 2", "left 2"}; !slices.Equal(now.Roster, want) {
			s.Errorf("she has seen %q", now.Roster)
		}
	})
}

func TestRoomsPlayOnWhileTheStoreIsFullAndThenWait(t *testing.T) {
	inBubble(t, func(s *service) {
		s.config.Rooms.Outage = 20 * time.Second
		a := s.start("a")
		ann := s.talk("a/rooms/den")
		ann.Step(10)
		a.full.Store(true)
		from := time.Now()
		_, err := roomtest.Join(s, s.config, "a/rooms/new")
		s.wantError(err, "the server's store is down or full, so no room can start now: the server's log says why")
		s.awaitLog("no space left in /secret/path")
		bob := s.talk("a/rooms/den")
		s.awaitLog("so it waits")
		if played := time.Since(from).Round(time.Second); played != 20*time.Second || ann.State().Pause > 100*time.Millisecond {
			s.Errorf("it played on for %v, with a pause of %v", played, ann.State().Pause)
		}
		time.Sleep(10 * time.Second)
		a.full.Store(false)
		if now := ann.Step(60); now.Resyncs > 0 {
			s.Error("she lost ticks")
		}
		s.play("a/rooms/new")
		s.awaitLog("the store works again")
		s.verify("den", ann, bob)
	})
}

func TestStoppingSaysWhenTheStoreTookNothing(t *testing.T) {
	inBubble(t, func(s *service) {
		a := s.start("a")
		s.play("a/rooms/den").Step(20)
		a.cutOff.Store(true)
		a.stop()
		s.wantError(a.wait(), "1 of 1 rooms could not be stored")
	})
}

func TestARoomThatKillsEveryHostIsEnded(t *testing.T) {
	inBubble(t, func(s *service) {
		h := s.start("a")
		ann := s.play("a/rooms/den")
		ann.Step(20)
		for i := 1; i <= 5; i++ {
			h.kill()
			h = s.start("a")
			s.await(func() bool { return strings.Count(s.log.String(), "goes on from") == i || ann.State().Ended })
		}
		s.wantError(ann.End(), "the room has ended: its hosts keep dying")
	})
}

func TestNothingIsLostOrRunTwiceWhateverBreaks(t *testing.T) {
	seeds := uint64(24)
	if testing.Short() {
		seeds = 4
	}
	for seed := range seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			inBubble(t, func(s *service) {
				random := rand.New(rand.NewPCG(seed, 1))
				hosts := []*server{s.start("0"), s.start("1"), s.start("2")}
				time.Sleep(2 * time.Second)
				bots := []*roomtest.Bot{s.talk("0/rooms/den"), s.talk("1/rooms/den", "--lag", "90ms"), s.talk("2/rooms/den", "--predict", "--lag", "60ms")}
				for range 8 {
					i := random.IntN(len(hosts))
					switch h := hosts[i]; random.IntN(6) {
					case 0, 1:
						h.kill()
						hosts[i] = s.start(h.name)
					case 2:
						h.stop()
						_ = h.wait()
						hosts[i] = s.start(h.name)
					case 3:
						h.cutOff.Store(true)
						s.network.Cut(random.IntN(3))
						time.Sleep(time.Duration(random.IntN(8000)) * time.Millisecond)
						h.cutOff.Store(false)
					case 4:
						h.loseAnswers.Add(3)
					default:
						s.network.Cut(random.IntN(6))
					}
					bots[random.IntN(2)].Submit(towertest.Build{})
					bots[0].Step(20 + uint64(random.IntN(40)))
				}
				s.verify("den", bots...)
			})
		})
	}
}
