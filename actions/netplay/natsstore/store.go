//go:build !js

package natsstore

import (
	"context"
	"errors"
	"fmt"
	"net"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/trellis/trellis/actions/netplay"
	"github.com/trellis/trellis/internal/roomstore"
)

const (
	clusterReplicas = 3
	noteLife        = time.Minute
	// attempt bounds one try at setting up. A cluster that has just started answers nothing until it has a leader.
	attempt = 2 * time.Second
)

// store keeps the logs in one stream, with a subject for each room, and the notes in another, which holds one message for each host.
// Every read goes to the stream's leader.
type store struct {
	conn         *nats.Conn
	js           jetstream.JetStream
	rooms, hosts stream
}

type stream struct {
	jetstream.Stream
	prefix string // of its subjects, with the dot
}

func driver() netplay.Store { return netplay.Store(roomstore.NewDriver(open)) }

func open(ctx context.Context, o roomstore.Options) (roomstore.Store, error) {
	conn, err := nats.Connect(o.URL, connectOptions(o)...)
	if err != nil {
		return nil, err
	}
	s := &store{conn: conn}
	s.js, err = jetstream.New(conn)
	if err == nil {
		s.rooms, err = s.openStream(ctx, o, "rooms", jetstream.StreamConfig{Discard: jetstream.DiscardNew})
	}
	if err == nil {
		s.hosts, err = s.openStream(ctx, o, "hosts", jetstream.StreamConfig{MaxMsgsPerSubject: 1, MaxAge: noteLife})
	}
	if err != nil {
		conn.Close()
		return nil, err
	}
	return s, nil
}

func connectOptions(o roomstore.Options) []nats.Option {
	options := []nats.Option{
		nats.Name("trellis"), nats.MaxReconnects(-1), nats.ReconnectWait(250 * time.Millisecond), nats.IgnoreAuthErrorAbort(),
		nats.ReconnectBufSize(-1), // A write that has been given up must not arrive later.
		nats.PingInterval(2 * time.Second), nats.NoCallbacksAfterClientClose(),
		nats.ErrorHandler(func(*nats.Conn, *nats.Subscription, error) {}), // The request that it concerns fails too.
	}
	if o.Credentials != "" {
		options = append(options, nats.UserCredentials(o.Credentials))
	}
	if o.Authority != "" {
		options = append(options, nats.RootCAs(o.Authority))
	}
	if o.Certificate != "" {
		options = append(options, nats.ClientCert(o.Certificate, o.CertificateKey))
	}
	return options
}

// openStream makes the stream for a server, if it is missing. One that is there keeps the settings that an operator has given it.
func (s *store) openStream(ctx context.Context, o roomstore.Options, kind string, config jetstream.StreamConfig) (stream, error) {
	game := roomstore.Key(o.Game)
	prefix := "trellis." + game + "." + kind + "."
	config.Name, config.Subjects, config.Replicas = "trellis_"+game+"_"+kind, []string{prefix + "*"}, o.Replicas
	if o.Replicas == 0 && s.conn.ConnectedClusterName() != "" {
		config.Replicas = clusterReplicas
	}
	for {
		found, err := s.find(ctx, config, o.Serves)
		if err == nil {
			return stream{found, prefix}, nil
		}
		if errors.Is(err, jetstream.ErrStreamNotFound) && !o.Serves {
			return stream{}, fmt.Errorf("it has no stream %s, so no server of this game has used it", config.Name)
		}
		unanswered := errors.Is(err, nats.ErrNoResponders) && s.conn.ConnectedClusterName() == ""
		if unanswered || errors.Is(err, jetstream.ErrJetStreamNotEnabled) || errors.Is(err, jetstream.ErrJetStreamNotEnabledForAccount) {
			return stream{}, fmt.Errorf("%w; start nats-server with --jetstream", err)
		}
		select {
		case <-ctx.Done():
			return stream{}, fmt.Errorf("cannot set up the stream %s with %d replicas: %w", config.Name, max(config.Replicas, 1), err)
		case <-time.After(attempt / 8):
		}
	}
}

func (s *store) find(ctx context.Context, config jetstream.StreamConfig, orCreate bool) (jetstream.Stream, error) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), attempt) // The last try's error is then NATS's own.
	defer cancel()
	found, err := s.js.Stream(ctx, config.Name)
	if orCreate && errors.Is(err, jetstream.ErrStreamNotFound) {
		return s.js.CreateStream(ctx, config)
	}
	return found, err
}

// subjects lists the last word of each subject in a stream. It asks through a handle of its own, since Info writes to that.
func (s *store) subjects(ctx context.Context, of stream) (words []string, err error) {
	own, err := s.js.Stream(ctx, of.CachedInfo().Config.Name)
	if err != nil {
		return nil, err
	}
	info, err := own.Info(ctx, jetstream.WithSubjectFilter(of.prefix+"*"))
	if err != nil {
		return nil, err
	}
	for subject := range info.State.Subjects {
		words = append(words, strings.TrimPrefix(subject, of.prefix))
	}
	return words, nil
}

func (s *store) Log(key string) roomstore.Log { return log{s, s.rooms.prefix + key} }

func (s *store) Keys(ctx context.Context) ([]string, error) { return s.subjects(ctx, s.rooms) }

func (s *store) Announce(ctx context.Context, host string, note []byte) error {
	_, err := s.js.Publish(ctx, s.hosts.prefix+host, note)
	return err
}

func (s *store) Notes(ctx context.Context) (notes []roomstore.Note, err error) {
	hosts, err := s.subjects(ctx, s.hosts)
	if err != nil {
		return nil, err
	}
	for _, host := range hosts {
		switch m, err := s.hosts.GetLastMsgForSubject(ctx, s.hosts.prefix+host); {
		case errors.Is(err, jetstream.ErrMsgNotFound): // It has just grown too old.
		case err != nil:
			return nil, err
		case len(m.Data) > 0:
			notes = append(notes, roomstore.Note{Host: host, Data: m.Data, Written: m.Time})
		}
	}
	return notes, nil
}

func (s *store) LocalHost() string {
	host, _, _ := net.SplitHostPort(s.conn.LocalAddr())
	return host
}

func (s *store) Close() error {
	s.conn.Close()
	return nil
}
