package online_test

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/trellis/trellis/actions/netplay"
	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/command/executor"
	"github.com/trellis/trellis/internal/net/stamp"
	"github.com/trellis/trellis/internal/testkit/nettest"
	"github.com/trellis/trellis/internal/testkit/towertest"
)

// bare is a connection to a test's server that sends what the test writes.
type bare struct {
	t    *testing.T
	conn netplay.Conn
}

func dial(t *testing.T, s *server, messages ...string) bare {
	t.Helper()
	conn, err := netplay.WebSocket{}.Dial(t.Context(), s.url)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = conn.Close() })
	b := bare{t, conn}
	for _, m := range messages {
		b.send(m)
	}
	return b
}

// send leaves it to the test to notice that the server has hung up.
func (b bare) send(message string) { _ = b.conn.Send(b.t.Context(), []byte(message)) }

// await reads up to a message that holds text.
func (b bare) await(text string) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.t.Context(), patience)
	defer cancel()
	for {
		message, err := b.conn.Receive(ctx, 1<<24)
		if err != nil {
			b.t.Fatalf("no message held %q: %v", text, err)
		}
		if strings.Contains(string(message), text) {
			return
		}
	}
}

// helloOf returns the hello that the tower game would send.
func helloOf(t *testing.T, change func(*stamp.Stamp)) string {
	t.Helper()
	runner, _ := ect.Service[*executor.Runner](apptest.Start(t, config()).World())
	own := stamp.New(runner.World().Catalog(), runner.Registry().Shapes())
	if change != nil {
		change(&own)
	}
	data, err := json.Marshal(own)
	if err != nil {
		t.Fatal(err)
	}
	return fmt.Sprintf(`{"hello":{"protocol":2,"tick_rate":60,"key":%q,"stamp":%s}}`, rand.Text(), data)
}

func saying(seq int, text string) string {
	return fmt.Sprintf(`{"command":{"type":"Say","data":{"Text":%q},"seq":%d}}`, text, seq)
}

type otherTower struct{ Height int }

type otherTowerSystem struct{ ect.System[otherTower] }

func (otherTower) System() otherTowerSystem { return otherTowerSystem{} }

func TestClientsAreRefusedWithTheReason(t *testing.T) {
	t.Parallel()
	serverConfig := config()
	serverConfig.Network.Limits.Clients = 1
	s := serve(t, serverConfig, "--token", "s3cret $")
	if !strings.HasPrefix(s.url, "ws://127.0.0.1:") {
		t.Errorf("with no host given it listens on %s", s.url)
	}
	one := join(t, config(), s.url, "--token", "s3cret $")
	for _, c := range []struct {
		token, want string
		change      func(*app.Config)
	}{
		{"", "the join token is missing or wrong; give the server's with --token", nil},
		{"s3cret", "the join token is missing or wrong", nil},
		{"s3cret $", "the server is full, with 1 players", nil},
		{"s3cret $", "other definitions: the command Build is only on the server; run the same build on both", func(c *app.Config) { c.Commands = c.Commands[1:] }},
		{"s3cret $", "other definitions: the component Tower differs", func(c *app.Config) { c.Components[1] = ect.Define(otherTower{}).Named("Tower") }},
		{"s3cret $", "the tick rate is 60 on the server and 30 on the client", func(c *app.Config) { c.TickRate = 30 }},
	} {
		own := config()
		if c.change != nil {
			c.change(&own)
		}
		if log := run(own, "--join", s.url, "--token", c.token); !strings.Contains(log, c.want) || !strings.HasSuffix(log, "status 1") {
			t.Errorf("got %q, want %q", log, c.want)
		}
	}
	dial(t, s, `{"hello":{"protocol":3,"stamp":"of a new shape"}}`).await("the server speaks protocol 2 and the client 3")
	dial(t, s, `hi`).await("the first message is not a hello")
	wantLines(t, "roster", one.town().Roster, "joined 1")
	s.finish(one)
}

func TestTheHandshakeNamesAnotherGoOrArithmetic(t *testing.T) {
	t.Parallel()
	s := serve(t, config())
	b := dial(t, s, helloOf(t, func(s *stamp.Stamp) { s.Go, s.Arch, s.Arithmetic = "go1.0", "vax\n", "odd" }))
	b.await("on the server and go1.0 on the client")
	s.await(`on the client (vax\n)`)
	b.send(`{"bye":true}`)
	s.await("player 1 left")
}

func TestTheServerSetsTheSender(t *testing.T) {
	t.Parallel()
	s := serve(t, config())
	one := join(t, config(), s.url)
	b := dial(t, s, helloOf(t, nil),
		`{"command":{"type":"trellis.Leave","data":1,"from":0,"seq":1}}`,
		`{"command":{"type":"Bild","seq":2}}`,
		`{"command":{"type":"Say","data":{"Txt":""},"seq":3}}`,
		`{"command":{"type":"builtin.FeedInput","data":{"kind":"axis","value":9},"seq":4}}`,
		`{"command":{"type":"Say","data":{"Text":"it is I"},"from":1,"seq":5}}`)
	for _, reason := range []string{"only a server says who plays", `did you mean \"Build\"?`, `unknown field \"Txt\"`, "not an event of a key or a stick"} {
		b.await(reason)
	}
	one.hear("it is I")
	wantLines(t, "said", one.town().Said, "2: it is I")
	wantLines(t, "roster", one.town().Roster, "joined 1", "joined 2")
}

func TestAGarbledClientIsDroppedAndTheRestPlayOn(t *testing.T) {
	t.Parallel()
	s := serve(t, config())
	one := join(t, config(), s.url)
	for message, reason := range map[string]string{
		`{"command":`:             "a message cannot be read",
		`{}`:                      "a message is of no known kind",
		"\"\xff\"":                "a message is not UTF-8",
		saying(7, "out of order"): "command 7 came in place of 1",
		helloOf(t, nil):           "it said hello twice",
	} {
		b := dial(t, s, helloOf(t, nil), message)
		b.await("the server has dropped this client: " + reason)
		_ = b.conn.Close()
	}
	dial(t, s, helloOf(t, nil), saying(1, strings.Repeat("x", 64<<10)))
	s.await("player 2 lost the connection")
	one.say("unharmed")
	wantLines(t, "said", one.town().Said, "1: unharmed")
	s.finish(one)
}

func TestASilentClientIsDropped(t *testing.T) {
	t.Parallel()
	serverConfig := config()
	serverConfig.Network.Limits.Silence = 700 * time.Millisecond
	s := serve(t, serverConfig)
	hello := helloOf(t, nil)
	stranger := dial(t, s)
	for range 20 { // On a loaded machine the hello itself can come too late.
		if _, err := dial(t, s, hello).conn.Receive(t.Context(), 1<<20); err == nil {
			break
		}
	}
	s.await("player 1 lost the connection: it has been silent for too long")
	if _, err := stranger.conn.Receive(t.Context(), 1<<10); err == nil {
		t.Error("one who never said hello was sent a message")
	}
}

// stalling is a transport whose first connection takes no message.
type stalling struct{ netplay.WebSocket }

func (t stalling) Listen(address string) (netplay.Listener, error) {
	l, err := t.WebSocket.Listen(address)
	return &stallingListener{Listener: l}, err
}

type stallingListener struct {
	netplay.Listener
	used bool
}

func (l *stallingListener) Accept() (netplay.Conn, error) {
	c, err := l.Listener.Accept()
	if err == nil && !l.used {
		c, l.used = stalledConn{c}, true
	}
	return c, err
}

type stalledConn struct{ netplay.Conn }

func (stalledConn) Send(ctx context.Context, _ []byte) error {
	<-ctx.Done()
	return ctx.Err()
}

func TestASlowClientIsDroppedAndHoldsNobodyUp(t *testing.T) {
	t.Parallel()
	serverConfig := config()
	serverConfig.Network.Transport, serverConfig.Network.Limits.SendQueue = stalling{}, 100<<10
	s := serve(t, serverConfig)
	dial(t, s, helloOf(t, nil))
	s.await("player 1 joined")
	two := join(t, config(), s.url)
	for i := range 4 {
		two.say(fmt.Sprint(i, strings.Repeat("x", 30<<10)))
	}
	s.await("player 1 lost the connection: it does not take its messages fast enough")
	s.finish(two)
}

func TestAFloodIsReadAtTheRate(t *testing.T) {
	t.Parallel()
	serverConfig := config()
	serverConfig.Network.Limits.Rate = 10
	s := serve(t, serverConfig)
	began := time.Now()
	one, two := join(t, config(), s.url), join(t, config(), s.url)
	for i := 0; i < 1000 && len(one.refused) == 0; i++ { // The server takes some meanwhile.
		one.Submit(towertest.Say{Text: "flood"})
	}
	wantLines(t, "refused", one.refused, "100 commands are waiting for the server already")
	two.hear("flood")
	two.say("heard")
	flood := slices.Index(two.town().Said, "2: heard")
	if most := 10 + int(10*time.Since(began).Seconds()); flood > most {
		t.Errorf("%d commands got through, and the rate allows %d", flood, most)
	}
}

func TestOriginsAreChecked(t *testing.T) {
	t.Parallel()
	s := serve(t, config(), "--origin", "*.game.test", "--origin", "localhost", "--origin", "dev.test:3000", "--origin", "[::1]")
	for origin, allowed := range map[string]bool{
		"https://play.game.test":                true,
		"https://play.game.test:8443":           true,
		"http://localhost":                      true,
		"http://localhost:8080":                 true,
		"http://localhost.other.test:80":        false,
		"http://dev.test:3000":                  true,
		"http://dev.test:3001":                  false,
		"http://[::1]:8080":                     true,
		"https://other.test":                    false,
		"null":                                  false,
		strings.Replace(s.url, "ws", "http", 1): false,
	} {
		conn, response, err := websocket.Dial(t.Context(), s.url, &websocket.DialOptions{HTTPHeader: http.Header{"Origin": {origin}}}) //nolint:bodyclose // The library closes it.
		if err == nil {
			_ = conn.CloseNow()
		}
		if (err == nil) != allowed || !allowed && response.StatusCode != http.StatusForbidden {
			t.Errorf("%s: %v", origin, err)
		}
	}
}

func TestTLS(t *testing.T) {
	t.Parallel()
	certFile, keyFile := nettest.Certificate(t)
	s := serve(t, config(), "--tls-cert", certFile, "--tls-key", keyFile)
	if log := run(config(), "--join", s.url); !strings.Contains(log, "give it with --tls-ca") || !strings.HasSuffix(log, "status 1") {
		t.Errorf("a certificate that nobody vouches for: %s", log)
	}
	c := join(t, config(), s.url, "--tls-ca", certFile)
	c.say("in private")
	s.finish(c)
}

func TestWrongUsage(t *testing.T) {
	t.Parallel()
	s := serve(t, config())
	for _, args := range []string{
		"--join " + strings.TrimPrefix(s.url, "ws://"),
		"--join " + s.url + " --restore game.save",
		"--join " + s.url + " --tls-ca cert.pem",
		"serve --listen 0",
		"serve --listen :0 --tls-cert cert.pem",
	} {
		if log := run(config(), strings.Fields(args)...); !strings.HasSuffix(log, "status 2") {
			t.Errorf("%s: %s", args, log)
		}
	}
	if log := run(config(), "serve", "--listen", strings.TrimPrefix(s.url, "ws://")); !strings.HasPrefix(log, "cannot serve: ") {
		t.Errorf("a port that is taken: %s", log)
	}
}
