package host

import (
	"cmp"
	"context"
	"strings"

	"github.com/trellis/trellis/actions/netplay"
	"github.com/trellis/trellis/internal/command/executor"
	"github.com/trellis/trellis/internal/net/online"
)

const defaultPort = ":7777"

// urlOf completes what a player has typed, unless the game has a transport of its own.
func (s *Session) urlOf(address string) string {
	address = strings.TrimSpace(address)
	if address == "" && s.lobby.home != "" {
		return online.WithoutRoom(s.lobby.home)
	}
	if strings.Contains(address, "://") || s.OwnTransport {
		return address
	}
	hosts, path, hasPath := strings.Cut(address, "/")
	var urls []string
	for host := range strings.SplitSeq(hosts, ",") {
		host = strings.TrimSpace(host)
		if strings.LastIndexByte(host, ':') <= strings.LastIndexByte(host, ']') { // Package net would add much to a web build.
			host += defaultPort
		}
		if hasPath {
			host += "/" + path
		}
		urls = append(urls, "ws://"+host)
	}
	return strings.Join(urls, ",")
}

func (s *Session) clientOptions() online.Options {
	o := s.networkOptions()
	o.Token = cmp.Or(s.Executor.Line().Token, o.Token)
	return o
}

func roomRequest(r *executor.Request) (request online.Request) {
	if r.Room == nil {
		return request
	}
	request.Room, request.Code = strings.TrimSpace(r.Room.Name), strings.TrimSpace(r.Room.Code)
	if r.Makes {
		request.Want = online.Make
	} else if request.Room != "" {
		request.Want = online.Visit
	}
	return request
}

// listing is a question for the open rooms that is on its way.
type listing struct {
	cancel context.CancelFunc
	done   chan struct{} // closed once the fields below are set

	rooms []netplay.Room
	err   error
}

// followListing asks what the game wants to know, and gives it an answer that has come. A replay asks nobody.
func (s *Session) followListing() {
	l, line := &s.lobby, s.Executor.Line()
	if line.ListFrom != nil && !s.Replays() {
		l.stopListing()
		ctx, cancel := context.WithCancel(s.ctx)
		asked, url, o := &listing{cancel: cancel, done: make(chan struct{})}, s.urlOf(*line.ListFrom), s.clientOptions()
		line.ListFrom, l.listing = nil, asked
		l.closing.Go(func() {
			defer close(asked.done)
			asked.rooms, asked.err = online.ListRooms(ctx, url, o)
		})
	}
	if l.listing == nil {
		return
	}
	select {
	case <-l.listing.done:
		line.Rooms, line.Listing = l.listing.rooms, false
		if err := l.listing.err; err != nil {
			s.failOnline(online.CauseOf(err, netplay.Unreachable), err)
		}
		l.stopListing()
	default:
	}
}

func (l *lobby) stopListing() {
	if l.listing != nil {
		l.listing.cancel()
		l.listing = nil
	}
}
