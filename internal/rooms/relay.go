package rooms

import (
	"context"
	"crypto/sha256"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/url"
	"time"

	"github.com/trellis/trellis/actions/netplay"
	"github.com/trellis/trellis/internal/net/online"
)

// dialTimeout is how long another host gets to take a connection.
const dialTimeout = time.Second

// relay passes a guest on to another host. An error with the cause netplay.Unreachable says that the host has not answered.
func (s *service) relay(ctx context.Context, g *online.Guest, to peer) error {
	dialling, cancel := context.WithTimeout(ctx, dialTimeout)
	defer cancel()
	conn, err := transportTo(s.network.Transport, to).Dial(dialling, to.URL)
	if err == nil {
		s.metrics.relayed.Inc()
		defer s.metrics.relayed.Dec()
		err = g.Relay(ctx, s.alive, conn, online.Via{Secret: to.Secret, Identity: g.Identity})
	}
	if err != nil && online.CauseOf(err, netplay.Unreachable) == netplay.Unreachable {
		return online.Because(netplay.Unreachable, fmt.Errorf("the room's host does not answer: %w", online.Private(err)))
	}
	return err
}

// transportTo trusts the one certificate that a host has named in its note. That is for the service's public name, and not for
// the address that is dialled here.
func transportTo(t netplay.Transport, to peer) netplay.Transport {
	socket, ok := t.(netplay.WebSocket)
	if !ok {
		return t
	}
	socket.TLS = nil
	if to.Identity != "" {
		socket.TLS = &tls.Config{InsecureSkipVerify: true, VerifyConnection: func(c tls.ConnectionState) error {
			if fingerprint(c.PeerCertificates[0].Raw) != to.Identity {
				return errors.New("it has another certificate than its note says")
			}
			return nil
		}}
	}
	return socket
}

func certificateOf(t netplay.Transport) string {
	if socket, _ := t.(netplay.WebSocket); socket.TLS != nil && len(socket.TLS.Certificates) > 0 {
		return fingerprint(socket.TLS.Certificates[0].Certificate[0])
	}
	return ""
}

func fingerprint(certificate []byte) string { return fmt.Sprintf("%x", sha256.Sum256(certificate)) }

// reachable puts this machine's address in a URL that listens on every network.
func reachable(listening, localHost string) string {
	u, err := url.Parse(listening)
	if err != nil || localHost == "" || !net.ParseIP(u.Hostname()).IsUnspecified() {
		return listening
	}
	u.Host = net.JoinHostPort(localHost, u.Port())
	return u.String()
}
