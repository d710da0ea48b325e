package rooms_test

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/trellis/trellis/actions/netplay"
	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/host"
	"github.com/trellis/trellis/internal/testkit/roomtest"
)

// menu is a game that is played alone, and asks for rooms from Go.
type menu struct {
	game *apptest.Game
	netplay.Session
}

func (s *service) menu(args ...string) menu {
	g := apptest.Start(s, s.config, args...)
	session, _ := ect.Service[netplay.Session](g.World())
	g.Step(1)
	return menu{g, session}
}

func (m menu) until(done func() bool) {
	m.game.StepUntil(6000, func() bool {
		if !m.game.World().Online() {
			time.Sleep(time.Second / 60)
		}
		return done()
	})
}

// outcome waits until the latest call has led into a room or has failed.
func (m menu) outcome() string {
	m.game.Step(1)
	m.until(func() bool { return m.Status().Get() != netplay.Joining })
	return m.Room().Name + m.Failure().Get().Cause.String()
}

func (m menu) list(address string) (open []netplay.Room) {
	m.ListRooms(address)
	m.until(func() (answered bool) {
		open, answered = m.Rooms()
		return !answered
	})
	return open
}

func TestListingMakingAndJoiningFromGo(t *testing.T) {
	inBubble(t, func(s *service) {
		s.config.Network.Limits.Clients = 3
		s.start("a")
		s.start("b")
		for _, url := range []string{"a/rooms/one", "b/rooms/two", "a/rooms/two", "a/rooms/full", "a/rooms/full", "b/rooms/full", "b/rooms/secret#code=a%20b"} {
			s.play(url)
		}
		time.Sleep(3 * time.Second)
		m := s.menu()
		if got, want := m.list("a"), []netplay.Room{{Name: "two", Players: 2, Seats: 3}, {Name: "one", Players: 1, Seats: 3}}; !slices.Equal(got, want) {
			s.Errorf("the list is %v, want %v", got, want)
		}
		if got := m.list("nowhere"); len(got) > 0 || m.Failure().Get().Cause != netplay.Unreachable {
			s.Errorf("nowhere has %v, with %v", got, m.Failure().Get())
		}
		for _, c := range []struct {
			call func(address string, room netplay.Room, name string)
			room netplay.Room
			want string
		}{
			{m.JoinRoom, netplay.Room{Name: "three"}, "no_such_room"},
			{m.JoinRoom, netplay.Room{Name: "full"}, "full"},
			{m.JoinRoom, netplay.Room{Name: "secret"}, "wrong_code"},
			{m.JoinRoom, netplay.Room{Name: "secret", Code: "ab"}, "wrong_code"},
			{m.JoinRoom, netplay.Room{Name: "one", Code: "ab"}, "wrong_code"},
			{m.MakeRoom, netplay.Room{Name: "two"}, "room_exists"},
			{m.JoinRoom, netplay.Room{Name: " secret ", Code: "a b"}, "secret"},
			{m.JoinRoom, netplay.Room{}, "two"},
			{m.MakeRoom, netplay.Room{Name: "a/b?#%", Code: "1234"}, "a/b?#%"},
			{m.MakeRoom, netplay.Room{Name: "a/b?#%"}, "room_exists"},
		} {
			c.call("a", c.room, "Ann")
			if got := m.outcome(); got != c.want {
				s.Errorf("%+v leads to %q, want %q", c.room, got, c.want)
			}
		}
		m.MakeRoom("b", netplay.Room{Code: "1234"}, "Ann")
		picked := m.outcome()
		if now := s.play("a/rooms/" + picked + "#code=1234").State(); len(picked) != 6 || now.Player != 2 || m.Room().Code != "1234" {
			s.Errorf("a friend gets seat %d in %q", now.Player, picked)
		}
		if s.log.Has("1234") || s.log.Has("a b") {
			s.Error("a code is in the log")
		}
	})
}

func TestStrangersWhoComeTogetherFillRoomsOnAnyHost(t *testing.T) {
	inBubble(t, func(s *service) {
		s.config.Network.Limits.Clients = 4
		s.start("a")
		s.start("b")
		time.Sleep(2 * time.Second)
		var joins sync.WaitGroup
		var mu sync.Mutex
		players := map[string]int{}
		for i := range 10 {
			joins.Go(func() {
				b, err := roomtest.Join(s, s.config, "ab"[i%2:][:1])
				mu.Lock()
				defer mu.Unlock()
				if err != nil {
					s.Error(err)
				} else {
					players[b.State().Room]++
				}
			})
		}
		joins.Wait()
		if got := slices.Sorted(maps.Values(players)); !slices.Equal(got, []int{2, 4, 4}) {
			s.Errorf("the rooms have %v", players)
		}
	})
}

func TestNewRoomsGoWhereThereIsSpace(t *testing.T) {
	inBubble(t, func(s *service) {
		s.config.Rooms.Max = 2
		s.start("a")
		s.start("b")
		time.Sleep(2 * time.Second)
		var first *roomtest.Bot
		for i := 4; i > 0; i-- {
			first = s.play(fmt.Sprint("a/rooms/", i))
		}
		if onB := strings.Count(s.log.String(), "b: room \""); onB != 4 { // Each is new, and has been joined.
			s.Errorf("host b has %d lines of rooms", onB)
		}
		s.wantRefused("a/rooms/5", "no host has space for another room")
		s.play("a/rooms/2")
		first.Leave()
		time.Sleep(3 * time.Second)
		s.play("a/rooms/5")
	})
}

func TestEachAddressIsHeldToItsLimits(t *testing.T) {
	inBubble(t, func(s *service) {
		s.config.Rooms = netplay.Rooms{PerMinute: 2, PerAddress: 3}
		a := s.start("a")
		a.from.Store(new("2001:db8::1"))
		s.play("a/rooms/1#code=right")
		s.play("a/rooms/2")
		a.from.Store(new("2001:db8::2")) // the same subscriber
		s.wantRefused("a/rooms/3", "this address may make 2 rooms in a minute")
		time.Sleep(time.Second)
		third := s.play("a/rooms/2")
		s.wantRefused("a/rooms/2", "this address has 3 connections")
		third.Leave()
		time.Sleep(30 * time.Second)
		s.play("a/rooms/3")

		a.from.Store(new("192.0.2.1"))
		s.wantRefused("a/rooms/1#code=a", "the code is missing or wrong")
		s.wantRefused("a/rooms/1#code=b", "the code is missing or wrong")
		s.wantRefused("a/rooms/1#code=right", "this address may give 2 wrong codes in a minute")
		s.play("a/rooms/4")
	})
}

func authorize(_ context.Context, v netplay.Visitor) (netplay.Identity, error) {
	switch {
	case v.Token == "bug":
		panic("a secret")
	case v.Token == "" || v.Room == "staff":
		return netplay.Identity{}, errors.New("members only")
	}
	return netplay.Identity{ID: v.Token, Name: strings.ToUpper(v.Token)}, nil
}

func TestTheGameSaysWhoAPlayerIs(t *testing.T) {
	inBubble(t, func(s *service) {
		s.config.Authorize = authorize
		s.start("a")
		s.start("b")
		s.wantRefused("a/rooms/den", "members only")
		s.wantRefused("a/rooms/staff", "members only", "--token", "ann")
		s.wantRefused("a/rooms/den", "refuses: the server's log says why", "--token", "bug")
		s.awaitLog("Config.Authorize panicked: a secret")
		if keys, _ := s.store.Keys(s.Context()); len(keys) > 0 {
			s.Errorf("those who were refused have made %q", keys)
		}
		ann, bob := s.play("a/rooms/den", "--token", "ann"), s.play("b/rooms/den", "--token", "bob")
		say(bob, "from the desk")
		phone := s.play("a/rooms/den", "--token", "bob")
		s.wantError(bob.End(), "this player has joined from another machine")
		say(phone, "from the phone")
		s.wantHeard(ann, "2: from the desk", "2: from the phone")

		time.Sleep(3 * time.Second)
		m := s.menu()
		m.SetToken("cat")
		m.JoinRoom("b", netplay.Room{}, "a name of her own")
		m.outcome()
		m.until(func() bool { return len(m.Players()) == 3 })
		if got := []string{m.Name(1), m.Name(2), m.Name(3)}; !slices.Equal(got, []string{"ANN", "BOB", "CAT"}) {
			s.Errorf("the names are %q", got)
		}
	})
}

func TestAServerWithNoRoomsAsksTheHookTooAndHasNoList(t *testing.T) {
	inBubble(t, func(s *service) {
		s.config.Authorize = authorize
		ctx, stop := context.WithCancel(context.Background())
		defer stop()
		settings := host.NewSettings(host.Config(s.config))
		settings.Role, settings.Address = host.Server, "a"
		server, err := host.Start(ctx, settings)
		if err != nil {
			s.Fatal(err)
		}
		go func() { server.Run(); _ = server.End() }()
		s.wantRefused("a", "members only")
		s.play("a/rooms/a path that a proxy routes by", "--token", "ann")
		if m := s.menu(); len(m.list("a")) > 0 || m.Failure().Get().Cause != netplay.NoSuchRoom {
			s.Errorf("listing fails with %v", m.Failure().Get())
		}
	})
}

func TestTheHookCanKeepOneRoomFromAPlayerAndHaveAnotherWait(t *testing.T) {
	inBubble(t, func(s *service) {
		var down atomic.Bool
		s.config.Authorize = func(_ context.Context, v netplay.Visitor) (netplay.Identity, error) {
			if down.Load() {
				return netplay.Identity{}, fmt.Errorf("the secret database is down: %w", netplay.ErrTryAgain)
			} else if v.Room == "staff" && v.Token != "boss" {
				return netplay.Identity{}, errors.New("members only")
			}
			return netplay.Identity{}, nil
		}
		a, _ := s.start("a"), s.start("b")
		time.Sleep(2 * time.Second)
		boss := s.talk("a/rooms/staff", "--token", "boss")
		if now := s.play("a").State(); now.Room == "staff" {
			s.Error("a stranger has got in")
		}
		down.Store(true)
		s.wantRefused("b/rooms/den", "the server cannot find out now who this player is: the server's log says why")
		s.awaitLog("the secret database is down")
		a.stop()
		time.Sleep(3 * time.Second)
		down.Store(false)
		s.verify("staff", boss)
	})
}

func TestTheOldestSilentConnectionMakesRoom(t *testing.T) {
	inBubble(t, func(s *service) {
		s.start("a").from.Store(new("192.0.2.1"))
		var cut []int
		var mu sync.Mutex
		for i := range 258 {
			conn, err := s.network.Dial(s.Context(), "a")
			s.must(err)
			go func() {
				_, _ = conn.Receive(context.Background(), 1024)
				mu.Lock()
				defer mu.Unlock()
				cut = append(cut, i)
			}()
			time.Sleep(time.Millisecond)
		}
		mu.Lock()
		defer mu.Unlock()
		if !slices.Equal(cut, []int{0, 1}) {
			s.Errorf("these were cut: %v", cut)
		}
	})
}

func TestAStrangerIsNotSentToARoomThatOthersHaveLeft(t *testing.T) {
	inBubble(t, func(s *service) {
		s.start("a")
		ann := s.play("a")
		say(ann, "mine")
		ann.Leave()
		s.awaitLog("sleeps")
		s.wantHeard(s.play("a"))
	})
}

func TestAMistypedCodeMakesNoPublicRoom(t *testing.T) {
	inBubble(t, func(s *service) {
		s.start("a")
		for _, slip := range []string{"?code=secret", "#cod=secret", "#secret", "#code="} {
			s.wantRefused("a/rooms/den"+slip, "cannot join a: write a private room as ws://HOST/rooms/NAME#code=CODE")
		}
	})
}

func TestAnEmptyAddressIsTheServerThatTheGameStartedWith(t *testing.T) {
	inBubble(t, func(s *service) {
		s.start("a")
		s.play("a/rooms/open")
		m := s.menu("--join", "a/rooms/den#code=secret")
		m.Leave()
		m.outcome()
		if got := m.list(""); len(got) != 1 {
			s.Errorf("the list is %v", got)
		}
		m.JoinRoom(" ", netplay.Room{}, "Ann")
		if got := m.outcome(); got != "open" {
			s.Errorf("any seat is in %q", got)
		}
	})
}

func TestAHostThatCannotBeReachedKeepsNoStrangerFromASeat(t *testing.T) {
	inBubble(t, func(s *service) {
		s.start("a")
		s.start("b")
		ann := s.play("a")
		time.Sleep(2 * time.Second)
		s.network.Hide("a")
		if room := s.play("b").State().Room; room == ann.State().Room {
			s.Errorf("he is in her room %q", room)
		}
	})
}
