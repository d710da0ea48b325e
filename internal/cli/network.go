package cli

import (
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"net"
	"os"
	"strings"
	"time"

	urfave "github.com/urfave/cli/v3"

	"github.com/trellis/trellis/actions/netplay"
	"github.com/trellis/trellis/internal/host"
	"github.com/trellis/trellis/internal/net/online"
	"github.com/trellis/trellis/internal/platform/machine"
)

// readNetwork reads the flags of serve, and --join with those that go with it.
func readNetwork(c *urfave.Command, s *host.Settings) error {
	serving, listen, join := c.Name == "serve", c.String("listen"), c.String("join")
	token := c.String("token")
	if !serving && join == "" {
		linked, linkedToken, err := machine.Link()
		if err != nil {
			return err
		}
		join, token = linked, cmp.Or(token, linkedToken)
	}
	cert, key, authority, origins := c.String("tls-cert"), c.String("tls-key"), c.String("tls-ca"), c.StringSlice("origin")
	custom := s.OwnTransport
	_, _, addressErr := net.SplitHostPort(listen)
	switch {
	case custom && (cert+key+authority != "" || len(origins) > 0):
		return Usagef("this game has a transport of its own, which the flags for TLS and origins do not reach; leave them out")
	case (cert == "") != (key == ""):
		return Usagef("--tls-cert and --tls-key go together; give both")
	case authority != "" && !strings.HasPrefix(join, "wss://"):
		return Usagef("--tls-ca is for --join wss://host:port; give that, or leave it out")
	case !custom && serving && addressErr != nil:
		return Usagef("--listen is %q; give host:port, as in 127.0.0.1:7777", listen)
	case !custom && join != "" && !strings.HasPrefix(join, "ws://") && !strings.HasPrefix(join, "wss://"):
		return Usagef("--join is %q; give ws://host:port or wss://host:port", join)
	case !custom:
		secure, err := readTLS(cert, key, authority)
		if err != nil {
			return err
		}
		socket, _ := s.Network.Transport.(netplay.WebSocket)
		socket.TLS = cmp.Or(secure, socket.TLS)
		if len(origins) > 0 {
			socket.Origins = origins
		}
		s.Network.Transport = socket
	}
	if err := readLine(c, s); err != nil {
		return err
	}
	s.Token = token
	switch {
	case serving:
		s.Role, s.Address = host.Server, listen
	case join != "":
		s.Role, s.Address = host.Client, join
		return refuseWith(c, "join", "restore", "watch", "replay")
	}
	return nil
}

// maxLag keeps a bad line within the silence that a server puts up with by default.
const maxLag = 5 * time.Second

// readLine reads --predict, --lag and --jitter. They also hold for a game that is joined from a menu.
func readLine(c *urfave.Command, s *host.Settings) error {
	if c.IsSet("predict") {
		s.Network.Predict = c.Bool("predict")
	}
	var times [2]time.Duration
	for i, flag := range []string{"lag", "jitter"} {
		d, err := time.ParseDuration(cmp.Or(c.String(flag), "0"))
		if err != nil || d < 0 || d > maxLag {
			return Usagef("--%s is %q; give a time from 0 to %v, such as 150ms", flag, c.String(flag), maxLag)
		}
		times[i] = d
	}
	if times[0]+times[1] > 0 {
		s.Network.Transport = online.Lagging{Transport: s.Network.Transport, Lag: times[0], Jitter: times[1], Seed: s.Seed}
	}
	return nil
}

func readTLS(cert, key, authority string) (*tls.Config, error) {
	switch {
	case cert != "":
		pair, err := tls.LoadX509KeyPair(cert, key)
		if err != nil {
			return nil, fmt.Errorf("cannot use the certificate %s with the key %s: %w", cert, key, err)
		}
		return &tls.Config{Certificates: []tls.Certificate{pair}}, nil
	case authority != "":
		data, err := os.ReadFile(authority)
		if err != nil {
			return nil, fileError(authority, err)
		}
		trusted := x509.NewCertPool()
		if !trusted.AppendCertsFromPEM(data) {
			return nil, fmt.Errorf("%s: it holds no certificate; give the server's, or its authority's, as PEM", authority)
		}
		return &tls.Config{RootCAs: trusted}, nil
	}
	return nil, nil
}
