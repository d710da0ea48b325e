//go:build unix

package main

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/trellis/trellis/actions/netplay/natsstore"
	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/internal/roomstore"
	"github.com/trellis/trellis/internal/testkit/proctest"
	"github.com/trellis/trellis/internal/testkit/roomtest"
	"github.com/trellis/trellis/internal/testkit/towertest"
)

// programs is the folder of what the tests have built.
var programs string

func TestMain(m *testing.M) {
	if proctest.Role() != "" {
		app.Main(config())
	}
	dir, err := os.MkdirTemp("", "trellis-cluster-")
	if err != nil {
		panic(err)
	}
	programs = dir
	defer func() { _ = os.RemoveAll(dir) }()
	m.Run()
}

func config() app.Config {
	c := towertest.Config()
	c.Title, c.Rooms.Store = "Towers", natsstore.New()
	return c
}

var buildNATS = sync.OnceValue(func() error { return build(context.Background(), ".", programs, natsPackage) })

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func startNATS(t testing.TB, args ...string) (p *proctest.Process, pid int) {
	t.Helper()
	if testing.Short() {
		t.Skip("it builds and runs NATS")
	}
	must(t, buildNATS())
	cmd := exec.Command(filepath.Join(programs, "nats-server"), args...) //nolint:noctx // proctest ends it.
	p = proctest.Start(t, cmd)
	p.Await(natsReady)
	return p, cmd.Process.Pid
}

// cluster is three NATS servers, and the hosts that a test starts on them.
type cluster struct {
	testing.TB
	store string
	nodes map[string]*proctest.Process
	pids  []int
}

// starting keeps two tests from choosing the same free ports.
var starting sync.Mutex

func newCluster(t testing.TB) *cluster {
	t.Helper()
	starting.Lock()
	defer starting.Unlock()
	nodes, store, err := planNATS(t.TempDir())
	must(t, err)
	c := &cluster{TB: t, store: store, nodes: map[string]*proctest.Process{}}
	for _, n := range nodes {
		p, pid := startNATS(t, n.args...)
		c.nodes[n.name], c.pids = p, append(c.pids, pid)
	}
	return c
}

func (c *cluster) host(args ...string) roomtest.Host {
	c.Helper()
	p := proctest.Start(c, proctest.Self(c, "host", slices.Concat([]string{"serve", "--rooms", "--listen", ":0", "--store", c.store}, args)...))
	c.Cleanup(func() {
		if c.Failed() {
			c.Logf("a host's log:\n%s", p.Output())
		}
	})
	return roomtest.Listening(p)
}

// stream returns that of the rooms' logs.
func (c *cluster) stream() (jetstream.JetStream, *jetstream.StreamInfo) {
	c.Helper()
	conn, err := nats.Connect(c.store)
	must(c, err)
	c.Cleanup(conn.Close)
	js, err := jetstream.New(conn, jetstream.WithDefaultTimeout(20*time.Second))
	must(c, err)
	s, err := js.Stream(context.Background(), "trellis_"+roomstore.Key("Towers")+"_rooms")
	must(c, err)
	return js, s.CachedInfo()
}
