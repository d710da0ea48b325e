package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/trellis/trellis/internal/testkit/proctest"
	"github.com/trellis/trellis/internal/testkit/roomtest"
)

const (
	playersInRoom = 4
	window        = 20 * time.Second // over which a load is measured
)

// game is an example that has been built.
type game struct {
	*testing.B
	program string
	stamp   json.RawMessage
}

func buildGame(b *testing.B, name string) game {
	must(b, build(b.Context(), "../..", programs, "./examples/"+name))
	g, replay := game{B: b, program: filepath.Join(programs, name)}, filepath.Join(b.TempDir(), "stamp.replay")
	must(b, exec.CommandContext(b.Context(), g.program, "serve", "--listen", ":0", "--ticks", "0", "--record", replay).Run())
	data, err := os.ReadFile(replay)
	must(b, err)
	var header struct{ Stamp json.RawMessage }
	must(b, json.NewDecoder(bytes.NewReader(data)).Decode(&header))
	g.stamp = header.Stamp
	return g
}

// served is a server with its players.
type served struct {
	roomtest.Host
	pid     int
	players []*player
	leave   context.CancelFunc
}

func (g game) serve(args ...string) *served {
	if !slices.Contains(args, "--listen") {
		args = append(args, "--listen", ":0")
	}
	cmd := exec.Command(g.program, append([]string{"serve"}, args...)...) //nolint:noctx // proctest ends it.
	p := proctest.Start(g, cmd)
	return &served{Host: roomtest.Listening(p), pid: cmd.Process.Pid}
}

func (g game) serveRooms(store string) *served {
	return g.serve("--rooms", "--metrics", ":0", "--store", store)
}

// fill returns when so many rooms are being played, with players who know some more hosts.
func (g game) fill(s *served, rooms int, others ...string) {
	ctx, leave := context.WithCancel(g.Context())
	s.leave = leave
	for room := range rooms {
		for range playersInRoom {
			s.players = append(s.players, newPlayer(ctx, g.stamp, fmt.Sprint(s.pid, "-", room), append([]string{s.URL}, others...)...))
		}
		g.await(s, func() bool { return s.players[len(s.players)-1].latest() > 0 })
	}
	time.Sleep(2 * time.Second)
}

func (g game) await(s *served, done func() bool) {
	roomtest.Await(g, stringer(s.Output), done)
}

type stringer func() string

func (f stringer) String() string { return f() }

func cpuOf(pids ...int) (total time.Duration) {
	for _, pid := range pids {
		threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", pid))
		for _, thread := range threads {
			var ran time.Duration
			data, _ := os.ReadFile(thread)
			_, _ = fmt.Sscan(string(data), &ran)
			total += ran
		}
	}
	return total
}

func (s *served) ticks() (sum float64) {
	for _, p := range s.players {
		sum += float64(p.latest()) / playersInRoom
	}
	return sum
}

// microsPerTick returns the CPU that each server takes for one tick of one room, over the same window.
func microsPerTick(servers ...*served) []float64 {
	cpu, ticks := make([]float64, len(servers)), make([]float64, len(servers))
	for sign := -1.0; sign <= 1; sign += 2 {
		for i, s := range servers {
			cpu[i] += sign * float64(cpuOf(s.pid).Microseconds())
			ticks[i] += sign * s.ticks()
		}
		if sign < 0 {
			time.Sleep(window)
		}
	}
	for i := range cpu {
		cpu[i] /= ticks[i]
	}
	return cpu
}

func (g game) metric(s *served, name string) float64 {
	request, _ := http.NewRequestWithContext(g.Context(), http.MethodGet, s.Metrics+"/metrics", nil)
	response, err := http.DefaultClient.Do(request)
	must(g, err)
	defer func() { _ = response.Body.Close() }()
	body, _ := io.ReadAll(response.Body)
	value, err := strconv.ParseFloat(string(regexp.MustCompile(`(?m)^` + name + ` (\S+)$`).FindSubmatch(body)[1]), 64)
	must(g, err)
	return value
}

// One room of Tiles on a plain server, in a folder and in NATS, at the same time. A host with no room shows what its own chores cost.
func BenchmarkStore(b *testing.B) {
	g, c := buildGame(b, "tiles"), newCluster(b)
	servers := []*served{g.serve(), g.serveRooms(b.TempDir()), g.serveRooms(c.store)}
	for _, s := range servers {
		g.fill(s, 1)
	}
	idle := g.serveRooms(c.store)
	time.Sleep(2 * time.Second)
	before := cpuOf(idle.pid)
	micros := microsPerTick(servers...)
	chores := float64((cpuOf(idle.pid) - before).Microseconds()) / (60 * window.Seconds())
	b.ReportMetric((micros[2]-chores)/micros[0], "nats-less-chores/plain")
	b.ReportMetric(micros[0], "µs/plain-tick")
	b.ReportMetric(micros[1]/micros[0], "folder/plain")
	b.ReportMetric(micros[2]/micros[0], "nats/plain")
}

// One room, and then many, on one host with NATS.
func BenchmarkRooms(b *testing.B) {
	for name, rooms := range map[string]int{"tiles": 200, "horde": 20} {
		b.Run(name, func(b *testing.B) {
			g, c := buildGame(b, name), newCluster(b)
			one := g.serveRooms(c.store)
			g.fill(one, 1)
			alone := microsPerTick(one)[0]
			one.leave()
			one.Signal(os.Kill)

			many := g.serveRooms(c.store)
			g.fill(many, rooms)
			read := func() []float64 {
				return []float64{
					many.ticks(), g.metric(many, "trellis_store_write_seconds_count"), g.metric(many, "trellis_store_written_bytes_total"),
					float64(cpuOf(c.pids...).Microseconds()),
				}
			}
			before, together, after := read(), microsPerTick(many)[0], read()
			played := (after[0] - before[0]) / 60 // seconds of all rooms together
			b.ReportMetric(together/alone, "many/one")
			b.ReportMetric(together, "µs/tick")
			b.ReportMetric(played/window.Seconds()/float64(rooms), "of-full-speed")
			b.ReportMetric(g.metric(many, "process_resident_memory_bytes")/float64(rooms)/1e6, "MB/room")
			b.ReportMetric((after[1]-before[1])/played, "writes/room-s")
			b.ReportMetric((after[2]-before[2])/played, "B/room-s")
			b.ReportMetric((after[3]-before[3])/played, "NATS-µs/room-s")
		})
	}
}

// The worst that any player sees when a host is killed, or is told to stop, after its rooms of Tiles have been played for a while.
func BenchmarkFailover(b *testing.B) {
	for _, rooms := range []int{4, 50} {
		b.Run(fmt.Sprint("killed/", rooms), func(b *testing.B) { failOver(b, rooms, os.Kill) })
		b.Run(fmt.Sprint("stopped/", rooms), func(b *testing.B) { failOver(b, rooms, syscall.SIGTERM) })
	}
}

func failOver(b *testing.B, rooms int, signal os.Signal) {
	g, c := buildGame(b, "tiles"), newCluster(b)
	ports, err := freePorts(1)
	must(b, err)
	address, first := fmt.Sprint("127.0.0.1:", ports[0]), g.serveRooms(c.store)
	g.fill(first, rooms, "ws://"+address)
	defer first.leave()
	time.Sleep(window)
	second := g.serve("--rooms", "--listen", address, "--store", c.store) // It comes late, so that all rooms are on the first.
	time.Sleep(2 * time.Second)
	var from uint64
	for _, p := range first.players {
		tick, _, _ := p.take()
		from = max(from, tick)
	}
	first.Signal(signal)
	first.Wait()
	g.await(second, func() bool {
		return strings.Count(second.Output(), "it goes on from") >= rooms && !slices.ContainsFunc(first.players, func(p *player) bool { return p.latest() < from+120 })
	})
	var pause time.Duration
	var lost uint64
	for _, p := range first.players {
		_, paused, back := p.take()
		pause, lost = max(pause, paused), max(lost, back)
	}
	b.ReportMetric(pause.Seconds(), "s-paused")
	b.ReportMetric(float64(lost), "ticks-lost")
}
