//go:build unix

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/nats-io/jwt/v2"
	"github.com/nats-io/nkeys"

	"github.com/trellis/trellis/internal/testkit/nettest"
	"github.com/trellis/trellis/internal/testkit/roomtest"
)

// oneNATS starts a single server, and returns its address.
func oneNATS(t *testing.T, args ...string) string {
	t.Helper()
	starting.Lock()
	defer starting.Unlock()
	ports, err := freePorts(1)
	must(t, err)
	startNATS(t, append(args, "--addr", "127.0.0.1", "--port", ports[0], "--jetstream", "--store_dir", t.TempDir())...)
	return "127.0.0.1:" + ports[0]
}

func wantRefused(t *testing.T, reason string, args ...string) {
	t.Helper()
	out := roomtest.Command(config(), slices.Concat([]string{"serve", "--rooms", "--listen", ":0"}, args)...)
	if !strings.Contains(out, reason) || !strings.HasSuffix(out, "status 1") || strings.Contains(out, "s3cret") {
		t.Errorf("%q gives %s", args, out)
	}
}

func TestAPasswordAndTLSBothWays(t *testing.T) {
	t.Parallel()
	cert, key := nettest.Certificate(t)
	address := oneNATS(t, "--user", "game", "--pass", "s3cret", "--tlsverify", "--tlscert", cert, "--tlskey", key, "--tlscacert", cert)
	secure := []string{"--nats-ca", cert, "--nats-cert", cert, "--nats-key", key}
	wantRefused(t, "Authorization Violation", append(secure, "--store", "nats://game:not-s3cret@"+address)...)
	wantRefused(t, "unknown authority", "--store", "tls://game:s3cret@"+address)

	// The hosts speak wss:// too, and the second relays to the first.
	c := &cluster{TB: t, store: "nats://game:s3cret@" + address}
	secure = append(secure, "--tls-cert", cert, "--tls-key", key)
	first, second := c.host(secure...), c.host(secure...)
	roomtest.Play(t, config(), first.URL+"/rooms/den", "--tls-ca", cert)
	if s := roomtest.Play(t, config(), second.URL+"/rooms/den", "--tls-ca", cert).State(); s.Player != 2 || strings.Contains(first.Output(), "s3cret") {
		t.Errorf("the second is player %d, and the log is:\n%s", s.Player, first.Output())
	}
}

func TestACredentialsFile(t *testing.T) {
	t.Parallel()
	newKey := func(create func() (nkeys.KeyPair, error)) (nkeys.KeyPair, string) {
		pair, err := create()
		must(t, err)
		public, err := pair.PublicKey()
		must(t, err)
		return pair, public
	}
	sign := func(claims jwt.Claims, by nkeys.KeyPair) string {
		token, err := claims.Encode(by)
		must(t, err)
		return token
	}
	operator, operatorID := newKey(nkeys.CreateOperator)
	_, systemID := newKey(nkeys.CreateAccount)
	account, accountID := newKey(nkeys.CreateAccount)
	user, userID := newKey(nkeys.CreateUser)
	claims := jwt.NewAccountClaims(accountID)
	claims.Limits.JetStreamLimits = jwt.JetStreamLimits{DiskStorage: -1, Streams: -1}
	seed, err := user.Seed()
	must(t, err)
	credentials, err := jwt.FormatUserConfig(sign(jwt.NewUserClaims(userID), account), seed)
	must(t, err)
	settings := fmt.Sprintf("operator: %q\nsystem_account: %q\nresolver: MEMORY\nresolver_preload: {%[2]q: %q, %q: %q}\n",
		sign(jwt.NewOperatorClaims(operatorID), operator), systemID, sign(jwt.NewAccountClaims(systemID), operator), accountID, sign(claims, operator))
	credentialsFile, settingsFile := filepath.Join(t.TempDir(), "game.creds"), filepath.Join(t.TempDir(), "nats.conf")
	must(t, os.WriteFile(credentialsFile, credentials, 0o600))
	must(t, os.WriteFile(settingsFile, []byte(settings), 0o600))

	c := &cluster{TB: t, store: "nats://" + oneNATS(t, "--config", settingsFile)}
	wantRefused(t, "Authorization Violation", "--store", c.store)
	h := c.host("--nats-creds", credentialsFile)
	roomtest.Play(t, config(), h.URL+"/rooms/den").Leave()
	h.Await("sleeps at tick")
	if out := roomtest.Command(config(), "rooms", "--store", c.store, "--nats-creds", credentialsFile); !strings.Contains(out, "asleep") {
		t.Errorf("the rooms are:\n%s", out)
	}
}

func TestANATSThatIsNotSetUpSaysSo(t *testing.T) {
	t.Parallel()
	if out := roomtest.Command(config(), "rooms", "--store", "nats://"+oneNATS(t)); !strings.Contains(out, "no server of this game has used it") {
		t.Errorf("the list is %s", out)
	}
	starting.Lock()
	defer starting.Unlock()
	ports, err := freePorts(1)
	must(t, err)
	startNATS(t, "--addr", "127.0.0.1", "--port", ports[0])
	wantRefused(t, "start nats-server with --jetstream", "--store", "nats://127.0.0.1:"+ports[0])
}
