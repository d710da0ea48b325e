//go:build !js

package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"strconv"
	"strings"
	"time"

	urfave "github.com/urfave/cli/v3"

	"github.com/trellis/trellis/actions/netplay"
	"github.com/trellis/trellis/internal/host"
	"github.com/trellis/trellis/internal/rooms"
)

// serveRooms is serve --rooms.
func (p *Program) serveRooms(ctx context.Context, c *urfave.Command) error {
	if err := refuseWith(c, "rooms", "ticks", "record", "snapshot", "restore", "dump", "screenshot"); err != nil {
		return err
	}
	settings, err := p.settings(c)
	if err != nil {
		return err
	}
	if settings.Scene == "" {
		return cmp.Or(settings.Check(), Usagef("there is no scene to serve; name one, as in: %s serve --rooms main.toml", p.Name))
	}
	if err := readRoomLimits(c, &settings); err != nil {
		return err
	}
	o := rooms.Options{Settings: settings, Advertise: strings.TrimSuffix(c.String("advertise"), "/"), Metrics: c.String("metrics")}
	if _, _, err := net.SplitHostPort(o.Metrics); o.Metrics != "" && err != nil {
		return Usagef("--metrics is %q; give host:port, as in 127.0.0.1:9100", o.Metrics)
	}
	if u := o.Advertise; u != "" && !settings.OwnTransport && !strings.HasPrefix(u, "ws://") && !strings.HasPrefix(u, "wss://") {
		return Usagef("--advertise is %q; give ws://host:port or wss://host:port", u)
	}
	store, where, err := p.openStore(ctx, c, true)
	if err != nil {
		return err
	}
	fmt.Fprintln(p.Stderr, "rooms are kept in", where)
	o.Store = store
	return errors.Join(rooms.Serve(ctx, o), store.Close())
}

func readRoomLimits(c *urfave.Command, s *host.Settings) error {
	for flag, limit := range map[string]*int{"max-rooms": &s.Rooms.Max, "rooms-per-minute": &s.Rooms.PerMinute, "max-per-address": &s.Rooms.PerAddress} {
		if !c.IsSet(flag) {
			continue
		}
		n, err := strconv.Atoi(c.String(flag))
		if err != nil || n < 1 {
			return Usagef("--%s is %q; give a whole number, 1 or more", flag, c.String(flag))
		}
		*limit = n
	}
	if c.IsSet("room-expiry") {
		d, err := time.ParseDuration(c.String("room-expiry"))
		if err != nil || d < time.Second {
			return Usagef("--room-expiry is %q; give a time of a second or more, such as 48h", c.String("room-expiry"))
		}
		s.Rooms.Expiry = d
	}
	if header := c.String("address-header"); header != "" {
		socket, ok := s.Network.Transport.(netplay.WebSocket)
		if !ok {
			return Usagef("this game has a transport of its own, which --address-header does not reach; leave it out")
		}
		if strings.ContainsAny(header, ": \t,") {
			return Usagef("--address-header is %q; give a header's name alone, such as X-Forwarded-For", header)
		}
		socket.AddressHeader = header
		s.Network.Transport = socket
	}
	return nil
}
