package host

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"os"
	"strings"

	"github.com/urfave/cli/v3"

	"github.com/trellis/trellis/actions/command"
	"github.com/trellis/trellis/actions/netplay"
	"github.com/trellis/trellis/internal/net/online"
	"github.com/trellis/trellis/internal/scene"
)

// networkFlags is serve and --join.
type networkFlags struct {
	program              *Program
	serving              bool
	listen, join, token  string
	cert, key, authority string
	origins              []string
}

func (n *networkFlags) flags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "join", Usage: "play on the server at `URL`, such as ws://127.0.0.1:7777", Destination: &n.join},
		&cli.StringFlag{Name: "token", Usage: "the `SECRET` that a server asks of its clients", Destination: &n.token, Sources: cli.EnvVars("TRELLIS_TOKEN")},
		&cli.StringFlag{Name: "tls-ca", Usage: "with --join, trust only the certificates in `FILE`", Destination: &n.authority},
	}
}

func (n *networkFlags) serveCommand() *cli.Command {
	return &cli.Command{
		Name: "serve", Usage: "run the game as a multiplayer server, with no window", ArgsUsage: "[SCENE]",
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "listen", Value: "127.0.0.1:7777", Usage: "listen at `ADDR`; 0.0.0.0:7777 is open to every network", Destination: &n.listen},
			&cli.StringFlag{Name: "tls-cert", Usage: "speak wss:// with the certificate in `FILE`", Destination: &n.cert},
			&cli.StringFlag{Name: "tls-key", Usage: "the certificate's private key, in `FILE`", Destination: &n.key},
			&cli.StringSliceFlag{Name: "origin", Usage: "let in web pages from `HOST`, which may hold a *", Destination: &n.origins},
		},
		Action: func(ctx context.Context, c *cli.Command) error {
			settings, err := n.program.Settings(c)
			if err != nil {
				return err
			}
			settings.Headless, n.serving = true, true
			return n.program.Play(ctx, settings)
		},
	}
}

func (n *networkFlags) prepare(s *Settings) (err error) {
	custom := s.Network.Transport != nil
	_, _, addressErr := net.SplitHostPort(n.listen)
	switch {
	case custom && (n.cert+n.key+n.authority != "" || len(n.origins) > 0):
		return Usagef("this game has a transport of its own, which the flags for TLS and origins do not reach; leave them out")
	case (n.cert == "") != (n.key == ""):
		return Usagef("--tls-cert and --tls-key go together; give both")
	case n.authority != "" && !strings.HasPrefix(n.join, "wss://"):
		return Usagef("--tls-ca is for --join wss://host:port; give that, or leave it out")
	case !custom && n.serving && addressErr != nil:
		return Usagef("--listen is %q; give host:port, as in 127.0.0.1:7777", n.listen)
	case !custom && n.join != "" && !strings.HasPrefix(n.join, "ws://") && !strings.HasPrefix(n.join, "wss://"):
		return Usagef("--join is %q; give ws://host:port or wss://host:port", n.join)
	case !custom:
		web := netplay.WebSocket{Origins: n.origins}
		if web.TLS, err = n.readTLS(); err != nil {
			return err
		}
		s.Network.Transport = web
	}
	if s.Joins = n.join != ""; s.Joins {
		return n.program.refuseWith("join", "replay", "restore", "watch")
	}
	return nil
}

func (n *networkFlags) readTLS() (*tls.Config, error) {
	switch {
	case n.cert != "":
		pair, err := tls.LoadX509KeyPair(n.cert, n.key)
		if err != nil {
			return nil, fmt.Errorf("cannot use the certificate %s with the key %s: %w", n.cert, n.key, err)
		}
		return &tls.Config{Certificates: []tls.Certificate{pair}}, nil
	case n.authority != "":
		data, err := os.ReadFile(n.authority)
		if err != nil {
			return nil, fileError(n.authority, err)
		}
		trusted := x509.NewCertPool()
		if !trusted.AppendCertsFromPEM(data) {
			return nil, fmt.Errorf("%s: it holds no certificate; give the server's, or its authority's, as PEM", n.authority)
		}
		return &tls.Config{RootCAs: trusted}, nil
	}
	return nil, nil
}

func (n *networkFlags) attach(s *Session) {
	options := func() online.Options {
		return online.Options{Transport: s.Network.Transport, Limits: s.Network.Limits, Token: n.token, Stamp: s.stamp(), TickRate: s.TickRate}
	}
	switch {
	case n.serving:
		scene.Of(s.World).Online = true
		s.Executor.GoOnline(command.Game, netplay.Serving)
		s.Started = append(s.Started, func() error {
			server, err := online.Serve(n.listen, s.Executor, options())
			if err != nil {
				return fmt.Errorf("cannot serve: %w", err)
			}
			s.drive(server)
			s.Logf("listening on %s", server.URL())
			return nil
		})
	case s.Joins:
		scene.Of(s.World).Online = true
		s.Load = func() error {
			client, err := online.Join(s.Context, n.join, s.Executor, options())
			if errors.As(err, new(x509.UnknownAuthorityError)) {
				return fmt.Errorf("%w; to trust a certificate of your own, give it with --tls-ca", err)
			} else if err != nil {
				return err
			}
			s.drive(client)
			s.BeforeTick = append(s.BeforeTick, func() {
				if !client.Ready() {
					s.Fail(errors.New("a client can run only the ticks that its server has closed"))
				}
			})
			return nil
		}
	}
}
