//go:build unix

package main

import (
	"context"
	"encoding/json"
	"os"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/trellis/trellis/internal/net/roomlog"
	"github.com/trellis/trellis/internal/roomstore"
	"github.com/trellis/trellis/internal/testkit/roomtest"
	"github.com/trellis/trellis/internal/testkit/storetest"
)

func open(t testing.TB, url, game string) roomstore.Store {
	t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), roomtest.Patience)
	defer cancel()
	store, err := roomstore.Driver(config().Rooms.Store).Open(ctx, roomstore.Options{URL: url, Game: game, Serves: true})
	must(t, err)
	return store
}

func TestNATSIsAStore(t *testing.T) {
	t.Parallel()
	c := newCluster(t)
	storetest.Run(t, func(t *testing.T) func() roomstore.Store {
		return func() roomstore.Store { return open(t, c.store, t.Name()) }
	})
}

// match is a room on the first of two hosts. One player has come in through each, and both know both. They are talking.
type match struct {
	*cluster
	owner, other roomtest.Host
	bots         []*roomtest.Bot
}

func newMatch(t *testing.T) match {
	t.Parallel()
	m := match{cluster: newCluster(t)}
	m.owner, m.other = m.host(), m.host()
	a, b := m.owner.URL+"/rooms/den", m.other.URL+"/rooms/den"
	m.bots = []*roomtest.Bot{roomtest.Play(t, config(), a+","+b), roomtest.Play(t, config(), b+","+a), roomtest.Play(t, config(), a+","+b, "--predict")}
	for _, b := range m.bots {
		b.Talk(true)
	}
	m.playOn()
	return m
}

func (m match) playOn() {
	for _, b := range m.bots {
		b.Step(60)
	}
}

// verify ends the match on the host that has it by now.
func (m match) verify(on roomtest.Host) {
	m.Helper()
	m.playOn()
	for i, b := range m.bots {
		if s := b.State(); int(s.Player) != i+1 || slices.ContainsFunc(s.Roster[3:], func(event string) bool { return !strings.HasPrefix(event, "dropped") }) {
			m.Errorf("player %d ends as player %d, and has seen %q", i+1, s.Player, s.Roster)
		}
	}
	roomtest.Finish(m.bots...)
	on.Await(`room "den": it is empty`)
	roomtest.Verify(m, config(), roomtest.Export(m, config(), m.store, "den"), m.bots...)
}

// entries returns the head of each entry of the room's log.
func (m match) entries() (heads []roomlog.Head) {
	m.Helper()
	store := open(m, m.store, "Towers")
	defer func() { _ = store.Close() }()
	entries, err := store.Log(roomstore.Key("den")).Read(context.Background(), 0)
	must(m, err)
	heads = make([]roomlog.Head, len(entries))
	for i, e := range entries {
		must(m, json.Unmarshal(e.Data, &heads[i]))
	}
	return heads
}

func TestKillingAHost(t *testing.T) {
	m := newMatch(t)
	js, info := m.stream()
	// With a stream that takes nothing for a moment, the host is sure to die with commands that it has run and not stored.
	full := info.Config
	full.MaxMsgSize = 1
	_, err := js.UpdateStream(t.Context(), full)
	must(t, err)
	heard := m.bots[0].Step(30)
	m.owner.Signal(os.Kill)
	_, err = js.UpdateStream(t.Context(), info.Config)
	must(t, err)
	m.other.Await("it goes on from tick")
	if from := roomtest.LastTakenAt(m.other.Output()); from+8 > heard.Tick {
		t.Errorf("the room goes on from tick %d, so nothing up to tick %d had to be sent again", from, heard.Tick)
	}
	m.verify(m.other)
}

func TestKillingTheLeaderOfNATS(t *testing.T) {
	m := newMatch(t)
	_, info := m.stream()
	m.nodes[info.Cluster.Leader].Signal(os.Kill)
	roomtest.Play(t, config(), m.owner.URL+"/rooms/den").Leave()
	m.playOn()
	roomtest.Finish(m.bots...)
	m.owner.Await("sleeps at tick")
	for _, b := range m.bots {
		if s := b.State(); s.Resyncs > 0 || b.Log.Has("broke") {
			t.Errorf("player %d has noticed:\n%s", s.Player, &b.Log)
		}
	}
	roomtest.Verify(t, config(), roomtest.Export(t, config(), m.store, "den"), m.bots...)
}

func TestFreezingAHostPastItsLease(t *testing.T) {
	m := newMatch(t)
	m.owner.Signal(syscall.SIGSTOP)
	for _, player := range []string{"1", "2", "3"} {
		m.other.Await("player " + player + " is back")
	}
	m.owner.Signal(syscall.SIGCONT)
	m.owner.Await("another host has taken it")
	m.verify(m.other)
	heads := m.entries()
	if !slices.IsSortedFunc(heads, func(a, b roomlog.Head) int { return int(a.Epoch) - int(b.Epoch) }) || heads[len(heads)-1].Epoch != 2 {
		t.Errorf("the log has %v", heads)
	}
	roomtest.Play(t, config(), m.owner.URL+"/rooms/another")
	m.owner.Await(`room "another": it is new`)
}

func TestADeployEndsNoMatchAndLosesNoTick(t *testing.T) {
	m := newMatch(t)
	old := []roomtest.Host{m.owner, m.other}
	fresh := m.host()
	m.bots[0].Step(150) // for a note to be written, and read
	for _, h := range old {
		h.Signal(syscall.SIGTERM)
		if status := h.Wait(); status != 0 {
			t.Errorf("status %d", status)
		}
		m.playOn()
	}
	for _, b := range m.bots[:2] {
		if s := b.State(); s.Resyncs > 0 {
			t.Errorf("player %d was sent the world again:\n%s", s.Player, &b.Log)
		}
	}
	m.verify(fresh)
}

func TestNewRoomsAreRefusedWhileNATSIsFullOrDown(t *testing.T) {
	m := newMatch(t)
	wantRefusal := func() {
		_, err := roomtest.Join(t, config(), m.owner.URL+"/rooms/new")
		if err == nil || !strings.Contains(err.Error(), "store is down or full") {
			t.Errorf("a new room gets %v", err)
		}
		m.playOn()
	}
	js, info := m.stream()
	full := info.Config
	full.MaxBytes = int64(info.State.Bytes) + 50_000
	_, err := js.UpdateStream(t.Context(), full)
	must(t, err)
	for _, size := range []int{10_000, 500, 1} {
		for err = nil; err == nil; {
			_, err = js.Publish(t.Context(), strings.TrimSuffix(full.Subjects[0], "*")+"ballast", make([]byte, size))
		}
	}
	wantRefusal()
	_, err = js.UpdateStream(t.Context(), info.Config)
	must(t, err)
	roomtest.Play(t, config(), m.owner.URL+"/rooms/fits")
	for _, n := range m.nodes {
		n.Signal(syscall.SIGSTOP)
	}
	wantRefusal()
	for _, n := range m.nodes {
		n.Signal(syscall.SIGCONT)
	}
	m.verify(m.owner)
}
