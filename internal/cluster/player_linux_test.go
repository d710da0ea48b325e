package main

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/trellis/trellis/actions/netplay"
)

// player is a client with no world, so that hundreds fit on the machine of the server that they load. It walks to and fro, with
// four key events a second, and reconnects as a real one does.
type player struct {
	hello map[string]any
	urls  []string

	mu    sync.Mutex
	tick  uint64
	at    time.Time
	pause time.Duration // the longest between two ticks
	lost  uint64        // the most ticks that the room has gone back
}

type serverMessage struct {
	Welcome *struct {
		Epoch, Received uint64
	}
	Start    *struct{ Tick uint64 }
	Farewell *struct{ Reason string }
}

func newPlayer(ctx context.Context, stamp json.RawMessage, room string, urls ...string) *player {
	p := &player{urls: urls, hello: map[string]any{"protocol": 2, "stamp": stamp, "tick_rate": 60, "key": rand.Text(), "room": room}}
	go func() {
		for i := 0; ctx.Err() == nil; i++ {
			if conn, err := (netplay.WebSocket{}).Dial(ctx, urls[i%len(urls)]); err == nil {
				p.play(ctx, conn)
				_ = conn.Close()
			}
			if i%len(urls) == len(urls)-1 {
				time.Sleep(50 * time.Millisecond)
			}
		}
	}()
	return p
}

func (p *player) play(ctx context.Context, conn netplay.Conn) {
	hello, _ := json.Marshal(map[string]any{"hello": p.hello})
	var seq uint64
	for err := conn.Send(ctx, hello); err == nil; {
		var data []byte
		data, err = conn.Receive(ctx, 1<<20)
		var tick uint64
		if rest, isTick := strings.CutPrefix(string(data[:min(len(data), 40)]), `{"tick":{"number":`); isTick {
			_, _ = fmt.Sscanf(rest, "%d", &tick)
			p.reach(tick)
			if tick%15 == uint64(len(hello))%15 {
				seq++
				kind, key := []string{"release", "press"}[seq%2], []string{"A", "D"}[(seq+1)/2%2]
				err = conn.Send(ctx, fmt.Appendf(nil, `{"command":{"type":"builtin.FeedInput","data":{"kind":%q,"key":%q},"seq":%d}}`, kind, key, seq))
			}
			continue
		}
		var m serverMessage
		switch _ = json.Unmarshal(data, &m); {
		case m.Welcome != nil:
			seq, p.hello["epoch"] = m.Welcome.Received, m.Welcome.Epoch
		case m.Start != nil:
			p.reach(m.Start.Tick)
		case m.Farewell != nil:
			p.hello["have"] = p.tick
			return
		}
	}
}

func (p *player) reach(tick uint64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.at.IsZero() {
		p.pause = max(p.pause, time.Since(p.at))
	}
	p.lost = max(p.lost, p.tick-min(tick, p.tick))
	p.tick, p.at = tick, time.Now()
}

// take returns the latest tick, and the worst that has happened since the last call.
func (p *player) take() (tick uint64, pause time.Duration, lost uint64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	tick, pause, lost, p.pause, p.lost = p.tick, p.pause, p.lost, 0, 0
	return tick, pause, lost
}

func (p *player) latest() uint64 {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.tick
}
